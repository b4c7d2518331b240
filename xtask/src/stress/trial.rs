//! Has the jury make one input and its answer, and judges the solution on it like any other case.
//!
//! An input depends only on the seed and on its own number. It must not depend on which worker makes
//! it, or a `repeat` command would fail on a machine with more cores.

use super::draws::{self, Draws};
use super::failure::{Answer, Failure, FailureCause};
use super::oracle::Oracle;
use crate::jury::{Jury, JuryFailure, Reply, Sizes, is_blank};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Case, CaseFile, Expected, Judgement};
use sandbox::{Executable, Sandbox, Usage};

/// How many inputs it takes for sizes to grow from tiny to full. Then they start again.
pub const RAMP_LENGTH: usize = 303;

/// The jury's `--scale` goes from 0 to 100, which makes this many steps.
const SCALE_STEPS: usize = 101;

/// The file in the sandbox to which the jury writes its draws.
const DRAWS_FILE: &str = "draws.recorded";

/// How much of a failing output is kept to be shown.
const SHOWN_OUTPUT_BYTES: u64 = 4096;

/// What every trial of one stress run has in common.
pub struct Trials<'a> {
    pub jury: Jury<'a>,
    pub oracle: Oracle,
    pub solution: &'a Executable,
    /// The solution with overflow checks. It is there if no output is checked, since an overflow would
    /// then go unnoticed.
    pub checked_solution: Option<&'a Executable>,
    /// Whether an empty answer is believed. It is once the jury has shown on a fixture that it can print.
    pub may_answer_nothing: bool,
    pub sizes: Sizes,
    pub seed: u64,
}

pub enum Trial {
    Passed(Pass),
    Failed(Box<Failure>),
}

/// An input that the solution has passed.
pub struct Pass {
    pub input_digest: u64,
    pub input_bytes: u64,
    pub usage: Usage,
}

/// What came of asking the jury for a case. Its files last until the next one in that sandbox.
pub enum Generated {
    Case(Case),
    JuryFailed { failure: JuryFailure, input: Utf8PathBuf },
}

impl Trials<'_> {
    /// Makes input number `index`, counted from 0, and judges the solution on it.
    pub fn try_input(&self, sandbox: &mut Sandbox, index: usize) -> Result<Trial> {
        match self.generate_random(sandbox, index)? {
            Generated::Case(case) => self.judge(sandbox, &case),
            Generated::JuryFailed { failure, input } => jurys_failure(failure, &input),
        }
    }

    /// Makes case number `index`. Users keep seeds, so these formulas must never change.
    pub fn generate_random(&self, sandbox: &mut Sandbox, index: usize) -> Result<Generated> {
        let seed = self.seed.rotate_left(32).wrapping_add(index as u64);
        let scale = (index % RAMP_LENGTH * SCALE_STEPS / RAMP_LENGTH).to_string();
        match self.sizes {
            Sizes::Growing => self.generate(sandbox, seed, &["--scale", &scale]),
            Sizes::Largest => self.generate(sandbox, seed, &["--largest"]),
        }
    }

    /// Makes the case that the generator gives if it takes `offsets` for its random choices.
    pub fn replay(&self, sandbox: &mut Sandbox, offsets: &[u64]) -> Result<Generated> {
        let file = sandbox.fresh_file("draws.replay")?;
        draws::write_replay(&file, offsets)?;
        self.generate(sandbox, 0, &["--replay", file.as_str()])
    }

    /// The draws that made the last case in this sandbox.
    pub fn last_draws(&self, sandbox: &Sandbox) -> Result<Draws> {
        if self.sizes == Sizes::Largest || !self.jury.records_draws() {
            return Ok(Draws::default());
        }
        Draws::read(&sandbox.folder().join(DRAWS_FILE))
    }

    /// `choices` are the options that tell the jury where to take its random choices from.
    fn generate(&self, sandbox: &mut Sandbox, seed: u64, choices: &[&str]) -> Result<Generated> {
        let record = sandbox.fresh_file(DRAWS_FILE)?;
        let answer = sandbox.fresh_file("jury.ans")?;
        let answered_input = sandbox.fresh_file("jury.in")?;
        let needs_answer = matches!(self.oracle, Oracle::Answers { .. });
        let answers_at_once = needs_answer && self.jury.answers_as_it_generates();

        let mut options = choices.to_vec();
        if self.sizes == Sizes::Growing {
            options.extend(["--record", record.as_str()]);
        }
        if answers_at_once {
            options.extend(["--answer", answer.as_str(), "--input", answered_input.as_str()]);
        }
        let input = match self.jury.generate(sandbox, seed, self.sizes, &options)? {
            Reply::Printed(input) => input,
            Reply::Failed(failure, input) => return Ok(Generated::JuryFailed { failure, input }),
            Reply::MissingRole(missing) => return Err(missing.into()),
        };

        if self.oracle == Oracle::Checker {
            return Ok(Generated::Case(Case::unnamed(input, Expected::CheckerOnly)));
        }
        if !needs_answer {
            return Ok(Generated::Case(Case::unnamed(input, Expected::NoAnswerNeeded)));
        }
        if !answers_at_once {
            return self.ask_for_answer(sandbox, input);
        }
        // A stray `println!` in the jury would add a line to the input after it was answered.
        if !bytewise::are_identical(&input, &answered_input)? {
            return Ok(Generated::JuryFailed { failure: JuryFailure::PrintedToStdout, input });
        }
        self.answered(input, answer)
    }

    fn answered(&self, input: Utf8PathBuf, answer: Utf8PathBuf) -> Result<Generated> {
        if !self.may_answer_nothing && is_blank(&answer)? {
            let failure = JuryFailure::PrintedNothing(self.jury.answerer());
            return Ok(Generated::JuryFailed { failure, input });
        }
        Ok(Generated::Case(Case::unnamed(input, Expected::Answer(CaseFile::new(answer)))))
    }

    fn ask_for_answer(&self, sandbox: &mut Sandbox, input: Utf8PathBuf) -> Result<Generated> {
        let prepared = judge::prepare(sandbox, &Case::unnamed(&input, Expected::MissingAnswer))?;
        match self.jury.answer(sandbox, &prepared, self.jury.rules.referee_limits())? {
            Reply::Printed(answer) => self.answered(input, answer),
            Reply::Failed(failure, _) => Ok(Generated::JuryFailed { failure, input }),
            Reply::MissingRole(missing) => Err(missing.into()),
        }
    }

    /// Judges the solution on the case that was last made in this sandbox.
    pub fn judge(&self, sandbox: &mut Sandbox, case: &Case) -> Result<Trial> {
        let rules = &self.jury.rules;
        let mut judgement = judge::judge_case(sandbox, self.solution, case, rules)?;
        if let Some(checked) = self.checked_solution {
            judge::fail_on_overflow(sandbox, &mut judgement, checked, case, rules)?;
        }
        if judgement.is_failure() {
            return self.follow_up_failure(sandbox, case, judgement);
        }
        Ok(Trial::Passed(Pass {
            input_digest: bytewise::digest_file(&case.input.path)?,
            input_bytes: case.input.size()?,
            usage: judgement.usage().unwrap_or_default(),
        }))
    }

    /// An answer that the checker rejects must not be saved, and a verdict must not rest on it.
    fn follow_up_failure(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        judgement: Judgement,
    ) -> Result<Trial> {
        let cause = FailureCause::Solution(Box::new(judgement));
        let answer = match &case.expected {
            Expected::Answer(file) => Answer::Given(fs_err::read(&file.path)?),
            Expected::CheckerOnly => Answer::LeftToChecker { rejected: None },
            _ => Answer::None,
        };
        let Some(rejection) = self.jury.vet_answer(sandbox, case)? else {
            return self.failure(sandbox, case, cause, answer);
        };

        if self.oracle == (Oracle::Answers { checker_stands_alone: true }) {
            let case = &Case { expected: Expected::CheckerOnly, ..case.clone() };
            let judgement = judge::judge_case(sandbox, self.solution, case, &self.jury.rules)?;
            if judgement.is_failure() {
                let cause = FailureCause::Solution(Box::new(judgement));
                let answer = Answer::LeftToChecker { rejected: Some(rejection) };
                return self.failure(sandbox, case, cause, answer);
            }
        }
        jurys_failure(rejection, &case.input.path)
    }

    fn failure(
        &self,
        sandbox: &Sandbox,
        case: &Case,
        cause: FailureCause,
        answer: Answer,
    ) -> Result<Trial> {
        let mut output = None;
        if let FailureCause::Solution(judgement) = &cause
            && let Some(run) = &judgement.solver_run
            && !matches!(answer, Answer::None)
        {
            output = Some(files::read_start(&run.output_files.stdout, SHOWN_OUTPUT_BYTES)?);
        }
        let input = fs_err::read(&case.input.path)?;
        let draws = self.last_draws(sandbox)?;
        Ok(Trial::Failed(Box::new(Failure { cause, input, answer, output, draws })))
    }
}

fn jurys_failure(failure: JuryFailure, input: &Utf8Path) -> Result<Trial> {
    Ok(Trial::Failed(Box::new(Failure {
        cause: FailureCause::Jury(failure),
        input: fs_err::read(input)?,
        answer: Answer::None,
        output: None,
        draws: Draws::default(),
    })))
}
