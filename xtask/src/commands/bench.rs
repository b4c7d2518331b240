//! `cargo xtask bench`: our programs against their peers, as a table.

use super::Outcome;
use crate::bench::{Disagreement, Options, Workload, bench};
use crate::caller::Caller;
use crate::report;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Time io-util and the solvers against their peers
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bench many-aplusb join-k")]
pub struct Args {
    /// What to time [default: all]
    #[arg(value_name = "WORKLOAD", value_parser = workload())]
    workloads: Vec<Workload>,
    /// The size of each input
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    megabytes: u16,
    /// How often each program is timed
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

fn workload() -> impl TypedValueParser<Value = Workload> {
    let names = Workload::ALL.map(|(_, name, about)| PossibleValue::new(name).help(about));
    let named = |name: String| Workload::ALL.into_iter().find(|known| known.1 == name);
    PossibleValuesParser::new(names).map(move |name| named(name).expect("clap checked it").0)
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let all = Workload::ALL.map(|(workload, ..)| workload).into();
    let workloads = if args.workloads.is_empty() { all } else { args.workloads };
    let options = Options {
        workloads,
        bytes: usize::from(args.megabytes) * 1_000_000,
        rounds: args.rounds.into(),
    };
    match bench(workspace, &options, caller, report::bench::table) {
        Err(error) if error.is::<Disagreement>() => {
            report::terminal::note(error);
            Ok(Outcome::Failure)
        }
        result => result.map(|()| Outcome::Success),
    }
}
