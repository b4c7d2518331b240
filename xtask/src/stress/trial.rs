//! One input from the jury, judged like any case; and a failing one made smaller.

use super::draws::{self, Draws};
use super::failure::Failure;
use super::shrink::{self, BUDGET, Try};
use crate::caller::Caller;
use crate::files;
use crate::judge::Judge;
use crate::jury::Jury;
use crate::model::{Case, Executable, Expected, Judgement, Topic, Verdict};
use anyhow::Result;
use fs_err as fs;
use std::time::{Duration, Instant};

/// How many runs it takes for sizes to go from tiny to full. Then they start again.
pub const RAMP: usize = 303;

pub const SHRINKING_TIME: Duration = Duration::from_secs(15);

pub struct Stress<'a> {
    pub jury: Jury<'a>,
    pub solution: &'a Executable,
}

pub enum Trial {
    /// With the input's digest.
    Passed(u64),
    Failed(Box<Failure>),
}

impl Stress<'_> {
    /// The input depends on `seed` and `run` alone, so no result depends on the number of cores.
    pub fn trial(&self, judge: &mut Judge, seed: u64, run: usize) -> Result<Trial> {
        let seed = seed.rotate_left(32).wrapping_add(run as u64).to_string();
        let scale = (run % RAMP * 101 / RAMP).to_string();
        match self.generate(judge, &["--seed", &seed, "--scale", &scale])? {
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
            let (case, None) = self.generate(judge, &["--replay", draws::REPLAY])? else {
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
    fn generate(&self, judge: &mut Judge, source: &[&str]) -> Result<(Case, Option<Judgement>)> {
        let [answer, asked] = ["jury.ans", "jury.in"].map(|name| judge.sandbox.scratch.join(name));
        for stale in [&answer, &asked, &judge.sandbox.scratch.join(draws::RECORD)] {
            files::remove_if_present(stale)?;
        }
        let mut arguments = [&["generate", "--record", draws::RECORD], source].concat();
        let mut expected = Expected::Unknown;
        if self.jury.rules.interactor.is_none() {
            arguments.extend(["--answer", answer.as_str(), "--input", asked.as_str()]);
            expected = Expected::Answer(answer.clone());
        }
        let reply = self.jury.ask(&mut judge.sandbox, &arguments)?;
        let is_answered = reply.fault.is_none() && expected != Expected::Unknown;
        let fault = (is_answered && !bytewise::identical(&reply.output, &asked)?).then(|| {
            Judgement::new(
                Verdict::JudgeError,
                "the jury printed to stdout, which would spoil the input",
            )
            .note(
                Topic::Hint,
                "write to its `Output` in place of println!, and debug with eprintln!",
            )
        });
        Ok((
            Case { name: String::new(), input: reply.output, expected, flags: None },
            reply.fault.or(fault),
        ))
    }

    fn judge(&self, judge: &mut Judge, case: &Case) -> Result<Trial> {
        let judgement = judge.judge(self.solution, case, self.jury.rules)?;
        if judgement.is_accepted() {
            return Ok(Trial::Passed(bytewise::digest(&case.input)?));
        }
        let (answer, output) = match &case.expected {
            Expected::Answer(answer) => (
                Some(fs::read(answer)?),
                judgement
                    .printed
                    .as_ref()
                    .map(|printed| files::head(&printed.stdout))
                    .transpose()?,
            ),
            _ => (None, None),
        };
        let (input, draws) = (fs::read(&case.input)?, draws::read(&judge.sandbox.scratch)?);
        Ok(Trial::Failed(Box::new(Failure { judgement, input, answer, output, draws })))
    }
}
