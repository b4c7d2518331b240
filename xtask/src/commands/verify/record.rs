//! Carries out one task.

use super::Args;
use super::plan::Task;
use crate::judge::{Judge, Rules};
use crate::model::{Case, Expected, Judgement, Verdict};
use crate::snapshot::{self, Status};
use crate::workspace::build::{Binaries, Program};
use crate::workspace::{Problem, fixtures};
use anyhow::Result;
use camino::Utf8Path;

pub struct Record<'a> {
    pub task: &'a Task<'a>,
    pub finding: Finding,
}

pub enum Finding {
    /// With what became of its snapshot, if it has one.
    Case(Judgement, Option<Status>),
    /// The wrong solution failed this case, as it should.
    Rejected { case: String, verdict: Verdict },
    /// The wrong solution passed every case, or could not be judged.
    NotRejected(Judgement),
}

pub fn perform<'a>(
    task: &'a Task<'a>,
    judge: &mut Judge,
    binaries: &Binaries,
    args: &Args,
) -> Result<Record<'a>> {
    let finding = match task {
        Task::Fault { reason, .. } => {
            Finding::Case(Judgement::new(Verdict::JudgeError, reason), None)
        }
        Task::Case(problem, case) => match prepare(problem, &problem.solver, binaries) {
            Ok((solver, rules)) => {
                let judgement = judge.judge(solver, case, &rules)?;
                let status = if args.fixtures.is_none() {
                    pin(case, &rules, &judgement, args)?
                } else {
                    None
                };
                Finding::Case(judgement, status)
            }
            Err(not_compiled) => Finding::Case(not_compiled, None),
        },
        Task::Wrong { problem, program, .. } => match prepare(problem, program, binaries) {
            Ok((solution, rules)) => refute(judge, solution, problem, &rules)?,
            Err(not_compiled) => Finding::NotRejected(not_compiled),
        },
    };
    Ok(Record { task, finding })
}

fn prepare<'a>(
    problem: &Problem,
    program: &Program,
    binaries: &'a Binaries,
) -> Result<(&'a Utf8Path, Rules), Judgement> {
    let executable = binaries.get(program).map_err(|message| {
        Judgement::not_compiled(Verdict::CompileError, &program.name, message)
    })?;
    let rules = problem
        .rules(binaries)
        .map_err(|message| Judgement::not_compiled(Verdict::JudgeError, "the jury", message))?;
    Ok((executable, rules))
}

/// Only a run that passed gets here, so no snapshot can make a wrong answer pass.
fn pin(case: &Case, rules: &Rules, judgement: &Judgement, args: &Args) -> Result<Option<Status>> {
    let path = case.input.with_extension("snap");
    let refusal = case.expected == Expected::Refusal;
    // Where many outputs are right, pinning one would only forbid the others.
    let many_are_right = !refusal && (rules.checker.is_some() || rules.interactor.is_some());
    let printed = judgement.printed.as_ref().filter(|_| judgement.is_accepted() && !many_are_right);
    let Some(crate::model::Printed { stdout, stderr }) = printed else {
        return snapshot::discard_pending(&path).map(|()| None);
    };
    let mut contents = snapshot::frame("stdout", stdout)?;
    if refusal {
        contents += &snapshot::frame("stderr", stderr)?;
    }
    if args.accept { snapshot::accept(&path, &contents) } else { snapshot::check(&path, &contents) }
        .map(Some)
}

/// Invalid inputs do not count: a wrong solution must fail on an input that a judge could give it.
fn refute(
    judge: &mut Judge,
    solution: &Utf8Path,
    problem: &Problem,
    rules: &Rules,
) -> Result<Finding> {
    for case in fixtures::find(&problem.fixtures)?.valid() {
        match judge.judge(solution, case, rules)?.verdict {
            Verdict::Accepted | Verdict::JudgeError => {}
            verdict => return Ok(Finding::Rejected { case: case.name.clone(), verdict }),
        }
    }
    let reason = "no fixture rejects this known-wrong solution: add a case that does";
    Ok(Finding::NotRejected(Judgement::new(Verdict::JudgeError, reason)))
}
