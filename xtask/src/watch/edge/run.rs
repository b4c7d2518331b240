//! The loop of a round: wait for a message, turn it into events, carry out their effects, and draw.

use super::keyboard::{Input, KeyboardNews, read_keys};
use super::saves::Saves;
use super::screen::{Screen, exit_on_panic};
use super::session::{Message, Session, View, describe_error};
use super::watcher::Watcher;
use crate::context::Context;
use crate::scaffold::{self, describe_refusal};
use crate::ui::outcome::OutputFormat;
use crate::ui::terminal::print_result;
use crate::ui::text::escape;
use crate::watch::state::effect::Job;
use crate::watch::state::event::{Ending, Event, Key};
use crate::watch::state::keys::is_paste;
use crate::watch::state::round::Round;
use crate::watch::view::board::{self, last_lines};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use packages::{BrowserTask, Request};
use sandbox::Cancel;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// An editor saves in several steps, which take less than this.
const SETTLING_TIME: Duration = Duration::from_millis(5);

/// How often the round's files are looked at, whatever the system reports.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// The most messages that are taken between two frames, so that a flood of them cannot freeze the board.
const MAX_MESSAGES_PER_FRAME: usize = 200;

/// Plays a round until the user quits. If any problems are `named`, the saves of all others are ignored.
pub fn watch(
    workspace: &Workspace,
    named: &[Problem],
    port: Option<u16>,
    format: OutputFormat,
    context: &Context,
) -> Result<Ending> {
    let (sender, messages) = mpsc::channel();
    // A round lasts hours, and `cargo clean` or another build may take our own file away meanwhile.
    let (launcher, _home) = context.launcher.outlasting_its_file()?;
    let watcher = Watcher::new({
        let sender = sender.clone();
        move || _ = sender.send(Message::FilesChanged)
    })?;
    let saves = Saves::new(workspace, watcher)?;
    let listening = match listen_to_the_browser(port, sender.clone()) {
        Ok(port) => Event::Listening { port },
        // Saves can be judged without the browser, unless the user has asked for that very port.
        Err(error) if port.is_some() => return Err(error),
        Err(error) => Event::Message(describe_error(&error)),
    };

    let mut session = Session {
        round: Round::default(),
        events: VecDeque::new(),
        view: open_view(workspace, format, &sender),
        workspace: Arc::new(workspace.clone()),
        saves,
        named: (!named.is_empty()).then(|| named.iter().map(|it| it.name.clone()).collect()),
        may_have_stale_files: false,
        sender,
        launcher,
        cancels: HashMap::new(),
        head_starts: HashMap::new(),
        last_attempt: None,
        has_told_of_compiler: false,
        ending: None,
    };
    session.start_round(named);
    session.push(listening);
    let ending = session.play(&messages);
    // No job is waited for. The launchers end whatever it has started.
    session.cancels.values().for_each(Cancel::cancel);
    if let View::Board { screen, .. } = session.view {
        drop(screen);
        last_lines(&session.round).iter().try_for_each(print_result)?;
    }
    ending
}

fn open_view(workspace: &Workspace, format: OutputFormat, sender: &Sender<Message>) -> View {
    exit_on_panic();
    if let OutputFormat::Json = format {
        return View::Json;
    }
    let quit =
        |sender: &Sender<Message>, ending| _ = sender.send(Message::Event(Event::Quit(ending)));
    let on_signal = {
        let sender = sender.clone();
        move || quit(&sender, Ending::Interrupted)
    };
    let Some(screen) = Screen::take(on_signal) else { return View::Lines };

    let root = workspace.root.clone();
    let sender = sender.clone();
    thread::spawn(move || {
        // An error here means that the terminal is gone, which ends the round like `q`.
        _ = read_keys(&root, |news| _ = sender.send(Message::Keyboard(news)));
        quit(&sender, Ending::Quit);
    });
    View::Board { screen, errands: Vec::new() }
}

/// Passes the browser's requests on as messages, and returns the port.
fn listen_to_the_browser(port: Option<u16>, sender: Sender<Message>) -> Result<u16> {
    let listener = scaffold::listen(port)?;
    let port = listener.address.port();
    thread::spawn(move || {
        for request in listener.requests {
            _ = sender.send(Message::Requested(Box::new(request)));
        }
    });
    Ok(port)
}

impl Session {
    fn play(&mut self, messages: &Receiver<Message>) -> Result<Ending> {
        let mut next_look = Instant::now() + LOOK_INTERVAL;
        loop {
            self.settle()?;
            if let Some(ending) = self.ending {
                return Ok(ending);
            }
            self.draw()?;

            let first = messages.recv_timeout(next_look.saturating_duration_since(Instant::now()));
            let mut tasks = Vec::new();
            for message in first.into_iter().chain(messages.try_iter()).take(MAX_MESSAGES_PER_FRAME)
            {
                self.take_message(message, &mut tasks)?;
                self.settle()?;
            }
            if !tasks.is_empty() {
                self.push(Event::TasksSent(tasks));
            }
            if Instant::now() >= next_look {
                self.look(None);
                // That may take long with hundreds of old files, and no verdict should wait for it.
                if self.may_have_stale_files
                    && self.round.running.is_empty()
                    && self.events.is_empty()
                {
                    self.withdraw_stale_files();
                }
                next_look = Instant::now() + LOOK_INTERVAL;
            }
        }
    }

    /// The browser's tasks are gathered in `tasks`, to be added together.
    fn take_message(&mut self, message: Message, tasks: &mut Vec<BrowserTask>) -> Result<()> {
        match message {
            Message::Event(event) => self.push(event),
            Message::FilesChanged => {
                thread::sleep(SETTLING_TIME);
                self.look(None);
            }
            Message::Requested(request) => match *request {
                Request::Task(task) => tasks.push(*task),
                Request::Refused(refusal) => {
                    self.push(Event::Message(escape(describe_refusal(&refusal))))
                }
            },
            Message::JobEnded(id, result) => {
                if let Some(Job { problem, .. }) = self.round.job(id).cloned() {
                    self.look(Some(&problem));
                    self.settle()?;
                    self.take_result(id, *result);
                    self.settle()?;
                }
                self.cancels.remove(&id);
            }
            Message::Keyboard(KeyboardNews::Burst(burst, reply)) => {
                self.take_burst(burst)?;
                if let View::Board { screen, errands } = &mut self.view {
                    if !errands.is_empty() {
                        screen.lend();
                    }
                    _ = reply.send(std::mem::take(errands));
                }
            }
            Message::Keyboard(KeyboardNews::Back(result)) => {
                if let View::Board { screen, .. } = &mut self.view {
                    screen.take_back()?;
                }
                match result {
                    Ok(event) => self.events.extend(event),
                    Err(error) => self.report(Err(error)),
                }
            }
        }
        Ok(())
    }

    fn take_burst(&mut self, burst: Vec<Input>) -> Result<()> {
        let mut keys = Vec::new();
        for input in &burst {
            if let Input::Key(key) = input {
                keys.push(*key);
            }
        }
        if self.round.form.is_none() && is_paste(&keys) {
            self.push(Event::Pasted(String::new()));
            return Ok(());
        }
        for input in burst {
            match input {
                Input::Key(key) => {
                    // A save that came a moment before the key must be known before the key acts.
                    if self.round.form.is_none() && matches!(key, Key::Character(_)) {
                        self.look(self.round.selected.clone().as_deref());
                    }
                    self.push(Event::Key(key));
                }
                Input::Paste(text) => self.push(Event::Pasted(text)),
                Input::Resize => {
                    if let View::Board { screen, .. } = &mut self.view {
                        screen.forget();
                    }
                }
            }
            self.settle()?;
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let View::Board { screen, .. } = &mut self.view else { return Ok(()) };
        let (lines, drawn) = board::draw(&self.round, Screen::size());
        screen.show(lines)?;
        self.push(drawn);
        Ok(())
    }
}
