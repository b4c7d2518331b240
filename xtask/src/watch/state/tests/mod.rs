//! Plays rounds with no process and no clock. `World` stands in for the edge.

mod any_order;
mod scenes;

use super::effect::{Effect, Job, News, Work};
use super::event::{Cause, Event, Key, Outcome, ProblemKind, ReadyFile};
use super::round::Round;
use crate::verify::score::FailedCase;
use crate::verify::{FileKind, Score};
use judge::Verdict;
use std::collections::BTreeMap;

const PROBLEMS: [&str; 4] = ["a", "b", "c", "talk"];

/// A round, and all that it has had done.
#[derive(Default)]
struct World {
    round: Round,
    /// How often each problem has been saved. Its file's text is its name with that number.
    versions: BTreeMap<String, u32>,
    /// The jobs that have not ended, each with the text that it was started on. Some are cancelled.
    jobs: Vec<(Job, String)>,
    /// The text of each problem's file on disk.
    files: BTreeMap<String, String>,
    copied: Vec<String>,
    remarks: Vec<String>,
    /// The effects that the world does not act on.
    others: Vec<Effect>,
}

impl World {
    fn new() -> Self {
        let mut world = Self::default();
        world.read_workspace(&PROBLEMS);
        world
    }

    fn read_workspace(&mut self, problems: &[&str]) {
        let kind =
            |name| if name == "talk" { ProblemKind::Interactive } else { ProblemKind::Batch };
        let problems = problems.iter().map(|&name| (name.to_owned(), kind(name)));
        self.send(Event::WorkspaceRead(Ok(problems.collect())));
    }

    fn text_of(&self, problem: &str) -> String {
        format!("{problem} {}", self.versions.get(problem).unwrap_or(&0))
    }

    fn send(&mut self, event: Event) {
        for effect in self.round.handle(event) {
            match effect {
                Effect::Start(job) => self.jobs.push((job.clone(), self.text_of(&job.problem))),
                Effect::Withdraw(problem) => _ = self.files.remove(&problem),
                Effect::Copy(file) | Effect::Submit { file, .. } => {
                    let problem = file.source.split(' ').next().unwrap();
                    assert_eq!(
                        *file.source,
                        self.text_of(problem),
                        "an outdated file is delivered"
                    );
                    self.copied.push(file.source.to_string());
                }
                Effect::PrepareStress { problem, sizes } => {
                    self.send(Event::StressReady { problem, sizes })
                }
                Effect::Tell(News::Remark(remark)) => self.remarks.push(remark.headline),
                Effect::Tell(_) | Effect::Cancel(_) => {}
                other => self.others.push(other),
            }
        }
    }

    fn change(&mut self, changes: &[(&str, Cause)]) {
        for &(problem, cause) in changes {
            *self.versions.entry(problem.to_owned()).or_default() +=
                u32::from(cause != Cause::SavedAgain);
        }
        self.send(Event::Changed(
            changes.iter().map(|&(name, cause)| (name.to_owned(), cause)).collect(),
        ));
    }

    fn save(&mut self, problem: &str) {
        self.change(&[(problem, Cause::Saved)]);
    }

    fn press(&mut self, letters: &str) {
        for letter in letters.chars() {
            self.send(Event::Key(Key::Character(letter)));
        }
    }

    /// The running jobs, as in `Judge a`.
    fn running(&self) -> String {
        let jobs = self.round.running.iter().map(|job| format!("{:?} {}", job.work, job.problem));
        Vec::from_iter(jobs).join(", ")
    }

    /// Ends the job at this index, whether or not it was cancelled. A verdict is a pass if `passes`.
    fn end_job(&mut self, index: usize, passes: bool) {
        let (job, text) = self.jobs.remove(index);
        let outcome = match job.work {
            Work::Judge => {
                let failure = FailedCase { verdict: Verdict::WrongAnswer, case: Some("1".into()) };
                let score =
                    Score { first_failure: (!passes).then_some(failure), ..Score::default() };
                Outcome::Judged { score, compiles: true }
            }
            Work::Bundle(kind) => {
                if self.round.job(job.id).is_some() {
                    self.files.insert(job.problem, text.clone());
                }
                let file = ReadyFile {
                    kind,
                    path: String::new(),
                    editions: String::new(),
                    source: text.into(),
                };
                Outcome::Bundled {
                    file: Some(file),
                    notes: Vec::new(),
                    is_wanted_on_clipboard: false,
                }
            }
            Work::Stress(_) | Work::AnswerCase(_) => Outcome::Done,
        };
        self.send(Event::Finished(job.id, outcome));
    }

    fn end_running_job(&mut self, passes: bool) {
        self.end_job(self.jobs.len() - 1, passes);
    }

    fn end_all_jobs(&mut self, passes: bool) {
        while !self.jobs.is_empty() {
            self.end_job(0, passes);
        }
    }

    fn kind_of_file(&self, problem: &str) -> Option<FileKind> {
        Some(self.round.rows.get(problem)?.ready_file()?.kind)
    }
}
