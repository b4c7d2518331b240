//! What judging costs, over merely starting the solver.

use super::race::{Entry, Role};
use super::workload::Goal;
use crate::caller::Caller;
use crate::model::{Executable, Usage};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use fs_err as fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const CASES: usize = 1000;

/// `verify` on one case is timed too and taken off, which leaves out cargo and the build.
pub fn verify_against_spawning(
    solver: &Executable,
    scratch: &Utf8Path,
    rounds: usize,
    caller: &Caller,
) -> Result<Vec<Entry>> {
    let (many, one) = (scratch.join("many"), scratch.join("one"));
    for (folder, count) in [(&many, CASES + 1), (&one, 1)] {
        fs::create_dir(folder)?;
        for case in 0..count {
            fs::write(folder.join(format!("{case}.in")), "1\n1\nU\n")?;
            fs::write(folder.join(format!("{case}.ans")), "YES\n")?;
        }
    }
    let verify = |folder: &Utf8Path| {
        let arguments = ["verify", "coin-games", "--jobs", "1", "--fixtures", folder.as_str()];
        timed(Command::new(std::env::current_exe()?).args(arguments).stdin(Stdio::null()))
    };
    let spawn = |case| {
        timed(
            Command::new(&solver.0[0])
                .stdin(fs::File::open(many.join(format!("{case}.in")))?.into_file()),
        )
    };

    let mut entries = ["verify --jobs 1", "bare spawn loop"]
        .map(|label| Entry::new(label, solver, &many, Role::Yardstick));
    entries[1].goal = Some(Goal::Within(2.0));
    for _ in 0..rounds {
        let walls = [
            verify(&many)?.saturating_sub(verify(&one)?),
            (0..CASES).map(spawn).sum::<Result<_>>()?,
        ];
        for (entry, wall) in entries.iter_mut().zip(walls) {
            entry.usages.push(Usage { wall, ..Usage::default() });
        }
        caller.step();
    }
    Ok(entries.into())
}

fn timed(command: &mut Command) -> Result<Duration> {
    let started = Instant::now();
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(started.elapsed())
}
