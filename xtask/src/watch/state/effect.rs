//! All that a round can ask to be done.

use super::event::{BuildKind, Ending, JobId, ReadyFile};
use crate::jury::Sizes;
use crate::scaffold::WaitingCase;
use crate::ui::paragraph::Paragraph;
use crate::verify::{CaseResult, FileKind};
use judge::Suggestion;
use packages::BrowserTask;
use std::sync::Arc;

pub enum Effect {
    Start(Job),
    Cancel(JobId),
    /// Remove this problem's file to submit.
    Withdraw(String),
    /// Stop following this problem's files.
    Forget(String),
    AddTasks(Vec<BrowserTask>),
    /// Ask cargo about the workspace again.
    Reload,

    Copy(ReadyFile),
    Submit {
        problem: String,
        file: ReadyFile,
    },
    Edit {
        problem: String,
        what: Editable,
    },
    SaveCase {
        problem: String,
        input: String,
        answer: Option<String>,
    },
    DropCase {
        problem: String,
        case: String,
    },
    /// Stress this problem, or start a jury for it if it has none.
    PrepareStress {
        problem: String,
        sizes: Sizes,
    },
    Apply {
        problem: String,
        suggestion: Suggestion,
    },

    Tell(News),
    Quit(Ending),
}

/// One piece of slow work for one problem.
#[derive(Clone, Debug)]
pub struct Job {
    pub id: JobId,
    pub problem: String,
    pub work: Work,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Judge,
    /// Have the jury answer a typed case.
    AnswerCase(WaitingCase),
    /// Make a file of this kind, or an unchecked one if the bundle has faults of its own.
    Bundle(FileKind),
    Stress(Sizes),
}

/// What a key opens in the editor.
#[derive(Clone, Debug, PartialEq)]
pub enum Editable {
    Solver,
    Jury,
    Case(String),
}

/// What is new in the round, for a view that cannot draw it again.
pub enum News {
    Listening {
        port: u16,
    },
    /// A task has become this problem.
    Added(String),
    Verdict {
        problem: String,
        build: BuildKind,
        result: Arc<CaseResult>,
    },
    /// This problem's report has another failure than it had.
    Failure(String),
    /// This problem has got its file.
    File(String),
    /// This problem's row has come to rest in some other way.
    Row(String),
    Remark(Paragraph),
}

impl Work {
    pub fn writes_cases(&self) -> bool {
        matches!(self, Self::Stress(_) | Self::AnswerCase(_))
    }
}
