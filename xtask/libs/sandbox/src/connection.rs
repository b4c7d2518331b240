//! The caller's end of the pipes to a launcher.
//!
//! Closing the request pipe tells the launcher to clean up and exit. The system closes it too if the
//! caller dies.

use crate::platform;
use crate::protocol::{self, Reply, Request};
use anyhow::{Context, Result, anyhow};
use camino::Utf8PathBuf;
use serde::de::DeserializeOwned;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The likeliest cause is that the binary was removed, as by `cargo clean`, while its caller ran.
pub const CANNOT_START: &str = "cannot start the launcher, so end this command and run it again";

/// The binary that serves as the launcher. Its `main` must start with
/// [`serve_if_launcher`](crate::serve_if_launcher).
#[derive(Clone, Debug)]
pub struct Launcher {
    program: PathBuf,
}

impl Launcher {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into() }
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// The command that starts a launcher. Ctrl-C does not reach it, since it has to clean up.
    pub(crate) fn command(&self, flag: &str, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(flag).arg(folder);
        // A backtrace would cost a panicking solver time and memory, and bury its message.
        command.env("RUST_BACKTRACE", "0");
        platform::shield_from_ctrl_c(&mut command);
        command
    }
}

/// A running launcher. Dropping this waits until the launcher has removed its folder.
#[derive(Debug)]
pub struct Connection {
    process: Child,
    replies: BufReader<ChildStdout>,
    /// The private folder that the launcher has made.
    pub folder: Utf8PathBuf,
}

impl Connection {
    /// Starts a launcher, which makes its folder inside `parent`.
    pub fn open(launcher: &Launcher, parent: &Path) -> Result<Self> {
        let mut command = launcher.command(protocol::SERVE_FLAG, parent);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().context(CANNOT_START)?;

        let replies = process.stdout.take().expect("its stdout was piped");
        let mut connection =
            Self { process, replies: BufReader::new(replies), folder: Utf8PathBuf::new() };
        connection.folder = connection.receive()?;
        Ok(connection)
    }

    /// Sends a request, and waits for its reply.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        let requests = self.process.stdin.as_mut().expect("its stdin was piped");
        // A failure needs no report here: it means that the launcher is gone, so no reply will come.
        _ = protocol::send(requests, request);
        self.receive()
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        parse_reply(&line)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // This closes the request pipe first.
        _ = self.process.wait();
    }
}

/// The value in a launcher's reply. A launcher that has died leaves an empty line.
pub fn parse_reply<T: DeserializeOwned>(line: &str) -> Result<T> {
    let reply: Reply<T> = serde_json::from_str(line).ok().context("the launcher has stopped")?;
    reply.map_err(|message| anyhow!(message))
}
