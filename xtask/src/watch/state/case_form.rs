//! A case that is being typed or pasted: first its input, and then its answer.

use super::effect::Effect;

pub struct CaseForm {
    pub problem: String,
    pub input: String,
    /// This is `None` while the input is being typed.
    pub answer: Option<String>,
    /// The case of an interactive problem has only an input.
    needs_answer: bool,
    /// Whether the last character was a CR, so that an LF after it is the same line break.
    is_after_cr: bool,
}

impl CaseForm {
    pub fn new(problem: String, needs_answer: bool) -> Self {
        Self { problem, input: String::new(), answer: None, needs_answer, is_after_cr: false }
    }

    /// Terminals send a line break as CR, as LF or as both.
    pub fn push(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' if self.is_after_cr => {}
                '\r' => self.current().push('\n'),
                other => self.current().push(other),
            }
            self.is_after_cr = character == '\r';
        }
    }

    /// Takes back one character. From an empty answer, that leads back to the input.
    pub fn erase(&mut self) {
        if self.current().pop().is_none() {
            self.answer = None;
        }
    }

    /// Whether it has yet to ask for the answer.
    pub fn wants_answer(&self) -> bool {
        self.needs_answer && self.answer.is_none()
    }

    pub fn is_blank(&self) -> bool {
        self.input.is_empty() && self.answer.as_ref().is_none_or(String::is_empty)
    }

    /// The effect that saves it. A blank answer is left to the jury.
    pub fn to_effect(&self) -> Effect {
        let answer = self.answer.as_deref().filter(|answer| !answer.trim().is_empty());
        Effect::SaveCase {
            problem: self.problem.clone(),
            input: with_last_line_break(&self.input),
            answer: answer.map(with_last_line_break),
        }
    }

    fn current(&mut self) -> &mut String {
        self.answer.as_mut().unwrap_or(&mut self.input)
    }
}

fn with_last_line_break(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
}
