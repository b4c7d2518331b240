//! Asks the programs that know a problem's rules for an answer or a picture.
//!
//! The *jury* is a program made with `jury-kit`, whose command line this speaks. A separate generator
//! or brute force takes the place of that part of it. An answer must come from one of these, and
//! never from the solver.

use super::failure::{Juror, JuryFailure};
use crate::build::{Build, BuildFailure};
use crate::workspace::{Problem, Program};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Case, CaseFile, Excerpt, Expected, Judgement, Place, PreparedCase, Reason, Rules};
use sandbox::{Executable, Job, Limits, Sandbox, Termination};
use std::fmt;
use std::io::{self, Read};
use std::time::Duration;

/// The exit code of a jury that was never given the role which it is asked to play.
const NO_SUCH_ROLE_CODE: i32 = 4;

/// A jury that lacks a role says so at once.
const PROBE_CPU_TIME: Duration = Duration::from_millis(500);

pub(super) const MAX_ADVICE_BYTES: u64 = 4096;
const MAX_BLANK_BYTES: u64 = 4096;
const MAX_EXPLAINED_BYTES: u64 = 64 << 20;

/// A problem's jury, generator and brute force, ready to run. Any of them may be missing.
pub struct Jury<'a> {
    problem_name: &'a str,
    pub(super) program: Option<&'a Executable>,
    pub(super) generator: Option<&'a Executable>,
    brute_force: Option<&'a Executable>,
    pub rules: Rules,
}

/// What came of asking.
pub enum Reply {
    /// This file holds what was printed, until the same is asked again in that sandbox.
    Printed(Utf8PathBuf),
    /// The program failed. The file holds what it had printed by then.
    Failed(JuryFailure, Utf8PathBuf),
    MissingRole(MissingRole),
}

/// Nobody can do what was asked. This is an error for a command that needs it done.
#[derive(Debug)]
pub enum MissingRole {
    NoJury {
        problem: String,
    },
    /// The jury lacks that role, and this is its own advice on adding it.
    NotGiven(String),
    /// Its generator is still the template's `todo!`, which stands here.
    NotWritten(Place),
}

/// What the jury drew, colours included.
pub struct Explanation {
    pub drawing: Vec<u8>,
    /// Why it stopped, if it did not finish.
    pub failure: Option<JuryFailure>,
}

impl<'a> Jury<'a> {
    /// `build` must have been asked for [`Problem::jury_programs`].
    pub fn new(problem: &'a Problem, build: &'a Build) -> Result<Self, BuildFailure> {
        let executable = |program: &Option<Program>| match program {
            Some(program) => build.jury_executable(program).map(Some),
            None => Ok(None),
        };
        Ok(Self {
            problem_name: &problem.name,
            program: executable(&problem.jury)?,
            generator: executable(&problem.generator)?,
            brute_force: executable(&problem.brute_force)?,
            rules: build.rules(problem)?,
        })
    }

    /// Whether inputs come from the jury, which records its random draws so that they can be shrunk.
    pub fn records_draws(&self) -> bool {
        self.generator.is_none()
    }

    /// Whether one process can both make an input and answer it.
    pub fn answers_as_it_generates(&self) -> bool {
        self.records_draws() && self.brute_force.is_none()
    }

    /// Who gives the answers.
    pub fn answerer(&self) -> Juror {
        if self.brute_force.is_some() { Juror::BruteForce } else { Juror::Jury }
    }

    /// Whether there is a brute force, or a jury that has been given an answer.
    pub fn can_answer(&self, sandbox: &mut Sandbox) -> Result<bool> {
        if self.brute_force.is_some() {
            return Ok(true);
        }
        // Only the jury knows its roles, so it is asked about an empty input. It may well fail on that.
        let empty = sandbox.write_file("empty.in", b"")?;
        let case = judge::prepare(sandbox, &Case::unnamed(empty, Expected::NoAnswerNeeded))?;
        let limits = Limits { cpu: PROBE_CPU_TIME, ..self.rules.referee_limits() };
        Ok(!matches!(self.answer(sandbox, &case, limits)?, Reply::MissingRole(_)))
    }

    /// Answers a case's input.
    pub fn answer(
        &self,
        sandbox: &mut Sandbox,
        case: &PreparedCase,
        limits: Limits,
    ) -> Result<Reply> {
        if let Some(brute_force) = self.brute_force {
            // It may be a copy of the solver and use the named files, or use the standard streams. So
            // it gets its input in both ways.
            let mut job = sandbox.job("answer", brute_force.clone(), limits);
            case.feed(&mut job, &self.rules.named_files, sandbox)?;
            job.stdin = case.stdin();
            return run(sandbox, &job, Juror::BruteForce);
        }
        self.ask_about(sandbox, "answer", case, limits)
    }

    /// Holds an output to a case, as if a solver had printed it.
    pub fn assess(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        output: &Utf8Path,
    ) -> Result<Judgement> {
        let prepared = judge::prepare(sandbox, case)?;
        let rules = self.rules.with_validator_args(case.validator_args.as_ref());
        judge::assess_output(sandbox, &prepared, output, &rules)
    }

    /// Has the checkers rule on an answer that has just been given. Returns `None` unless they reject it.
    pub fn vet_answer(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Option<JuryFailure>> {
        if let Some(answer) = case.answer()
            && !self.rules.checkers.is_empty()
            && let Reason::Rejected { message, .. } =
                self.assess(sandbox, case, &answer.path)?.reason
        {
            return Ok(Some(JuryFailure::AnswerRejected { juror: self.answerer(), message }));
        }
        Ok(None)
    }

    /// As [`Jury::vet_answer`], for an answer to `case` that is to be saved whatever the solver prints.
    pub fn vet_answer_to_keep(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        answer: &Utf8Path,
    ) -> Result<Option<JuryFailure>> {
        if is_blank(answer)? {
            return Ok(Some(JuryFailure::PrintedNothing(self.answerer())));
        }
        let answered = Case { expected: Expected::Answer(CaseFile::new(answer)), ..case.clone() };
        self.vet_answer(sandbox, &answered)
    }

    /// Draws an input. Returns the missing role if the jury cannot.
    pub fn explain(&self, sandbox: &mut Sandbox, input: impl Read) -> Result<Drawing> {
        let path = sandbox.fresh_file("explained.in")?;
        let mut input = input.take(MAX_EXPLAINED_BYTES + 1);
        let size = io::copy(&mut input, &mut fs_err::File::create(&path)?)?;
        let max_mib = MAX_EXPLAINED_BYTES >> 20;
        ensure!(
            size <= MAX_EXPLAINED_BYTES,
            "the input is too large to explain: over {max_mib} MiB"
        );

        let case = judge::prepare(sandbox, &Case::unnamed(path, Expected::NoAnswerNeeded))?;
        let reply = self.ask_about(sandbox, "explain", &case, self.rules.referee_limits())?;
        let (file, failure) = match reply.into_parts() {
            Ok(parts) => parts,
            Err(missing) => return Ok(Drawing::MissingRole(missing)),
        };
        Ok(Drawing::Drawn(Explanation { drawing: fs_err::read(file)?, failure }))
    }

    /// Runs one of the jury's subcommands on a case's input.
    fn ask_about(
        &self,
        sandbox: &mut Sandbox,
        subcommand: &str,
        case: &PreparedCase,
        limits: Limits,
    ) -> Result<Reply> {
        let Some(program) = self.program else { return Ok(Reply::MissingRole(self.no_jury())) };
        let input = case.copy_input(sandbox)?;
        let job = sandbox.job(subcommand, program.args([subcommand, input.as_str()]), limits);
        run(sandbox, &job, Juror::Jury)
    }

    pub(super) fn no_jury(&self) -> MissingRole {
        MissingRole::NoJury { problem: self.problem_name.to_owned() }
    }
}

impl Reply {
    /// The file with what was printed, and the failure if there was one.
    pub(super) fn into_parts(self) -> Result<(Utf8PathBuf, Option<JuryFailure>), MissingRole> {
        match self {
            Self::Printed(file) => Ok((file, None)),
            Self::Failed(failure, file) => Ok((file, Some(failure))),
            Self::MissingRole(missing) => Err(missing),
        }
    }
}

/// What came of asking for a picture.
pub enum Drawing {
    Drawn(Explanation),
    MissingRole(MissingRole),
}

pub(super) fn run(sandbox: &mut Sandbox, job: &Job, juror: Juror) -> Result<Reply> {
    let termination = sandbox.run(job)?.termination;
    let printed = job.result_file().to_owned();
    let stderr = &job.output_files.stderr;
    Ok(match termination {
        Termination::Exited(0) => Reply::Printed(printed),
        Termination::Exited(NO_SUCH_ROLE_CODE) if juror == Juror::Jury => {
            let advice =
                String::from_utf8_lossy(&files::read_start(stderr, MAX_ADVICE_BYTES)?).into_owned();
            Reply::MissingRole(MissingRole::NotGiven(advice))
        }
        termination => {
            let stderr = Excerpt::end_of_stderr(stderr)?;
            Reply::Failed(JuryFailure::Crashed { juror, termination, stderr }, printed)
        }
    })
}

/// Whether a program has printed nothing, or no more than a few blanks.
pub fn is_blank(printed: &Utf8Path) -> io::Result<bool> {
    Ok(files::read_start(printed, MAX_BLANK_BYTES)?.trim_ascii().is_empty())
}

impl std::error::Error for MissingRole {}

impl fmt::Display for MissingRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoJury { problem } => {
                write!(f, "{problem} has no jury; add one with `cargo xtask add {problem} jury`")
            }
            Self::NotWritten(Place { file, line }) => write!(
                f,
                "the generator is not written yet: see the `todo!` in jury/{file}, on line {line}"
            ),
            Self::NotGiven(advice) => f.write_str(advice.trim()),
        }
    }
}
