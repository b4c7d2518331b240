//! What follows one save of one problem: the quick build, and then the judge's build.
//!
//! The quick build is there for an early verdict, and for its overflow checks. It is not the program
//! that will be submitted, so it must never decide whether the problem is green.

use crate::build::{self, Build, Shortcut};
use crate::context::Context;
use crate::verify::{
    self, CaseResult, Detail, ProblemWithCases, RunnerOptions, Score, SnapshotPolicy, Task,
    TaskResult,
};
use crate::watch::state::event::{BuildKind, JobNews};
use crate::workspace::{BuildProfile, Problem, ProblemDefect, Workspace};
use anyhow::Result;
use judge::Reason;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

/// Once a case takes the quick build longer than this, the judge's build is worth waiting for.
const QUICK_TIME_LIMIT_MS: u64 = 300;

/// What one attempt leaves for the next, so that the first verdict comes sooner.
#[derive(Clone, Default)]
pub struct HeadStart {
    /// The case that failed last. It is judged first, as it is the likeliest to fail again.
    pub failed_case: Option<String>,
    pub shortcut: Option<Shortcut>,
}

/// A problem as its judge would build it.
pub struct Attempt {
    pub loaded: ProblemWithCases,
    /// This says which texts were judged.
    pub build: Build,
}

/// What came of judging it.
pub struct Verdicts {
    pub score: Score,
    pub head_start: HeadStart,
}

/// Judges a solver's quick build, and then the judge's.
pub fn judge_twice(
    workspace: &Workspace,
    loaded: ProblemWithCases,
    mut head_start: HeadStart,
    context: &Context,
    tell: &dyn Fn(JobNews),
) -> Result<(Attempt, Verdicts)> {
    let quick = for_quick_build(&loaded);
    let first_case = head_start.failed_case.as_deref();
    let quick_tasks = tasks_of(&quick, first_case);
    let tasks = tasks_of(&loaded, first_case);

    let build = thread::scope(|scope| {
        // The judge's build takes longer, so it starts at once. Its cases wait for a quiet machine.
        let programs = tasks.iter().flat_map(Task::programs).chain([&loaded.problem.solver]);
        let judges_build = scope.spawn(|| build::build(workspace, programs, context));
        let silent = context.silent();
        let quick_build =
            build_quickly(workspace, &quick.problem, &mut head_start.shortcut, &silent)?;
        judge(workspace, BuildKind::Quick, &quick_tasks, &quick_build, &silent, tell)?;
        judges_build.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    loaded.tell_of_unused_files(context);
    let score = judge(workspace, BuildKind::Judges, &tasks, &build, context, tell)?;
    if let Some(failure) = &score.first_failure {
        head_start.failed_case.clone_from(&failure.case);
    }
    Ok((Attempt { loaded, build }, Verdicts { score, head_start }))
}

/// Takes the shortcut if that works. Otherwise cargo builds, and leaves a new shortcut.
fn build_quickly(
    workspace: &Workspace,
    problem: &Problem,
    shortcut: &mut Option<Shortcut>,
    context: &Context,
) -> Result<Build> {
    let solver = &problem.solver;
    let mut programs = problem.referee_programs();
    if let Some(shortcut) = shortcut
        && let Some(build) = shortcut.build(workspace, solver, programs.clone(), context)?
    {
        return Ok(build);
    }
    programs.push(solver);
    let build = build::build(workspace, programs, context)?;
    // After a compile error, the old one may well serve for the next save.
    *shortcut = build.shortcut_to(solver, workspace).or(shortcut.take());
    Ok(build)
}

/// Judges one build of the solver.
fn judge(
    workspace: &Workspace,
    kind: BuildKind,
    tasks: &[Task],
    build: &Build,
    context: &Context,
    tell: &dyn Fn(JobNews),
) -> Result<Score> {
    let is_quick = kind == BuildKind::Quick;
    let options = RunnerOptions {
        jobs: judge::available_cores(),
        snapshots: if is_quick { None } else { Some(SnapshotPolicy::LOOK_ONLY) },
        detail: if is_quick { Detail::Failures } else { Detail::KeepStreams },
        stand_in: None,
    };

    let mut score = Score::default();
    verify::run_tasks(workspace, tasks, build, options, context, |task, result| {
        if is_quick && may_be_due_to_no_optimising(&result) {
            return Ok(ControlFlow::Break(()));
        }
        score.add(task.case_name(), &result);
        let case = task.case_name().map(String::from);
        tell(JobNews::Verdict(kind, Arc::new(CaseResult { case, result })));
        // One failure of the quick build is enough to read while the judge's is being made.
        if is_quick && !score.is_green() {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(score)
}

fn tasks_of<'a>(loaded: &'a ProblemWithCases, first_case: Option<&str>) -> Vec<Task<'a>> {
    let mut tasks = loaded.solver_tasks();
    for task in &mut tasks {
        // With no cases there is nothing to judge, but the user still wants the compiler's errors.
        if let Task::Defect {
            defect: ProblemDefect::NoCases { .. } | ProblemDefect::NoInteractor,
            built_first,
            ..
        } = task
        {
            *built_first = Some(&loaded.problem.solver);
        }
    }
    if first_case.is_some()
        && let Some(index) = tasks.iter().position(|task| task.case_name() == first_case)
    {
        let task = tasks.remove(index);
        tasks.insert(0, task);
    }
    tasks
}

/// The same problem and cases, as the quick build is held to them.
fn for_quick_build(loaded: &ProblemWithCases) -> ProblemWithCases {
    let mut quick = loaded.clone();
    quick.problem.solver = loaded.problem.solver.in_profile(BuildProfile::Quick);
    quick.problem.checked_solver = None;
    quick
        .problem
        .settings
        .override_time_limit(loaded.problem.settings.time_limit_ms.min(QUICK_TIME_LIMIT_MS));
    quick
}

/// Whether a failure may only mean that the quick build is slower, and has larger stack frames.
fn may_be_due_to_no_optimising(result: &TaskResult) -> bool {
    let Some(judgement) = result.judgement() else { return false };
    match &judgement.reason {
        Reason::OverCpuTime(_) | Reason::OverWallTime(_) | Reason::OverMemory { .. } => true,
        Reason::Crashed(crash) => crash.is_stack_overflow,
        _ => false,
    }
}
