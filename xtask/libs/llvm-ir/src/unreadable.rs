//! The error for a text that is not IR as we know it.

use std::fmt;

/// How much of a line that cannot be read is quoted.
const QUOTED_CHARACTERS: usize = 60;

/// It displays as the reason.
#[derive(Debug)]
pub struct Unreadable(pub(crate) String);

impl Unreadable {
    pub(crate) fn at(text: &str) -> Self {
        let line = text.lines().next().unwrap_or_default();
        let start: String = line.chars().take(QUOTED_CHARACTERS).collect();
        Self(format!("it has the line {start:?}"))
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unreadable {}
