//! The verdict on a dialogue.

use super::evidence::with_stderr;
use super::{Judge, limits};
use crate::model::{End, Judgement, Limits, Referee, Rules, Stop, Topic, Verdict};
use crate::sandbox::{Dialogue, Job, Streams};
use anyhow::Result;
use camino::Utf8Path;
use std::time::Duration;

impl Judge {
    pub(super) fn interact(
        &mut self,
        solver: Job,
        interactor: &Referee,
        [input, answer]: [&Utf8Path; 2],
        rules: &Rules,
    ) -> Result<Judgement> {
        let outfile = self.sandbox.scratch.join("interactor.out");
        fs_err::write(&outfile, "")?;
        let job = interactor.job(&self.sandbox, [input, &outfile, answer], rules)?;
        let transcript = self.sandbox.scratch.join("transcript");
        // Each side's clock also runs while the other thinks.
        let wall = solver.limits.wall + job.limits.wall;
        let extended = |job: &Job, wall| Job {
            streams: Streams::Pipes,
            limits: Limits { wall, ..job.limits },
            ..job.clone()
        };
        let runs = self.sandbox.converse(Dialogue {
            solver: extended(&solver, wall),
            interactor: extended(&job, wall + Duration::from_secs(2)),
            transcript: transcript.clone(),
            accept: interactor.protocol.accept_code(),
            patience: rules.time.max(Duration::from_secs(1)),
        })?;

        let failure = limits::failure(&runs.solver, &solver, rules)?;
        let ruling = interactor.ruling("interactor", &runs.interactor, &job, &self.sandbox)?;
        let interactor_hung = runs.interactor.end == End::Stopped(Stop::Wall);
        let is_checked = !rules.checkers.is_empty() || (is_filled(&outfile) && is_filled(answer));
        let judgement = match failure {
            // Whatever it says after an idle solver was stopped is about the end of its input.
            Some(failure) if runs.solver.end == End::Stopped(Stop::Idle) && !interactor_hung => {
                failure
            }
            Some(failure) if runs.interactor.end == End::Stopped(Stop::Overruled) => failure,
            _ if ruling.verdict == Verdict::WrongAnswer => with_stderr(ruling, &solver.printed)?,
            _ if !ruling.is_accepted() => ruling,
            Some(failure) => failure,
            None if is_checked => self.check([input, &outfile, answer], rules)?,
            None => ruling,
        };
        let judgement = if judgement.is_failure() {
            judgement.quote(Topic::Transcript, runs.transcript, &transcript)
        } else {
            judgement
        };
        Ok(judgement.of_run(runs.solver.usage, &solver.printed))
    }
}

fn is_filled(path: &Utf8Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}
