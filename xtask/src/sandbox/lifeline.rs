//! How a launcher knows that it is still wanted.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, TryRecvError};

pub struct Lifeline<'a>(pub &'a Receiver<String>);

impl Lifeline<'_> {
    /// Fails once xtask has hung up. It sends nothing while it waits, so no request is lost here.
    pub fn check(&self) -> io::Result<()> {
        match self.0.try_recv() {
            Err(TryRecvError::Disconnected) => Err(ErrorKind::BrokenPipe.into()),
            _ => Ok(()),
        }
    }
}
