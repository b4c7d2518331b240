//! Runs programs under limits, and measures them. It guards against mistakes, not against malice.
//!
//! Programs are started by a *launcher*: a second, small copy of xtask that takes requests on a
//! pipe.
//! A child inherits its parent's peak memory, so only a small parent gets a true figure. And the
//! launcher outlives xtask by a moment, which lets it clean up after Ctrl-C or a kill.

mod dialogue;
mod launcher;
mod platform;
mod transcript;
mod watch;

pub use launcher::{is_launcher, serve};

use anyhow::{Context, Result, anyhow};
use camino::Utf8PathBuf;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// A program to run. Its streams are files, so no amount of them can deadlock or fill memory.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    pub folder: Utf8PathBuf,
    pub stdin: Option<Utf8PathBuf>,
    pub stdout: Utf8PathBuf,
    /// Leaves that file empty, so that a benchmark does not time the disk.
    pub discards_stdout: bool,
    pub stderr: Utf8PathBuf,
    pub limits: Limits,
}

/// Where a program is stopped. The stack may grow to the memory limit.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// For each of stdout and stderr.
    pub output_bytes: u64,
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
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub wall: Duration,
    pub peak_kib: Option<u64>,
}

/// A solver and an interactor, each reading what the other writes.
#[derive(Serialize, Deserialize)]
pub struct Dialogue {
    pub solver: Job,
    pub interactor: Job,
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
enum Request {
    Run(Job),
    Dialogue(Box<Dialogue>),
}

pub struct Sandbox {
    launcher: Child,
    replies: BufReader<ChildStdout>,
    /// A private folder, which the launcher removes however xtask ends.
    pub scratch: Utf8PathBuf,
}

impl Sandbox {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        // A backtrace would cost a panicking solver time and memory, and bury its message.
        command.arg(launcher::FLAG).env("RUST_BACKTRACE", "0");
        platform::shield_from_ctrl_c(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut launcher = command.spawn().context("cannot start the launcher")?;
        let replies = BufReader::new(launcher.stdout.take().context("the launcher has no output")?);
        let mut sandbox = Self { launcher, replies, scratch: Utf8PathBuf::new() };
        sandbox.scratch = sandbox.reply()?;
        Ok(sandbox)
    }

    /// The files that take the stdout and stderr of jobs called `name`.
    pub fn streams(&self, name: &str) -> [Utf8PathBuf; 2] {
        ["stdout", "stderr"].map(|stream| self.scratch.join(format!("{name}.{stream}")))
    }

    /// A job that runs in the scratch folder, with no input.
    pub fn job(&self, name: &str, command: Vec<String>, limits: Limits) -> Job {
        let [stdout, stderr] = self.streams(name);
        Job {
            command,
            folder: self.scratch.clone(),
            stdin: None,
            stdout,
            discards_stdout: false,
            stderr,
            limits,
        }
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        self.ask(&Request::Run(job.clone()))
    }

    pub fn converse(&mut self, dialogue: Dialogue) -> Result<DialogueRun> {
        self.ask(&Request::Dialogue(Box::new(dialogue)))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let requests = self.launcher.stdin.as_mut().context("the launcher has no input")?;
        send(requests, request).map_err(|error| anyhow!("the launcher has stopped: {error}"))?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        serde_json::from_str(&line).ok().context("the launcher has stopped")
    }
}

impl Drop for Sandbox {
    /// Waiting closes the launcher's input, which is its signal to clean up and exit.
    fn drop(&mut self) {
        _ = self.launcher.wait();
    }
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> std::io::Result<()> {
    pipe.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    pipe.flush()
}
