//! The one way from a program and a case to a verdict.
//!
//! The steps are: prepare the case, run the solver, see whether it kept the limits, and then hold
//! its output to the answer. Nothing passes by default: whatever is missing is a `JE`.

use crate::{
    Case, Excerpt, Expected, Judgement, PreparedCase, Reason, Rules, SolverRun, Verdict,
    assess_output, interaction, limits, passes, prepare,
};
use anyhow::Result;
use sandbox::{Environment, Executable, Job, OutputFiles, Run, Sandbox, Termination};
use std::sync::RwLock;

/// The exit code by which a solver refuses bad input.
const INVALID_INPUT_CODE: i32 = 2;

/// Every run holds this for reading. A second try at a borderline `TLE` holds it for writing, and
/// so has the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// Runs `program` on `case`, and judges it by `rules`.
pub fn judge_case(
    sandbox: &mut Sandbox,
    program: &Executable,
    case: &Case,
    rules: &Rules,
) -> Result<Judgement> {
    judge_with_variables(sandbox, program, &[], case, rules)
}

/// As [`judge_case`], with `variables` added to the solver's environment.
pub(crate) fn judge_with_variables(
    sandbox: &mut Sandbox,
    program: &Executable,
    variables: &[(String, String)],
    case: &Case,
    rules: &Rules,
) -> Result<Judgement> {
    if let Expected::Malformed(defect) = &case.expected {
        return Ok(Judgement::new(Reason::MalformedCase(defect.clone())));
    }
    let rules = &rules.for_case(case);
    if !rules.special.unsupported.is_empty() {
        return Ok(Judgement::new(Reason::Unsupported(rules.special.unsupported.clone())));
    }
    let prepared = prepare(sandbox, case)?;

    let answer_bytes = fs_err::metadata(&prepared.answer_as_saved)?.len();
    let mut solver = sandbox.job("solver", program.clone(), rules.solver_limits(answer_bytes));
    solver.environment = Environment::Solver;
    solver.variables = variables.to_vec();

    let run_pass =
        |sandbox: &mut Sandbox, pass: &PreparedCase| run_once(sandbox, &solver, case, pass, rules);
    let mut judgement = {
        let _shared = MACHINE.read();
        passes::run_all(sandbox, &prepared, rules, run_pass)?
    };
    if limits::is_borderline_tle(&judgement, rules) {
        log::debug!("{:?} was close to the time limit, so it runs again alone", case.name);
        let _alone = MACHINE.write();
        judgement = passes::run_all(sandbox, &prepared, rules, run_pass)?;
    }
    log::debug!("{:?} is {}", case.name, judgement.verdict());
    Ok(judgement)
}

fn run_once(
    sandbox: &mut Sandbox,
    solver: &Job,
    case: &Case,
    prepared: &PreparedCase,
    rules: &Rules,
) -> Result<Judgement> {
    // An invalid input is for the solver itself to refuse, even in an interactive problem.
    if let Some(interactor) = &rules.interactor
        && case.expected != Expected::InvalidInput
        && rules.special.interactive_passes.is_none_or(|count| prepared.pass <= count)
    {
        return interaction::judge_interaction(sandbox, solver, interactor, prepared, rules);
    }
    // After an interactive pass, a checker may do without an answer as the interactor did.
    if case.expected == Expected::MissingAnswer && (prepared.pass == 1 || rules.checkers.is_empty())
    {
        return Ok(Judgement::new(Reason::MissingAnswer(case.input.path.with_extension("ans"))));
    }

    if case.expected == Expected::CheckerOnly && rules.checkers.is_empty() {
        return Ok(Judgement::new(Reason::MissingChecker));
    }

    let mut job = solver.clone();
    prepared.feed(&mut job, &rules.named_files, sandbox)?;
    let run = sandbox.run(&job)?;

    let mut judgement = judge_run(sandbox, &job, &run, &case.expected, prepared, rules)?;
    let output_files = OutputFiles {
        stdout: job.result_file().to_owned(),
        stderr: job.output_files.stderr.clone(),
    };
    judgement.solver_run = Some(SolverRun::new(run.usage, output_files));
    Ok(judgement)
}

/// Rules on a solver that has run with no interactor.
fn judge_run(
    sandbox: &mut Sandbox,
    job: &Job,
    run: &Run,
    expected: &Expected,
    prepared: &PreparedCase,
    rules: &Rules,
) -> Result<Judgement> {
    if let Some(failure) = limits::failure(job, run, rules)? {
        // On an invalid input, one kind of runtime error is the right answer.
        let refused = failure.verdict() == Verdict::RuntimeError
            && run.termination == Termination::Exited(INVALID_INPUT_CODE);
        if refused && *expected == Expected::InvalidInput {
            return Ok(Judgement::accepted());
        }
        return Ok(failure);
    }
    if *expected == Expected::InvalidInput {
        return Ok(Judgement::new(Reason::InvalidInputAccepted));
    }
    if let Some(file) = &job.named_output
        && !file.is_file()
    {
        let name = file.file_name().unwrap_or_default().to_owned();
        return Ok(Judgement::new(Reason::NoOutputFile(name)));
    }
    if *expected == Expected::NoAnswerNeeded {
        return Ok(Judgement::new(Reason::NotChecked));
    }

    let mut judgement = assess_output(sandbox, prepared, job.result_file(), rules)?;
    if judgement.verdict() == Verdict::WrongAnswer {
        judgement.evidence.stderr = Excerpt::end_of_stderr(&job.output_files.stderr)?;
    }
    Ok(judgement)
}
