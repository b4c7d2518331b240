//! Decides which jobs run. There is no queue: each row says what it still needs.
//!
//! One job judges or stresses at a time, so that its times are true. The problem that was saved last goes
//! first, since the user is waiting for it.
//!
//! A bundle is made beside that job, so no verdict ever waits for one. It gives way altogether to the verdict
//! on a later save, and is started again afterwards.

use super::effect::{Effect, Job, Work};
use super::event::JobId;
use super::round::Round;
use super::row::{File, Report, Row, Stage};
use crate::verify::FileKind;

/// Some work that a row needs.
type Need = (String, Work);

impl Round {
    /// Has the most urgent work run, in place of any other.
    pub(super) fn schedule(&mut self) {
        let mut needs = Vec::new();
        if self.breakage.is_none() {
            let main = self.main_work();
            needs.extend(self.bundle_beside(main.as_ref()));
            needs.extend(main);
        }
        let is_for =
            |job: &Job, (problem, work): &Need| job.problem == *problem && job.work == *work;
        self.cancel_jobs(|job| !needs.iter().any(|need| is_for(job, need)));
        needs.retain(|need| !self.running.iter().any(|job| is_for(job, need)));

        for (problem, work) in needs {
            if work == Work::Judge {
                self.row(&problem).report = Report::default();
            }
            let job = Job { id: JobId(self.next_number()), problem, work };
            self.running.push(job.clone());
            self.effects.push(Effect::Start(job));
        }
    }

    fn main_work(&self) -> Option<Need> {
        // These write cases, and must not give way to the verdicts that their own cases call for.
        if let Some(job) = self.running.iter().find(|job| job.work.writes_cases()) {
            return Some((job.problem.clone(), job.work.clone()));
        }
        let verdict = self.latest(|row| (row.stage == Stage::Unjudged).then_some(Work::Judge));
        let answer = self.latest(|row| row.unanswered.first().cloned().map(Work::AnswerCase));
        // Stress takes every core for some seconds, and the user may be waiting to copy a file.
        if self.rows.values().any(Row::may_turn_green) {
            return verdict.or(answer);
        }
        verdict.or(answer).or(self.latest(|row| row.wanted_stress.map(Work::Stress)))
    }

    fn bundle_beside(&self, main: Option<&Need>) -> Option<Need> {
        let bundle_of_kind = |kind| {
            // A typed case may yet get an answer that the solver fails.
            let is_due = |row: &Row| {
                matches!(row.file, File::Coming(it) if it == kind) && row.unanswered.is_empty()
            };
            self.latest(|row| is_due(row).then_some(Work::Bundle(kind)))
        };
        let bundle = bundle_of_kind(FileKind::Green).or(bundle_of_kind(FileKind::Unchecked))?;
        let must_give_way = match main {
            None => false,
            Some((_, Work::Stress(_))) => true,
            Some((other, _)) => self.rows[other].turn > self.rows[&bundle.0].turn,
        };
        (!must_give_way).then_some(bundle)
    }

    /// Of the rows that need some work, the one whose turn is the highest.
    fn latest(&self, need_of: impl Fn(&Row) -> Option<Work>) -> Option<Need> {
        let needy = self.rows.iter().filter(|(_, row)| need_of(row).is_some());
        let (name, row) = needy.max_by_key(|(_, row)| row.turn)?;
        Some((name.clone(), need_of(row)?))
    }
}
