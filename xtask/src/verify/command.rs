//! `cargo xtask verify`: the verdict of each solver on each of its cases.

use super::json;
use super::options::VerifyOptions;
use super::report::VerifyReport;
use super::run::verify;
use super::shard::Shard;
use super::snapshot::SnapshotPolicy;
use crate::context::Context;
use crate::ui::outcome::{Exit, OutputFormat};
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;
use packages::TIME_LIMITS_MS;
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
    /// Allow MS milliseconds in place of each problem's own limit, to see how slow a solver is
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(TIME_LIMITS_MS))]
    time_limit: Option<u64>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let snapshots =
        if args.accept { SnapshotPolicy::ACCEPT } else { SnapshotPolicy::from_environment()? };
    let options = VerifyOptions {
        problems: args.problems,
        case: args.case,
        fixtures: args.fixtures,
        snapshots,
        jobs: args.jobs.unwrap_or_else(judge::available_cores),
        shard: args.shard,
        time_limit_ms: args.time_limit,
    };
    let mut report = VerifyReport::new(&options);
    let summary = verify(workspace, &options, context, |event| match args.format {
        OutputFormat::Human => report.show(event),
        OutputFormat::Json => json::verify_event(event),
    })?;
    Ok(Exit::success_if(summary.passes(snapshots)))
}
