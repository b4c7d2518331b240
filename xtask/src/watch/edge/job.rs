//! One piece of slow work for one problem, on a thread of its own.
//!
//! A job must not write a file to submit. Only the round knows whether a save has outdated it.

use super::attempt::{Attempt, HeadStart, Verdicts, judge_twice};
use crate::bundle::{BundleResult, build_for_bundling, bundle_built};
use crate::context::{Context, Notice, Progress};
use crate::jury::Sizes;
use crate::scaffold::{describe_new_case, find_answer, remarks_on_answer};
use crate::stress::{Part, StressOptions, StressReport, new_seed, stress};
use crate::ui::progress::describe_notice;
use crate::ui::text::{escape, escape_line};
use crate::verify::{FileKind, ProblemWithCases};
use crate::watch::state::effect::{Job, Work};
use crate::watch::state::event::{Event, JobNews};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use sandbox::{Cancel, Launcher};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Stress tries thousands of inputs a second, and the board need not be drawn for each.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// All that a job needs.
pub struct Worker {
    pub workspace: Arc<Workspace>,
    pub launcher: Launcher,
    pub cancel: Cancel,
    pub head_start: HeadStart,
    /// The problem as it was just judged, if that is still at hand.
    pub attempt: Option<Attempt>,
}

pub enum JobResult {
    StillTheTemplate,
    Judged(Attempt, Verdicts),
    Bundled {
        attempt: Attempt,
        bundle: BundleResult,
        kind: FileKind,
    },
    /// All that there is to say has been said in events.
    Done,
}

/// How far an activity has come.
struct Counter {
    activity: String,
    done: usize,
    steps: usize,
    shown_at: Instant,
}

impl Worker {
    pub fn run(self, job: &Job, send: &(dyn Fn(Event) + Sync)) -> Result<JobResult> {
        let tell = &|news| send(Event::Progress(job.id, news));
        let counter = Mutex::new(None);
        let on_progress = |progress| match progress {
            // The solver's own warnings come with its failure, and any others would bury that.
            Progress::Notice(Notice::CompilerWarning(_)) => {}
            Progress::Notice(notice) => {
                tell(JobNews::Note(escape(describe_notice(&notice)).into()))
            }
            progress if matches!(job.work, Work::Stress(_)) => {
                let mut counter = counter.lock().expect("counting does not panic");
                if let Some(text) = count(&mut counter, progress) {
                    tell(JobNews::StressProgress(text));
                }
            }
            Progress::Started { .. } | Progress::Step => {}
        };
        let context = &Context {
            cancel: self.cancel,
            on_progress: &on_progress,
            ..Context::without_progress(&self.launcher)
        };
        let workspace = self.workspace.as_ref();
        let problem = workspace.problem_named(&job.problem)?;
        match &job.work {
            Work::Judge => {
                let loaded = ProblemWithCases::load(workspace, problem)?;
                if loaded.is_template {
                    return Ok(JobResult::StillTheTemplate);
                }
                let (attempt, verdicts) =
                    judge_twice(workspace, loaded, self.head_start, context, tell)?;
                Ok(JobResult::Judged(attempt, verdicts))
            }
            Work::Bundle(kind) => make_file(workspace, problem, self.attempt, *kind, context),
            Work::Stress(sizes) => run_stress(workspace, &problem, *sizes, context, tell),
            // An earlier job has answered it, just as that was cancelled.
            Work::AnswerCase(case) if !case.input.exists() => Ok(JobResult::Done),
            Work::AnswerCase(case) => {
                let added = find_answer(workspace, &problem, case, context)?;
                let remarks = remarks_on_answer(&problem.name, &added.answer);
                let mut lines = vec![describe_new_case(workspace, &added)];
                lines.extend(remarks.into_iter().map(|remark| remark.headline));
                send(Event::Message(lines.join("\n")));
                Ok(JobResult::Done)
            }
        }
    }
}

fn make_file(
    workspace: &Workspace,
    problem: Problem,
    attempt: Option<Attempt>,
    kind: FileKind,
    context: &Context,
) -> Result<JobResult> {
    let attempt = match attempt {
        Some(attempt) => attempt,
        None => {
            let loaded = ProblemWithCases::load(workspace, problem)?;
            let mut programs = loaded.problem.referee_programs();
            programs.push(&loaded.problem.solver);
            Attempt { build: build_for_bundling(workspace, programs, &context.silent())?, loaded }
        }
    };
    let Attempt { loaded, build } = &attempt;
    let passed_tasks = if kind == FileKind::Green { loaded.solver_tasks() } else { Vec::new() };
    let bundle = bundle_built(workspace, &loaded.problem, build, &passed_tasks, context)?;
    Ok(JobResult::Bundled { attempt, bundle, kind })
}

fn run_stress(
    workspace: &Workspace,
    problem: &Problem,
    sizes: Sizes,
    context: &Context,
    tell: &dyn Fn(JobNews),
) -> Result<JobResult> {
    let options = &StressOptions { seed: new_seed(), sizes, runs: None, wrong_solution: None };
    let report = StressReport { workspace, problem, options };
    stress(workspace, problem, options, context, &|event| {
        for Part::Result(part) | Part::Remark(part) in report.describe(event) {
            tell(JobNews::StressReport(part));
        }
        Ok(())
    })?;
    Ok(JobResult::Done)
}

/// Counts one piece of progress. Returns the words for it, unless the last ones are too recent.
fn count(counter: &mut Option<Counter>, progress: Progress) -> Option<String> {
    if let Progress::Started { activity, steps } = progress {
        *counter =
            Some(Counter { activity: activity.clone(), done: 0, steps, shown_at: Instant::now() });
        return Some(escape_line(activity));
    }
    let Counter { activity, done, steps, shown_at } = counter.as_mut()?;
    *done += 1;
    if shown_at.elapsed() < PROGRESS_INTERVAL {
        return None;
    }
    *shown_at = Instant::now();
    Some(format!("{} {done}/{steps}", escape_line(activity)))
}
