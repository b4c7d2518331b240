//! A verdict, and the evidence for it.

use super::run::{Printed, Usage};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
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

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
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
    Hint,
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
    pub notes: Vec<(Topic, String)>,
}

/// For work that cannot go on after it.
impl std::error::Error for Judgement {}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.notes.iter().map(|(_, text)| text.as_str())).join("\n"))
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

    /// An accepted answer needs no evidence, and an empty note is none.
    pub fn note(mut self, topic: Topic, text: impl Into<String>) -> Self {
        let text = text.into();
        if !self.is_accepted() && !text.is_empty() {
            self.notes.push((topic, text));
        }
        self
    }

    pub fn says(&self, wanted: Topic) -> Option<&str> {
        self.notes.iter().find(|(topic, _)| *topic == wanted).map(|(_, text)| text.as_str())
    }

    pub fn of_run(self, usage: Usage, printed: &Printed) -> Self {
        Self { usage: Some(usage), printed: Some(printed.clone().into()), ..self }
    }
}
