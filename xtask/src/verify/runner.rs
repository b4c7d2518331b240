//! Builds what some tasks need, and carries them out.
//!
//! It has no policy of its own. Whoever calls it chooses the tasks, their order, and when to stop.

use super::snapshot::{self, SnapshotCheck, SnapshotPolicy};
use super::task::{CaseResult, Task, TaskResult, overflow_detector};
use crate::build::{self, Build, BuildFailure};
use crate::context::{Context, Notice};
use crate::jury;
use crate::workspace::{BuildProfile, Problem, Program, Workspace};
use anyhow::Result;
use judge::{Case, CheckedSolver, EvidenceFolder, Judgement, Printed, Rules, Verdict};
use packages::Suite;
use sandbox::{Executable, Sandbox};
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::ptr;
use std::sync::{Arc, Mutex};

/// A sample is tiny, so even this much means a print in a loop.
const MUCH_STDERR_BYTES: u64 = 2 << 10;

#[derive(Clone, Copy)]
pub struct RunnerOptions<'a> {
    /// How many tasks run at once.
    pub jobs: NonZeroUsize,
    /// With `None`, snapshots are neither read nor written.
    pub snapshots: Option<SnapshotPolicy>,
    pub detail: Detail,
    /// What to run in place of the solver: its bundle, once that is compiled.
    pub stand_in: Option<&'a Executable>,
}

/// How much is kept of what the programs said.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only a failure has evidence.
    Failures,
    /// A pass has its stderr, its transcript and its referee's message for evidence too.
    Passes,
    /// Only a failure has evidence, but every result keeps its streams for whoever asks later.
    KeepStreams,
}

/// Builds all that `tasks` need.
pub fn build_for(workspace: &Workspace, tasks: &[Task], context: &Context) -> Result<Build> {
    build::build(workspace, tasks.iter().flat_map(Task::programs), context)
}

/// Carries out `tasks`, and gives `on_result` each result in their order until it breaks.
pub fn run_tasks(
    workspace: &Workspace,
    tasks: &[Task],
    build: &Build,
    options: RunnerOptions,
    context: &Context,
    mut on_result: impl FnMut(&Task, TaskResult) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let runner = TaskRunner {
        workspace,
        context,
        options,
        build,
        evidence: EvidenceFolder::new(workspace.evidence_folder()),
        checked_builds: Mutex::default(),
    };
    // Each kind of notice is given once for a problem.
    let mut told = HashSet::new();
    context.start("judging", tasks.len());
    context.pool(options.jobs).run_in_order(
        tasks.len(),
        |sandbox, last, index| Ok((&tasks[index], runner.run(&tasks[index], sandbox, last)?)),
        |(task, result)| {
            context.step();
            if let (Task::Case(problem, case), Some(judgement)) = (task, result.judgement())
                && options.stand_in.is_none()
            {
                for notice in notices_on_pass(problem, case, judgement) {
                    if told.insert((&problem.name, discriminant(&notice))) {
                        context.notify(notice);
                    }
                }
            }
            on_result(task, result)
        },
    )
}

/// Carries out `tasks` until one fails. `stand_in` is as in [`RunnerOptions`].
pub fn first_failure(
    workspace: &Workspace,
    tasks: &[Task],
    build: &Build,
    stand_in: Option<&Executable>,
    context: &Context,
) -> Result<Option<CaseResult>> {
    let jobs = judge::available_cores();
    let options = RunnerOptions { jobs, snapshots: None, detail: Detail::Failures, stand_in };
    let mut failure = None;
    run_tasks(workspace, tasks, build, options, context, |task, result| {
        if !result.verdict().is_failure() {
            return Ok(ControlFlow::Continue(()));
        }
        failure = Some(CaseResult { case: task.case_name().map(String::from), result });
        Ok(ControlFlow::Break(()))
    })?;
    Ok(failure)
}

/// What the user should know of a case, though it has passed.
fn notices_on_pass(problem: &Problem, case: &Case, judgement: &Judgement) -> Vec<Notice> {
    let mut notices = Vec::new();
    if let Some(run) = &judgement.solver_run
        && !judgement.is_failure()
        && run.stderr_bytes >= MUCH_STDERR_BYTES
    {
        let bytes = run.stderr_bytes;
        notices.push(Notice::MuchStderr {
            problem: problem.name.clone(),
            case: case.name.clone(),
            bytes,
        });
    }
    if let Some(line) = judgement.evidence.other_layout_line
        && !problem.states_comparison
        && case.validator_args.is_none()
    {
        notices.push(Notice::OtherLayout {
            problem: problem.name.clone(),
            case: case.name.clone(),
            line,
        });
    }
    notices
}

type CheckedBuilds = HashMap<(String, BuildProfile), Option<Arc<Build>>>;

/// What the workers share.
struct TaskRunner<'a> {
    workspace: &'a Workspace,
    context: &'a Context<'a>,
    options: RunnerOptions<'a>,
    build: &'a Build,
    evidence: EvidenceFolder,
    /// The builds with overflow checks, by their problems and profiles. One is made only after a failure.
    /// It is `None` if cargo could not make it, so that this is not tried again for each case.
    checked_builds: Mutex<CheckedBuilds>,
}

/// A solution that has been built, with the rules that it is held to.
struct Contestant<'a> {
    executable: &'a Executable,
    rules: Rules,
}

/// The solver of the last problem that a worker has judged. Most tasks have the same one.
type LastSolver<'a> = Option<(&'a Problem, Contestant<'a>)>;

impl<'a> TaskRunner<'a> {
    fn run(
        &self,
        task: &Task<'a>,
        sandbox: &mut Sandbox,
        last: &mut LastSolver<'a>,
    ) -> Result<TaskResult> {
        match task {
            Task::Case(problem, case) => {
                if let Some((last_problem, solver)) = last
                    && ptr::eq(*last_problem, *problem)
                {
                    return self.judge_solver(sandbox, solver, problem, case);
                }
                let mut solver = match self.contestant(&problem.solver, problem) {
                    Ok(solver) => solver,
                    Err(failure) => return Ok(TaskResult::NotBuilt(failure)),
                };
                solver.executable = self.options.stand_in.unwrap_or(solver.executable);
                let (_, solver) = last.insert((problem, solver));
                self.judge_solver(sandbox, solver, problem, case)
            }
            Task::WrongSolution { problem, suite, solution } => {
                match self.contestant(&solution.program, problem) {
                    Ok(solution) => find_rejection(sandbox, &solution, suite),
                    Err(failure) => Ok(TaskResult::NotBuilt(failure)),
                }
            }
            Task::Defect { defect, built_first, .. } => {
                if let Some(program) = built_first
                    && let Err(failure) = self.build.executable(program)
                {
                    return Ok(TaskResult::NotBuilt(failure));
                }
                Ok(TaskResult::Defect(defect.clone()))
            }
        }
    }

    fn contestant(
        &self,
        solution: &Program,
        problem: &Problem,
    ) -> Result<Contestant<'a>, BuildFailure> {
        let executable = self.build.executable(solution)?;
        Ok(Contestant { executable, rules: self.build.rules(problem)? })
    }

    fn judge_solver(
        &self,
        sandbox: &mut Sandbox,
        solver: &Contestant,
        problem: &Problem,
        case: &Case,
    ) -> Result<TaskResult> {
        let mut judgement = judge::judge_case(sandbox, solver.executable, case, &solver.rules)?;
        let snapshot = self.check_snapshot(problem, case, &solver.rules, &judgement)?;
        let mut printed = None;
        match self.options.detail {
            Detail::Passes if !judgement.is_failure() => judgement.add_evidence_of_pass()?,
            Detail::KeepStreams => printed = Some(Box::new(Printed::of(&judgement)?)),
            _ => {}
        }
        if self.options.stand_in.is_none()
            && let Some(checked) = overflow_detector(problem, case)
        {
            let checked = match self.build.executable(checked) {
                Ok(executable) => executable,
                Err(failure) => return Ok(TaskResult::NotBuilt(failure)),
            };
            judge::fail_on_overflow(sandbox, &mut judgement, checked, case, &solver.rules)?;
        }
        let is_jurys_answer = judgement.verdict() == Verdict::WrongAnswer
            && case.answer().is_some_and(|answer| jury::author_of(&answer.path).is_some());
        let mut warnings = Vec::new();
        if judgement.is_failure() && judgement.verdict() != Verdict::JudgeError {
            warnings = self.build.warnings_about(&problem.solver);
            judge::find_exit_call(&mut judgement, problem.solver.source());
        }
        self.evidence.keep(
            &format!("{}/{}", problem.subject(), case.name),
            &mut judgement,
            case,
            sandbox,
        );
        // This runs the case again and overwrites its files, so it comes last.
        if self.options.stand_in.is_none() {
            self.diagnose(sandbox, &mut judgement, solver, problem, case)?;
        }
        Ok(TaskResult::Judged {
            judgement: Box::new(judgement),
            snapshot,
            warnings,
            is_jurys_answer,
            printed,
        })
    }

    fn check_snapshot(
        &self,
        problem: &Problem,
        case: &Case,
        rules: &Rules,
        judgement: &Judgement,
    ) -> Result<Option<SnapshotCheck>> {
        let Some(policy) = self.options.snapshots else { return Ok(None) };
        if problem.other_solution.is_some() {
            return Ok(None);
        }
        let path = problem.fixtures.join(format!("{}.snap", case.name));
        snapshot::mark_as_used(&path)?;
        let Some(run) = snapshot::run_to_record(case, rules, judgement) else {
            // A case that fails leaves nothing to accept. A verdict stands though that is read-only.
            if let Err(error) = snapshot::discard_pending(&path) {
                log::debug!("{error:#}");
            }
            return Ok(None);
        };
        snapshot::check(&path, case, run, policy, problem.settings.require_snapshots).map(Some)
    }

    /// After a wrong answer or a crash, asks a build with overflow checks where it panics.
    fn diagnose(
        &self,
        sandbox: &mut Sandbox,
        failure: &mut Judgement,
        solver: &Contestant,
        problem: &Problem,
        case: &Case,
    ) -> Result<()> {
        let has_checks = problem.cargo_solver().profile == BuildProfile::Quick;
        let folder = &self.workspace.display_path(&problem.folder);
        match failure.verdict() {
            // It has panicked already, and only the backtrace is missing.
            Verdict::RuntimeError if has_checks => {
                let checked = CheckedSolver { executable: solver.executable, folder };
                judge::diagnose(sandbox, failure, checked, case, &solver.rules)
            }
            Verdict::RuntimeError | Verdict::WrongAnswer if !has_checks => {
                let profile = BuildProfile::to_diagnose(failure);
                let Some(build) = self.checked_build(problem, profile) else { return Ok(()) };
                let Ok(executable) = build.executable(&problem.solver.in_profile(profile)) else {
                    return Ok(());
                };
                let checked = CheckedSolver { executable, folder };
                judge::diagnose(sandbox, failure, checked, case, &solver.rules)
            }
            _ => Ok(()),
        }
    }

    /// Builds a solver with overflow checks, once. Returns `None` if that fails, and the verdict is
    /// then reported without a diagnosis.
    fn checked_build(&self, problem: &Problem, profile: BuildProfile) -> Option<Arc<Build>> {
        let key = (problem.subject().to_owned(), profile);
        let mut builds = self.checked_builds.lock().ok()?;
        if let Some(build) = builds.get(&key) {
            return build.clone();
        }
        let program = problem.solver.in_profile(profile);
        let build = match build::build(self.workspace, [&program], &self.context.silent()) {
            Ok(build) => Some(Arc::new(build)),
            Err(error) => {
                log::debug!("there will be no diagnosis for {:?}: {error:#}", problem.name);
                None
            }
        };
        // Each build keeps a process alive. Problems come one after another, so a build that no
        // worker holds now will not be needed again.
        builds.retain(|_, build| build.as_ref().is_some_and(|build| Arc::strong_count(build) > 1));
        builds.insert(key, build.clone());
        build
    }
}

/// Looks for the first case that a known-wrong solution fails.
fn find_rejection(
    sandbox: &mut Sandbox,
    solution: &Contestant,
    suite: &Suite,
) -> Result<TaskResult> {
    for case in suite.valid() {
        let verdict =
            judge::judge_case(sandbox, solution.executable, case, &solution.rules)?.verdict();
        // A broken case or referee says nothing against the solution.
        if verdict.is_failure() && verdict != Verdict::JudgeError {
            return Ok(TaskResult::Rejected { case: case.name.clone(), verdict });
        }
    }
    Ok(TaskResult::NotRejected)
}
