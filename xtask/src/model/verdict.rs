//! A verdict, and the evidence for it.

use super::run::{Printed, Usage};
use camino::{Utf8Path, Utf8PathBuf};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// It kept the limits on an input whose answer nobody knows.
    Ran,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Both sides of an interaction wait.
    IdleLimit,
    /// The checker, the interactor or the fixture is at fault.
    JudgeError,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Ran)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::Ran => "RAN",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::IdleLimit => "ILE",
            Self::JudgeError => "JE",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Reason,
    Expected,
    Found,
    /// The two side by side.
    Diff,
    Hint,
    /// What a build with overflow checks does.
    Checks,
    Stdout,
    Stderr,
    Transcript,
    Compiler,
    Input,
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Reason => "reason",
            Self::Expected => "expected",
            Self::Found => "found",
            Self::Diff => "diff",
            Self::Checks => "checks",
            Self::Stdout => "stdout",
            Self::Hint => "hint",
            Self::Stderr => "stderr",
            Self::Transcript => "transcript",
            Self::Compiler => "compiler",
            Self::Input => "input",
        })
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// `None` if the solver never ran.
    pub usage: Option<Usage>,
    pub printed: Option<Box<Printed>>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub topic: Topic,
    pub text: String,
    /// The file that the text is from, if it shows only a part.
    pub whole: Option<Utf8PathBuf>,
}

/// For work that cannot go on after it.
impl std::error::Error for Judgement {}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.notes.iter().map(|note| note.text.as_str())).join("\n"))
    }
}

impl Judgement {
    pub fn accepted() -> Self {
        Self { verdict: Verdict::Accepted, usage: None, printed: None, notes: Vec::new() }
    }

    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, ..Self::accepted() }.note(Topic::Reason, reason)
    }

    pub fn not_compiled(what: &str, message: &str) -> Self {
        Self::new(Verdict::CompileError, format!("{what} does not compile"))
            .note(Topic::Compiler, message)
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn is_failure(&self) -> bool {
        self.verdict.is_failure()
    }

    /// An empty note is none.
    pub fn note(mut self, topic: Topic, text: impl Into<String>) -> Self {
        let text = text.into();
        self.notes.extend((!text.is_empty()).then_some(Note { topic, text, whole: None }));
        self
    }

    /// A note that quotes `file`, with `...` at each place where it is cut.
    pub fn quote(mut self, topic: Topic, text: String, file: &Utf8Path) -> Self {
        let whole = text.contains("...").then(|| file.into());
        self.notes.extend((!text.is_empty()).then_some(Note { topic, text, whole }));
        self
    }

    pub fn says(&self, topic: Topic) -> Option<&str> {
        self.notes.iter().find(|note| note.topic == topic).map(|note| note.text.as_str())
    }

    pub fn of_run(self, usage: Usage, printed: &Printed) -> Self {
        Self { usage: Some(usage), printed: Some(printed.clone().into()), ..self }
    }
}
