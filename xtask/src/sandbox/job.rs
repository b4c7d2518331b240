//! What xtask and its launcher say to each other, a line of JSON at a time.

use crate::model::{Limits, Printed, Run};
use camino::Utf8PathBuf;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::time::Duration;

/// A program to run. Its streams are files, so no amount of them can deadlock or fill memory.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    pub folder: Utf8PathBuf,
    /// Of the environment, beside those that xtask has.
    pub variables: Vec<(String, String)>,
    pub stdin: Option<Utf8PathBuf>,
    pub printed: Printed,
    /// A file that it writes by itself, which is held to the limit of a stream.
    pub writes: Option<Utf8PathBuf>,
    pub streams: Streams,
    pub limits: Limits,
}

impl Job {
    /// Once it has run: the named file if it wrote that, or else its stdout.
    pub fn output(&self) -> Utf8PathBuf {
        self.writes.as_ref().filter(|file| file.is_file()).unwrap_or(&self.printed.stdout).clone()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Streams {
    Files,
    /// Stdout is thrown away, so that a benchmark does not time the disk.
    Mute,
    /// Stderr is the user's own.
    Terminal,
    /// Stdin and stdout are one side of a dialogue.
    Pipes,
}

/// A solver and an interactor, each reading what the other writes.
#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub solver: Job,
    pub interactor: Job,
    /// Takes all that both say.
    pub transcript: Utf8PathBuf,
    /// The exit code by which the interactor accepts.
    pub accept: i32,
    /// How long both may wait before that counts as idle.
    pub patience: Duration,
}

#[derive(Serialize, Deserialize)]
pub struct DialogueRun {
    pub solver: Run,
    pub interactor: Run,
    /// The last lines of both.
    pub transcript: String,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Run(Box<Job>),
    Dialogue(Box<Dialogue>),
}

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    pipe.flush()
}
