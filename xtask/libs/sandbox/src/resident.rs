//! A program that stays alive, and talks to the caller through pipes.
//!
//! It has a launcher of its own, which holds it to its limits and is otherwise not in the way. The
//! limits are for its whole life, so the caller must be ready for it to end at any time.

use crate::leash::Leash;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

/// Start one with [`Sandbox::start_resident`](crate::Sandbox::start_resident). Dropping it ends it.
#[derive(Debug)]
pub struct Resident {
    launcher: Child,
    replies: BufReader<ChildStdout>,
    leash: Option<Leash>,
}

impl Resident {
    pub(crate) fn new(mut launcher: Child, leash: Leash) -> Self {
        let replies = BufReader::new(launcher.stdout.take().expect("its stdout was piped"));
        Self { launcher, replies, leash: Some(leash) }
    }

    /// Writes to the program's stdin, and returns its stdout.
    pub fn ask(&mut self, request: &[u8]) -> io::Result<&mut impl BufRead> {
        self.launcher.stdin.as_mut().expect("its stdin was piped").write_all(request)?;
        Ok(&mut self.replies)
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.leash = None;
        // This closes the program's stdin first.
        _ = self.launcher.wait();
    }
}
