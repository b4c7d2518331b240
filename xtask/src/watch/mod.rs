//! A live round: tasks arrive from the browser, and each save is judged and then bundled.

mod attempt;
mod round;
mod saves;

use crate::bundle::Bundle;
use crate::caller::Caller;
use crate::import::{self, Arrival, Draft};
use crate::verify::{Finding, Task};
use crate::workspace::Workspace;
use anyhow::Result;
use attempt::Attempt;
use camino::{Utf8Path, Utf8PathBuf};
use round::Round;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Editors save in several steps, which come closer together than this.
const SETTLING: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Quick,
    Judge,
    Bundle,
}

pub enum Event<'a> {
    Listening(u16),
    /// With its draft, unless it was here already.
    Joined(&'a str, Option<&'a Draft>),
    Started(&'a str, Stage),
    Verdict(Stage, &'a Task<'a>, &'a Finding),
    Bundled(&'a str, &'a Bundle, &'a Utf8Path),
    /// It passes, and its bundle does not. An `Err` is the compiler's message.
    NotBundled(&'a str, Result<&'a Bundle, &'a str>),
    /// Whatever it was, the round goes on.
    Trouble(Option<&'a str>, String),
}

pub type Report<'a> = &'a (dyn Fn(Event) -> Result<()> + Sync);

enum Message {
    /// `None` if the system lost count.
    Saved(Option<Utf8PathBuf>),
    Arrived(Box<Arrival>),
    Finished(Attempt),
}

/// Runs until the process ends. With no `problems`, any that is saved joins the round.
pub fn watch(
    workspace: &Workspace,
    problems: &[String],
    caller: &Caller,
    report: Report,
) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let saves = sender.clone();
    let watcher = saves::Watcher::new(move |path| _ = saves.send(Message::Saved(path)))?;
    let round = Round::start(workspace, problems, watcher, caller, report)?;
    match import::listen() {
        Ok((address, arrivals)) => {
            let tasks = sender.clone();
            thread::spawn(move || {
                arrivals
                    .iter()
                    .try_for_each(|arrival| tasks.send(Message::Arrived(arrival.into())).ok())
            });
            report(Event::Listening(address.port()))?;
        }
        Err(error) => report(Event::Trouble(None, format!("{error:#}")))?,
    }

    thread::scope(|scope| {
        // Dropped on the way out, which cancels what runs.
        let mut round = round;
        loop {
            if let Some(job) = round.next_job()? {
                let sender = sender.clone();
                scope.spawn(move || _ = sender.send(Message::Finished(job.run(report))));
            }
            let mut finished = None;
            let mut next = Some(messages.recv()?);
            while let Some(message) = next {
                match message {
                    Message::Saved(path) => round.saved(path.as_deref())?,
                    Message::Arrived(arrival) => round.arrived(*arrival)?,
                    Message::Finished(attempt) => finished = Some(attempt),
                }
                next = messages.recv_timeout(SETTLING).ok();
            }
            // Last, so that no bundle is written past a save that has been seen.
            finished.map(|attempt| round.finished(attempt)).transpose()?;
        }
    })
}
