//! Calls checkers and interactors, and reads their rulings.
//!
//! Each protocol has a file, which knows its arguments and how it rules. Any end that a protocol does
//! not provide for is the referee's own fault, and must never be charged to the solver.

mod google;
mod kattis;
mod protocol;
mod script_crash;
mod testlib;

pub(crate) use google::test_set;

use crate::{
    Excerpt, Judgement, PreparedCase, Protocol, Reason, Referee, RefereeRole, Rules, prepare,
};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use protocol::{Decision, Files, MAX_READ_BYTES, Ruling};
use sandbox::{Job, Run, Sandbox, Stdin, Termination};
use std::io;

/// One call of a referee.
pub(crate) struct RefereeCall {
    pub job: Job,
    protocol: Protocol,
    role: RefereeRole,
    /// The folder in which it may leave files for us. It lasts through all the passes of a case.
    feedback: Utf8PathBuf,
    /// Whether the case is a sample, whose score does not count.
    is_sample: bool,
}

/// Has a checker rule on an output.
pub(crate) fn check(
    sandbox: &mut Sandbox,
    checker: &Referee,
    case: &PreparedCase,
    output: &Utf8Path,
    rules: &Rules,
) -> Result<Judgement> {
    let (call, run) = run_checker(sandbox, checker, case, output, rules)?;
    let mut ruling = call.read_ruling(&run)?;
    let judgement = call.judgement(&ruling, &run)?;
    let Decision::RejectOrCrash = ruling.decision else { return Ok(judgement) };

    // Google took any exit with code 1 for a rejection, and some of its checkers crash as they print
    // theirs. If the checker accepts the answer itself, it works, and the output is to blame.
    let (second_call, second_run) = run_checker(sandbox, checker, case, &case.answer, rules)?;
    if !matches!(second_call.read_ruling(&second_run)?.decision, Decision::Accept) {
        return Ok(judgement);
    }
    ruling.decision = Decision::Reject;
    ruling.messages.clear();
    Ok(call.judgement(&ruling, &run)?)
}

fn run_checker(
    sandbox: &mut Sandbox,
    checker: &Referee,
    case: &PreparedCase,
    output: &Utf8Path,
    rules: &Rules,
) -> Result<(RefereeCall, Run)> {
    let mut output = output.to_owned();
    if checker.protocol != Protocol::Kattis {
        // This checker is told the output's path, and might write there. The original is still
        // needed: the next checker reads it, and a brute force's output is saved as an answer.
        let copy = sandbox.fresh_file("copy.out")?;
        prepare::copy(&output, &copy)?;
        output = copy;
    }
    let mut call = RefereeCall::new(sandbox, checker, RefereeRole::Checker, case, &output, rules)?;
    call.job.stdin = Stdin::File(output);
    let run = sandbox.run(&call.job)?;
    Ok((call, run))
}

impl RefereeCall {
    /// Sets up the call. `output` is the solver's output for a checker, and the file to write for an
    /// interactor.
    pub fn new(
        sandbox: &Sandbox,
        referee: &Referee,
        role: RefereeRole,
        case: &PreparedCase,
        output: &Utf8Path,
        rules: &Rules,
    ) -> io::Result<Self> {
        let protocol = referee.protocol;
        let files = Files {
            input: sandbox.fresh_file("copy.in")?,
            output: output.to_owned(),
            answer: sandbox.fresh_file("copy.ans")?,
        };
        // Polygon's checker comes only after the last pass, and is given the test itself.
        let sees_only_the_end = protocol == Protocol::Testlib && role == RefereeRole::Checker;
        let input = if sees_only_the_end { &case.first_input } else { &case.input };
        prepare::copy(input, &files.input)?;
        prepare::copy(&case.answer_for(output, sandbox)?, &files.answer)?;

        let mut feedback = sandbox.folder().join("feedback");
        if case.pass == 1 {
            feedback = sandbox.fresh_folder("feedback")?;
        }
        let arguments = match protocol {
            Protocol::Testlib => testlib::arguments(files),
            Protocol::Kattis => kattis::arguments(files, &feedback, &rules.validator_args),
            Protocol::Google => google::arguments(files, role, None)?,
            Protocol::GoogleStatus => google::arguments(files, role, Some(&feedback))?,
        };
        let executable = referee.executable.args(arguments);
        let mut job = sandbox.job("referee", executable, rules.validation_limits());
        job.folder = referee.folder.clone();
        Ok(Self { job, protocol, role, feedback, is_sample: case.is_sample })
    }

    /// The exit code by which the referee accepts.
    pub fn accept_code(&self) -> i32 {
        if self.protocol == Protocol::Kattis { kattis::ACCEPT_CODE } else { 0 }
    }

    /// What the referee has ruled, once it has run.
    pub fn ruling(&self, run: &Run) -> io::Result<Judgement> {
        self.judgement(&self.read_ruling(run)?, run)
    }

    fn read_ruling(&self, run: &Run) -> io::Result<Ruling> {
        let code = match run.termination {
            Termination::Exited(code) if run.usage.time() <= self.job.limits.cpu => Some(code),
            _ => None,
        };
        let stderr = &self.job.output_files.stderr;
        match self.protocol {
            Protocol::Testlib => testlib::ruling(code, stderr),
            Protocol::Kattis => kattis::ruling(code, stderr, &self.feedback, self.is_sample),
            Protocol::Google => google::ruling(code, &self.job.output_files, self.role),
            Protocol::GoogleStatus => google::ruling_by_status(code, &self.feedback),
        }
    }

    fn judgement(&self, ruling: &Ruling, run: &Run) -> io::Result<Judgement> {
        let role = self.role;
        let stderr = &self.job.output_files.stderr;
        let mut judgement = match &ruling.decision {
            Decision::Accept | Decision::RunAgain(_) => {
                Judgement::new(Reason::Accepted { message: self.message(&ruling.messages)? })
            }
            Decision::Reject => {
                Judgement::new(Reason::Rejected { role, message: self.message(&ruling.messages)? })
            }
            &Decision::Invalid(fault) => Judgement::new(Reason::InvalidRuling { role, fault }),
            Decision::RejectOrCrash | Decision::Fault => {
                // Its stderr is shown from the end, where a crash is reported.
                let mut others = ruling.messages.clone();
                others.retain(|file| file != stderr);
                let message = self.message(&others)?;
                let termination = run.termination.clone();
                let mut fault =
                    Judgement::new(Reason::RefereeFailed { role, termination, message });
                fault.evidence.stderr = Excerpt::end_of_stderr(stderr)?;
                fault
            }
        };
        judgement.evidence.score = ruling.score;
        if let Decision::RunAgain(input) = &ruling.decision {
            judgement.next_input = Some(input.clone());
        }
        Ok(judgement)
    }

    /// All that stands in some files, one after the other.
    fn message(&self, files: &[Utf8PathBuf]) -> io::Result<Option<Excerpt>> {
        let mut written = files.to_vec();
        written.retain(|file| file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0));
        match written.as_slice() {
            [] => return Ok(None),
            [only] => return Excerpt::start_of_file(only),
            _ => {}
        }
        let mut text = Vec::new();
        for file in written {
            text.extend(files::read_start(&file, MAX_READ_BYTES)?.trim_ascii_end());
            text.push(b'\n');
        }
        let joined = self.feedback.with_extension("txt");
        fs_err::write(&joined, text)?;
        Excerpt::start_of_file(&joined)
    }
}
