//! What a caller asks to have run. These are plain data, since they travel to the launcher.

use crate::{Environment, Executable};
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// One run of one program. Start from [`Sandbox::job`](crate::Sandbox::job).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub executable: Executable,
    /// The folder in which the program runs.
    pub folder: Utf8PathBuf,
    pub environment: Environment,
    /// Environment variables, which are added to those that it inherits.
    pub variables: Vec<(String, String)>,
    pub stdin: Stdin,
    pub streams: Streams,
    pub output_files: OutputFiles,
    /// A file that the program writes by name. It is held to the same size limit as stdout.
    pub named_output: Option<Utf8PathBuf>,
    pub limits: Limits,
}

impl Job {
    /// The file with the program's result, once it has run: its named output if it wrote that, and
    /// otherwise its stdout.
    pub fn result_file(&self) -> &Utf8Path {
        match &self.named_output {
            Some(file) if file.is_file() => file,
            _ => &self.output_files.stdout,
        }
    }
}

/// What a program reads on its standard input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stdin {
    Empty,
    /// The file is opened for reading only, and the program is not told its name.
    File(Utf8PathBuf),
    /// The caller's own. Only [`Sandbox::run_on_terminal`](crate::Sandbox::run_on_terminal) has
    /// that to give.
    Inherited,
}

/// Where a program's stdout and stderr go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Streams {
    /// Both go to the job's [`OutputFiles`]. No amount of them can deadlock or fill memory.
    Files,
    /// Stdout is thrown away, so that a benchmark does not time the disk.
    DiscardStdout,
    /// Stderr is the caller's own, so that cargo can draw its progress bar.
    InheritStderr,
}

/// The files that take a program's streams. The next job of the same name replaces them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputFiles {
    pub stdout: Utf8PathBuf,
    pub stderr: Utf8PathBuf,
}

/// The points at which a program is killed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// The limit on peak resident memory. The stack may grow to this size too.
    pub memory_kib: u64,
    /// The limit on each of stdout, stderr and the named output.
    pub output_bytes: u64,
}

impl Limits {
    /// No limits, as for a compiler.
    pub const NONE: Self = Self {
        cpu: Duration::MAX,
        wall: Duration::MAX,
        memory_kib: u64::MAX,
        output_bytes: u64::MAX,
    };
}

/// A solver and an interactor, each reading what the other writes.
///
/// Pipes take the place of both jobs' stdin and stdout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Interaction {
    pub solver: Job,
    pub interactor: Job,
    /// The file in which all that both sides say is recorded.
    pub transcript: Utf8PathBuf,
    /// The exit code by which the interactor accepts.
    pub accept_code: i32,
    /// How long both sides may neither speak nor compute before the solver is killed as idle.
    pub idle_timeout: Duration,
}
