//! A case that is being typed or pasted: first its input, and then its answer.

use crate::watch::remote::Order;

pub struct CaseForm {
    pub problem: String,
    pub input: String,
    /// This is `None` while the input is being typed.
    pub answer: Option<String>,
}

impl CaseForm {
    pub fn new(problem: &str) -> Self {
        Self { problem: problem.to_owned(), input: String::new(), answer: None }
    }

    /// Terminals paste a line break as CR.
    pub fn push(&mut self, text: &str) {
        self.current().push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
    }

    /// Takes back one character. From an empty answer, that leads back to the input.
    pub fn erase(&mut self) {
        if self.current().pop().is_none() {
            self.answer = None;
        }
    }

    /// Ends the part that is being typed. Returns the order to add the case, once both have ended.
    pub fn end_part(&mut self) -> Option<Order> {
        let Some(answer) = &self.answer else {
            self.answer = Some(String::new());
            return None;
        };
        let has_answer = !answer.trim().is_empty();
        Some(Order::AddCase {
            problem: self.problem.clone(),
            input: with_last_line_break(&self.input),
            answer: has_answer.then(|| with_last_line_break(answer)),
        })
    }

    pub fn is_blank(&self) -> bool {
        self.input.is_empty() && self.answer.as_ref().is_none_or(String::is_empty)
    }

    fn current(&mut self) -> &mut String {
        self.answer.as_mut().unwrap_or(&mut self.input)
    }
}

fn with_last_line_break(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
}
