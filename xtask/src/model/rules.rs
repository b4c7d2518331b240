//! What a program is held to, and the programs that hold it.

use super::flags::Flags;
use super::referee::Protocol;
use super::run::NamedFiles;
use bytewise::Comparison;
use camino::Utf8PathBuf;
use std::time::Duration;

/// A program that is ready to run: its path, and its first arguments.
#[derive(Clone)]
pub struct Executable(pub Vec<String>);

impl Executable {
    pub fn with(&self, arguments: impl IntoIterator<Item: Into<String>>) -> Self {
        Self(self.0.iter().cloned().chain(arguments.into_iter().map(Into::into)).collect())
    }
}

#[derive(Clone)]
pub struct Rules {
    /// For hints.
    pub problem: String,
    /// Where what a report cuts short is kept whole.
    pub evidence: Utf8PathBuf,
    /// In CPU time.
    pub time: Duration,
    pub memory_kib: u64,
    pub files: NamedFiles,
    pub comparison: Comparison,
    /// For a referee that speaks Kattis's protocol.
    pub flags: Flags,
    /// All must accept.
    pub checkers: Vec<Referee>,
    pub interactor: Option<Referee>,
}

impl Rules {
    pub fn under(&self, flags: Option<&Flags>) -> Self {
        let comparison = flags.and_then(Flags::comparison).unwrap_or(self.comparison);
        Self { comparison, flags: flags.unwrap_or(&self.flags).clone(), ..self.clone() }
    }
}

/// A checker or an interactor.
#[derive(Clone)]
pub struct Referee {
    pub protocol: Protocol,
    pub executable: Executable,
    pub folder: Utf8PathBuf,
}
