//! How the thread that reads the user's keys reaches the round.

use super::run::Message;
use crate::verify::BundleFile;
use crate::workspace::Problem;
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use judge::Suggestion;
use std::sync::mpsc::{self, Receiver, Sender};

/// Where a round's messages arrive.
pub struct Inbox {
    pub(super) sender: Sender<Message>,
    pub(super) messages: Receiver<Message>,
}

/// A handle on a round, for another thread. Once the round has ended, it does nothing.
pub struct Remote(Sender<Message>);

/// Something that the user wants done to a problem. What comes of it is told in events.
pub enum Order {
    Judge {
        problem: String,
    },
    Stress {
        problem: String,
    },
    /// With no answer, the jury gives one if it can.
    AddCase {
        problem: String,
        input: String,
        answer: Option<String>,
    },
    Apply {
        problem: String,
        suggestion: Suggestion,
    },
}

/// A problem as it is on disk at one moment.
pub struct ProblemView {
    pub problem: Problem,
    /// Its file to submit, if it has one that is current.
    pub file: Option<CurrentFile>,
}

pub struct CurrentFile {
    pub record: BundleFile,
    pub path: Utf8PathBuf,
    pub source: String,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { sender, messages }
    }

    pub fn remote(&self) -> Remote {
        Remote(self.sender.clone())
    }
}

impl Remote {
    pub fn order(&self, order: Order) {
        _ = self.0.send(Message::Ordered(order));
    }

    /// Looks at the disk, so that even a save which the system has not yet reported is seen.
    pub fn view(&self, problem: &str) -> Result<ProblemView> {
        let (sender, reply) = mpsc::channel();
        _ = self.0.send(Message::Asked(problem.to_owned(), sender));
        reply.recv().context("the round has ended")?
    }

    pub fn quit(&self) {
        _ = self.0.send(Message::Quit);
    }
}
