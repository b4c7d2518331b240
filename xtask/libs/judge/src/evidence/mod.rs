//! What a reader needs to see in order to understand a verdict.
//!
//! Evidence is small, whatever a program printed, and it knows where it was cut. It holds raw
//! bytes: whoever shows it must escape them, and must never have to search them for a meaning.

mod excerpt;
mod keep;
mod mismatch;
mod printed;

pub use excerpt::{Excerpt, Snippet, Source, TokenInLine};
pub use keep::EvidenceFolder;
pub use mismatch::{DiffTable, DiffTableRow, FirstWrongTest, Mismatch, WrongToken};
pub use printed::Printed;

use camino::Utf8Path;
use sandbox::TranscriptTail;

/// The evidence that can go with any reason. What is empty or beside the point is `None`.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Option<Excerpt>,
    /// What the solver had printed when it crashed.
    pub stdout: Option<Excerpt>,
    /// The end of the stderr of whoever is at fault: the solver, or a referee that failed.
    pub stderr: Option<Excerpt>,
    pub transcript: Option<Transcript>,
    /// Where a build with overflow checks panics on this case. See [`diagnose`](crate::diagnose).
    pub checked_panic: Option<Panic>,
    /// The solver's line whose read met bad input or the end of it. `diagnose` finds this too.
    pub failed_read: Option<Place>,
    /// The solver's call of `process::exit`, if that may be why its output is wrong.
    pub exit_call: Option<Place>,
    /// The first line of a passing output that has the answer's tokens in another layout.
    pub other_layout_line: Option<u64>,
    /// What a referee has said in accepting. Of a rejection, the reason holds that.
    pub message: Option<Excerpt>,
    /// The score that a referee has given.
    pub score: Option<f64>,
    /// The number of the pass that has failed, if that was not the first.
    pub later_pass: Option<u64>,
}

/// The end of an interaction.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub tail: TranscriptTail,
    /// Where the rest is. This is `None` if the tail holds all of it.
    pub source: Option<Source>,
}

/// A Rust program's panic.
#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    /// The innermost place in the user's own code, which may be in a library.
    pub place: Place,
    /// The solver's line that led there, if `place` is not in the solver itself.
    pub called_from: Option<Place>,
    /// The first line of the message.
    pub message: String,
    /// Whether arithmetic overflowed, which a judge's build would not have noticed.
    pub is_overflow: bool,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The file's name, without its folder.
    pub file: String,
    pub line: u32,
}

impl Transcript {
    /// Returns `None` if neither side said anything.
    pub(crate) fn new(tail: TranscriptTail, file: &Utf8Path) -> Option<Self> {
        if tail.lines.is_empty() {
            return None;
        }
        let is_cut = tail.earlier_lines > 0 || tail.lines.iter().any(|line| line.is_cut);
        let source = is_cut.then(|| Source::Temporary { path: file.into(), offset: 0 });
        Some(Self { tail, source })
    }
}
