//! One running program, held to its limits.
//!
//! Limits are enforced by sampling the program every few milliseconds. They must not be left to the
//! system: a limit on address space kills legal programs that reserve memory and never touch it.

use crate::platform::{Process, ProcessGroup};
use crate::{Job, KillReason, Limits, Run, Stdin, Streams, Termination, Usage};
use camino::Utf8Path;
use std::fs::File;
use std::io;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// How often the limits are checked. Most runs end before the first check.
const TICK: Duration = Duration::from_millis(10);

/// A resident lives long and is never judged, so it is not worth as many samples.
const RESIDENTS_TICK: Duration = Duration::from_millis(100);

/// What a program's standard streams are connected to.
#[derive(Clone, Copy, PartialEq)]
pub enum Wiring {
    AsTheJobSays,
    /// Stdin and stdout are pipes, for one side of an interaction.
    Pipes,
    /// Stdout and stderr are the user's own, and the user decides when to stop the program.
    Terminal,
    /// Stdin and stdout are the launcher's own, which are pipes to the caller.
    Resident,
}

/// The launcher's ends of the pipes of [`Wiring::Pipes`].
pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
}

/// A program that was started. Dropping this kills it.
pub struct Monitor<'a> {
    job: &'a Job,
    has_limits: bool,
    tick: Duration,
    state: State,
    started: Instant,
    /// The largest figures so far. Its `wall` is the time of the last sample.
    usage: Usage,
}

enum State {
    Running(Process),
    Ended(Termination),
}

impl<'a> Monitor<'a> {
    pub fn start(job: &'a Job, wiring: Wiring) -> io::Result<Self> {
        let mut command = command(job, wiring)?;
        let group = match wiring {
            Wiring::Terminal => ProcessGroup::Callers,
            Wiring::AsTheJobSays | Wiring::Pipes | Wiring::Resident => ProcessGroup::Own,
        };
        let started = Instant::now();
        let state = match Process::spawn(&mut command, job.limits.memory_kib, group) {
            Ok(process) => State::Running(process),
            Err(error) => State::Ended(Termination::NotStarted(format!(
                "{}: {error}",
                job.executable.program
            ))),
        };
        let has_limits = job.limits != Limits::NONE && wiring != Wiring::Terminal;
        let tick = if wiring == Wiring::Resident { RESIDENTS_TICK } else { TICK };
        Ok(Self { job, has_limits, tick, state, started, usage: Usage::default() })
    }

    /// Returns `None` if the program could not be started.
    pub fn take_pipes(&mut self) -> Option<Pipes> {
        let State::Running(process) = &mut self.state else { return None };
        Some(Pipes { stdin: process.child.stdin.take()?, stdout: process.child.stdout.take()? })
    }

    /// The program's CPU time at the last sample, if the platform can tell.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.usage.cpu
    }

    /// Sleeps until it is time for the next sample, or until the program ends.
    pub fn wait_a_tick(&self) {
        if let State::Running(process) = &self.state {
            process.wait_for_exit(self.tick);
        }
    }

    /// How the program ended, if it has. If it has passed a limit, it is killed here.
    pub fn poll(&mut self) -> io::Result<Option<&Termination>> {
        if let State::Running(process) = &mut self.state {
            let sample_is_due = self.started.elapsed() >= self.usage.wall + self.tick;
            if process.has_exited()? {
                self.reap(None)?;
            } else if self.has_limits && sample_is_due {
                let sample = process.sample();
                self.record(sample);
                if let Some(reason) = self.exceeded_limit() {
                    self.kill(reason)?;
                }
            }
        }
        match &self.state {
            State::Running(_) => Ok(None),
            State::Ended(termination) => Ok(Some(termination)),
        }
    }

    /// Kills the program and all that it started, unless it has ended already.
    pub fn kill(&mut self, reason: KillReason) -> io::Result<()> {
        self.reap(Some(reason))
    }

    /// The result. A program can still be running here only if it is one side of an interaction
    /// that the other side has ended.
    pub fn finish(mut self) -> io::Result<Run> {
        self.kill(KillReason::OtherSideFailed)?;
        let State::Ended(termination) = self.state else { unreachable!("it was just killed") };
        Ok(Run { termination, usage: self.usage })
    }

    /// Collects the program's last figures. With no `reason`, it has exited by itself.
    fn reap(&mut self, reason: Option<KillReason>) -> io::Result<()> {
        let State::Running(process) = &mut self.state else { return Ok(()) };
        let run = process.kill_and_reap()?;
        self.record(run.usage);
        self.state = State::Ended(match reason {
            Some(reason) => Termination::Killed(reason),
            // It can write too much and exit between two samples.
            None if self.has_limits && self.wrote_too_much() => {
                Termination::Killed(KillReason::Output)
            }
            None => run.termination,
        });
        Ok(())
    }

    /// Keeps the largest figures, since a child that nobody waited for shows only in the samples.
    fn record(&mut self, sample: Usage) {
        self.usage = Usage {
            cpu: self.usage.cpu.max(sample.cpu),
            wall: self.started.elapsed(),
            peak_kib: self.usage.peak_kib.max(sample.peak_kib),
        };
    }

    fn exceeded_limit(&self) -> Option<KillReason> {
        let limits = &self.job.limits;
        if self.usage.peak_kib.is_some_and(|peak| peak > limits.memory_kib) {
            Some(KillReason::Memory)
        } else if self.wrote_too_much() {
            Some(KillReason::Output)
        } else if self.usage.cpu.is_some_and(|cpu| cpu > limits.cpu) {
            Some(KillReason::CpuTime)
        } else if self.usage.wall > limits.wall {
            Some(KillReason::WallTime)
        } else {
            None
        }
    }

    fn wrote_too_much(&self) -> bool {
        let job = self.job;
        let is_too_long = |path: &Utf8Path| {
            path.metadata().is_ok_and(|file| file.len() > job.limits.output_bytes)
        };
        is_too_long(&job.output_files.stdout)
            || is_too_long(&job.output_files.stderr)
            || job.named_output.as_deref().is_some_and(is_too_long)
    }
}

/// The job as a command, with its streams connected.
fn command(job: &Job, wiring: Wiring) -> io::Result<Command> {
    // Platforms differ on which folder a relative path starts from, so we settle that here.
    let program = &job.executable.program;
    let mut command = if program.contains(std::path::is_separator) {
        Command::new(job.folder.join(program))
    } else {
        Command::new(program)
    };
    command.args(&job.executable.arguments);
    command.current_dir(&job.folder);
    job.environment.restrict(&mut command);
    command.envs(job.variables.iter().cloned());

    match &job.stdin {
        Stdin::File(path) => command.stdin(fs_err::File::open(path)?.into_file()),
        Stdin::Inherited if wiring == Wiring::Terminal => command.stdin(Stdio::inherit()),
        // Off the terminal, our own stdin is the request pipe, which no program may read.
        Stdin::Inherited | Stdin::Empty => command.stdin(Stdio::null()),
    };
    if wiring == Wiring::Terminal {
        return Ok(command);
    }

    // Both files are made even if a stream goes elsewhere, so that none is left from another run.
    command.stdout(open_empty(&job.output_files.stdout)?);
    command.stderr(open_empty(&job.output_files.stderr)?);
    match job.streams {
        Streams::Files => {}
        Streams::DiscardStdout => {
            command.stdout(Stdio::null());
        }
        Streams::InheritStderr => {
            command.stderr(Stdio::inherit());
        }
    }
    if wiring == Wiring::Pipes {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
    } else if wiring == Wiring::Resident {
        command.stdin(Stdio::inherit()).stdout(Stdio::inherit());
    }
    Ok(command)
}

/// Opens a file for a program's stream, and empties it.
fn open_empty(path: &Utf8Path) -> io::Result<File> {
    // When a file that was truncated is closed, ext4 writes it through to the disk. So it is closed
    // once while it is still empty. Making a new file for each run would take longer than both.
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        fs_err::File::create(path)?;
    }
    Ok(fs_err::File::options().write(true).create(true).open(path)?.into_file())
}
