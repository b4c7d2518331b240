//! One run of a program: where it is stopped, how it ended, and what it used.

use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// Where a program is stopped. The stack may grow to the memory limit.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// For each of stdout and stderr.
    pub output_bytes: u64,
}

impl Limits {
    /// For a compiler.
    pub const NONE: Self = Self {
        cpu: Duration::MAX,
        wall: Duration::MAX,
        memory_kib: u64::MAX,
        output_bytes: u64::MAX,
    };
}

/// What a solver reads and writes in its own folder, in place of the standard streams.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// The files that take a program's streams, until the next of its kind runs in that sandbox.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub stdout: Utf8PathBuf,
    pub stderr: Utf8PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    pub usage: Usage,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// With the name of the signal or exception.
    Crashed(String),
    Stopped(Stop),
    NotStarted(String),
}

/// As the rest of a sentence about the program.
impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(101) => write!(f, "panicked (exit code 101)"),
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Crashed(cause) => write!(f, "was killed by {cause}"),
            Self::NotStarted(cause) => write!(f, "could not be started: {cause}"),
            Self::Stopped(Stop::Memory) => write!(f, "used too much memory"),
            Self::Stopped(Stop::Output) => write!(f, "wrote too much"),
            Self::Stopped(_) => write!(f, "did not finish in time"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    /// Both sides of a dialogue waited.
    Idle,
    /// The other side of a dialogue had settled the verdict.
    Overruled,
}

/// `None` is what the platform cannot measure.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub wall: Duration,
    pub peak_kib: Option<u64>,
}
