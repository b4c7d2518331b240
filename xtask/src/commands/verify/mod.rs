//! `cargo xtask verify`: plan, build, judge, report.

mod human;
mod json;
mod plan;
mod record;
mod tally;

use super::{Outcome, compile};
use crate::judge;
use crate::terminal::Progress;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;
use plan::Shard;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use tally::Tally;

/// Judge solvers on their fixtures
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask verify
  cargo xtask verify join-k --case diagonal
  cargo xtask verify join-k --fixtures downloads/rotate")]
pub struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the case of this name, or else those whose names contain it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Judge one problem on any folder of cases, without snapshots
    #[arg(long, value_name = "DIR", conflicts_with = "accept")]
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let problems = plan::problems(workspace, args)?;
    let tasks = plan::tasks(workspace, &problems, args)?;
    let binaries = compile(workspace, tasks.iter().flat_map(plan::Task::programs))?;

    let progress = Progress::new("judging", tasks.len());
    let (mut report, mut tally) = (human::Report::new(&tasks, args), Tally::default());
    judge::in_order(
        &Default::default(),
        args.jobs.unwrap_or_else(judge::cores),
        tasks.len(),
        |judge, index| record::perform(&tasks[index], judge, &binaries, args),
        |record| {
            tally.count(&record.finding);
            match args.format {
                Format::Human => report.line(&record).map(|line| progress.say(line)).transpose()?,
                Format::Json => Some(progress.say(json::line(&record))?),
            };
            progress.step();
            Ok(ControlFlow::<()>::Continue(()))
        },
    )?;
    if let Format::Human = args.format {
        progress.say(report.summary(&tally))?;
    }
    Ok(tally.outcome())
}
