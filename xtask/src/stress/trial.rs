//! One input from the jury, judged like any case; and a failing one made smaller.

use super::draws::{self, Draws};
use super::failure::Failure;
use super::shrink::{self, BUDGET, Try};
use crate::caller::Caller;
use crate::files;
use crate::judge::{Judge, keep_evidence};
use crate::jury::{Jury, Reply};
use crate::model::{Case, Executable, Expected, Judgement, Topic, Usage, Verdict};
use anyhow::Result;
use fs_err as fs;
use std::time::{Duration, Instant};

/// How many runs it takes for sizes to go from tiny to full. Then they start again.
pub const RAMP: usize = 303;

pub const SHRINKING_TIME: Duration = Duration::from_secs(15);

const MORE_SEEDS: usize = 500;
const RESAMPLING_TIME: Duration = Duration::from_secs(3);

pub struct Stress<'a> {
    pub jury: Jury<'a>,
    pub solution: &'a Executable,
    pub sizes: Sizes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sizes {
    /// From tiny to full, with answers.
    Growing,
    /// Every one at its top, for time, memory and crashes alone.
    Largest,
}

pub struct Pass {
    /// Of the input, as is the size.
    pub digest: u64,
    pub bytes: u64,
    pub usage: Usage,
}

pub enum Trial {
    Passed(Pass),
    Failed(Box<Failure>),
}

impl Stress<'_> {
    /// The input depends on `seed` and `run` alone, so no result depends on the number of cores.
    pub fn trial(&self, judge: &mut Judge, seed: u64, run: usize) -> Result<Trial> {
        match self.draw(judge, seed, run)? {
            (case, None) => self.judge(judge, &case),
            (case, Some(fault)) => {
                let (input, draws) = (fs::read(case.input)?, Draws::default());
                Ok(Trial::Failed(Box::new(Failure {
                    judgement: fault,
                    input,
                    answer: None,
                    output: None,
                    draws,
                })))
            }
        }
    }

    fn draw(&self, judge: &mut Judge, seed: u64, run: usize) -> Result<(Case, Option<Judgement>)> {
        let scale = (run % RAMP * 101 / RAMP).to_string();
        let sizes: &[&str] =
            if self.sizes == Sizes::Largest { &["--largest"] } else { &["--scale", &scale] };
        self.generate(judge, seed.rotate_left(32).wrapping_add(run as u64), sizes)
    }

    /// For a generator that records no draws: the smallest failure among the runs that follow.
    pub fn resample(
        &self,
        mut best: Failure,
        seed: u64,
        run: usize,
        caller: &Caller,
    ) -> Result<Failure> {
        caller.stage("trying more seeds", MORE_SEEDS);
        let (judge, deadline) =
            (&mut Judge::start(&caller.cancel)?, Instant::now() + RESAMPLING_TIME);
        for run in (run..).take(MORE_SEEDS).take_while(|_| Instant::now() < deadline) {
            caller.step();
            if let (case, None) = self.draw(judge, seed, run)?
                && fs::metadata(&case.input)?.len() < best.input.len() as u64
                && let Trial::Failed(smaller) = self.judge(judge, &case)?
                && smaller.judgement.verdict == best.judgement.verdict
                && !self.jury.rules.is_near_miss(&smaller.judgement)
            {
                best = *smaller;
            }
        }
        Ok(best)
    }

    /// The smallest failure with the same verdict that a fixed budget of tries and time finds.
    pub fn shrink(&self, failure: Failure, caller: &Caller) -> Result<Failure> {
        caller.stage("shrinking", BUDGET);
        let deadline = Instant::now() + SHRINKING_TIME;
        let (verdict, start, mut best) =
            (failure.judgement.verdict, failure.draws.clone(), failure);
        let judge = &mut Judge::start(&caller.cancel)?;
        shrink::shrink(start, |offsets| {
            caller.step();
            if Instant::now() > deadline {
                return Ok(Try::worse(BUDGET));
            }
            draws::write(&judge.sandbox.scratch, offsets)?;
            let (case, None) = self.generate(judge, 0, &["--replay", draws::REPLAY])? else {
                return Ok(Try::worse(1));
            };
            let (length, draws) =
                (fs::metadata(&case.input)?.len(), draws::read(&judge.sandbox.scratch)?);
            if (length, draws.complexity()) >= (best.input.len() as u64, best.draws.complexity()) {
                return Ok(Try::worse(1));
            }
            let started = Instant::now();
            let Trial::Failed(smaller) = self.judge(judge, &case)? else {
                // Only a hunt for `TLE` is charged by the clock; others must be repeatable.
                let centiseconds = started.elapsed().as_millis() as usize / 10;
                return Ok(Try::worse(if verdict == Verdict::TimeLimit {
                    1 + centiseconds
                } else {
                    1
                }));
            };
            let cost = self.cost(smaller.judgement.verdict);
            // An input on the very edge of the time limit would pass the next verify.
            if smaller.judgement.verdict != verdict
                || self.jury.rules.is_near_miss(&smaller.judgement)
            {
                return Ok(Try::worse(cost));
            }
            best = *smaller;
            Ok(Try { better: Some(draws), cost })
        })?;
        Ok(best)
    }

    /// How much of the budget a try takes: more for a verdict that is slow to reach.
    fn cost(&self, verdict: Verdict) -> usize {
        match verdict {
            Verdict::TimeLimit | Verdict::IdleLimit => BUDGET / 10,
            Verdict::MemoryLimit | Verdict::OutputLimit => BUDGET / 40,
            Verdict::RuntimeError if self.jury.rules.interactor.is_some() => BUDGET / 40,
            _ => 1,
        }
    }

    /// A case, and the jury's fault if it could not finish it.
    fn generate(
        &self,
        judge: &mut Judge,
        seed: u64,
        source: &[&str],
    ) -> Result<(Case, Option<Judgement>)> {
        let sandbox = &mut judge.sandbox;
        let [answer, asked, record] =
            ["jury.ans", "jury.in", draws::RECORD].map(|name| sandbox.scratch.join(name));
        [&answer, &asked, &record]
            .into_iter()
            .try_for_each(|stale| files::remove_if_present(stale))?;
        let is_largest = self.sizes == Sizes::Largest;
        let needs_answer = self.jury.rules.interactor.is_none() && !is_largest;
        let is_answered = needs_answer && self.jury.answers_as_it_generates();
        let mut arguments = source.to_vec();
        arguments
            .extend((!is_largest).then_some(["--record", draws::RECORD]).into_iter().flatten());
        arguments.extend(
            is_answered
                .then_some(["--answer", answer.as_str(), "--input", asked.as_str()])
                .into_iter()
                .flatten(),
        );
        let Reply { output: input, mut fault } = self.jury.generate(sandbox, seed, &arguments)?;

        let expected = if fault.is_some() || !needs_answer {
            Expected::Survival
        } else if is_answered {
            fault = (!bytewise::identical(&input, &asked)?).then(|| {
                Judgement::new(
                    Verdict::JudgeError,
                    "the jury printed to stdout, which would spoil the input",
                )
                .note(
                    Topic::Hint,
                    "write to its `Output` in place of println!, and debug with eprintln!",
                )
            });
            Expected::Answer(answer)
        } else {
            let reply = self.jury.answer(sandbox, &input, self.jury.rules.jury_limits())?;
            fault = reply.fault;
            Expected::Answer(reply.output)
        };
        Ok((Case { name: String::new(), input, expected, flags: None }, fault))
    }

    fn judge(&self, judge: &mut Judge, case: &Case) -> Result<Trial> {
        let judgement = judge.judge(self.solution, case, &self.jury.rules)?;
        if !judgement.is_failure() {
            let (digest, bytes) =
                (bytewise::digest(&case.input)?, fs::metadata(&case.input)?.len());
            return Ok(Trial::Passed(Pass {
                digest,
                bytes,
                usage: judgement.usage.unwrap_or_default(),
            }));
        }
        let (answer, output) = match (&case.expected, &judgement.printed) {
            (Expected::Answer(answer), Some(printed)) => {
                (Some(fs::read(answer)?), Some(files::head(&printed.stdout)?))
            }
            _ => (None, None),
        };
        let draws = if self.sizes == Sizes::Largest || !self.jury.records_draws() {
            Draws::default()
        } else {
            draws::read(&judge.sandbox.scratch)?
        };
        Ok(Trial::Failed(Box::new(Failure {
            judgement,
            input: fs::read(&case.input)?,
            answer,
            output,
            draws,
        })))
    }

    /// Judges a failure once more, keeps what its notes cut short, and asks `checked` about it.
    pub fn examine(
        &self,
        failure: &mut Failure,
        checked: Option<&Executable>,
        caller: &Caller,
    ) -> Result<()> {
        let mut judge = Judge::start(&caller.cancel)?;
        let [input, answer] =
            ["stress.in", "stress.ans"].map(|name| judge.sandbox.scratch.join(name));
        fs::write(&input, &failure.input)?;
        let answer = failure
            .answer
            .as_ref()
            .map(|bytes| fs::write(&answer, bytes).map(|()| answer))
            .transpose()?;
        let case = Case {
            name: "stress".into(),
            input,
            expected: answer.map_or(Expected::Survival, Expected::Answer),
            flags: None,
        };
        let again = judge.judge(self.solution, &case, &self.jury.rules)?;
        if again.verdict == failure.judgement.verdict {
            failure.judgement = keep_evidence(again, &self.jury.rules, &case.name);
        }
        if let Some(checked) = checked {
            failure.judgement =
                judge.diagnose(failure.judgement.clone(), checked, &case, &self.jury.rules)?;
        }
        Ok(())
    }
}
