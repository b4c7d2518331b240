//! `cargo xtask bench`: times our programs against their peers, and xtask's own commands against the
//! work that they must do.
//!
//! It only measures. Times swing too much from one machine to the next for a benchmark to pass or
//! fail, so the one failure here is a program that gives another answer than ours.

#![deny(unsafe_code)]

mod bundling;
mod entry;
mod line_up;
mod peer;
mod race;
mod report;
mod repository;
mod scratch;
mod spawning;
mod spread;
mod timing;
mod workload;

use anyhow::Result;
use bundling::Libraries;
use clap::Parser;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use race::RaceResult;
use repository::Repository;
use sandbox::{Cancel, Launcher, Sandbox};
use std::process::ExitCode;
use std::{env, io};
use workload::Workload;

/// Time io-util and the solvers against their peers, and xtask itself
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
#[command(after_help = "Example: cargo xtask bench many-aplusb join-k")]
struct Args {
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
    let choices =
        Workload::ALL.map(|workload| PossibleValue::new(workload.name()).help(workload.summary()));
    PossibleValuesParser::new(choices).map(|name| {
        let named = Workload::ALL.into_iter().find(|workload| workload.name() == name);
        named.expect("clap accepts only these names")
    })
}

fn main() -> ExitCode {
    // This comes before all else: what a launcher allocates would count as the programs' memory.
    if let Some(code) = sandbox::serve_if_launcher() {
        return code;
    }
    bench(Args::parse()).unwrap_or_else(|error| {
        // A reader such as `head` has had enough, which needs no message.
        if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
            eprintln!("error: {error:#}");
        }
        ExitCode::from(2)
    })
}

fn bench(args: Args) -> Result<ExitCode> {
    let repository = Repository::here()?;
    let launcher = Launcher::new(env::current_exe()?);
    let workloads = if args.workloads.is_empty() { Workload::ALL.into() } else { args.workloads };
    let input_bytes = usize::from(args.megabytes) * 1_000_000;
    let rounds = usize::from(args.rounds);

    for workload in workloads {
        let mut sandbox = Sandbox::start(&launcher, &Cancel::default())?;
        match workload {
            Workload::Race(dataset) => {
                let mut table =
                    line_up::table(&repository, dataset, input_bytes, sandbox.folder())?;
                let result = race::race(&mut sandbox, &mut table, rounds)?;
                if let RaceResult::Disagreement(contender) = result {
                    eprintln!("{} gives another answer than ours", contender.label());
                    return Ok(ExitCode::from(1));
                }
                report::show_table(dataset.name(), &table)?;
            }
            Workload::Judging(command) => {
                let folder = sandbox.fresh_folder("workspace")?;
                let times = spawning::time_judging(&repository, command, folder, rounds)?;
                report::show_judging_times(workload.name(), &times)?;
            }
            Workload::Bundle => {
                for libraries in Libraries::ALL {
                    let folder = sandbox.fresh_folder("workspace")?;
                    let times = bundling::time_bundling(&repository, libraries, folder, rounds)?;
                    report::show_bundle_times(&times)?;
                }
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
