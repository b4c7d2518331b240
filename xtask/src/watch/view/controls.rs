//! What each key means, and what the user is looking at.
//!
//! A key only yields an [`Action`]. Nothing is copied, run or written here.

use super::board::Board;
use super::case_form::CaseForm;
use super::row::{File, Progress, Row};
use crate::verify::FileKind;
use crate::watch::remote::Order;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Default)]
pub struct Controls {
    pub pane: Pane,
    /// How many lines of the pane are above the screen. The layout keeps this within bounds.
    pub scroll: usize,
    /// How many lines the pane had room for, when it was last drawn.
    pub page: usize,
    pub form: Option<CaseForm>,
    /// The key that was pressed on an unchecked file. Pressing it again confirms it.
    unconfirmed: Option<(Delivery, String)>,
    /// The problem whose file is to be copied as soon as it is there, if it turns out green.
    pub copy_when_green: Option<String>,
}

/// What is shown below the rows.
#[derive(Clone, Default, PartialEq)]
pub enum Pane {
    #[default]
    Report,
    Outputs,
    Stress,
    /// What the user's `submit` command has printed, already escaped.
    Command(String),
}

/// The two ways in which a file goes to the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Copy,
    Submit,
}

/// The files that a key opens in the editor.
#[derive(Clone, Copy)]
pub enum Source {
    Solver,
    Jury,
}

pub enum Action {
    Order(Order),
    /// Deliver a problem's file, if it is still of this kind.
    Deliver {
        problem: String,
        delivery: Delivery,
        kind: FileKind,
    },
    Edit {
        problem: String,
        source: Source,
    },
    Quit,
    Interrupt,
}

impl Controls {
    pub fn on_key(&mut self, key: KeyEvent, board: &mut Board) -> Option<Action> {
        // Windows reports AltGr, which types ordinary characters, as Ctrl with Alt.
        let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        if has_ctrl && key.code == KeyCode::Char('c') && self.form.is_none() {
            return Some(Action::Interrupt);
        }
        if self.form.is_some() {
            return self.on_key_in_form(key.code, has_ctrl);
        }
        let unconfirmed = self.unconfirmed.take();
        board.message = None;
        if has_ctrl || key.modifiers.contains(KeyModifiers::ALT) {
            return None;
        }

        match key.code {
            KeyCode::Char('q') => return Some(Action::Quit),
            KeyCode::Up => self.select(board, |index| index.saturating_sub(1)),
            KeyCode::Down => self.select(board, |index| index + 1),
            KeyCode::PageUp | KeyCode::Left => self.scroll = self.scroll.saturating_sub(self.page),
            KeyCode::PageDown | KeyCode::Right | KeyCode::Char(' ') => self.scroll += self.page,
            KeyCode::Esc => self.show(Pane::Report),
            KeyCode::Char(letter) => return self.on_letter(letter, board, unconfirmed),
            _ => {}
        }
        None
    }

    /// Text that is pasted anywhere but into a case must not be taken for keys.
    pub fn on_paste(&mut self, text: &str) {
        if let Some(form) = &mut self.form {
            form.push(text);
        }
    }

    /// A problem is about to be judged again, so what was said of its old file no longer holds.
    pub fn on_outdated(&mut self, problem: &str) {
        self.unconfirmed.take_if(|(_, unconfirmed)| unconfirmed == problem);
    }

    pub fn show(&mut self, pane: Pane) {
        self.pane = pane;
        self.scroll = 0;
    }

    fn on_letter(
        &mut self,
        letter: char,
        board: &mut Board,
        unconfirmed: Option<(Delivery, String)>,
    ) -> Option<Action> {
        let (name, row) = board.selected_row()?;
        let problem = name.to_owned();
        match letter {
            'c' | 'u' => {
                let delivery = if letter == 'c' { Delivery::Copy } else { Delivery::Submit };
                let is_confirmed = unconfirmed == Some((delivery, problem.clone()));
                match self.deliver(problem, row, delivery, is_confirmed) {
                    Ok(action) => return Some(action),
                    Err(message) => board.message = Some(message),
                }
            }
            'e' => return Some(Action::Edit { problem, source: Source::Solver }),
            'j' => return Some(Action::Edit { problem, source: Source::Jury }),
            't' => self.form = Some(CaseForm::new(name)),
            'o' => self.show(if self.pane == Pane::Outputs { Pane::Report } else { Pane::Outputs }),
            'r' => {
                self.show(Pane::Report);
                return Some(Action::Order(Order::Judge { problem }));
            }
            's' => return Some(Action::Order(Order::Stress { problem })),
            'a' => match row.suggestion {
                Some(suggestion) => {
                    return Some(Action::Order(Order::Apply { problem, suggestion }));
                }
                None => board.message = Some("No hint names a setting.".into()),
            },
            _ => {}
        }
        None
    }

    /// The action for `c` or `u`, or else the message that says why there is none yet.
    fn deliver(
        &mut self,
        problem: String,
        row: &Row,
        delivery: Delivery,
        is_confirmed: bool,
    ) -> Result<Action, String> {
        if delivery == Delivery::Copy {
            // What was asked for earlier must not replace this on the clipboard.
            self.copy_when_green = None;
        }
        let may_turn_green = matches!(row.progress, Progress::Waiting | Progress::Judging)
            || matches!(row.file, File::Coming(FileKind::Green));
        match row.file {
            File::Ready { kind, .. } if kind == FileKind::Green || is_confirmed => {
                Ok(Action::Deliver { problem, delivery, kind })
            }
            File::Ready { .. } => {
                let again = match delivery {
                    Delivery::Copy => "c again to copy",
                    Delivery::Submit => "u again to submit",
                };
                let message =
                    format!("{problem} has not passed. Press {again} its unchecked file.");
                self.unconfirmed = Some((delivery, problem));
                Err(message)
            }
            _ if may_turn_green && delivery == Delivery::Copy => {
                let message = format!("{problem} will be copied in a moment, if it passes.");
                self.copy_when_green = Some(problem);
                Err(message)
            }
            _ if may_turn_green => Err(format!("{problem} has no file yet.")),
            File::Coming(_) => Err(format!("The unchecked file of {problem} is not ready yet.")),
            File::None | File::Refused => Err(format!("{problem} has no file.")),
        }
    }

    fn on_key_in_form(&mut self, key: KeyCode, has_ctrl: bool) -> Option<Action> {
        let form = self.form.as_mut()?;
        match (key, has_ctrl) {
            (KeyCode::Esc, _) | (KeyCode::Char('c'), true) => self.form = None,
            // Ctrl-Z is how Windows ends an input.
            (KeyCode::Char('d' | 'z'), true) => {
                let order = form.end_part()?;
                let is_blank = self.form.take()?.is_blank();
                self.show(Pane::Report);
                return (!is_blank).then_some(Action::Order(order));
            }
            // A terminal that does not mark its pastes sends a line feed, which is Ctrl-J.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => form.push("\n"),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => form.erase(),
            (KeyCode::Tab, _) => form.push("\t"),
            (KeyCode::Char(character), false) => form.push(character.encode_utf8(&mut [0; 4])),
            _ => {}
        }
        None
    }

    fn select(&mut self, board: &mut Board, step: impl Fn(usize) -> usize) {
        let names = board.names();
        let index = names.iter().position(|&name| Some(name) == board.selected.as_deref());
        if let Some(name) = index.and_then(|index| names.get(step(index))) {
            board.selected = Some((*name).to_owned());
        }
        self.show(if self.pane == Pane::Outputs { Pane::Outputs } else { Pane::Report });
    }
}

#[cfg(test)]
mod tests {
    use super::{Controls, Delivery, File, FileKind, Row};

    #[test]
    fn a_copy_that_was_waiting_gives_way_to_a_later_one() {
        let mut controls = Controls::default();
        let mut row = Row::default();
        row.file = File::Coming(FileKind::Green);
        assert!(controls.deliver("a".into(), &row, Delivery::Copy, false).is_err());
        assert_eq!(controls.copy_when_green.as_deref(), Some("a"));

        row.file = File::Ready { kind: FileKind::Green, path: String::new(), editions: Vec::new() };
        assert!(controls.deliver("b".into(), &row, Delivery::Copy, false).is_ok());
        assert_eq!(controls.copy_when_green, None);
    }
}
