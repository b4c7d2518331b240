//! What came of a run: how the program ended, and what it used.
//!
//! A figure that the platform cannot measure is `None`. It must never be zero, which would pass
//! every limit.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// The exit code of a Rust program that has panicked.
const PANIC_CODE: i32 = 101;

/// The result of a [`Job`](crate::Job).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub termination: Termination,
    pub usage: Usage,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Termination {
    Exited(i32),
    /// The system ended it. This is the system's name for the signal or the exception.
    Crashed(String),
    /// The launcher ended it.
    Killed(KillReason),
    /// It never ran. This is the system's message.
    NotStarted(String),
}

/// Why the launcher killed a program.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum KillReason {
    CpuTime,
    WallTime,
    Memory,
    Output,
    /// Both sides of an interaction were waiting.
    Idle,
    /// The other side of an interaction had failed, which settled the matter.
    OtherSideFailed,
}

/// The time and the memory that a program took.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub wall: Duration,
    pub peak_kib: Option<u64>,
}

/// The result of an [`Interaction`](crate::Interaction).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InteractionRun {
    pub solver: Run,
    pub interactor: Run,
    pub transcript: TranscriptTail,
}

/// The last lines that the two sides of an interaction said.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TranscriptTail {
    /// How many lines came before these.
    pub earlier_lines: usize,
    pub lines: Vec<TranscriptLine>,
    /// Whether the last line has no line break, which is often why the other side still waits.
    pub last_line_is_open: bool,
    /// Whether the solver has said anything, in these lines or before them.
    pub has_solver_spoken: bool,
}

/// One line of an interaction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TranscriptLine {
    pub side: Side,
    /// The start of the line, without its line break.
    pub bytes: Vec<u8>,
    /// Whether the line went on past `bytes`.
    pub is_cut: bool,
}

/// Who speaks in an interaction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Solver,
    Interactor,
}

impl Termination {
    pub fn is_success(&self) -> bool {
        *self == Self::Exited(0)
    }
}

/// Completes a sentence about the program, as in "rustc exited with code 1".
impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(PANIC_CODE) => write!(f, "panicked (exit code {PANIC_CODE})"),
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Crashed(cause) => write!(f, "was killed by {cause}"),
            Self::NotStarted(cause) => write!(f, "could not be started: {cause}"),
            Self::Killed(KillReason::Memory) => write!(f, "used too much memory"),
            Self::Killed(KillReason::Output) => write!(f, "wrote too much"),
            Self::Killed(_) => write!(f, "did not finish in time"),
        }
    }
}

impl Usage {
    /// The time that is held against a time limit: CPU time, or wall time where that is unknown.
    pub fn time(&self) -> Duration {
        self.cpu.unwrap_or(self.wall)
    }
}

impl Side {
    /// What stands before this side's lines in a transcript.
    pub fn label(self) -> &'static str {
        match self {
            Self::Solver => "solver | ",
            Self::Interactor => "judge  | ",
        }
    }
}
