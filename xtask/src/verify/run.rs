//! Judges solvers on their cases: plan the tasks, build the programs, run the tasks, count.
//!
//! Nothing may pass by default. A problem with no cases, a stray answer file and a wrong solution
//! that no case rejects each become a task of their own, which fails.

use super::options::VerifyOptions;
use super::plan::{self, ProblemWithCases};
use super::record::Recorder;
use super::runner::{Detail, RunnerOptions, build_for, run_tasks};
use super::summary::Summary;
use super::task::{Task, TaskResult};
use crate::context::Context;
use crate::workspace::{Problem, ProblemDefect, Workspace};
use anyhow::Result;
use judge::Verdict;
use std::collections::HashSet;
use std::ops::ControlFlow;

pub enum VerifyEvent<'a> {
    Planned(&'a [Task<'a>]),
    /// One of these comes for each task, in the order of the plan.
    Done(&'a Task<'a>, &'a TaskResult),
    /// This comes in place of `Done` if the task has failed only because its solver is still the template.
    Unsolved(&'a Task<'a>, &'a TaskResult),
    Skipped {
        problem: &'a str,
        reason: &'a str,
    },
    Finished(&'a Summary),
}

/// Verifies, and returns the counts.
///
/// It is an error if a snapshot cannot be written, or a source is saved meanwhile. Every verdict is
/// reported first.
pub fn verify(
    workspace: &Workspace,
    options: &VerifyOptions,
    context: &Context,
    mut on_event: impl FnMut(VerifyEvent) -> Result<()>,
) -> Result<Summary> {
    let mut problems = plan::problems_to_verify(workspace, options, context)?;
    let skipped = plan::take_skipped(workspace, &mut problems, options, context);
    // The recorder looks at the files before anything else does, so that it misses no change.
    let mut recorder = Recorder::new(workspace, if options.is_whole() { &problems } else { &[] });
    let mut chosen = plan::add_cases(workspace, problems, options, context)?;
    if let Some(limit) = options.time_limit_ms {
        for loaded in &mut chosen.problems {
            loaded.problem.settings.override_time_limit(limit);
        }
    }
    let tasks = plan::all_tasks(workspace, &chosen.problems, options, context)?;
    for problem in &chosen.problems {
        problem.tell_of_unused_files(context);
    }
    on_event(VerifyEvent::Planned(&tasks))?;

    // Whoever picks out one case wants to see its debug prints.
    let is_one_case = options.case.is_some() && tasks.len() == 1;
    let runner_options = RunnerOptions {
        jobs: options.jobs,
        // Somebody else's folder gets no snapshots.
        snapshots: if options.fixtures.is_some() { None } else { Some(options.snapshots) },
        detail: if is_one_case { Detail::Passes } else { Detail::Failures },
        stand_in: None,
    };
    let mut templates = HashSet::new();
    for ProblemWithCases { problem, is_template, .. } in &chosen.problems {
        if options.case.is_none() && *is_template {
            templates.insert(problem.subject());
        }
    }

    let mut summary = Summary::default();
    for ProblemWithCases { problem, suite, .. } in &chosen.problems {
        summary.files_not_judged += suite.unused_files.len() + problem.ignored_wrong_files.len();
    }
    let mut write_error = None;
    let build = build_for(workspace, &tasks, context)?;
    run_tasks(workspace, &tasks, &build, runner_options, context, |task, mut result| {
        if write_error.is_none() {
            write_error = result.take_write_error();
        }
        recorder.add(task, &result);
        if templates.contains(task.subject()) && is_to_be_expected_of_a_template(task, &result) {
            summary.unsolved.insert(task.subject().to_owned());
            on_event(VerifyEvent::Unsolved(task, &result))?;
        } else {
            summary.add(task, &result);
            on_event(VerifyEvent::Done(task, &result))?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let recorded = recorder.save(&build);
    summary.skipped = skipped.len();
    for Problem { name, settings, .. } in &skipped {
        on_event(VerifyEvent::Skipped {
            problem: name,
            reason: settings.skip.as_deref().unwrap_or_default(),
        })?;
    }
    on_event(VerifyEvent::Finished(&summary))?;

    if let Some(error) = write_error {
        return Err(error);
    }
    recorded?;
    Ok(summary)
}

/// Whether a failure says no more than that the problem is new. A `CE` or a `JE` is news all the same.
fn is_to_be_expected_of_a_template(task: &Task, result: &TaskResult) -> bool {
    match (task, result) {
        (Task::Case(..), TaskResult::Judged { judgement, .. }) => {
            judgement.is_failure() && judgement.verdict() != Verdict::JudgeError
        }
        (_, TaskResult::Defect(ProblemDefect::NoCases { .. })) => true,
        (_, TaskResult::Defect(ProblemDefect::StillTheTemplate | ProblemDefect::NoInteractor)) => {
            true
        }
        _ => false,
    }
}
