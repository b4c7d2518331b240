//! `cargo xtask bundle`: one file to submit, compiled and judged before it is handed over.

use super::Outcome;
use crate::bundle;
use crate::caller::Caller;
use crate::files::{self, Existing};
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;

/// Make one file to submit, and check it
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bundle join-k -o submit.rs")]
pub struct Args {
    problem: String,
    /// Write to FILE, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<Utf8PathBuf>,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    args.output.as_deref().map(bundle::ensure_replaceable).transpose()?;
    let made = bundle::bundle(workspace, &problem, caller)?.map_err(report::bundle::refusal);
    let Ok(bundle) = made else { return Ok(Outcome::Failure) };
    match &args.output {
        Some(path) => files::write(path, bundle.source.as_bytes(), Existing::Replace)?,
        None => report::terminal::say(bundle.source.trim_end())?,
    }
    report::bundle::summary(&problem.name, &bundle);
    Ok(Outcome::Success)
}
