//! Runs programs under limits, and measures them. It guards against mistakes, not against malice.
//!
//! Programs are started by a *launcher*: a second, small copy of xtask that takes requests on a
//! pipe. A child inherits its parent's peak memory, so only a small parent gets a true figure. And
//! the launcher outlives xtask by a moment, which lets it clean up after Ctrl-C or a kill.

mod cancel;
mod dialogue;
mod job;
mod launcher;
mod lifeline;
mod monitor;
mod transcript;

pub use cancel::Cancel;
pub use job::{Dialogue, Job, Streams};
pub use launcher::{is_launcher, serve};

use crate::model::{Executable, Limits, Printed, Run};
use crate::platform;
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use job::{DialogueRun, Request};
use serde::de::DeserializeOwned;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};

pub struct Sandbox {
    launcher: Child,
    /// Closing it tells the launcher to kill what it runs, clean up and exit.
    requests: Arc<Mutex<Option<ChildStdin>>>,
    replies: BufReader<ChildStdout>,
    /// A private folder, which the launcher removes however xtask ends.
    pub scratch: Utf8PathBuf,
}

impl Sandbox {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Self::start_in(std::env::temp_dir(), cancel)
    }

    /// With its scratch folder in `parent`, for files that must be on that disk.
    pub fn start_in(parent: impl AsRef<Path>, cancel: &Cancel) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        // A backtrace would cost a panicking solver time and memory, and bury its message.
        command.arg(launcher::FLAG).arg(parent.as_ref()).env("RUST_BACKTRACE", "0");
        platform::shield_from_ctrl_c(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut launcher = command.spawn().context("cannot start the launcher")?;
        let requests = Arc::new(Mutex::new(launcher.stdin.take()));
        let replies = BufReader::new(launcher.stdout.take().context("the launcher has no output")?);
        let mut sandbox = Self { launcher, requests, replies, scratch: Utf8PathBuf::new() };
        sandbox.scratch = sandbox.reply()?;
        let requests = Arc::clone(&sandbox.requests);
        cancel.then(move || close(&requests));
        Ok(sandbox)
    }

    /// A job that runs in the scratch folder, with no input. `name` names the files of its streams.
    pub fn job(&self, name: &str, Executable(command): Executable, limits: Limits) -> Job {
        let file = |stream| self.scratch.join(format!("{name}.{stream}"));
        let printed = Printed { stdout: file("stdout"), stderr: file("stderr") };
        let folder = self.scratch.clone();
        Job {
            command,
            folder,
            variables: Vec::new(),
            stdin: None,
            printed,
            writes: None,
            streams: Streams::Files,
            limits,
        }
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        self.ask(&Request::Run(job.clone().into()))
    }

    pub fn converse(&mut self, dialogue: Dialogue) -> Result<DialogueRun> {
        self.ask(&Request::Dialogue(Box::new(dialogue)))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        // A request that cannot be sent shows as the lack of a reply.
        _ = self.requests.lock().map(|mut pipe| pipe.as_mut().map(|pipe| job::send(pipe, request)));
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        serde_json::from_str(&line).ok().context("the launcher has stopped")
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        close(&self.requests);
        _ = self.launcher.wait();
    }
}

fn close(requests: &Mutex<Option<ChildStdin>>) {
    _ = requests.lock().map(|mut pipe| pipe.take());
}
