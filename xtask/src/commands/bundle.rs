//! `cargo xtask bundle`: one file to submit, compiled and judged before it is handed over.

use super::Outcome;
use crate::bundle;
use crate::caller::Caller;
use crate::files::{self, Existing};
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;

/// Make one file to submit, prove it and judge it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bundle join-k -o submit.rs
  cargo xtask bundle --copy --judge atcoder")]
pub struct Args {
    /// [default: the one whose folder this is]
    problem: Option<String>,
    /// Write to FILE, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<Utf8PathBuf>,
    /// Put it on the clipboard
    #[arg(long, conflicts_with = "output")]
    copy: bool,
    /// A profile in xtask/judges.toml [default: by the problem's URL, or else codeforces]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Hand it over even if it fails a case or a limit
    #[arg(long)]
    force: bool,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let problem = workspace.problem_or_here(args.problem.as_deref())?;
    args.output.as_deref().map(bundle::ensure_replaceable).transpose()?;
    match bundle::bundle(workspace, &problem, args.judge.as_deref(), caller)? {
        Err(message) => report::bundle::not_compiled(&message),
        Ok(bundle) if !bundle.faults.is_empty() && !args.force => report::bundle::refusal(&bundle),
        Ok(bundle) => {
            match &args.output {
                Some(path) => files::write(path, bundle.source.as_bytes(), Existing::Replace)?,
                None if args.copy => report::clipboard::copy(&bundle.source)?,
                None => report::terminal::say(bundle.source.trim_end())?,
            }
            report::bundle::summary(&problem.name, &bundle);
            return Ok(Outcome::Success);
        }
    }
    Ok(Outcome::Failure)
}
