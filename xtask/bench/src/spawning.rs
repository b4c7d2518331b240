//! Measures what judging a case costs, over merely starting the solver on it.
//!
//! It runs the real `verify` command, since that is what a user waits for.

use crate::entry::{Contender, Entry, Table};
use crate::repository::Repository;
use crate::timing::{progress_bar, time};
use anyhow::Result;
use camino::Utf8Path;
use sandbox::{Executable, Usage};
use std::process::{Command, Stdio};
use std::time::Duration;

const CASE_COUNT: usize = 1000;

/// Times `verify` on many tiny cases of coin-games, and a loop that starts its solver on the same.
pub fn verify_against_spawning(
    repository: &Repository,
    folder: &Utf8Path,
    rounds: usize,
) -> Result<Table> {
    let xtask = &repository.xtask()?;
    let solver = &repository.solver("coin-games")?;
    let progress = progress_bar(rounds);

    // A verify of a single case is timed too and taken off, which leaves out cargo and the build.
    let many_cases = folder.join("many");
    let one_case = folder.join("one");
    write_cases(&many_cases, CASE_COUNT + 1)?;
    write_cases(&one_case, 1)?;

    let mut verify = Entry::new(Contender::Verify, solver.clone(), &many_cases);
    let mut spawn_loop = Entry::new(Contender::SpawnLoop, solver.clone(), &many_cases);
    for _ in 0..rounds {
        let wall = time_verify(xtask, &many_cases)?.saturating_sub(time_verify(xtask, &one_case)?);
        verify.usages.push(Usage { wall, ..Usage::default() });
        let wall = time_spawn_loop(solver, &many_cases)?;
        spawn_loop.usages.push(Usage { wall, ..Usage::default() });
        progress.inc(1);
    }
    Ok(Table { ours: verify, others: vec![spawn_loop], skipped: Vec::new() })
}

fn write_cases(folder: &Utf8Path, count: usize) -> Result<()> {
    fs_err::create_dir(folder)?;
    for number in 0..count {
        fs_err::write(folder.join(format!("{number}.in")), "1\n1\nU\n")?;
        fs_err::write(folder.join(format!("{number}.ans")), "YES\n")?;
    }
    Ok(())
}

fn time_verify(xtask: &Executable, cases: &Utf8Path) -> Result<Duration> {
    let mut verify = Command::new(&xtask.program);
    verify.args(["verify", "coin-games", "--jobs", "1", "--fixtures", cases.as_str()]);
    time(verify.stdin(Stdio::null()))
}

fn time_spawn_loop(solver: &Executable, cases: &Utf8Path) -> Result<Duration> {
    let mut total = Duration::ZERO;
    for number in 0..CASE_COUNT {
        let input = fs_err::File::open(cases.join(format!("{number}.in")))?.into_file();
        total += time(Command::new(&solver.program).stdin(input))?;
    }
    Ok(total)
}
