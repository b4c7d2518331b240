//! Times our programs against their peers, and xtask's own commands against the work they must do.
//!
//! It only measures. Times swing too much from one machine to the next for a benchmark to pass or
//! fail, so the one failure here is a program that gives another answer than ours.

mod bundling;
pub mod command;
mod entry;
mod line_up;
mod peer;
mod race;
mod report;
mod spawning;
mod spread;
mod workload;

pub use bundling::{BundleTimes, Libraries};
pub use entry::{Contender, Entry};
pub use peer::Peer;
pub use workload::Workload;

use crate::context::Context;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use line_up::LineUp;
use peer::Peers;
use race::RaceResult;
use std::process::Command;
use std::time::{Duration, Instant};

pub struct BenchOptions {
    pub workloads: Vec<Workload>,
    /// The size of each dataset's input.
    pub input_bytes: usize,
    pub rounds: usize,
}

/// Some figures that are ready to be shown.
pub enum Measurement<'a> {
    Table(&'a Table),
    Bundling(&'a BundleTimes),
}

/// Our times on one workload, and those that they are compared with.
pub struct Table {
    pub workload: Workload,
    pub ours: Entry,
    /// The peers, and ours under other conditions.
    pub others: Vec<Entry>,
    /// The peers that could not be built, each with the reason.
    pub skipped: Vec<(Peer, String)>,
}

pub enum BenchResult {
    Finished,
    /// This one gave another answer than ours, so its time would mean nothing.
    Disagreement(Contender),
}

pub fn bench(
    workspace: &Workspace,
    options: &BenchOptions,
    context: &Context,
    mut on_measured: impl FnMut(Measurement) -> Result<()>,
) -> Result<BenchResult> {
    ensure!(
        workspace.is_the_tools_repository(),
        "bench needs the tool's own repository, which has the programs that it times; run it in a clone of that"
    );
    let mut peers = Peers::new();
    for &workload in &options.workloads {
        match workload {
            Workload::Race(dataset) => {
                let mut sandbox = context.sandbox()?;
                let line_up = LineUp::build(workspace, dataset, &mut peers, context)?;
                let mut table = line_up.table(options.input_bytes, sandbox.folder())?;
                match race::race(&mut sandbox, &mut table, options.rounds, context)? {
                    RaceResult::Timed => on_measured(Measurement::Table(&table))?,
                    RaceResult::Disagreement(who) => return Ok(BenchResult::Disagreement(who)),
                }
            }
            Workload::Verify => {
                let table = spawning::verify_against_spawning(workspace, options.rounds, context)?;
                on_measured(Measurement::Table(&table))?;
            }
            Workload::Bundle => {
                for libraries in Libraries::ALL {
                    let times =
                        bundling::time_bundling(workspace, libraries, options.rounds, context)?;
                    on_measured(Measurement::Bundling(&times))?;
                }
            }
        }
    }
    Ok(BenchResult::Finished)
}

/// The wall time of a command, which must succeed.
fn time(command: &mut Command) -> Result<Duration> {
    let started = Instant::now();
    let output = command.output()?;
    let time = started.elapsed();
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(time)
}
