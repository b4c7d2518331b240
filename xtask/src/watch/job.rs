//! One piece of slow work for one problem, on a thread of its own.
//!
//! A job must not write a file to submit. Only the round knows whether a save has outdated it.

use super::attempt::{self, Attempt, HeadStart};
use super::event::{OnEvent, WatchEvent};
use super::queue::Running;
use crate::bundle::{self, BundleResult};
use crate::context::{Context, Notice, Progress};
use crate::jury::Sizes;
use crate::scaffold::{self, AddedCase, WaitingCase};
use crate::stress::{self, StressOptions};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// Judge the solver, and bundle it if it passes.
    Judge,
    /// Bundle a solver that has not passed.
    UncheckedBundle,
    Stress,
    /// Have the jury answer the typed case of this name, which is saved already.
    AnswerCase(WaitingCase),
}

pub struct Job {
    pub running: Running,
    pub workspace: Arc<Workspace>,
    pub head_start: HeadStart,
}

pub struct FinishedJob {
    pub running: Running,
    pub result: Result<JobResult>,
}

pub enum JobResult {
    Judged(Box<Attempt>),
    UncheckedBundle(BundleResult),
    CaseAdded(AddedCase),
    /// All that there is to say has been said in events.
    Stressed,
}

impl Job {
    pub fn run(self, context: &Context, on_event: OnEvent) -> FinishedJob {
        let cancel = &self.running.cancel;
        let problem = self.running.turn.problem.as_str();
        // What a job has to say after it was cancelled is about an old text.
        let on_event: OnEvent =
            &|event| if cancel.is_cancelled() { Ok(()) } else { on_event(event) };
        let on_progress = |progress| match progress {
            // The solver's own warnings come with its failure, and any others would bury that.
            Progress::Notice(Notice::CompilerWarning(_)) => {}
            Progress::Notice(notice) => {
                _ = on_event(WatchEvent::Notice { problem, notice: &notice })
            }
            Progress::Started { .. } | Progress::Step => {}
        };
        let context = Context {
            cancel: cancel.clone(),
            inherit_stderr: false,
            on_progress: &on_progress,
            ..context.clone()
        };
        let result = self.do_work(&context, on_event);
        FinishedJob { running: self.running, result }
    }

    fn do_work(&self, context: &Context, on_event: OnEvent) -> Result<JobResult> {
        let workspace = self.workspace.as_ref();
        let problem = workspace.problem_named(&self.running.turn.problem)?;
        Ok(match &self.running.turn.work {
            Work::Judge => {
                let head_start = self.head_start.clone();
                let attempt = attempt::attempt(workspace, problem, head_start, context, on_event)?;
                JobResult::Judged(Box::new(attempt))
            }
            Work::UncheckedBundle => {
                let build = bundle::build_for_bundling(workspace, vec![&problem.solver], context)?;
                let bundle = bundle::bundle_built(workspace, &problem, &build, &[], context)?;
                JobResult::UncheckedBundle(bundle)
            }
            Work::Stress => {
                run_stress(workspace, &problem, context, on_event)?;
                JobResult::Stressed
            }
            Work::AnswerCase(case) => {
                JobResult::CaseAdded(scaffold::find_answer(workspace, &problem, case, context)?)
            }
        })
    }
}

fn run_stress(
    workspace: &Workspace,
    problem: &Problem,
    context: &Context,
    on_event: OnEvent,
) -> Result<()> {
    on_event(WatchEvent::StressStarted { problem: &problem.name })?;
    let seed = stress::new_seed();
    let options = &StressOptions { seed, sizes: Sizes::Growing, runs: None, wrong_solution: None };
    stress::stress(workspace, problem, options, context, &|event| {
        on_event(WatchEvent::Stress { problem, options, event })
    })?;
    Ok(())
}
