//! What each key means.

use super::case_form::CaseForm;
use super::effect::{Editable, Effect};
use super::event::{Ending, Key, ProblemKind};
use super::round::{Pane, Round};
use super::row::File;
use crate::jury::Sizes;
use crate::ui::text::escape_line;
use crate::verify::FileKind;

/// Each key with what it does, as `?` lists them.
pub const KEYS: [(&str, &str); 18] = [
    ("↑ ↓", "select another problem"),
    ("PgUp PgDn", "scroll, as ← and → do"),
    ("Esc", "go back to the report"),
    ("c", "copy its file, or twice its unchecked file"),
    ("u", "run your submit command on its file"),
    ("e", "edit the solver"),
    ("j", "edit the jury, and the brute force"),
    ("E", "edit the failing case"),
    ("d d", "drop the failing case, with all its files"),
    ("t", "type or paste a new case"),
    ("o", "show what each case has printed"),
    ("a", "write the setting that the hint names"),
    ("s", "stress it"),
    ("S", "stress it with the largest inputs"),
    ("r", "judge it again"),
    ("x", "take it off the board"),
    ("?", "list these keys"),
    ("q", "quit"),
];

/// Whether some keys that have arrived at once are a paste, which not every terminal marks as one.
///
/// A slow connection may join the two presses of a key that is confirmed, or the keys that fill in the form.
pub fn is_paste(burst: &[Key]) -> bool {
    let is_text = |key: &&Key| matches!(key, Key::Character(_));
    let text: Vec<&Key> = burst.iter().filter(is_text).collect();
    match text[..] {
        _ if burst.contains(&Key::EndOfInput) => false,
        [] | [_] => false,
        [first, second] => first != second,
        _ => true,
    }
}

impl Round {
    pub(super) fn on_key(&mut self, key: Key) {
        self.message = None;
        if self.form.is_some() {
            return self.on_key_in_form(key);
        }
        let unconfirmed = self.unconfirmed.take();
        match key {
            Key::Interrupt => self.effects.push(Effect::Quit(Ending::Interrupted)),
            Key::Character('q') => self.effects.push(Effect::Quit(Ending::Quit)),
            Key::Up => self.select(|index| index.saturating_sub(1)),
            Key::Down => self.select(|index| index + 1),
            Key::PageUp => self.scroll = self.scroll.saturating_sub(self.page),
            Key::PageDown | Key::Character(' ') => {
                self.scroll = self.scroll.saturating_add(self.page)
            }
            Key::Escape => self.show(Pane::Report),
            Key::Character('?') => self.toggle(Pane::Keys),
            Key::Character(letter) => {
                if let Some(problem) = self.selected.clone() {
                    let is_confirmed = unconfirmed == Some((letter, problem.clone()));
                    self.on_letter(letter, problem, is_confirmed);
                }
            }
            Key::Backspace | Key::EndOfInput => {}
        }
    }

    fn on_letter(&mut self, letter: char, problem: String, is_confirmed: bool) {
        let row = &self.rows[&problem];
        match letter {
            'c' | 'u' => self.deliver(letter, problem, is_confirmed),
            'e' => self.effects.push(Effect::Edit { problem, what: Editable::Solver }),
            'j' => self.effects.push(Effect::Edit { problem, what: Editable::Jury }),
            'E' | 'd' => match row.failing_case().map(String::from) {
                None => self.say(format!("{problem} fails no case.")),
                Some(case) if letter == 'E' => {
                    self.effects.push(Effect::Edit { problem, what: Editable::Case(case) })
                }
                Some(case) if is_confirmed => self.effects.push(Effect::DropCase { problem, case }),
                Some(case) => {
                    self.say(format!(
                        "Press d again to delete the case {} of {problem}.",
                        escape_line(case)
                    ));
                    self.unconfirmed = Some((letter, problem));
                }
            },
            't' => {
                let needs_answer = self.problems.get(&problem) != Some(&ProblemKind::Interactive);
                self.form = Some(CaseForm::new(problem, needs_answer));
            }
            'o' => self.toggle(Pane::Outputs),
            'a' => match row.suggestion() {
                Some(suggestion) => self.effects.push(Effect::Apply { problem, suggestion }),
                None => self.say("No hint names a setting."),
            },
            's' => self.effects.push(Effect::PrepareStress { problem, sizes: Sizes::Growing }),
            'S' => self.effects.push(Effect::PrepareStress { problem, sizes: Sizes::Largest }),
            'r' => {
                // The user may be asking because we have missed something.
                self.effects.push(Effect::Reload);
                self.cancel_jobs(|job| job.work.writes_cases());
                self.outdate(&problem);
                self.show(Pane::Report);
            }
            'x' => {
                self.remove_row(&problem);
                self.say(format!("{problem} is off the board. Save it to bring it back."));
                self.effects.push(Effect::Forget(problem));
            }
            _ => {}
        }
    }

    /// Copies a problem's file for `c`, or submits it for `u`, or says why not.
    fn deliver(&mut self, letter: char, problem: String, is_confirmed: bool) {
        let is_copy = letter == 'c';
        // What was asked for earlier must not replace this on the clipboard.
        if is_copy
            && let Some(earlier) = self.awaited_copy.take()
            && earlier != problem
        {
            self.say(format!("{earlier} was not copied."));
        }
        let row = &self.rows[&problem];
        match &row.file {
            File::Ready(file) if file.kind == FileKind::Green || is_confirmed => {
                let file = file.clone();
                self.effects.push(if is_copy {
                    Effect::Copy(file)
                } else {
                    Effect::Submit { problem, file }
                });
            }
            File::Ready(_) => {
                let verb = if is_copy { "copy" } else { "submit" };
                self.say(format!(
                    "{problem} has not passed. Press {letter} again to {verb} its unchecked file."
                ));
                self.unconfirmed = Some((letter, problem));
            }
            _ if row.may_turn_green() && is_copy => {
                self.say(format!("{problem} will be copied in a moment, if it passes."));
                self.awaited_copy = Some(problem);
            }
            _ if row.may_turn_green() => self.say(format!("{problem} has no file yet.")),
            File::Coming(_) => {
                self.say(format!("The unchecked file of {problem} is not ready yet."))
            }
            File::None | File::Refused => self.say(format!("{problem} has no file.")),
        }
    }

    fn on_key_in_form(&mut self, key: Key) {
        let Some(form) = &mut self.form else { return };
        match key {
            Key::Escape | Key::Interrupt => self.form = None,
            Key::Character(character) => form.push(character.encode_utf8(&mut [0; 4])),
            Key::Backspace => form.erase(),
            Key::EndOfInput if form.wants_answer() => form.answer = Some(String::new()),
            Key::EndOfInput if form.is_blank() => self.form = None,
            // The form stays until the case is on disk, so that a full disk loses nothing.
            Key::EndOfInput => self.effects.push(form.to_effect()),
            Key::Up | Key::Down | Key::PageUp | Key::PageDown => {}
        }
    }

    fn select(&mut self, step: impl Fn(usize) -> usize) {
        let names = self.names();
        let index = names.iter().position(|&name| Some(name) == self.selected.as_deref());
        if let Some(name) = index.and_then(|index| names.get(step(index))) {
            self.selected = Some((*name).to_owned());
        }
        self.show(if self.pane == Pane::Outputs { Pane::Outputs } else { Pane::Report });
    }

    fn toggle(&mut self, pane: Pane) {
        self.show(if self.pane == pane { Pane::Report } else { pane });
    }
}
