//! All that a piece of work knows of whoever asked for it.

use crate::sandbox::Cancel;

pub struct Caller<'a> {
    pub cancel: Cancel,
    /// Whether cargo may draw its own progress there.
    pub lends_terminal: bool,
    pub hear: &'a (dyn Fn(Progress) + Sync),
}

/// What is worth telling while work goes on, and is no result.
pub enum Progress {
    Note(String),
    /// Its name, and how many steps it takes at most.
    Stage(String, usize),
    Step,
}

impl Caller<'_> {
    /// One that hears nothing, and is cancelled with this one.
    pub fn deaf(&self) -> Caller<'static> {
        Caller { cancel: self.cancel.child(), lends_terminal: false, hear: &|_| {} }
    }

    pub fn note(&self, text: impl Into<String>) {
        (self.hear)(Progress::Note(text.into()))
    }

    pub fn stage(&self, name: impl Into<String>, steps: usize) {
        (self.hear)(Progress::Stage(name.into(), steps))
    }

    pub fn step(&self) {
        (self.hear)(Progress::Step)
    }
}
