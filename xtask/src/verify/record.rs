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

/// Also says whether the fixture folder took what was to be written there.
pub fn perform(
    task: &Task,
    judge: &mut Judge,
    build: &Build,
    options: &Options,
) -> Result<(Finding, Result<()>)> {
    let prepare = |program, problem| Ok((build.executable(program)?, build.rules(problem)?));
    let finding = match *task {
        Task::Fault { ref reason, .. } => {
            Finding::Case(Judgement::new(Verdict::JudgeError, reason), None)
        }
        Task::Case(problem, case) => match prepare(&problem.solver, problem) {
            Ok((solver, rules)) if options.fixtures.is_none() => {
                let judgement = judge.judge(solver, case, &rules)?;
                let path = problem.fixtures.join(format!("{}.snap", case.name));
                snapshot::mark_as_used(&path)?;
                let (status, written) = match pinned_output(case, &rules, &judgement)? {
                    Some(contents) => {
                        let (status, written) =
                            snapshot::check(&path, &contents, options.snapshots);
                        (Some(status), written)
                    }
                    None => (None, snapshot::discard_pending(&path)),
                };
                return Ok((Finding::Case(judgement, status), written));
            }
            Ok((solver, rules)) => Finding::Case(judge.judge(solver, case, &rules)?, None),
            Err(not_compiled) => Finding::Case(not_compiled, None),
        },
        Task::Wrong { problem, suite, program, .. } => match prepare(program, problem) {
            Ok((solution, rules)) => refute(judge, solution, suite, &rules)?,
            Err(not_compiled) => Finding::NotRejected(not_compiled),
        },
    };
    Ok((finding, Ok(())))
}

/// Only a run that passed reaches its snapshot, so none can make a wrong answer pass.
fn pinned_output(case: &Case, rules: &Rules, judgement: &Judgement) -> Result<Option<String>> {
    let refusal = case.expected == Expected::Refusal;
    // Where many outputs are right, pinning one would only forbid the others.
    let many_are_right = !refusal && (rules.checker.is_some() || rules.interactor.is_some());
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
            Verdict::Accepted | Verdict::JudgeError => {}
            verdict => return Ok(Finding::Rejected { case: case.name.clone(), verdict }),
        }
    }
    let reason = "no fixture rejects this known-wrong solution: add a case that does";
    Ok(Finding::NotRejected(Judgement::new(Verdict::JudgeError, reason)))
}
