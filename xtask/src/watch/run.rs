//! A live round: tasks arrive from the browser, and each save is judged and then bundled.
//!
//! One thread owns the [`Round`], and everything reaches it as a [`Message`]: changes to files, the
//! browser's requests, and the user's [`Order`]s. Slow work is a `job`, on a thread of its own. Only
//! one runs at a time, so that its times are true, and a save cancels it.
//!
//! | Module | Its job |
//! |---|---|
//! | `changes` | Hears from the system when files change. |
//! | `dependents` | Says which problems a changed file may matter to. |
//! | `round` | Decides what each message means, and hands over the files. |
//! | `queue` | Decides which job runs next. |
//! | `job`, `attempt` | Do the work. |
//!
//! A file to submit must never be older than a save that we have seen. And whatever goes wrong with one
//! problem, the round must go on.

use super::changes::Watcher;
use super::event::{OnEvent, WatchEvent};
use super::job::FinishedJob;
use super::remote::{Inbox, Order, ProblemView};
use super::round::Round;
use crate::context::Context;
use crate::workspace::Workspace;
use anyhow::Result;
use packages::Request;
use sandbox::{Launcher, TempFolder};
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::Duration;

/// An editor saves in several steps, which take less than this.
const SETTLING_TIME: Duration = Duration::from_millis(5);

pub struct WatchOptions {
    /// With none, saving any problem adds it to the round. Otherwise these problems and contests are
    /// judged at once, and the saves of all others are ignored.
    pub problems: Vec<String>,
    pub port: Option<u16>,
}

pub enum Message {
    /// The watcher has changes waiting.
    FilesChanged,
    Requested(Box<Request>),
    Ordered(Order),
    /// The user's thread asks how a problem stands at this moment.
    Asked(String, Sender<Result<ProblemView>>),
    Finished(Box<FinishedJob>),
    Quit,
}

/// Plays a round until the user quits.
pub fn watch(
    workspace: &Workspace,
    options: &WatchOptions,
    inbox: Inbox,
    context: &Context,
    on_event: OnEvent,
) -> Result<()> {
    let Inbox { sender, messages } = inbox;
    let home = context.temp_folder_in(&workspace.create_state_folder()?)?;
    let context = &Context { launcher: pin_launcher(context, &home)?, ..context.clone() };

    let watcher = Watcher::new({
        let sender = sender.clone();
        move || _ = sender.send(Message::FilesChanged)
    })?;
    let round = Round::start(workspace, &options.problems, watcher, context, on_event)?;
    match listen_to_the_browser(options.port, sender.clone()) {
        Ok(port) => on_event(WatchEvent::Listening { port })?,
        // Saves can be judged without the browser, unless the user has asked for that very port.
        Err(error) if options.port.is_some() => return Err(error),
        Err(error) => on_event(WatchEvent::Error { problem: None, error: &error })?,
    }

    thread::scope(|scope| {
        // The round is dropped before the scope waits for its threads, which cancels the job.
        let mut round = round;
        loop {
            if let Some(job) = round.next_job() {
                let sender = sender.clone();
                scope.spawn(move || {
                    _ = sender.send(Message::Finished(Box::new(job.run(context, on_event))));
                });
            }
            if take_message(&messages, &mut round)?.is_break() {
                return Ok(());
            }
        }
    })
}

/// Keeps this very build of xtask as the launcher. A round lasts hours, and a `git pull` followed by
/// any command would put another build in its place.
fn pin_launcher(context: &Context, home: &TempFolder) -> Result<Launcher> {
    let running = camino::Utf8Path::from_path(context.launcher.program());
    let Some(running) = running else { return Ok(context.launcher.clone()) };
    let pinned = home.path().join(running.file_name().unwrap_or_default());
    sandbox::platform::pin_executable(running, &pinned)?;
    Ok(Launcher::new(pinned))
}

/// Passes the browser's requests on as messages, and returns the port.
fn listen_to_the_browser(port: Option<u16>, sender: Sender<Message>) -> Result<u16> {
    let listener = crate::scaffold::listen(port)?;
    let port = listener.address.port();
    thread::spawn(move || {
        for request in listener.requests {
            if sender.send(Message::Requested(Box::new(request))).is_err() {
                break;
            }
        }
    });
    Ok(port)
}

/// Waits for a message, and deals with it.
fn take_message(messages: &Receiver<Message>, round: &mut Round) -> Result<ControlFlow<()>> {
    match messages.recv()? {
        Message::FilesChanged => {
            thread::sleep(SETTLING_TIME);
            round.on_changes()?;
        }
        Message::Requested(request) => round.on_request(*request)?,
        Message::Ordered(order) => round.on_order(order)?,
        Message::Asked(problem, reply) => _ = reply.send(round.view(&problem)),
        Message::Finished(finished) => round.on_finished(*finished)?,
        Message::Quit => return Ok(ControlFlow::Break(())),
    }
    Ok(ControlFlow::Continue(()))
}
