//! `cargo xtask explain`: the jury's picture of each case.

use super::{Outcome, compile};
use crate::jury::Jury;
use crate::terminal;
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use camino::Utf8PathBuf;
use fs_err::File;
use std::io::{self, IsTerminal, Read};

/// Have the jury show why each answer is right
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask explain join-k fixtures/join-k/both-colours.in")]
pub struct Args {
    problem: String,
    /// An input [default: standard input]
    file: Option<Utf8PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let source: Box<dyn Read> = match &args.file {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let binaries = compile(workspace, [problem.jury()?])?;
    let jury = Jury {
        program: binaries.require(problem.jury()?)?,
        rules: &problem.require_rules(&binaries)?,
    };

    if args.file.is_none() && io::stdin().is_terminal() {
        terminal::note(format!(
            "Type an input, and end it with {}.",
            crate::platform::END_OF_INPUT
        ));
    }
    let explanation = jury.explain(source)?;
    if !explanation.drawing.is_empty() {
        terminal::say(terminal::picture(&explanation.drawing))?;
    }
    explanation.trouble.map_or(Ok(Outcome::Success), |trouble| bail!(trouble))
}
