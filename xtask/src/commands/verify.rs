//! `cargo xtask verify`.

use super::{Format, Outcome};
use crate::caller::Caller;
use crate::report::json;
use crate::report::verify::Report;
use crate::verify::{Mode, Options, Policy, Shard, verify};
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;
use std::num::NonZeroUsize;

/// Judge solvers on their fixtures
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask verify
  cargo xtask verify join-k --case diagonal
  cargo xtask verify join-k --fixtures downloads/rotate")]
pub struct Args {
    /// The problems or contests to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the case of this name, or else those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Judge one problem on a judge's package, a folder of cases or a zip, without snapshots
    #[arg(long, value_name = "PATH", conflicts_with = "accept")]
    fixtures: Option<Utf8PathBuf>,
    /// Record the snapshots of the cases that pass
    #[arg(long)]
    accept: bool,
    /// How many cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Only the I-th of N equal parts of the work, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let Args { problems, case, fixtures, accept, jobs, shard, format } = args;
    let snapshots = if accept { Policy::ACCEPT } else { Policy::from_environment()? };
    let options = Options { mode: Mode::Full, problems, case, fixtures, snapshots, jobs, shard };
    let mut report = Report::new(&options);
    let passed = verify(workspace, &options, caller, |event| match format {
        Format::Human => report.event(event),
        Format::Json => json::event(event),
    });
    passed.map(Outcome::from)
}
