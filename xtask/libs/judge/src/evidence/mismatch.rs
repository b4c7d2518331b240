//! The evidence that an output differs from its answer. `compare` gathers it.

use super::{Excerpt, Snippet, Source, TokenInLine};
use crate::Likeness;

/// Where and how an output differs from its answer.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The line of the output on which the first difference stands, counted from 1.
    pub line: u64,
    /// The answer's line at that difference. This is `None` if the answer has ended.
    pub expected: Option<Excerpt>,
    /// The output's line at that difference. This is `None` if the output has ended.
    pub found: Option<Excerpt>,
    pub wrong_token: Option<WrongToken>,
    pub table: Option<DiffTable>,
    pub likeness: Option<Likeness>,
}

/// The token at the first difference.
#[derive(Clone, Debug)]
pub struct WrongToken {
    /// Which token of its line it is, counted from 1.
    pub number: u64,
    pub found: TokenInLine,
    /// The answer's token, as far as [`Mismatch::expected`] shows it.
    pub expected: Vec<u8>,
}

/// The first lines that differ, each with the line before it.
#[derive(Clone, Debug)]
pub struct DiffTable {
    pub rows: Vec<DiffTableRow>,
    /// How many lines differ in all, of `total_lines`.
    pub differing_lines: u64,
    pub total_lines: u64,
    pub first_wrong_test: Option<FirstWrongTest>,
    /// Where the rest of the output is. This is `None` if the table shows every difference whole.
    pub source: Option<Source>,
}

/// One line of the answer, beside the same line of the output.
#[derive(Clone, Debug)]
pub struct DiffTableRow {
    pub line_number: u64,
    /// This is `None` past the end of the answer.
    pub expected: Option<Snippet>,
    /// This is `None` past the end of the output.
    pub found: Option<Snippet>,
    pub differs: bool,
}

/// A guess at which of the tests in one input is the first to go wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirstWrongTest {
    /// The test's number, counted from 1.
    pub number: u64,
    /// The line of the input on which it starts, if every test takes as many lines.
    pub input_line: Option<u64>,
}

impl Mismatch {
    /// The wrong token, if it has others beside it on its line.
    pub fn token_to_point_out(&self) -> Option<&WrongToken> {
        let token = self.wrong_token.as_ref()?;
        let line = self.found.as_ref()?.lines.first()?;
        (line.bytes.trim_ascii() != token.found.token).then_some(token)
    }
}

impl DiffTable {
    /// Whether more lines differ than the table has rows for.
    pub fn has_more_rows(&self) -> bool {
        let shown = self.rows.iter().filter(|row| row.differs).count();
        (shown as u64) < self.differing_lines
    }

    /// Whether some line is too long to be shown whole.
    pub fn has_cut_cells(&self) -> bool {
        let is_cut = |cell: &Option<Snippet>| cell.as_ref().is_some_and(Snippet::is_cut);
        self.rows.iter().any(|row| is_cut(&row.expected) || is_cut(&row.found))
    }
}
