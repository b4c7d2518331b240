//! A benchmark's table, and its rows: each is a program on an input, and its times.

use crate::peer::Peer;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::{Executable, Usage};
use std::time::Duration;

/// Our times on one workload, and those that they are compared with.
pub struct Table {
    pub ours: Entry,
    /// The peers, and ours under other conditions.
    pub others: Vec<Entry>,
    /// The peers that could not be built, each with the reason.
    pub skipped: Vec<(Peer, String)>,
}

/// Who is timed, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Ours,
    /// Ours, reading one integer at a time in place of batches.
    OursWithPlainRead,
    /// Ours, with the methods of `Scanner` and `Output` in place of the macros.
    OursOnScanner,
    OursOnCrlf,
    OursPiped,
    OursOnATenth,
    /// Ours on as many bytes of smaller boards.
    OursOnMediumBoards,
    Peer(Peer),
    WcPiped,
}

pub struct Entry {
    pub contender: Contender,
    pub executable: Executable,
    pub input: Utf8PathBuf,
    /// What it took in each round.
    pub usages: Vec<Usage>,
}

impl Contender {
    /// Whether it must print what ours prints. The others are there only for their times.
    pub fn must_agree(self) -> bool {
        match self {
            Self::Ours | Self::OursWithPlainRead | Self::OursOnScanner | Self::OursOnCrlf => true,
            Self::Peer(peer) => peer != Peer::Wc,
            _ => false,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::OursWithPlainRead => "ours, plain read",
            Self::OursOnScanner => "ours, on Scanner",
            Self::OursOnCrlf => "ours, CRLF",
            Self::OursPiped => "ours, piped",
            Self::OursOnATenth => "ours, a tenth of the input",
            Self::OursOnMediumBoards => "ours, N = 400",
            Self::Peer(peer) => peer.label(),
            Self::WcPiped => "wc -l, piped",
        }
    }
}

impl Entry {
    pub fn new(contender: Contender, executable: Executable, input: &Utf8Path) -> Self {
        Self { contender, executable, input: input.to_owned(), usages: Vec::new() }
    }

    /// An entry whose input comes through a pipe from `cat`.
    pub fn piped(contender: Contender, executable: &Executable, input: &Utf8Path) -> Self {
        let shell = Executable::new("sh").args(["-c", r#"cat "$0" | "$@""#, input.as_str()]);
        Self::new(contender, shell.arg(&executable.program).args(&executable.arguments), input)
    }

    /// Its wall time in each round.
    pub fn times(&self) -> Vec<Duration> {
        self.usages.iter().map(|usage| usage.wall).collect()
    }
}
