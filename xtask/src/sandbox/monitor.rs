//! One running program, held to its limits.

use super::job::{Job, Streams};
use crate::files;
use crate::model::{End, Limits, Run, Stop, Usage};
use crate::platform::Process;
use camino::Utf8Path;
use std::fs::File;
use std::io;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// How often limits are checked. Most runs end before the first time.
const TICK: Duration = Duration::from_millis(10);

pub struct Monitor<'a> {
    job: &'a Job,
    state: State,
    started: Instant,
    usage: Usage,
}

enum State {
    Running(Process),
    Ended(End),
}

impl<'a> Monitor<'a> {
    pub fn start(job: &'a Job) -> io::Result<Self> {
        let (program, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        // Platforms differ on which folder a relative path starts from.
        let is_path = program.contains(std::path::is_separator);
        let mut command =
            Command::new(if is_path { job.folder.join(program) } else { program.into() });
        command.args(arguments).current_dir(&job.folder).envs(job.variables.iter().cloned());
        command.stdout(create(&job.printed.stdout)?).stderr(create(&job.printed.stderr)?);
        match &job.stdin {
            Some(path) => command.stdin(fs_err::File::open(path)?.into_file()),
            None => command.stdin(Stdio::null()),
        };
        match job.streams {
            Streams::Files => &mut command,
            Streams::Mute => command.stdout(Stdio::null()),
            Streams::Terminal => command.stderr(Stdio::inherit()),
            Streams::Pipes => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        };
        let started = Instant::now();
        let state = match Process::spawn(&mut command, &job.limits) {
            Ok(process) => State::Running(process),
            Err(error) => State::Ended(End::NotStarted(format!("{program}: {error}"))),
        };
        Ok(Self { job, state, started, usage: Usage::default() })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        let State::Running(process) = &mut self.state else { return None };
        process.child.stdin.take().zip(process.child.stdout.take())
    }

    pub fn cpu(&self) -> Option<Duration> {
        self.usage.cpu
    }

    /// Sleeps for a tick, or less if the program ends.
    pub fn pause(&self) {
        if let State::Running(process) = &self.state {
            process.await_exit(TICK);
        }
    }

    /// How the program ended, if it has. It is stopped here if it has passed a limit.
    pub fn poll(&mut self) -> io::Result<Option<&End>> {
        if let State::Running(process) = &mut self.state {
            if process.has_exited()? {
                self.end(None)?;
            } else if self.job.limits != Limits::NONE
                && self.started.elapsed() >= self.usage.wall + TICK
            {
                let sample = process.sample();
                self.record(sample);
                if let Some(stop) = self.breach() {
                    self.stop(stop)?;
                }
            }
        }
        Ok(if let State::Ended(end) = &self.state { Some(end) } else { None })
    }

    /// Kills the program and all that it started, unless it has ended already.
    pub fn stop(&mut self, why: Stop) -> io::Result<()> {
        self.end(Some(why))
    }

    pub fn finish(mut self) -> io::Result<Run> {
        self.stop(Stop::Overruled)?;
        let State::Ended(end) = self.state else { unreachable!("it was just stopped") };
        Ok(Run { end, usage: self.usage })
    }

    fn end(&mut self, stop: Option<Stop>) -> io::Result<()> {
        if let State::Running(process) = &mut self.state {
            let (end, usage) = process.kill_and_reap()?;
            self.record(usage);
            let stop = stop.or_else(|| self.wrote_too_much().then_some(Stop::Output));
            self.state = State::Ended(stop.map_or(end, End::Stopped));
        }
        Ok(())
    }

    /// Keeps the largest figures, since a child that was never waited for shows only in samples.
    fn record(&mut self, usage: Usage) {
        let (cpu, peak_kib) =
            (self.usage.cpu.max(usage.cpu), self.usage.peak_kib.max(usage.peak_kib));
        self.usage = Usage { cpu, wall: self.started.elapsed(), peak_kib };
    }

    fn breach(&self) -> Option<Stop> {
        let (usage, limits) = (self.usage, self.job.limits);
        let breaches = [
            (usage.peak_kib > Some(limits.memory_kib), Stop::Memory),
            (self.wrote_too_much(), Stop::Output),
            (usage.cpu > Some(limits.cpu), Stop::Cpu),
            (usage.wall > limits.wall, Stop::Wall),
        ];
        breaches.into_iter().find_map(|(breached, stop)| breached.then_some(stop))
    }

    fn wrote_too_much(&self) -> bool {
        let too_long = |path: &Utf8Path| {
            path.metadata().is_ok_and(|file| file.len() > self.job.limits.output_bytes)
        };
        let Job { printed, writes, .. } = self.job;
        [&printed.stdout, &printed.stderr].into_iter().chain(writes).any(|path| too_long(path))
    }
}

/// A new file each time: ext4 writes a truncated one through to the disk when it is closed.
fn create(path: &Utf8Path) -> io::Result<File> {
    files::remove_if_present(path)?;
    Ok(fs_err::File::create(path)?.into_file())
}
