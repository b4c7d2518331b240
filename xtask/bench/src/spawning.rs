//! Measures what verify and stress cost, over merely starting the solver for each input.
//!
//! It times the real commands from their start to their exit, since that is what a user waits for.

use crate::repository::Repository;
use crate::scratch::ScratchWorkspace;
use crate::timing::{progress_bar, time};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use sandbox::Executable;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

pub const INPUT_COUNT: usize = 10_000;

const PROBLEM: &str = "a-plus-b";
const SOLVER: &str = include_str!("../programs/a-plus-b.rs");
const JURY: &str = include_str!("../programs/a-plus-b-jury.rs");

const JURY_TABLES: &str = "[dev-dependencies]\njury-kit.path = '../jury-kit'\n\
                           [[example]]\nname = 'a-plus-b-jury'\npath = 'jury/main.rs'\n";

/// A command that judges many inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JudgingCommand {
    Verify,
    Stress,
}

/// The wall times of each round.
#[derive(Default)]
pub struct JudgingTimes {
    pub command: Vec<Duration>,
    pub bare_loop: Vec<Duration>,
}

/// Times a command on a + b, in turn with the bare loop. `folder` is an empty one for a workspace.
pub fn time_judging(
    repository: &Repository,
    command: JudgingCommand,
    folder: Utf8PathBuf,
    rounds: usize,
) -> Result<JudgingTimes> {
    // The first builds are one more step.
    let progress = progress_bar(rounds + 1);
    let scratch = ScratchWorkspace::create(repository, folder)?;
    scratch.copy_library(repository, "jury-kit")?;
    scratch.add_problem(PROBLEM, SOLVER, JURY_TABLES)?;
    scratch.write(format!("crates/{PROBLEM}/jury/main.rs"), JURY)?;
    let solver = scratch.release_build(PROBLEM)?;

    let mut command = match command {
        JudgingCommand::Verify => {
            // The problem has one case already.
            for number in 1..INPUT_COUNT {
                scratch
                    .write(format!("fixtures/{PROBLEM}/{number}.in"), format!("{number} 1\n"))?;
                scratch.write(
                    format!("fixtures/{PROBLEM}/{number}.ans"),
                    format!("{}\n", number + 1),
                )?;
            }
            scratch.xtask(&["verify", PROBLEM])
        }
        JudgingCommand::Stress => {
            scratch.xtask(&["stress", PROBLEM, "--seed", "1", "--runs", &INPUT_COUNT.to_string()])
        }
    };
    time(&mut command)?;
    progress.inc(1);

    let mut times = JudgingTimes::default();
    for _ in 0..rounds {
        times.command.push(time(&mut command)?);
        times.bare_loop.push(time_bare_loop(&solver)?);
        progress.inc(1);
    }
    Ok(times)
}

/// Starts the solver on every core, as often in all as there are inputs.
fn time_bare_loop(solver: &Executable) -> Result<Duration> {
    let cores = thread::available_parallelism()?.get();
    let started = Instant::now();
    thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..cores {
            workers.push(scope.spawn(|| start_repeatedly(solver, INPUT_COUNT / cores)));
        }
        for worker in workers {
            worker.join().expect("the loop does not panic")?;
        }
        Ok(started.elapsed())
    })
}

fn start_repeatedly(solver: &Executable, count: usize) -> Result<()> {
    let mut command = Command::new(&solver.program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    // Cargo's library path would slow each start, and a solver that is judged does not get it either.
    command.env_clear();
    if let Some(root) = env::var_os("SYSTEMROOT") {
        command.env("SYSTEMROOT", root);
    }
    for _ in 0..count {
        let mut process = command.spawn()?;
        process.stdin.take().expect("its stdin was piped").write_all(b"1 2\n")?;
        ensure!(process.wait_with_output()?.stdout == b"3\n", "the solver of a + b is wrong");
    }
    Ok(())
}
