//! All that can happen to a round.

use crate::jury::Sizes;
use crate::scaffold::WaitingCase;
use crate::ui::paragraph::Paragraph;
use crate::verify::{CaseResult, FileKind, Score};
use packages::BrowserTask;
use std::collections::BTreeMap;
use std::sync::Arc;

pub enum Event {
    Listening {
        port: u16,
    },
    /// Cargo has described the workspace again, with these problems, or has said why it cannot.
    WorkspaceRead(Result<BTreeMap<String, ProblemKind>, String>),
    /// The browser has sent these.
    TasksSent(Vec<BrowserTask>),
    /// A problem gets a row, unless it has one.
    Joined(String, Entrance),
    /// Some problems' files have changed. Those that the user has saved come in the order of the saves.
    Changed(Vec<(String, Cause)>),

    Key(Key),
    Pasted(String),
    /// The case in the form is on disk. If it has no answer, it waits for one.
    CaseSaved(Option<WaitingCase>),
    /// The user has asked for stress, and this problem has a jury for that.
    StressReady {
        problem: String,
        sizes: Sizes,
    },
    /// The user's `submit` command has ended, and has printed this.
    Submitted(String),
    /// The board has been drawn. A page of its pane has this many lines, and it scrolls this far.
    Drawn {
        page: usize,
        last_scroll: usize,
    },

    Progress(JobId, JobNews),
    Finished(JobId, Outcome),
    /// There is something to say that belongs to no problem's report.
    Message(String),
    Quit(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProblemKind {
    Batch,
    Interactive,
}

/// How a problem comes onto the board without being judged.
pub enum Entrance {
    /// Its task has become a crate. The notes say what the import has left out.
    Added { notes: Vec<Paragraph> },
    /// Its task was sent again.
    Resent,
    /// It was in the last round, or was named, and is still the template.
    Untouched,
    /// It was in the last round, and has not changed since it got these.
    Restored { score: Score, file: ReadyFile },
}

/// Why a problem may have to be judged again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The user has saved one of its sources with the text that it had.
    SavedAgain,
    /// A library has changed, or anything else that does not show which problem the user is working on.
    Elsewhere,
    /// Its fixtures have changed, and nothing else.
    Cases,
    /// The user has changed its crate.
    Saved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// Enter and Tab are characters too.
    Character(char),
    Backspace,
    Escape,
    Up,
    Down,
    PageUp,
    PageDown,
    /// Ctrl-D, or Windows' Ctrl-Z.
    EndOfInput,
    /// Ctrl-C.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Quit,
    Interrupted,
}

/// Tells a job from every other. What a job says after it was cancelled is about an old text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(pub u64);

/// What a job has to say while it runs.
pub enum JobNews {
    Verdict(BuildKind, Arc<CaseResult>),
    Note(Paragraph),
    StressReport(Paragraph),
    /// Stress has come this far, as in `stressing 120/2000`.
    StressProgress(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuildKind {
    /// An unoptimised build with overflow checks gives a first verdict. It decides nothing.
    Quick,
    /// The build that an online judge would make is held to every case.
    Judges,
}

/// How a job has ended.
pub enum Outcome {
    /// The solver is still the template, so nothing was built.
    StillTheTemplate,
    Judged {
        score: Score,
        compiles: bool,
    },
    /// The file is on disk, unless the bundle is refused. `is_wanted_on_clipboard` is the user's setting.
    Bundled {
        file: Option<ReadyFile>,
        notes: Vec<Paragraph>,
        is_wanted_on_clipboard: bool,
    },
    /// A stress run has ended, or the jury has been asked about a case.
    Done,
    /// It could not do its work.
    Failed(String),
}

/// A file to submit, which is on disk.
#[derive(Clone, Debug)]
pub struct ReadyFile {
    pub kind: FileKind,
    /// Its path from the workspace's root.
    pub path: String,
    /// The editions in which it may be submitted, as in `2021 or 2024`.
    pub editions: String,
    pub source: Arc<str>,
}
