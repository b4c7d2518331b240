//! What a verify found, in numbers, and whether that is a pass.

use super::snapshot::{SnapshotPolicy, SnapshotStatus};
use super::task::{Task, TaskResult};
use judge::Verdict;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default)]
pub struct Summary {
    /// How many of the solvers' tasks got each verdict.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The problems that have failed because they are still the template. Those failures are not counted.
    pub unsolved: BTreeSet<String>,
    /// How many problems were left out at their own request.
    pub skipped: usize,
    pub wrong_solutions_rejected: usize,
    /// This also counts those that did not build.
    pub wrong_solutions_not_rejected: usize,
    pub snapshots_written: usize,
    pub snapshots_missing: usize,
    pub snapshots_changed: usize,
    /// How many files could be cases or wrong solutions, and were only named in a note.
    pub files_not_judged: usize,
    /// The groups of each problem that has any, in the order of their first cases.
    pub groups: BTreeMap<String, Vec<Group>>,
}

/// Some of a problem's cases that are scored together, such as one of Google's test sets.
#[derive(Debug)]
pub struct Group {
    pub name: String,
    /// The verdict on the first of its cases that has failed.
    pub failure: Option<Verdict>,
}

impl Summary {
    pub fn add(&mut self, task: &Task, result: &TaskResult) {
        match (task, result) {
            (_, TaskResult::Rejected { .. }) => self.wrong_solutions_rejected += 1,
            (Task::WrongSolution { .. }, _) => self.wrong_solutions_not_rejected += 1,
            _ => *self.verdicts.entry(result.verdict()).or_default() += 1,
        }
        if let Task::Case(problem, case) = task
            && let Some(name) = problem.settings.group_of(case)
        {
            self.add_to_group(problem.subject(), name, result.verdict());
        }
        match result.snapshot().map(|check| &check.status) {
            Some(SnapshotStatus::Missing) => self.snapshots_missing += 1,
            Some(SnapshotStatus::Changed { .. } | SnapshotStatus::Unreadable(_)) => {
                self.snapshots_changed += 1;
            }
            Some(SnapshotStatus::Written) => self.snapshots_written += 1,
            Some(SnapshotStatus::Matches | SnapshotStatus::NotRequired) | None => {}
        }
    }

    fn add_to_group(&mut self, problem: &str, name: &str, verdict: Verdict) {
        let groups = self.groups.entry(problem.to_owned()).or_default();
        let failure = verdict.is_failure().then_some(verdict);
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.failure = group.failure.or(failure),
            None => groups.push(Group { name: name.to_owned(), failure }),
        }
    }

    /// Whether every task passed, whatever the snapshots say.
    pub fn answers_are_right(&self) -> bool {
        !self.has_failure() && self.unsolved.is_empty()
    }

    /// Whether anything has failed beside the unsolved problems.
    pub fn has_failure(&self) -> bool {
        self.verdicts.keys().any(|verdict| verdict.is_failure())
            || self.wrong_solutions_not_rejected > 0
    }

    /// Whether verify should exit with code 0.
    pub fn passes(&self, policy: SnapshotPolicy) -> bool {
        let all_are_recorded = self.snapshots_missing == 0 && self.snapshots_changed == 0;
        self.answers_are_right() && (all_are_recorded || policy.forgives_differences)
    }
}
