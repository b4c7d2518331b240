//! What follows one save of one problem: the quick build, the judge's, and the bundle.

use super::{Event, Report, Stage};
use crate::bundle::{self, Bundle};
use crate::caller::{Caller, Progress};
use crate::sandbox::Cancel;
use crate::verify::{self, Finding, Mode, Options, Policy};
use crate::workspace::Workspace;
use anyhow::Result;
use std::sync::Arc;

pub struct Job {
    pub workspace: Arc<Workspace>,
    pub problem: String,
    pub last_failure: Option<String>,
    pub cancel: Cancel,
}

pub struct Attempt {
    pub job: Job,
    /// `None` if a case failed. An inner `Err` is the compiler's message.
    pub outcome: Result<Option<Result<Bundle, String>>>,
}

impl Job {
    pub fn run(mut self, report: Report) -> Attempt {
        let outcome = self.judge_and_bundle(report);
        Attempt { job: self, outcome }
    }

    fn judge_and_bundle(&mut self, report: Report) -> Result<Option<Result<Bundle, String>>> {
        let name = self.problem.clone();
        let hear = |progress| match progress {
            // The compiler's warnings would bury the failure.
            Progress::Note(text) if !text.contains("-->") => _ = report(Event::Trouble(None, text)),
            _ => {}
        };
        let caller = Caller { cancel: self.cancel.clone(), lends_terminal: false, hear: &hear };
        // Only the judge's build decides, whatever the quick one says.
        self.verify(Stage::Quick, &caller.deaf(), report)?;
        if !self.verify(Stage::Judge, &caller, report)? {
            return Ok(None);
        }
        report(Event::Started(&name, Stage::Bundle))?;
        bundle::bundle(&self.workspace, &self.workspace.problem(&name)?, None, &caller).map(Some)
    }

    fn verify(&mut self, stage: Stage, caller: &Caller, report: Report) -> Result<bool> {
        report(Event::Started(&self.problem, stage))?;
        let first = self.last_failure.clone();
        let mode = if stage == Stage::Quick { Mode::Quick { first } } else { Mode::Live { first } };
        let problems = vec![self.problem.clone()];
        let options = Options {
            mode,
            problems,
            case: None,
            fixtures: None,
            snapshots: Policy::LOOK,
            jobs: None,
            shard: None,
        };
        let mut has_failed = false;
        verify::verify(&self.workspace, &options, caller, |event| {
            let verify::Event::Done(task, finding) = event else { return Ok(()) };
            if matches!(finding, Finding::Case(judgement, _) if judgement.is_failure())
                && !std::mem::replace(&mut has_failed, true)
            {
                self.last_failure = task.case().map(String::from);
            }
            report(Event::Verdict(stage, task, finding))
        })
    }
}
