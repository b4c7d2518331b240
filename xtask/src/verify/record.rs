//! Carries out one task.

use super::plan::{Options, Task};
use super::snapshot::{self, Status};
use crate::build::Build;
use crate::judge::Judge;
use crate::model::{Case, Executable, Expected, Judgement, Rules, Suite, Verdict};
use anyhow::Result;

pub enum Finding {
    /// With what became of its snapshot, if it has one.
    Case(Judgement, Option<Status>),
    /// The wrong solution failed this case, as it should.
    Rejected { case: String, verdict: Verdict },
    /// The wrong solution passed every case, or could not be judged.
    NotRejected(Judgement),
}

pub fn perform(
    task: &Task,
    judge: &mut Judge,
    build: &Build,
    options: &Options,
) -> Result<Finding> {
    let prepare = |program, problem| Ok((build.executable(program)?, build.rules(problem)?));
    Ok(match *task {
        Task::Fault { ref reason, .. } => {
            Finding::Case(Judgement::new(Verdict::JudgeError, reason), None)
        }
        Task::Case(problem, case) => match prepare(&problem.solver, problem) {
            Ok((solver, rules)) => {
                let judgement = judge.judge(solver, case, &rules)?;
                let status = pin(case, &rules, &judgement, options)?;
                Finding::Case(judgement, status)
            }
            Err(not_compiled) => Finding::Case(not_compiled, None),
        },
        Task::Wrong { problem, suite, program, .. } => match prepare(program, problem) {
            Ok((solution, rules)) => refute(judge, solution, suite, &rules)?,
            Err(not_compiled) => Finding::NotRejected(not_compiled),
        },
    })
}

/// Only a run that passed reaches its snapshot, so none can make a wrong answer pass.
fn pin(
    case: &Case,
    rules: &Rules,
    judgement: &Judgement,
    options: &Options,
) -> Result<Option<Status>> {
    if options.fixtures.is_some() {
        return Ok(None);
    }
    let (path, refusal) = (case.input.with_extension("snap"), case.expected == Expected::Refusal);
    // Where many outputs are right, pinning one would only forbid the others.
    let many_are_right = !refusal && (rules.checker.is_some() || rules.interactor.is_some());
    let Some(printed) =
        judgement.printed.as_ref().filter(|_| judgement.is_accepted() && !many_are_right)
    else {
        return snapshot::discard_pending(&path).map(|()| None);
    };
    let mut contents = snapshot::frame("stdout", &printed.stdout)?;
    if refusal {
        contents += &snapshot::frame("stderr", &printed.stderr)?;
    }
    let record = if options.accept { snapshot::accept } else { snapshot::check };
    record(&path, &contents).map(Some)
}

fn refute(
    judge: &mut Judge,
    solution: &Executable,
    suite: &Suite,
    rules: &Rules,
) -> Result<Finding> {
    for case in suite.valid() {
        match judge.judge(solution, case, rules)?.verdict {
            Verdict::Accepted | Verdict::JudgeError => {}
            verdict => return Ok(Finding::Rejected { case: case.name.clone(), verdict }),
        }
    }
    let reason = "no fixture rejects this known-wrong solution: add a case that does";
    Ok(Finding::NotRejected(Judgement::new(Verdict::JudgeError, reason)))
}
