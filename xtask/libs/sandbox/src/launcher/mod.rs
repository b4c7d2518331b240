//! The code that runs in the launcher's process: it takes requests, and starts the programs.
//!
//! It must stay small, since whatever it holds when it forks counts towards a solver's peak memory.
//! It must not print either: its stdout is the reply pipe, and errors travel there too.

mod disk;
mod folder;
mod interaction;
mod monitor;
mod transcript;

use crate::leash::ParentWatch;
use crate::protocol::{self, Reply, Request};
use crate::{Job, Run, platform};
use folder::PrivateFolder;
use monitor::{Monitor, Wiring};
use std::path::Path;
use std::process::ExitCode;
use std::{env, io};

/// If this process was started as a launcher, does that work and returns its exit code.
///
/// Call it first in `main`, before anything is allocated.
pub fn serve_if_launcher() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let flag = arguments.next()?;
    let folder = arguments.next()?;
    let result = match flag.to_str()? {
        protocol::SERVE_FLAG => serve(folder.as_ref()),
        protocol::TERMINAL_FLAG => serve_single(folder.as_ref(), Wiring::Terminal),
        protocol::RESIDENT_FLAG => serve_single(folder.as_ref(), Wiring::Resident),
        _ => return None,
    };
    Some(if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Answers requests until the caller closes the pipe or dies. Either way, dropping `folder` then
/// removes it.
fn serve(parent: &Path) -> io::Result<()> {
    platform::adopt_orphans();
    let replies = &mut io::stdout();
    let folder = match PrivateFolder::create_in(parent) {
        Ok(folder) => folder,
        Err(error) => {
            let message = format!("cannot make a scratch folder in {}: {error}", parent.display());
            return protocol::send(replies, &Reply::<()>::Err(message));
        }
    };
    protocol::send(replies, &Reply::Ok(folder.path()))?;

    let parent_watch = ParentWatch::new(folder.path().join(protocol::LEASH_FILE));
    let mut last_job = None;
    for line in io::stdin().lines() {
        let job = match serde_json::from_str(&line?)? {
            Request::Run(job) => last_job.insert(job),
            Request::RunAgain(stdin) => {
                let job = last_job.as_mut().expect("the caller has sent a job before");
                job.stdin = stdin;
                job
            }
            Request::Interact(interaction) => {
                let run = || interaction::run(&interaction, &parent_watch);
                protocol::send(replies, &perform(folder.path(), run))?;
                continue;
            }
        };
        let run = || run_job(job, Wiring::AsTheJobSays, &parent_watch);
        protocol::send(replies, &perform(folder.path(), run))?;
    }
    Ok(())
}

/// Runs the one job in `folder` on the streams that this process has inherited from the caller.
///
/// Stdin and stdout are then the program's, so the job and the reply travel in files.
fn serve_single(folder: &Path, wiring: Wiring) -> io::Result<()> {
    platform::adopt_orphans();
    let job: Job = serde_json::from_slice(&fs_err::read(folder.join(protocol::SINGLE_JOB_FILE))?)?;
    let parent_watch = ParentWatch::new(folder.join(protocol::SINGLE_LEASH_FILE));
    let reply = perform(folder, || run_job(&job, wiring, &parent_watch));
    fs_err::write(folder.join(protocol::SINGLE_REPLY_FILE), serde_json::to_string(&reply)?)
}

/// Does the work of one request, and leaves no process behind, whatever became of it.
fn perform<T>(folder: &Path, work: impl FnOnce() -> io::Result<T>) -> Reply<T> {
    let result = disk::fail_if_disk_is_full(folder, work);
    platform::kill_orphans();
    result.map_err(|error| error.to_string())
}

fn run_job(job: &Job, wiring: Wiring, parent_watch: &ParentWatch) -> io::Result<Run> {
    let mut monitor = Monitor::start(job, wiring)?;
    monitor.wait_a_tick();
    while monitor.poll()?.is_none() {
        parent_watch.check()?;
        monitor.wait_a_tick();
    }
    monitor.finish()
}
