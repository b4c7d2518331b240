//! What a round does when a job has ended. This is the one place that hands over a file.
//!
//! The system reports a save with some delay, and may lose the report. So before a result counts, the
//! files are read once more, and must be those that the job was started on.

use super::Round;
use crate::build::{Digester, VerdictDigest};
use crate::bundle::BundleResult;
use crate::verify::{BundleFile, FileKind, Standing};
use crate::watch::attempt::{Attempt, Ending};
use crate::watch::event::WatchEvent;
use crate::watch::job::{FinishedJob, JobResult, Work};
use crate::watch::queue::Turn;
use anyhow::Result;
use std::sync::Arc;

impl Round<'_> {
    pub fn on_finished(&mut self, FinishedJob { running, result }: FinishedJob) -> Result<()> {
        self.queue.finish(&running);
        let name = running.turn.problem.as_str();
        if running.cancel.is_cancelled() || !self.players.contains_key(name) {
            return match running.turn.work {
                Work::Judge if self.queue.is_judging(name) => {
                    self.tell(WatchEvent::Waiting { problem: name })
                }
                Work::Stress if self.players.contains_key(name) => {
                    self.tell(WatchEvent::StressCancelled { problem: name })
                }
                _ => Ok(()),
            };
        }
        let taken = match result {
            Ok(JobResult::Judged(attempt)) => self.take_attempt(name, *attempt),
            Ok(JobResult::UncheckedBundle(bundle)) => self.take_unchecked_bundle(name, &bundle),
            Ok(JobResult::CaseAdded(case)) => {
                self.judge_first(name)?;
                self.tell(WatchEvent::CaseAdded { case: &case })
            }
            Ok(JobResult::Stressed) => Ok(()),
            Err(error) if running.turn.work == Work::Stress => {
                self.tell(WatchEvent::StressFailed { problem: name, error: &error })
            }
            // A note on the problem's row would be gone with the verdict that follows.
            Err(error) if matches!(running.turn.work, Work::AnswerCase(_)) => {
                self.tell(WatchEvent::Error { problem: None, error: &error })
            }
            Err(error) => Err(error),
        };
        self.report(Some(name), taken)
    }

    fn take_attempt(&mut self, name: &str, attempt: Attempt) -> Result<()> {
        let Some(digest) = self.digest_if_unchanged(name)? else { return self.judge_first(name) };
        // The build may have turned up sources that nobody was watching while it ran.
        if !attempt.build.sources_have_same_text() {
            return self.judge_first(name);
        }

        let player = self.players.entry(name.to_owned()).or_default();
        player.head_start = attempt.head_start;
        let standing = player.standing.insert(Standing::new(digest, attempt.score));
        standing.save(&self.workspace, name)?;
        match attempt.ending {
            Ending::Passed(bundle) => self.hand_over(name, &bundle, FileKind::Green),
            Ending::NotCompiled => {
                self.tell(WatchEvent::Failed { problem: name, gets_a_file: false })
            }
            Ending::Failed => {
                self.queue.put_last(Turn { problem: name.to_owned(), work: Work::UncheckedBundle });
                self.tell(WatchEvent::Failed { problem: name, gets_a_file: true })
            }
        }
    }

    fn take_unchecked_bundle(&mut self, name: &str, bundle: &BundleResult) -> Result<()> {
        match self.digest_if_unchanged(name)? {
            Some(_) => self.hand_over(name, bundle, FileKind::Unchecked),
            None => self.judge_first(name),
        }
    }

    /// Follows a problem's files as its build has listed them, and returns their digest. Returns `None`
    /// if any that were known before have changed.
    fn digest_if_unchanged(&mut self, name: &str) -> Result<Option<VerdictDigest>> {
        let known_files = self.players[name].files.clone();
        let known_contents = self.players[name].digest.contents;

        // Both lists are held to one reading of the disk, so no save can slip in between them.
        let workspace = Arc::clone(&self.workspace);
        let mut digester = Digester::new(&workspace);
        self.observe(name, &mut digester)?;
        if digester.digest_without_dependencies(&known_files).contents != known_contents {
            return Ok(None);
        }
        Ok(Some(digester.digest(&self.players[name].files)))
    }

    fn hand_over(&mut self, problem: &str, result: &BundleResult, kind: FileKind) -> Result<()> {
        let bundle = match result {
            BundleResult::NotCompiled(message) => {
                return self.tell(WatchEvent::BundleNotCompiled { problem, message });
            }
            BundleResult::Bundled(bundle) if !bundle.faults.is_empty() => {
                return self.tell(WatchEvent::BundleRefused { problem, bundle });
            }
            BundleResult::Bundled(bundle) => bundle,
        };
        let player = self.players.entry(problem.to_owned()).or_default();
        let Some(standing) = &mut player.standing else { return Ok(()) };
        let digest = bytewise::digest_bytes(bundle.source.as_bytes());
        let file = BundleFile { kind, editions: bundle.finding.editions.clone(), digest };
        let path = standing.hand_over(&self.workspace, problem, file, &bundle.source)?;
        self.tell(WatchEvent::Bundled { problem, bundle, kind, path: &path })
    }
}
