//! What all the protocols have in common: the files that go in, and the ruling that comes out.

use crate::InvalidRuling;
use camino::{Utf8Path, Utf8PathBuf};
use std::io;

/// How much is read of a file in which a referee has said something.
pub(super) const MAX_READ_BYTES: u64 = 1 << 20;

/// The files that a referee is told of. They are copies, which it is free to damage.
pub(super) struct Files {
    pub input: Utf8PathBuf,
    /// This is the solver's output for a checker, and the file to write for an interactor.
    pub output: Utf8PathBuf,
    pub answer: Utf8PathBuf,
}

/// What a referee's end means in its protocol.
pub(super) struct Ruling {
    pub decision: Decision,
    pub score: Option<f64>,
    /// The files in which it may have left words for the user.
    pub messages: Vec<Utf8PathBuf>,
}

pub(super) enum Decision {
    Accept,
    /// It accepts so far, and this file is the solver's input for another pass.
    RunAgain(Utf8PathBuf),
    Reject,
    /// It has ended as it does to reject, but its interpreter has reported a crash.
    RejectOrCrash,
    Invalid(InvalidRuling),
    Fault,
}

/// The end of a file that a referee may have written, as text. Returns `None` if there is no such file.
pub(super) fn read_if_written(file: &Utf8Path) -> io::Result<Option<String>> {
    if !file.is_file() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&files::read_end(file, MAX_READ_BYTES)?).into_owned()))
}

pub(super) fn parse_score(text: &str) -> Option<f64> {
    let score: f64 = text.trim().parse().ok()?;
    (0.0..=f64::MAX).contains(&score).then_some(score)
}
