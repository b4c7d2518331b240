//! What a verify found, in numbers, and whether that is a pass.

use super::record::Finding;
use super::snapshot::{Policy, Status};
use crate::model::Verdict;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    pub verdicts: BTreeMap<Verdict, usize>,
    pub wrong_rejected: usize,
    pub wrong_not_rejected: usize,
    pub snapshots_written: usize,
    pub snapshots_missing: usize,
    pub snapshots_changed: usize,
}

impl Tally {
    pub fn count(&mut self, finding: &Finding) {
        match finding {
            Finding::Rejected { .. } => self.wrong_rejected += 1,
            Finding::NotRejected(_) => self.wrong_not_rejected += 1,
            Finding::Case(judgement, snapshot) => {
                *self.verdicts.entry(judgement.verdict).or_default() += 1;
                match snapshot {
                    Some(Status::Missing) => self.snapshots_missing += 1,
                    Some(Status::Changed(_)) => self.snapshots_changed += 1,
                    Some(Status::Written) => self.snapshots_written += 1,
                    Some(Status::Matches | Status::Spared) | None => {}
                }
            }
        }
    }

    pub fn answers_are_right(&self) -> bool {
        self.wrong_not_rejected == 0 && self.verdicts.keys().all(|&verdict| !verdict.is_failure())
    }

    pub fn passes(&self, policy: Policy) -> bool {
        let all_are_pinned = self.snapshots_missing + self.snapshots_changed == 0;
        self.answers_are_right() && (all_are_pinned || policy.forgives)
    }
}
