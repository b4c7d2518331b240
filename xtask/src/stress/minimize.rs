//! Looks for a smaller input that fails in the same way, within a budget of tries and of time.
//!
//! `shrink` proposes edits to a generator's draws, and this module runs them and rules on them. The
//! verdict must stay the same, or shrinking a wrong answer could end at some other bug's crash.

use super::draws::Draws;
use super::failure::{Failure, FailureCause};
use super::shrink::{self, Attempt, BUDGET};
use super::trial::{Trial, Trials};
use crate::context::Context;
use crate::jury::Choices;
use anyhow::Result;
use judge::Verdict;
use sandbox::{Resident, Sandbox};
use std::time::{Duration, Instant};

pub const SHRINKING_TIME: Duration = Duration::from_secs(15);

const MAX_MORE_SEEDS: usize = 500;
const MORE_SEEDS_TIME: Duration = Duration::from_secs(3);

/// While a `TLE` is being shrunk, each this much time counts as one more try.
const TIME_PER_TRY: Duration = Duration::from_millis(10);

/// The smallest failure that can be found, starting from one on input number `run`.
pub fn minimize(
    trials: &Trials,
    failure: Failure,
    run: usize,
    context: &Context,
) -> Result<Failure> {
    let mut minimizer =
        Minimizer { trials, live_jury: None, sandbox: context.sandbox()?, best: failure };
    if trials.jury.records_draws() {
        minimizer.shrink_draws(context)?;
    } else {
        minimizer.try_more_seeds(run, context)?;
    }
    Ok(minimizer.best)
}

struct Minimizer<'a> {
    trials: &'a Trials<'a>,
    live_jury: Option<Resident>,
    sandbox: Sandbox,
    best: Failure,
}

impl Minimizer<'_> {
    fn shrink_draws(&mut self, context: &Context) -> Result<()> {
        context.start("shrinking", BUDGET);
        let deadline = Instant::now() + SHRINKING_TIME;
        shrink::shrink(self.best.draws.clone(), |offsets| {
            context.step();
            if Instant::now() > deadline {
                return Ok(Attempt::no_better(BUDGET));
            }
            self.attempt(offsets)
        })
    }

    /// Replays edited draws, and takes the result for the best failure if it is one.
    fn attempt(&mut self, offsets: &[u64]) -> Result<Attempt> {
        // The input's size comes first, since that is what the user has to read. As every step goes
        // down in this one order, shrinking cannot run in circles.
        let best = (self.best.input.len(), self.best.draws.complexity());
        let is_smaller = |input: &[u8], draws: &Draws| (input.len(), draws.complexity()) < best;
        let choices = Choices::Replay(offsets);
        let trial =
            self.trials.try_input(&mut self.sandbox, &mut self.live_jury, choices, &is_smaller)?;
        let smaller = match trial {
            Trial::Failed(smaller) => smaller,
            Trial::Passed(pass) => {
                return Ok(Attempt::no_better(self.cost_of_a_pass(pass.usage.wall)));
            }
            Trial::Unwanted => return Ok(Attempt::no_better(1)),
        };
        let cost = self.cost_of_a_failure(smaller.verdict());
        if !self.fails_alike(&smaller) {
            return Ok(Attempt::no_better(cost));
        }
        self.best = *smaller;
        Ok(Attempt { better: Some(self.best.draws.clone()), cost })
    }

    /// For a generator that records no draws: keeps the smallest failure among the inputs that follow.
    fn try_more_seeds(&mut self, first_index: usize, context: &Context) -> Result<()> {
        context.start("trying more seeds", MAX_MORE_SEEDS);
        let deadline = Instant::now() + MORE_SEEDS_TIME;
        for index in first_index..first_index + MAX_MORE_SEEDS {
            if Instant::now() > deadline {
                break;
            }
            context.step();
            let is_smaller = |input: &[u8], _: &Draws| input.len() < self.best.input.len();
            let choices = self.trials.choices(index);
            let trial =
                self.trials.try_input(&mut self.sandbox, &mut None, choices, &is_smaller)?;
            if let Trial::Failed(smaller) = trial
                && self.fails_alike(&smaller)
            {
                self.best = *smaller;
            }
        }
        Ok(())
    }

    fn fails_alike(&self, other: &Failure) -> bool {
        match (&other.cause, &self.best.cause) {
            // An input on the very edge of the time limit might pass the next verify.
            (FailureCause::Solution(judgement), FailureCause::Solution(best)) => {
                judgement.verdict() == best.verdict()
                    && other.is_overflow() == self.best.is_overflow()
                    && !judge::is_borderline_tle(judgement, &self.trials.jury.rules)
            }
            _ => false,
        }
    }

    /// Only the hunt for a `TLE` is charged by the clock. Any other must give the same result on
    /// every machine.
    fn cost_of_a_pass(&self, time: Duration) -> usize {
        if self.best.verdict() == Verdict::TimeLimit {
            return 1 + time.div_duration_f64(TIME_PER_TRY) as usize;
        }
        1
    }

    /// A verdict that takes long to reach uses up more of the budget.
    fn cost_of_a_failure(&self, verdict: Verdict) -> usize {
        let is_interactive = self.trials.jury.rules.interactor.is_some();
        match verdict {
            Verdict::TimeLimit | Verdict::IdleLimit => BUDGET / 10,
            Verdict::MemoryLimit | Verdict::OutputLimit => BUDGET / 40,
            // After a crash the interactor is given half a second to rule.
            Verdict::RuntimeError if is_interactive => BUDGET / 40,
            _ => 1,
        }
    }
}
