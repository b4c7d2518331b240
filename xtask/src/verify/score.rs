//! The verdicts on one solver, summed up. This is what verify, list and watch call green or not.

use super::task::TaskResult;
use crate::workspace::ProblemDefect;
use judge::{Judgement, Verdict};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The verdicts on one solver, summed up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub passed: usize,
    /// How many cases have only kept the limits, with no answer to check.
    pub ran: usize,
    /// The time of the slowest among those two kinds.
    pub slowest: Duration,
    pub first_failure: Option<FailedCase>,
    /// Whether it fails only because nobody has written its interactor yet.
    #[serde(default)]
    pub lacks_interactor: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    pub verdict: Verdict,
    /// This is `None` for a fault of the whole problem, such as a compile error.
    pub case: Option<String>,
}

impl Score {
    pub fn is_green(&self) -> bool {
        self.first_failure.is_none()
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    pub fn add(&mut self, case: Option<&str>, result: &TaskResult) {
        self.lacks_interactor |= matches!(result, TaskResult::Defect(ProblemDefect::NoInteractor));
        match result.verdict() {
            Verdict::Accepted => self.passed += 1,
            Verdict::Ran => self.ran += 1,
            verdict => {
                // A program that does not compile is no more about one case than about another.
                let case = result.judgement().and(case).map(String::from);
                self.first_failure.get_or_insert(FailedCase { verdict, case });
                return;
            }
        }
        let usage = result.judgement().and_then(Judgement::usage).unwrap_or_default();
        self.slowest = self.slowest.max(usage.time());
    }
}
