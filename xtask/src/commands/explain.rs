//! `cargo xtask explain`: the jury's picture of each case.

use super::Outcome;
use crate::caller::Caller;
use crate::explain::explain;
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;
use fs_err::File;
use std::io::Read;

/// Have the jury show why each answer is right
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask explain join-k fixtures/join-k/both-colours.in")]
pub struct Args {
    problem: String,
    /// An input [default: standard input]
    file: Option<Utf8PathBuf>,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let input: Box<dyn Read> = match &args.file {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(report::terminal::typed_input()),
    };
    report::stress::explanation(explain(workspace, &problem, input, caller)?)?;
    Ok(Outcome::Success)
}
