//! `cargo xtask bench`: our programs against their peers, as tables.

use super::BenchOptions;
use super::BenchResult;
use super::bench;
use super::report;
use super::workload::Workload;
use crate::context::Context;
use crate::ui::outcome::Exit;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Time io-util and the solvers against their peers, and xtask itself
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bench many-aplusb join-k")]
pub struct Args {
    /// What to time [default: all]
    #[arg(value_name = "WORKLOAD", value_parser = workload_parser())]
    workloads: Vec<Workload>,
    /// The size of each input
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    megabytes: u16,
    /// How often each program is timed
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

/// Accepts the workloads' names, and lists them in `--help`.
fn workload_parser() -> impl TypedValueParser<Value = Workload> {
    let choices = Workload::ALL.map(|workload| {
        PossibleValue::new(workload.name()).help(report::describe_workload(workload))
    });
    PossibleValuesParser::new(choices).map(|name| {
        let named = Workload::ALL.into_iter().find(|workload| workload.name() == name);
        named.expect("clap accepts only these names")
    })
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let options = BenchOptions {
        workloads: if args.workloads.is_empty() { Workload::ALL.into() } else { args.workloads },
        input_bytes: usize::from(args.megabytes) * 1_000_000,
        rounds: args.rounds.into(),
    };
    match bench(workspace, &options, context, report::show)? {
        BenchResult::Finished => Ok(Exit::Success),
        BenchResult::Disagreement(contender) => {
            report::show_disagreement(contender);
            Ok(Exit::SolutionFailed)
        }
    }
}
