//! Where a solver is stopped, and the verdicts that need no look at its answer.

use super::evidence::{with_head, with_stderr};
use crate::files;
use crate::model::settings::SMALLEST_USABLE_MIB;
use crate::model::{End, Judgement, Limits, Rules, Run, Stop, Topic, Verdict};
use crate::sandbox::Job;
use anyhow::Result;
use camino::Utf8Path;
use std::time::Duration;

const MIB: u64 = 1 << 20;

/// A solver runs on past its time limit, to show whether it was close.
pub fn for_solver(rules: &Rules, answer: Option<&Utf8Path>) -> Result<Limits> {
    let answer_bytes = answer.map(files::length).transpose()?.unwrap_or(0);
    Ok(Limits {
        cpu: rules.time * 3 / 2,
        wall: rules.time * 2 + Duration::from_secs(1),
        memory_kib: rules.memory_kib,
        output_bytes: (2 * answer_bytes).max(64 * MIB),
    })
}

impl Rules {
    /// For a jury or a referee, which is stopped only when something is clearly wrong.
    pub fn jury_limits(&self) -> Limits {
        let time = self.time * 2 + Duration::from_secs(5);
        Limits {
            cpu: time,
            wall: time,
            memory_kib: self.memory_kib.max(2 * MIB),
            output_bytes: 64 * MIB,
        }
    }

    /// Whether a busy machine may have caused a `TLE`. It cannot for a solver that only slept.
    pub fn is_near_miss(&self, judgement: &Judgement) -> bool {
        let near = Duration::from_millis(20).min(self.time)..=self.time * 3 / 2;
        let cpu = judgement.usage.and_then(|usage| usage.cpu);
        judgement.verdict == Verdict::TimeLimit && cpu.is_none_or(|cpu| near.contains(&cpu))
    }
}

/// The verdict on a run that did not end cleanly within the limits.
pub fn failure(run: &Run, job: &Job, rules: &Rules) -> Result<Option<Judgement>> {
    let limit_ms = rules.time.as_millis();
    // Where CPU time is unknown, wall time has to stand in for it.
    let time = run.usage.cpu.unwrap_or(run.usage.wall);
    let judgement = match &run.end {
        _ if run.usage.peak_kib > Some(rules.memory_kib) => {
            let reason =
                format!("used more than {} MiB of memory, stack included", rules.memory_kib / 1024);
            let hint = "an empty Rust program takes about 2 MiB: raise memory-limit-mib";
            let is_hopeless = rules.memory_kib < SMALLEST_USABLE_MIB * 1024;
            Judgement::new(Verdict::MemoryLimit, reason).note(Topic::Hint, if is_hopeless { hint } else { "" })
        }
        End::Stopped(Stop::Output) => Judgement::new(
            Verdict::OutputLimit,
            format!("wrote more than {} MiB", job.limits.output_bytes / MIB),
        ),
        _ if time > rules.time => {
            Judgement::new(Verdict::TimeLimit, format!("used more than {limit_ms} ms of CPU time"))
        }
        End::Stopped(Stop::Wall) => {
            let reason =
                format!("still waiting after {} ms of wall time", run.usage.wall.as_millis());
            Judgement::new(Verdict::TimeLimit, reason)
        }
        End::Stopped(Stop::Idle) => Judgement::new(
            Verdict::IdleLimit,
            "the solver and the interactor both wait",
        )
        .note(Topic::Hint, "write each message with output.send(), or a line break and output.flush(), and stop once the judge is done"),
        End::Exited(0) => return Ok(None),
        End::NotStarted(_) => {
            Judgement::new(Verdict::JudgeError, format!("the solver {}", run.end))
        }
        end => Judgement::new(Verdict::RuntimeError, end.to_string()),
    };
    let is_crash = judgement.verdict == Verdict::RuntimeError;
    let judgement = if is_crash {
        with_head(judgement, Topic::Stdout, &job.printed.stdout)?
    } else {
        judgement
    };
    with_stderr(judgement, &job.printed).map(Some)
}
