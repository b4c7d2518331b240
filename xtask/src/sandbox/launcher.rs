//! The launcher's side of the pipe.

use super::dialogue;
use super::job::{Job, Request, send};
use super::lifeline::Lifeline;
use super::monitor::Monitor;
use crate::model::Run;
use crate::platform;
use anyhow::{Context, Result};
use std::sync::mpsc;
use std::{env, io, thread};

pub const FLAG: &str = "--serve-as-launcher";

pub fn is_launcher() -> bool {
    env::args_os().nth(1).is_some_and(|argument| argument == FLAG)
}

/// Answers requests until xtask closes the pipe or dies. Either way, drops do the cleaning up.
pub fn serve() -> Result<()> {
    platform::adopt_orphans();
    let parent = std::path::absolute(env::args_os().nth(2).unwrap_or_default())?;
    let scratch = tempfile::tempdir_in(parent).context("cannot make a scratch folder")?;
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let (replies, lifeline) = (&mut io::stdout(), Lifeline(&requests));
    send(replies, &scratch.path())?;
    for line in &requests {
        match serde_json::from_str(&line)? {
            Request::Run(job) => send(replies, &alone(run(&job, &lifeline))?)?,
            Request::Dialogue(both) => send(replies, &alone(dialogue::run(&both, &lifeline))?)?,
        }
    }
    Ok(())
}

fn run(job: &Job, lifeline: &Lifeline) -> io::Result<Run> {
    let mut monitor = Monitor::start(job)?;
    while monitor.poll()?.is_none() {
        lifeline.check()?;
        monitor.pause();
    }
    monitor.finish()
}

/// Leaves the launcher without children, whatever became of the request.
fn alone<T>(result: T) -> T {
    platform::kill_orphans();
    result
}
