//! The thread that reads the terminal. It also runs the user's editor and their `submit` command, since
//! nobody may read keys while those do. The round goes on meanwhile, so a save in the editor is judged at once.

use super::programs;
use crate::ui::terminal::picture;
use crate::ui::text::escape_line;
use crate::watch::state::event::{Event, Key};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use crossterm::event::{
    self as terminal_event, Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers,
};
use sandbox::Executable;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// Keys with less time than this between them have arrived at once.
const BURST_GAP: Duration = Duration::from_millis(10);

pub enum KeyboardNews {
    /// These have arrived at once. No more are read until the reply says which errands they have led to.
    Burst(Vec<Input>, Sender<Vec<Errand>>),
    /// The errands are done, and the terminal is free again. This is what came of them.
    Back(Result<Option<Event>>),
}

pub enum Input {
    Key(Key),
    /// The terminal has marked this as a paste.
    Paste(String),
    Resize,
}

/// One of the user's programs, which needs the terminal.
pub enum Errand {
    Edit(Executable),
    Submit { command: Executable, problem: String },
}

/// Reads keys until the terminal is gone, or the round has ended. Programs are run in `root`.
pub fn read_keys(root: &Utf8Path, send: impl Fn(KeyboardNews)) -> Result<()> {
    loop {
        let mut burst = Vec::from_iter(translate(terminal_event::read()?));
        while terminal_event::poll(BURST_GAP)? {
            burst.extend(translate(terminal_event::read()?));
        }
        let (sender, reply) = mpsc::channel();
        send(KeyboardNews::Burst(burst, sender));
        let errands = reply.recv()?;
        if !errands.is_empty() {
            send(KeyboardNews::Back(run_errands(&errands, root)));
        }
    }
}

fn run_errands(errands: &[Errand], root: &Utf8Path) -> Result<Option<Event>> {
    let mut event = None;
    for errand in errands {
        match errand {
            Errand::Edit(editor) => {
                let status = programs::run(editor, root)?;
                ensure!(status.success(), "`{}` has failed ({status})", editor.program);
            }
            Errand::Submit { command, problem } => {
                let (status, output) = programs::run_and_keep_output(command, root)?;
                let program = escape_line(&command.program);
                let ending = if status.success() {
                    "has ended".into()
                } else {
                    format!("has failed ({status})")
                };
                let output = picture(&output);
                event = Some(Event::Submitted(format!(
                    "`{program}` {ending} for {problem} (Esc goes back)\n{output}"
                )));
            }
        }
    }
    Ok(event)
}

fn translate(event: TerminalEvent) -> Option<Input> {
    match event {
        // Windows also reports that a key is let go.
        TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => {
            translate_key(key).map(Input::Key)
        }
        TerminalEvent::Paste(text) => Some(Input::Paste(text)),
        TerminalEvent::Resize(..) => Some(Input::Resize),
        _ => None,
    }
}

fn translate_key(key: KeyEvent) -> Option<Key> {
    let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        // Windows reports AltGr, which types ordinary characters, as Ctrl with Alt.
        KeyCode::Char(character) if has_ctrl == has_alt => Key::Character(character),
        KeyCode::Char(_) if has_alt => return None,
        KeyCode::Char('c') => Key::Interrupt,
        KeyCode::Char('d' | 'z') => Key::EndOfInput,
        // A terminal that does not mark its pastes may send a line feed, which is Ctrl-J.
        KeyCode::Char('j') => Key::Character('\n'),
        KeyCode::Char('h') | KeyCode::Backspace => Key::Backspace,
        KeyCode::Enter => Key::Character('\r'),
        KeyCode::Tab => Key::Character('\t'),
        KeyCode::Esc => Key::Escape,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::PageUp | KeyCode::Left => Key::PageUp,
        KeyCode::PageDown | KeyCode::Right => Key::PageDown,
        _ => return None,
    })
}
