//! One row of a benchmark's table: a program on an input, and its times.

use super::peer::Peer;
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::{Executable, Usage};
use std::time::Duration;

/// Who is timed, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Ours,
    /// Ours, reading one integer at a time in place of batches.
    OursWithPlainRead,
    OursOnCrlf,
    OursPiped,
    OursOnATenth,
    /// Ours on as many bytes of smaller boards.
    OursOnMediumBoards,
    Peer(Peer),
    WcPiped,
    /// `verify` on many tiny cases.
    Verify,
    /// A loop that only starts the solver on each of those cases.
    SpawnLoop,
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
            Self::Ours | Self::OursWithPlainRead | Self::OursOnCrlf => true,
            Self::Peer(peer) => peer != Peer::Wc,
            _ => false,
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
