//! The verdicts that follow from how a solver ended, with no look at its answer.

use crate::{Crash, Excerpt, Judgement, Reason, Rules, Verdict, panic};
use camino::Utf8Path;
use sandbox::{Job, KillReason, Run, Termination};
use std::io;
use std::time::Duration;

/// A solver that used less CPU time than this was asleep, and a busy machine is not to blame.
const MIN_BUSY_CPU_TIME: Duration = Duration::from_millis(20);

/// The judgement on a solver that did not exit with code 0 within the limits. Returns `None` if it
/// did.
pub(crate) fn failure(job: &Job, run: &Run, rules: &Rules) -> io::Result<Option<Judgement>> {
    let Some(reason) = reason_for_failure(job, run, rules)? else { return Ok(None) };
    let mut judgement = Judgement::new(reason);
    if judgement.verdict() == Verdict::RuntimeError {
        judgement.evidence.stdout = Excerpt::start_of_file(&job.output_files.stdout)?;
    }
    judgement.evidence.stderr = Excerpt::end_of_stderr(&job.output_files.stderr)?;
    Ok(Some(judgement))
}

/// The order of the checks matters. A solver that runs out of memory often crashes too, and one
/// that prints for ever takes a long time too, so the likelier cause comes first.
fn reason_for_failure(job: &Job, run: &Run, rules: &Rules) -> io::Result<Option<Reason>> {
    if run.usage.peak_kib.is_some_and(|peak| peak > rules.memory_limit_kib) {
        return Ok(Some(Reason::OverMemory { limit_kib: rules.memory_limit_kib }));
    }
    if run.termination == Termination::Killed(KillReason::Output)
        || is_over_total_output(job, rules)
    {
        return Ok(Some(Reason::OverOutput { limit_bytes: job.limits.output_bytes }));
    }
    if run.usage.time() > rules.time_limit {
        return Ok(Some(Reason::OverCpuTime(rules.time_limit)));
    }
    Ok(match &run.termination {
        Termination::Exited(0) => None,
        Termination::Killed(KillReason::WallTime) => Some(Reason::OverWallTime(run.usage.wall)),
        Termination::Killed(KillReason::Idle) => Some(Reason::Idle),
        Termination::NotStarted(message) => Some(Reason::SolverNotStarted(message.clone())),
        other => {
            let stderr = panic::read_last_words(&job.output_files.stderr)?;
            Some(Reason::Crashed(Crash {
                termination: other.clone(),
                panic: panic::find_panic(&stderr, None),
                is_stack_overflow: panic::tells_of_stack_overflow(&stderr),
            }))
        }
    })
}

/// A package's own limit holds for all of a solver's streams together.
fn is_over_total_output(job: &Job, rules: &Rules) -> bool {
    let Some(limit) = rules.special.output_limit_bytes else { return false };
    let size = |file: &Utf8Path| file.metadata().map_or(0, |metadata| metadata.len());
    size(job.result_file()) + size(&job.output_files.stderr) > limit
}

/// Whether a judgement is a `TLE` that a busy machine may have caused: the solver was computing,
/// and took at most one and a half times the limit.
pub fn is_borderline_tle(judgement: &Judgement, rules: &Rules) -> bool {
    if judgement.verdict() != Verdict::TimeLimit {
        return false;
    }
    let borderline = MIN_BUSY_CPU_TIME.min(rules.time_limit)..=rules.cpu_cutoff();
    let cpu = judgement.usage().and_then(|usage| usage.cpu);
    cpu.is_none_or(|cpu| borderline.contains(&cpu))
}
