//! What a round knows of one problem.

use super::event::{BuildKind, ReadyFile};
use crate::jury::Sizes;
use crate::scaffold::WaitingCase;
use crate::ui::paragraph::Paragraph;
use crate::verify::{CaseResult, FileKind, Score};
use judge::{Judgement, Panic, Suggestion};
use std::sync::Arc;

/// The streams of this many cases are kept, since a package may have thousands.
pub const MAX_OUTPUTS: usize = 50;

#[derive(Default)]
pub struct Row {
    pub stage: Stage,
    pub file: File,
    pub report: Report,
    /// Of two problems that wait for the same work, the one with the higher turn goes first.
    pub turn: u64,
    /// The typed cases that the jury has yet to be asked about.
    pub unanswered: Vec<WaitingCase>,
    /// The stress run that the user has asked for, until it has ended.
    pub wanted_stress: Option<Sizes>,
    pub stress_report: Vec<Paragraph>,
    pub stress_progress: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    /// Its solver is still the template.
    #[default]
    New,
    /// It is being judged, or is waiting for that.
    Unjudged,
    Judged,
    /// It could not be judged, and a note says why.
    Error,
}

/// A problem's file to submit.
#[derive(Default)]
pub enum File {
    #[default]
    None,
    Coming(FileKind),
    Ready(ReadyFile),
    /// The solver compiles and its bundle is not fit to submit. A note says why.
    Refused,
}

/// What has been found since a problem was last saved.
#[derive(Default)]
pub struct Report {
    pub score: Score,
    /// It stays in view until the judge's build has a failure of its own, or has passed.
    pub quick_score: Score,
    pub failure: Option<Arc<CaseResult>>,
    /// Where the quick build panicked. The judge's build may pass over the same overflow in silence.
    pub quick_panic: Option<Panic>,
    /// The first results of the judge's build, with what each has printed.
    pub outputs: Vec<Arc<CaseResult>>,
    pub notes: Vec<Paragraph>,
}

impl Row {
    pub fn ready_file(&self) -> Option<&ReadyFile> {
        match &self.file {
            File::Ready(file) => Some(file),
            _ => None,
        }
    }

    /// Whether work is under way that may end in a green file.
    pub fn may_turn_green(&self) -> bool {
        self.stage == Stage::Unjudged || matches!(self.file, File::Coming(FileKind::Green))
    }

    /// The name of the case that it fails.
    pub fn failing_case(&self) -> Option<&str> {
        match &self.report.failure {
            Some(failure) => failure.result.judgement().and(failure.case.as_deref()),
            None => self.report.score.first_failure.as_ref()?.case.as_deref(),
        }
    }

    /// The setting that its hint names.
    pub fn suggestion(&self) -> Option<Suggestion> {
        self.report.failure.as_ref()?.result.judgement().and_then(Judgement::suggestion)
    }
}

impl Report {
    /// Counts a verdict. Returns whether it is a failure that the report did not have.
    pub fn add(&mut self, build: BuildKind, verdict: &Arc<CaseResult>) -> bool {
        let CaseResult { case, result } = verdict.as_ref();
        let score = match build {
            BuildKind::Quick => &mut self.quick_score,
            BuildKind::Judges => &mut self.score,
        };
        let had_failed = !score.is_green();
        score.add(case.as_deref(), result);
        if build == BuildKind::Judges && self.outputs.len() < MAX_OUTPUTS {
            self.outputs.push(Arc::clone(verdict));
        }
        if had_failed || !result.verdict().is_failure() {
            return false;
        }
        if build == BuildKind::Quick {
            self.quick_panic = result.judgement().and_then(|it| it.evidence.checked_panic.clone());
        }
        // Both builds usually fail in the same way, and that is news only once.
        let earlier = self.failure.replace(Arc::clone(verdict));
        earlier.is_none_or(|it| it.case != *case || it.result.verdict() != result.verdict())
    }
}
