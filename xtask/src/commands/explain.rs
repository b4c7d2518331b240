//! `cargo xtask explain`: the jury's picture of each case.

use super::{Outcome, compile};
use crate::jury::Jury;
use crate::sandbox::Sandbox;
use crate::terminal;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use fs_err::File;
use std::io::{self, IsTerminal, Read};

const LARGEST_BYTES: u64 = 64 << 20;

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
            if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" }
        ));
    }
    let mut sandbox = Sandbox::start()?;
    let input = sandbox.scratch.join("input");
    let length = io::copy(&mut source.take(LARGEST_BYTES + 1), &mut File::create(&input)?)
        .context("cannot read the input")?;
    ensure!(length <= LARGEST_BYTES, "the input is too large to explain: over 64 MiB");

    let reply = jury.ask(&mut sandbox, &["explain", input.as_str()])?;
    let picture = terminal::picture(&fs_err::read(&reply.output)?);
    if !picture.is_empty() {
        terminal::say(picture)?;
    }
    match reply.fault.and_then(|mut fault| fault.notes.pop()) {
        // The jury's own words come last, if it had any.
        Some((_, cause)) => bail!("{cause}"),
        None => Ok(Outcome::Success),
    }
}
