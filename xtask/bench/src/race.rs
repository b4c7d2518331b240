//! Times some programs in turn, round after round.
//!
//! They take turns, and are never run at once, so that none slows another down.

use crate::entry::{Contender, Entry, Table};
use crate::timing::progress_bar;
use anyhow::{Result, ensure};
use sandbox::{Job, Limits, Sandbox, Stdin, Streams, Usage};
use std::iter;
use std::time::Duration;

/// These only catch a peer that has gone wrong.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(60),
    memory_kib: 4 << 20,
    output_bytes: 1 << 30,
};

pub enum RaceResult {
    Timed,
    /// This one printed something else than ours.
    Disagreement(Contender),
}

/// Checks that the others agree with ours, which also warms the caches. Then times each for `rounds`.
pub fn race(sandbox: &mut Sandbox, table: &mut Table, rounds: usize) -> Result<RaceResult> {
    // The check of the answers is one more step.
    let progress = progress_bar(rounds + 1);
    let our_answer = digest_of_answer(sandbox, &table.ours)?;
    for entry in &table.others {
        let answer = digest_of_answer(sandbox, entry)?;
        if entry.contender.must_agree() && answer != our_answer {
            return Ok(RaceResult::Disagreement(entry.contender));
        }
    }
    progress.inc(1);

    for _ in 0..rounds {
        for entry in iter::once(&mut table.ours).chain(&mut table.others) {
            let job = Job { streams: Streams::DiscardStdout, ..job_for(sandbox, entry) };
            entry.usages.push(run(sandbox, &job)?);
        }
        progress.inc(1);
    }
    Ok(RaceResult::Timed)
}

fn digest_of_answer(sandbox: &mut Sandbox, entry: &Entry) -> Result<u64> {
    let job = job_for(sandbox, entry);
    run(sandbox, &job)?;
    Ok(bytewise::digest_file(&job.output_files.stdout)?)
}

fn job_for(sandbox: &Sandbox, entry: &Entry) -> Job {
    let job = sandbox.job("bench", entry.executable.clone(), LIMITS);
    Job { stdin: Stdin::File(entry.input.clone()), ..job }
}

fn run(sandbox: &mut Sandbox, job: &Job) -> Result<Usage> {
    let run = sandbox.run(job)?;
    ensure!(run.termination.is_success(), "{} {}", job.executable.program, run.termination);
    Ok(run.usage)
}
