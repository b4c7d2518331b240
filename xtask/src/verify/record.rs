//! Carries out one task.

use super::plan::{Mode, Options, Task};
use super::snapshot::{self, Status};
use crate::build::{self, Build};
use crate::caller::Caller;
use crate::judge::{Judge, keep_evidence, with_stderr};
use crate::model::{Case, Executable, Expected, Judgement, Rules, Suite, Topic, Verdict};
use crate::workspace::{Problem, Profile, Workspace};
use anyhow::Result;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub enum Finding {
    /// With what became of its snapshot, if it has one.
    Case(Judgement, Option<Status>),
    /// The wrong solution failed this case, as it should.
    Rejected { case: String, verdict: Verdict },
    /// The wrong solution passed every case, or could not be judged.
    NotRejected(Judgement),
}

impl Finding {
    /// Whether a build that is slower, and has larger frames, may be the cause.
    pub(super) fn is_about_speed(&self) -> bool {
        let Self::Case(judgement, _) = self else { return false };
        let is_overflow =
            judgement.says(Topic::Stderr).is_some_and(|said| said.contains("overflowed its stack"));
        is_overflow || matches!(judgement.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }
}

pub struct Performer<'a> {
    pub workspace: &'a Workspace,
    pub build: &'a Build,
    pub options: &'a Options,
    pub caller: &'a Caller<'a>,
    /// Whether one case was chosen, whose debug prints are then wanted even if it passes.
    pub is_single: bool,
    /// The quick builds of the solvers that have failed so far.
    pub checked: Mutex<HashMap<String, Arc<Build>>>,
}

impl Performer<'_> {
    /// Also says whether the fixture folder took what was to be written there.
    pub fn perform(&self, task: &Task, judge: &mut Judge) -> Result<(Finding, Result<()>)> {
        let prepare =
            |program, problem| Ok((self.build.executable(program)?, self.build.rules(problem)?));
        let finding = match *task {
            Task::Fault { ref reason, .. } => {
                Finding::Case(Judgement::new(Verdict::JudgeError, reason), None)
            }
            Task::Untested { problem, program } => {
                let not_compiled = program.and_then(|program| self.build.executable(program).err());
                Finding::Case(not_compiled.unwrap_or_else(|| self.untested(problem)), None)
            }
            Task::Case(problem, case) => match prepare(&problem.solver, problem) {
                Ok((solver, rules)) => {
                    let judgement = judge.judge(solver, case, &rules)?;
                    let (status, written) = self.pin(problem, case, &rules, &judgement)?;
                    let judgement = self.explain(judgement, judge, problem, case, &rules)?;
                    return Ok((Finding::Case(judgement, status), written));
                }
                Err(not_compiled) => Finding::Case(not_compiled, None),
            },
            Task::Wrong { problem, suite, program, .. } => match prepare(program, problem) {
                Ok((solution, rules)) => refute(judge, solution, suite, &rules)?,
                Err(not_compiled) => Finding::NotRejected(not_compiled),
            },
        };
        Ok((finding, Ok(())))
    }

    fn untested(&self, Problem { name, fixtures, settings, .. }: &Problem) -> Judgement {
        let (folder, is_interactive) =
            (self.workspace.relative(fixtures), settings.interactor.is_some());
        let files =
            if is_interactive { "the interactor's NAME.in" } else { "NAME.in and NAME.ans" };
        let hint = format!(
            "`cargo xtask run {name}` plays it by hand, and `cargo xtask bundle {name} --copy` hands it over unjudged"
        );
        Judgement::new(Verdict::JudgeError, format!("there are no cases: put {files} in {folder}"))
            .note(Topic::Hint, if is_interactive { hint } else { String::new() })
    }

    fn pin(
        &self,
        problem: &Problem,
        case: &Case,
        rules: &Rules,
        judgement: &Judgement,
    ) -> Result<(Option<Status>, Result<()>)> {
        if self.options.fixtures.is_some() || matches!(self.options.mode, Mode::Quick { .. }) {
            return Ok((None, Ok(())));
        }
        let path = problem.fixtures.join(format!("{}.snap", case.name));
        snapshot::mark_as_used(&path)?;
        let Some(contents) = pinned_output(case, rules, judgement)? else {
            return Ok((None, snapshot::discard_pending(&path)));
        };
        let (status, written) = snapshot::check(
            &path,
            &contents,
            self.options.snapshots,
            problem.settings.require_snapshots,
        );
        Ok((Some(status), written))
    }

    fn explain(
        &self,
        mut judgement: Judgement,
        judge: &mut Judge,
        problem: &Problem,
        case: &Case,
        rules: &Rules,
    ) -> Result<Judgement> {
        if let Some(printed) =
            judgement.printed.clone().filter(|_| self.is_single && !judgement.is_failure())
        {
            judgement = with_stderr(judgement, &printed)?;
        }
        let judgement = keep_evidence(judgement, rules, &case.name);
        let build = match (judgement.verdict, &self.options.mode) {
            (Verdict::RuntimeError, Mode::Quick { .. }) => None,
            (Verdict::WrongAnswer | Verdict::RuntimeError, Mode::Full | Mode::Live { .. }) => {
                self.checked(problem)
            }
            _ => return Ok(judgement),
        };
        match build
            .as_deref()
            .unwrap_or(self.build)
            .built(&problem.solver.in_profile(Profile::Quick))
        {
            Some(checked) => judge.diagnose(judgement, checked, case, rules),
            None => Ok(judgement),
        }
    }

    /// A verdict stands though this cannot be built.
    fn checked(&self, problem: &Problem) -> Option<Arc<Build>> {
        let mut builds = self.checked.lock().ok()?;
        if !builds.contains_key(&problem.name) {
            let solver = problem.solver.in_profile(Profile::Quick);
            let build = build::build(self.workspace, [&solver], &self.caller.deaf()).ok()?;
            // Each holds a process, and problems come one after another.
            builds.retain(|_, build| Arc::strong_count(build) > 1);
            builds.insert(problem.name.clone(), Arc::new(build));
        }
        builds.get(&problem.name).cloned()
    }
}

/// Only a run that passed reaches its snapshot, so none can make a wrong answer pass.
fn pinned_output(case: &Case, rules: &Rules, judgement: &Judgement) -> Result<Option<String>> {
    let refusal = case.expected == Expected::Refusal;
    // Where many outputs are right, pinning one would only forbid the others.
    let many_are_right = !refusal && (!rules.checkers.is_empty() || rules.interactor.is_some());
    let printed = judgement.printed.as_ref().filter(|_| judgement.is_accepted() && !many_are_right);
    let Some(printed) = printed else { return Ok(None) };
    let stderr = if refusal { snapshot::frame("stderr", &printed.stderr)? } else { String::new() };
    Ok(Some(snapshot::frame("stdout", &printed.stdout)? + &stderr))
}

fn refute(
    judge: &mut Judge,
    solution: &Executable,
    suite: &Suite,
    rules: &Rules,
) -> Result<Finding> {
    for case in suite.valid() {
        match judge.judge(solution, case, rules)?.verdict {
            Verdict::Accepted | Verdict::Ran | Verdict::JudgeError => {}
            verdict => return Ok(Finding::Rejected { case: case.name.clone(), verdict }),
        }
    }
    let reason = "no fixture rejects this known-wrong solution: add a case that does";
    Ok(Finding::NotRejected(Judgement::new(Verdict::JudgeError, reason)))
}
