//! The board on a terminal. The round's events and the user's keys both change it, each on its own thread.
//!
//! The lock on the board must not be held while the round is asked anything or a program runs, since
//! the round needs that lock to tell its next event.

use super::board::Board;
use super::controls::{Action, Controls, Delivery, Pane, Source};
use super::layout;
use super::programs;
use super::screen::{self, INTERRUPTED_CODE, Screen};
use crate::bundle::join_editions;
use crate::ui::clipboard;
use crate::ui::terminal::{picture, print_result};
use crate::ui::text::{escape, escape_line};
use crate::verify::FileKind;
use crate::watch::event::WatchEvent;
use crate::watch::remote::{ProblemView, Remote};
use crate::workspace::{Config, Placeholders, Workspace};
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;
use crossterm::event::{self, Event, KeyEventKind};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

pub struct Session {
    state: Mutex<State>,
    remote: Remote,
    workspace: Workspace,
}

struct State {
    board: Board,
    controls: Controls,
    screen: Screen,
}

impl Session {
    /// Takes the terminal, and starts to read keys. Returns `None` if there is no terminal to take.
    pub fn start(workspace: &Workspace, remote: Remote) -> Option<Arc<Self>> {
        let state = State {
            screen: Screen::take()?,
            board: Board::new(workspace),
            controls: Controls::default(),
        };
        let session =
            Arc::new(Self { state: Mutex::new(state), remote, workspace: workspace.clone() });
        let reader = Arc::clone(&session);
        thread::spawn(move || {
            // An error here means that the terminal is gone, which ends the round like `q`.
            _ = reader.read_keys();
            reader.remote.quit();
        });
        Some(session)
    }

    /// Gives the terminal back, and leaves the rows on it.
    pub fn end(&self) -> Result<()> {
        let state = self.lock();
        screen::give_back();
        layout::all_rows(&state.board).iter().try_for_each(print_result)
    }

    pub fn show(&self, event: WatchEvent) -> Result<()> {
        let mut state = self.lock();
        let mut message = None;
        match &event {
            WatchEvent::Saved { problem } => state.follow_save(problem),
            WatchEvent::Waiting { problem } => state.controls.on_outdated(problem),
            WatchEvent::StressStarted { .. } | WatchEvent::StressFailed { .. } => {
                state.controls.show(Pane::Stress);
            }
            WatchEvent::Failed { problem, .. }
            | WatchEvent::Error { problem: Some(problem), .. }
            | WatchEvent::Left { problem }
            | WatchEvent::BundleRefused { problem, .. }
            | WatchEvent::BundleNotCompiled { problem, .. } => {
                let cancelled = state.controls.copy_when_green.take_if(|wanted| wanted == problem);
                if let Some(problem) = cancelled {
                    state.board.message = Some(format!("{problem} was not copied."));
                }
            }
            WatchEvent::Bundled { problem, bundle, kind: FileKind::Green, path } => {
                let was_asked =
                    state.controls.copy_when_green.take_if(|it| it == problem).is_some();
                // A library's save passes several problems, and only one of them is being worked on.
                let is_selected = state.board.selected.as_deref() == Some(problem);
                let is_wanted = match Config::load(&self.workspace) {
                    Ok(config) => was_asked || (is_selected && config.copy_on_pass),
                    Err(error) => {
                        message = Some(escape(format!("{error:#}")));
                        was_asked
                    }
                };
                if is_wanted {
                    let editions = join_editions(&bundle.finding.editions, " or ");
                    message = Some(self.copy(&bundle.source, path, &editions));
                }
            }
            _ => {}
        }
        state.board.apply(event);
        if message.is_some() {
            state.board.message = message;
        }
        state.draw()
    }

    fn read_keys(&self) -> Result<()> {
        loop {
            // A paste may arrive as thousands of keys, which need only one frame.
            if !event::poll(Duration::ZERO)? {
                self.lock().draw()?;
            }
            let event = event::read()?;
            let action = self.lock().on_terminal_event(event);
            let message = match action {
                None => continue,
                Some(Action::Quit) => return Ok(()),
                Some(Action::Interrupt) => {
                    self.end()?;
                    // The launchers end what is running, as they do after a signal.
                    std::process::exit(INTERRUPTED_CODE);
                }
                Some(Action::Order(order)) => {
                    self.remote.order(order);
                    continue;
                }
                Some(Action::Deliver { problem, delivery, kind }) => {
                    self.deliver(&problem, delivery, kind)
                }
                Some(Action::Edit { problem, source }) => self.edit(&problem, source),
            };
            let message = message.unwrap_or_else(|error| Some(escape(format!("{error:#}"))));
            if message.is_some() {
                self.lock().board.message = message;
            }
        }
    }

    /// Copies or submits a problem's file, and returns the message about that.
    fn deliver(&self, name: &str, delivery: Delivery, kind: FileKind) -> Result<Option<String>> {
        let ProblemView { problem, file } = self.remote.view(name)?;
        let file = file.filter(|file| file.record.kind == kind);
        let file = file.with_context(|| {
            format!("The file of {name} is gone or out of date, so it is judged again first.")
        })?;
        if delivery == Delivery::Copy {
            // The terminal may be sent the text, and no frame must get into the middle of that.
            let _state = self.lock();
            let editions = join_editions(&file.record.editions, " or ");
            return Ok(Some(self.copy(&file.source, &file.path, &editions)));
        }

        let values = Placeholders { file: &file.path, url: &problem.settings.url, problem: name };
        let command = Config::load(&self.workspace)?.submit(&values)?;
        let (status, output) = self
            .with_terminal_lent(|| programs::run_and_keep_output(&command, &self.workspace.root))?;
        let program = escape_line(&command.program);
        let ending =
            if status.success() { "has ended".into() } else { format!("has failed ({status})") };
        let text = format!("`{program}` {ending} for {name} (Esc goes back)\n{}", picture(&output));
        let mut state = self.lock();
        state.controls.show(Pane::Command(text));
        // The verdict or the error is at the end.
        state.controls.scroll = usize::MAX;
        Ok(None)
    }

    /// Puts a bundle on the clipboard, and returns the message about that.
    fn copy(&self, source: &str, path: &Utf8Path, editions: &str) -> String {
        let path = self.workspace.display_path(path);
        match clipboard::copy(source) {
            Ok(clipboard::Delivery::Confirmed) => format!("Copied {path}, for edition {editions}."),
            Ok(clipboard::Delivery::Unconfirmed) => {
                format!("Sent {path} to the terminal's clipboard, for edition {editions}.")
            }
            Err(error) => escape(format!("cannot copy {path}: {error:#}")),
        }
    }

    fn edit(&self, name: &str, source: Source) -> Result<Option<String>> {
        let problem = self.remote.view(name)?.problem;
        let program = match (source, &problem.jury) {
            (Source::Solver, _) => &problem.solver,
            (Source::Jury, Some(jury)) => jury,
            (Source::Jury, None) => bail!("{name} has no jury. Press s to start one."),
        };
        let values =
            Placeholders { file: program.source(), url: &problem.settings.url, problem: name };
        let editor = Config::load(&self.workspace)?.editor(&values)?;
        let status = self.with_terminal_lent(|| programs::run(&editor, &self.workspace.root))?;
        ensure!(status.success(), "`{}` has failed ({status})", editor.program);
        Ok(None)
    }

    /// The round goes on meanwhile, so a save in the editor is judged before the editor ends.
    fn with_terminal_lent<T>(&self, run: impl FnOnce() -> Result<T>) -> Result<T> {
        self.lock().screen.lend();
        let result = run();
        self.lock().screen.take_back()?;
        result
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a panic ends the process")
    }
}

impl State {
    fn on_terminal_event(&mut self, event: Event) -> Option<Action> {
        match event {
            // Windows also reports that a key is let go.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                return self.controls.on_key(key, &mut self.board);
            }
            Event::Paste(text) => self.controls.on_paste(&text),
            Event::Resize(..) => self.screen.forget(),
            _ => {}
        }
        None
    }

    /// Shows the report of a problem that was saved. Whoever is reading outputs goes on with those.
    fn follow_save(&mut self, problem: &str) {
        let is_selected = self.board.selected.as_deref() == Some(problem);
        if !is_selected || self.controls.pane != Pane::Outputs {
            self.controls.show(Pane::Report);
        }
    }

    fn draw(&mut self) -> Result<()> {
        let lines = layout::draw(&self.board, &mut self.controls, Screen::size());
        Ok(self.screen.show(lines)?)
    }
}
