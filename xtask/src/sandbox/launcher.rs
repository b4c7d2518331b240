//! The launcher's side of the pipe.

use super::watch::{Streams, Watch};
use super::{Job, Request, Run, dialogue, platform, send};
use anyhow::{Context, Result};
use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{env, thread};

pub const FLAG: &str = "--serve-as-launcher";

pub fn is_launcher() -> bool {
    env::args_os().nth(1).is_some_and(|argument| argument == FLAG)
}

/// Answers requests until xtask closes the pipe or dies. Either way, drops do the cleaning up.
pub fn serve() -> Result<()> {
    platform::adopt_orphans();
    let scratch = tempfile::tempdir_in(std::path::absolute(env::temp_dir())?)
        .context("cannot make a scratch folder")?;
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
    let mut watch = Watch::start(job, Streams::Files)?;
    while watch.poll()?.is_none() {
        lifeline.check()?;
        watch.pause();
    }
    watch.finish()
}

/// Leaves the launcher without children, whatever became of the request.
fn alone<T>(result: T) -> T {
    platform::kill_orphans();
    result
}

pub struct Lifeline<'a>(&'a Receiver<String>);

impl Lifeline<'_> {
    /// Fails once xtask is gone. It sends nothing while it waits, so no request is lost here.
    pub fn check(&self) -> io::Result<()> {
        match self.0.try_recv() {
            Err(TryRecvError::Disconnected) => Err(ErrorKind::BrokenPipe.into()),
            _ => Ok(()),
        }
    }
}
