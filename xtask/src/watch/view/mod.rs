//! A round for people: a board with keys on a terminal, and plain lines anywhere else.
//!
//! | Module | Its job |
//! |---|---|
//! | `board`, `row` | Keep what the round's events have told, for each problem. |
//! | `controls`, `case_form` | Say what a key means, and keep what the user is looking at. |
//! | `layout` | Fits all that onto a screen of some size. |
//! | `screen` | Owns the terminal, and gives it back as it was. |
//! | `session` | Reads the keys, and carries out what they ask for. |
//! | `programs` | Runs the user's editor and their `submit` command. |
//!
//! Only the last three touch the terminal, so the others can be tested without one.

mod board;
mod case_form;
mod controls;
mod layout;
mod programs;
pub mod row;
mod screen;
pub mod session;

use super::event::WatchEvent;
use crate::ui::terminal::print_result;
use crate::ui::text::escape_line;
use crate::workspace::Workspace;
use anyhow::Result;
use board::Board;
use std::sync::Mutex;

/// Prints what is new after each event, for a reader with no screen.
pub struct PlainLines(Mutex<Board>);

impl PlainLines {
    pub fn new(workspace: &Workspace) -> Self {
        Self(Mutex::new(Board::new(workspace)))
    }

    pub fn show(&self, event: WatchEvent) -> Result<()> {
        let mut board = self.0.lock().expect("printing does not panic");
        board.apply(event).iter().try_for_each(print_result)
    }
}

pub fn describe_kept_task(title: &str) -> String {
    format!("{} will be added once the workspace can be read again.", escape_line(title))
}
