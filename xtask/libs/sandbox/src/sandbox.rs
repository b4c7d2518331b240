//! The caller's handle for running programs, one at a time.
//!
//! An `Err` from here is trouble with the machine, such as a full disk. Whatever the program itself
//! does, even failing to start, is an `Ok` with a [`Termination`](crate::Termination).

use crate::connection::{CANNOT_START, Connection, Launcher, parse_reply};
use crate::leash::Leash;
use crate::protocol::{self, Request};
use crate::{
    Cancel, Environment, Executable, Interaction, InteractionRun, Job, Limits, OutputFiles,
    Resident, Run, Stdin, Streams, platform,
};
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde::de::DeserializeOwned;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// A launcher, and a private folder for the files of the programs that it runs.
///
/// Nothing that a program started outlives its run, and the folder lasts until this is dropped or
/// the process ends.
#[derive(Debug)]
pub struct Sandbox {
    launcher: Launcher,
    /// This comes before the connection, so that its file is closed before the folder is removed.
    _leash: Leash,
    connection: Connection,
    cancel: Cancel,
    /// The job that the launcher has run last, and still has.
    last_job: Option<Job>,
}

impl Sandbox {
    /// Starts a sandbox whose folder is in the system's temporary folder.
    pub fn start(launcher: &Launcher, cancel: &Cancel) -> Result<Self> {
        Self::start_in(launcher, std::env::temp_dir(), cancel)
    }

    /// Starts a sandbox whose folder is inside `parent`, for files that must be on that disk.
    pub fn start_in(
        launcher: &Launcher,
        parent: impl AsRef<Path>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let connection = Connection::open(launcher, parent.as_ref())?;
        let leash = Leash::hold(connection.folder.join(protocol::LEASH_FILE).as_ref(), cancel)?;
        Ok(Self {
            launcher: launcher.clone(),
            _leash: leash,
            connection,
            cancel: cancel.clone(),
            last_job: None,
        })
    }

    pub fn folder(&self) -> &Utf8Path {
        &self.connection.folder
    }

    /// The path of a file in the folder, with whatever an earlier run left there removed.
    ///
    /// That is also quicker than overwriting: ext4 writes a truncated file through to the disk.
    pub fn fresh_file(&self, name: &str) -> io::Result<Utf8PathBuf> {
        let path = self.folder().join(name);
        files::remove_if_present(&path)?;
        Ok(path)
    }

    /// The path of a file in the folder that now holds `bytes`.
    ///
    /// An earlier file of that name is overwritten and then cut to length. That takes a fraction of
    /// the time of making a new one, or of emptying it first.
    pub fn write_file(&self, name: &str, bytes: &[u8]) -> io::Result<Utf8PathBuf> {
        let path = self.folder().join(name);
        let mut file = fs_err::File::options().write(true).create(true).open(&path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        Ok(path)
    }

    /// An empty folder inside the sandbox's, with whatever an earlier run left there removed.
    pub fn fresh_folder(&self, name: &str) -> io::Result<Utf8PathBuf> {
        let path = self.folder().join(name);
        if path.exists() {
            fs_err::remove_dir_all(&path)?;
        }
        fs_err::create_dir(&path)?;
        Ok(path)
    }

    /// A job that runs in the sandbox's folder with no input, and writes its streams to
    /// `NAME.stdout` and `NAME.stderr` there.
    pub fn job(&self, name: &str, executable: Executable, limits: Limits) -> Job {
        Job {
            executable,
            folder: self.folder().to_owned(),
            environment: Environment::Whole,
            variables: Vec::new(),
            stdin: Stdin::Empty,
            streams: Streams::Files,
            output_files: OutputFiles {
                stdout: self.folder().join(format!("{name}.stdout")),
                stderr: self.folder().join(format!("{name}.stderr")),
            },
            named_output: None,
            limits,
        }
    }

    /// A job for cargo or rustc, which has no limits.
    pub fn compiler_job(&self, name: &str, compiler: Executable) -> Job {
        let mut job = self.job(name, compiler, Limits::NONE);
        // A linker that is killed leaves its temporary files behind. But a server that outlives the run,
        // as sccache's can, would fail every later build once this folder had gone.
        if platform::KILLS_ALL_DESCENDANTS {
            job.variables.push(("TMPDIR".to_owned(), self.folder().to_string()));
        }
        job
    }

    /// Runs a program to its end, or to a limit.
    pub fn run(&mut self, job: &Job) -> Result<Run> {
        log_start(job);
        if let Some(last_job) = &mut self.last_job {
            last_job.stdin = job.stdin.clone();
        }
        let run = if self.last_job.as_ref() == Some(job) {
            self.ask(&Request::RunAgain(job.stdin.clone()))?
        } else {
            self.last_job = Some(job.clone());
            self.ask(&Request::Run(Box::new(job.clone())))?
        };
        log_end(job, &run);
        Ok(run)
    }

    /// Runs a solver against an interactor.
    pub fn interact(&mut self, interaction: &Interaction) -> Result<InteractionRun> {
        log_start(&interaction.interactor);
        log_start(&interaction.solver);
        let request = Request::Interact(Box::new(interaction.clone()));
        let runs: InteractionRun = self.ask(&request)?;
        log_end(&interaction.interactor, &runs.interactor);
        log_end(&interaction.solver, &runs.solver);
        Ok(runs)
    }

    /// Runs a program on the caller's own stdout and stderr, where a person can talk to it.
    ///
    /// That person decides when it has run too long, so of the job's limits only the size of the
    /// stack applies.
    pub fn run_on_terminal(&self, job: &Job) -> Result<Run> {
        let reply_file = self.fresh_file(protocol::SINGLE_REPLY_FILE)?;
        let (mut command, _leash) = self.second_launcher(protocol::TERMINAL_FLAG, job)?;
        command.status().context(CANNOT_START)?;
        let run = parse_reply(&fs_err::read_to_string(reply_file)?)?;
        log_end(job, &run);
        Ok(run)
    }

    /// Starts a program that stays alive beside the runs. A sandbox can have one at a time.
    pub fn start_resident(&self, job: &Job) -> Result<Resident> {
        let (mut command, leash) = self.second_launcher(protocol::RESIDENT_FLAG, job)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok(Resident::new(command.spawn().context(CANNOT_START)?, leash))
    }

    /// The command for a launcher that gives its own streams to a job. Ours needs them for requests.
    fn second_launcher(&self, flag: &str, job: &Job) -> Result<(Command, Leash)> {
        ensure!(!self.cancel.is_cancelled(), protocol::CANCELLED);
        log_start(job);
        self.write_file(protocol::SINGLE_JOB_FILE, &serde_json::to_vec(job)?)?;
        let leash_file = self.fresh_file(protocol::SINGLE_LEASH_FILE)?;
        let leash = Leash::hold(leash_file.as_ref(), &self.cancel)?;
        Ok((self.launcher.command(flag, self.folder().as_ref()), leash))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        ensure!(!self.cancel.is_cancelled(), protocol::CANCELLED);
        self.connection.ask(request)
    }
}

fn log_start(job: &Job) {
    let Executable { program, arguments } = &job.executable;
    log::debug!("running {program:?} {arguments:?} in {:?}, on {:?}", job.folder, job.stdin);
}

fn log_end(job: &Job, run: &Run) {
    log::debug!("{:?} ended: {:?}, {:?}", job.executable.program, run.termination, run.usage);
}
