//! Starts jobs, and takes in what they have made. This is the one place that hands over a file.
//!
//! The system reports a save with some delay, and may lose the report. So before a result counts, the
//! problem's files are read once more, and must be those that the job was started on.

use super::attempt::{Attempt, Verdicts};
use super::job::{JobResult, Worker};
use super::session::{Message, Session, View, describe_error};
use crate::bundle::{
    self, BundleFault, BundleResult, MovedAside, describe_move, join_editions, newer_compiler_note,
};
use crate::ui::paragraph::Paragraph;
use crate::ui::text::escape;
use crate::verify::{BundleFile, FileKind, Standing, withdraw_files};
use crate::watch::state::effect::Job;
use crate::watch::state::event::{Cause, Event, JobId, Outcome, ReadyFile};
use crate::workspace::{Config, Workspace};
use anyhow::{Context as _, Result};
use std::sync::Arc;
use std::thread;

impl Session {
    pub fn start_job(&mut self, job: Job) {
        // Whatever the job reads from now on is no older than what we have seen.
        self.saves.follow(&self.workspace, &job.problem);
        let sender = self.sender.clone();
        let worker = Worker {
            workspace: Arc::clone(&self.workspace),
            launcher: self.launcher.clone(),
            cancel: self.cancels.entry(job.id).or_default().clone(),
            head_start: self.head_starts.get(&job.problem).cloned().unwrap_or_default(),
            attempt: self
                .last_attempt
                .take_if(|attempt| attempt.loaded.problem.name == job.problem),
        };
        thread::spawn(move || {
            let result = worker.run(&job, &|event| _ = sender.send(Message::Event(event)));
            _ = sender.send(Message::JobEnded(job.id, Box::new(result)));
        });
    }

    /// The round must have been given the changes that a look has found since the job ended.
    pub fn take_result(&mut self, id: JobId, result: Result<JobResult>) {
        let Some(Job { problem, .. }) = self.round.job(id).cloned() else { return };
        if let Ok(JobResult::Judged(attempt, _) | JobResult::Bundled { attempt, .. }) = &result {
            // The build may have turned up sources that nobody was following while it ran.
            self.saves.follow(&self.workspace, &problem);
            if !attempt.build.sources_have_same_text() {
                return self.push(Event::Changed(vec![(problem, Cause::Elsewhere)]));
            }
        }
        let outcome = result.and_then(|result| match result {
            JobResult::Judged(attempt, verdicts) => self.take_verdicts(&problem, attempt, verdicts),
            JobResult::Bundled { bundle, kind, .. } => self.hand_over(&problem, bundle, kind),
            JobResult::StillTheTemplate => Ok(Outcome::StillTheTemplate),
            JobResult::Done => Ok(Outcome::Done),
        });
        let outcome = outcome.unwrap_or_else(|error| Outcome::Failed(describe_error(&error)));
        self.push(Event::Finished(id, outcome));
    }

    fn take_verdicts(
        &mut self,
        problem: &str,
        attempt: Attempt,
        verdicts: Verdicts,
    ) -> Result<Outcome> {
        let Verdicts { score, head_start } = verdicts;
        let standing = Standing::new(self.saves.digest(&self.workspace, problem), score.clone());
        standing.save(&self.workspace, problem)?;
        self.saves.set_standing(problem, Some(standing));
        self.head_starts.insert(problem.to_owned(), head_start);
        let compiles = attempt.build.executable(&attempt.loaded.problem.solver).is_ok();
        self.last_attempt = Some(attempt);
        Ok(Outcome::Judged { score, compiles })
    }

    fn hand_over(
        &mut self,
        problem: &str,
        bundle: BundleResult,
        mut kind: FileKind,
    ) -> Result<Outcome> {
        let refusal =
            |notes| Ok(Outcome::Bundled { file: None, notes, is_wanted_on_clipboard: false });
        let bundle = match bundle {
            BundleResult::Bundled(bundle) => bundle,
            BundleResult::NotCompiled(error) => {
                return refusal(vec![escape(bundle::describe_compile_error(&error)).into()]);
            }
        };
        let mut notes = bundle::faults(problem, &bundle);
        if bundle.faults.iter().any(|fault| matches!(fault, BundleFault::FileFails(_))) {
            return refusal(notes);
        }
        // A profile can be out of date, and the proof can raise a false alarm. So there is a file all the same.
        if !bundle.faults.is_empty() {
            kind = FileKind::Unchecked;
        }
        notes.extend(bundle::warnings(&bundle).into_iter().map(Paragraph::from));
        if !self.has_told_of_compiler
            && let Some(note) = newer_compiler_note(&bundle)
        {
            self.push(Event::Message(note));
            self.has_told_of_compiler = true;
        }

        let mut standing = self.saves.standing(problem).cloned().context("it has no verdict")?;
        let digest = bytewise::digest_bytes(bundle.source.as_bytes());
        let record = BundleFile { kind, editions: bundle.finding.editions.clone(), digest };
        let file = as_ready_file(&self.workspace, problem, &record, &bundle.source);
        let moved = standing.hand_over(&self.workspace, problem, record, &bundle.source)?;
        notes.extend(moved.map(|moved| escape(describe_move(&moved)).into()));
        self.saves.set_standing(problem, Some(standing));
        Ok(Outcome::Bundled {
            file: Some(file),
            notes,
            is_wanted_on_clipboard: self.copies_on_pass(),
        })
    }

    fn copies_on_pass(&mut self) -> bool {
        match Config::load(&self.workspace) {
            Ok(config) => config.copy_on_pass && matches!(self.view, View::Board { .. }),
            Err(error) => {
                self.report(Err(error));
                false
            }
        }
    }

    pub fn withdraw(&mut self, problem: &str) {
        self.saves.set_standing(problem, None);
        self.last_attempt.take_if(|attempt| attempt.loaded.problem.name == problem);
        let moved = withdraw_files(&self.workspace, problem);
        self.tell_of_moves(moved);
    }

    /// On Windows, a file that is open in some editors can be neither moved nor removed.
    pub fn tell_of_moves(&mut self, moved: Result<Vec<MovedAside>>) {
        match moved {
            Ok(moved) => {
                self.events.extend(moved.iter().map(|it| Event::Message(escape(describe_move(it)))))
            }
            Err(error) => self.report(Err(error)),
        }
    }
}

pub fn as_ready_file(
    workspace: &Workspace,
    problem: &str,
    record: &BundleFile,
    source: &str,
) -> ReadyFile {
    ReadyFile {
        kind: record.kind,
        path: workspace.display_path(&record.kind.path(workspace, problem)),
        editions: join_editions(&record.editions, " or "),
        source: source.into(),
    }
}
