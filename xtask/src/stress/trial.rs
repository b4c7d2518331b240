//! Has the jury make one input and its answer, and judges the solution on it like any other case.
//!
//! An input depends only on the seed and on its own number. It must not depend on which worker makes
//! it, or a `repeat` command would fail on a machine with more cores.
//!
//! For speed, each worker keeps its jury alive. But a jury with global state may then give a wrong
//! answer or an illegal input. So only what a fresh jury has made can ever be a failure.

use super::draws::Draws;
use super::failure::{Answer, Failure, FailureCause};
use super::oracle::Oracle;
use crate::jury::{Choices, Delivery, Jury, JuryFailure, Order, Reply, Sizes, is_blank};
use anyhow::Result;
use judge::{Case, CaseFile, Expected, Judgement};
use sandbox::{Executable, Resident, Sandbox, Usage};
use std::sync::atomic::{AtomicBool, Ordering};

/// How many inputs it takes for sizes to grow from tiny to full. Then they start again.
pub const RAMP_LENGTH: usize = 303;

/// The jury's scale goes from 0 to 100, which makes this many steps.
const SCALE_STEPS: usize = 101;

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
    /// No jury is kept alive until a fresh one has worked. One that reads its own stdin by mistake then
    /// fails at once, where a live one would wait for its time limit.
    pub jury_has_worked: AtomicBool,
    /// This is set once a live jury and a fresh one have differed. Each input then gets a fresh one.
    pub jury_has_state: AtomicBool,
}

pub enum Trial {
    Passed(Pass),
    Failed(Box<Failure>),
    /// The caller had no use for this input, so the solution did not run.
    Unwanted,
}

/// An input that the solution has passed.
pub struct Pass {
    pub input_digest: u64,
    pub input_bytes: u64,
    pub usage: Usage,
}

/// Says whether an input, made by these draws, is worth judging.
pub type Filter<'a> = &'a dyn Fn(&[u8], &Draws) -> bool;

impl Trials<'_> {
    /// The choices for input number `index`, counted from 0. Users keep seeds, so these formulas must
    /// never change.
    pub fn choices(&self, index: usize) -> Choices<'static> {
        let seed = self.seed.rotate_left(32).wrapping_add(index as u64);
        let scale = index % RAMP_LENGTH * SCALE_STEPS / RAMP_LENGTH;
        match self.sizes {
            Sizes::Growing => Choices::Growing { seed, scale },
            Sizes::Largest => Choices::Largest { seed },
        }
    }

    /// Makes an input, and judges the solution on it if it `is_wanted`.
    pub fn try_input(
        &self,
        sandbox: &mut Sandbox,
        live_jury: &mut Option<Resident>,
        choices: Choices,
        is_wanted: Filter,
    ) -> Result<Trial> {
        let wants_answer =
            matches!(self.oracle, Oracle::Answers { .. }) && self.jury.answers_as_it_generates();
        let wants_record = matches!(choices, Choices::Replay(_));
        let order = Order { choices, wants_record, wants_answer };

        // The largest inputs are few, and nothing should run beside them.
        let may_live = self.jury.records_draws()
            && self.sizes == Sizes::Growing
            && self.jury_has_worked.load(Ordering::Relaxed)
            && !self.jury_has_state.load(Ordering::Relaxed);
        let mut suspect = None;
        if may_live && let Some(live) = self.jury.generate_live(sandbox, live_jury, order)? {
            match self.try_delivery(sandbox, &live, is_wanted)? {
                Trial::Failed(failure) => suspect = Some((live, failure)),
                other => return Ok(other),
            }
        }

        let order = Order { wants_record: self.sizes == Sizes::Growing, ..order };
        let (fresh, failure) = self.jury.generate(sandbox, order)?;
        if let Some(failure) = failure {
            return Ok(jurys_failure(failure, &fresh.input));
        }
        self.jury_has_worked.store(true, Ordering::Relaxed);
        if let Some((live, mut failure)) = suspect {
            if live.input == fresh.input && live.answer == fresh.answer {
                failure.draws = Draws::read(&fresh.record)?;
                return Ok(Trial::Failed(failure));
            }
            log::debug!("the jury has global state, so it is started anew for each input");
            self.jury_has_state.store(true, Ordering::Relaxed);
        }
        self.try_delivery(sandbox, &fresh, is_wanted)
    }

    fn try_delivery(
        &self,
        sandbox: &mut Sandbox,
        delivery: &Delivery,
        is_wanted: Filter,
    ) -> Result<Trial> {
        let draws = Draws::read(&delivery.record)?;
        if !is_wanted(&delivery.input, &draws) {
            return Ok(Trial::Unwanted);
        }
        let input = sandbox.write_file("trial.in", &delivery.input)?;
        let mut case = Case::unnamed(input, Expected::NoAnswerNeeded);
        match self.oracle {
            Oracle::Interactor | Oracle::Nobody(_) => {}
            Oracle::Checker => case.expected = Expected::CheckerOnly,
            Oracle::Answers { .. } => match self.answer(sandbox, &case, delivery)? {
                Reply::Printed(answer) => case.expected = Expected::Answer(CaseFile::new(answer)),
                Reply::Failed(failure, _) => return Ok(jurys_failure(failure, &delivery.input)),
                Reply::MissingRole(missing) => return Err(missing.into()),
            },
        }

        let rules = &self.jury.rules;
        let mut judgement = judge::judge_case(sandbox, self.solution, &case, rules)?;
        if let Some(checked) = self.checked_solution {
            judge::fail_on_overflow(sandbox, &mut judgement, checked, &case, rules)?;
        }
        if judgement.is_failure() {
            return self.follow_up_failure(sandbox, &case, judgement, draws);
        }
        Ok(Trial::Passed(Pass {
            input_digest: bytewise::digest_bytes(&delivery.input),
            input_bytes: delivery.input.len() as u64,
            usage: judgement.usage().unwrap_or_default(),
        }))
    }

    /// The answer to a delivered input, which stands in `case`.
    fn answer(&self, sandbox: &mut Sandbox, case: &Case, delivery: &Delivery) -> Result<Reply> {
        let reply = if self.jury.answers_as_it_generates() {
            Reply::Printed(sandbox.write_file("trial.ans", &delivery.answer)?)
        } else {
            let prepared = judge::prepare(sandbox, case)?;
            self.jury.answer(sandbox, &prepared, self.jury.rules.referee_limits())?
        };
        match reply {
            Reply::Printed(answer) if !self.may_answer_nothing && is_blank(&answer)? => {
                Ok(Reply::Failed(JuryFailure::PrintedNothing(self.jury.answerer()), answer))
            }
            reply => Ok(reply),
        }
    }

    /// An answer that the checker rejects must not be saved, and a verdict must not rest on it.
    fn follow_up_failure(
        &self,
        sandbox: &mut Sandbox,
        case: &Case,
        mut judgement: Judgement,
        draws: Draws,
    ) -> Result<Trial> {
        let input = fs_err::read(&case.input.path)?;
        let mut answer = match &case.expected {
            Expected::Answer(file) => Answer::Given(fs_err::read(&file.path)?),
            Expected::CheckerOnly => Answer::LeftToChecker { rejected: None },
            _ => Answer::None,
        };
        if let Some(rejection) = self.jury.vet_answer(sandbox, case)? {
            if self.oracle != (Oracle::Answers { checker_stands_alone: true }) {
                return Ok(jurys_failure(rejection, &input));
            }
            let case = &Case { expected: Expected::CheckerOnly, ..case.clone() };
            judgement = judge::judge_case(sandbox, self.solution, case, &self.jury.rules)?;
            if !judgement.is_failure() {
                return Ok(jurys_failure(rejection, &input));
            }
            answer = Answer::LeftToChecker { rejected: Some(rejection) };
        }

        let mut output = None;
        if let Some(run) = &judgement.solver_run
            && !matches!(answer, Answer::None)
        {
            output = Some(files::read_start(&run.output_files.stdout, SHOWN_OUTPUT_BYTES)?);
        }
        let cause = FailureCause::Solution(Box::new(judgement));
        Ok(Trial::Failed(Box::new(Failure { cause, input, answer, output, draws })))
    }
}

fn jurys_failure(failure: JuryFailure, input: &[u8]) -> Trial {
    Trial::Failed(Box::new(Failure {
        cause: FailureCause::Jury(failure),
        input: input.to_vec(),
        answer: Answer::None,
        output: None,
        draws: Draws::default(),
    }))
}
