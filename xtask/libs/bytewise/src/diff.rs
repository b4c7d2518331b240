//! Sets an output beside its answer, line against line, as evidence for a wrong answer.
//!
//! Line `n` is compared only with line `n`, with no search for inserted lines, because in most
//! problems line `n` answers query `n`. The result must not decide a verdict: a comparison by
//! tokens accepts an output whose lines are broken in other places.

use crate::{Comparison, count_line_breaks, open};
use camino::Utf8Path;
use std::io::{self, BufRead, Read};

/// The lines on which an output and its answer differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineDiff {
    /// The first lines that differ, each with the line before it for context.
    pub rows: Vec<DiffRow>,
    /// How many lines differ in the whole of the two files.
    pub differing_lines: u64,
    /// The number of lines in the longer file.
    pub total_lines: u64,
    /// The number of lines in the answer.
    pub answer_lines: u64,
}

/// One line of the answer, beside the same line of the output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiffRow {
    /// The number of the line, counted from 1.
    pub line_number: u64,
    /// The answer's line without its line break, or `None` if the answer has ended.
    pub answer: Option<Vec<u8>>,
    /// The output's line without its line break, or `None` if the output has ended.
    pub output: Option<Vec<u8>>,
    /// Whether the two lines differ. A row whose lines agree is there for context.
    pub differs: bool,
}

/// Compares each line of `output` with the same line of `answer`. A missing line counts as empty.
///
/// No difference is added once there are `max_rows` rows. A difference and its context are added
/// together, so there can be one row more than `max_rows`.
pub fn diff_lines(
    comparison: Comparison,
    output: &Utf8Path,
    answer: &Utf8Path,
    max_rows: usize,
) -> io::Result<LineDiff> {
    let mut output = open(output)?;
    let mut answer = open(answer)?;
    let mut diff = LineDiff::default();
    // There may be millions of lines, so these two rows take turns, and keep their buffers.
    let mut row = DiffRow::default();
    let mut row_before = DiffRow::default();
    loop {
        read_line(&mut output, &mut row.output)?;
        read_line(&mut answer, &mut row.answer)?;
        if row.output.is_none() && row.answer.is_none() {
            return Ok(diff);
        }
        diff.total_lines += 1;
        if row.answer.is_some() {
            diff.answer_lines += 1;
        }

        let found = row.output.as_deref().unwrap_or_default();
        let expected = row.answer.as_deref().unwrap_or_default();
        row.line_number = diff.total_lines;
        row.differs =
            found != expected && comparison.first_difference_in_bytes(found, expected).is_some();
        if row.differs {
            diff.differing_lines += 1;
        }
        if row.differs && diff.rows.len() < max_rows {
            if row.line_number > 1 && !row_before.differs {
                diff.rows.push(row_before.clone());
            }
            diff.rows.push(row.clone());
        }
        std::mem::swap(&mut row, &mut row_before);
    }
}

/// Replaces `line` by the next one, without its line break, or by `None` at the end of the text.
fn read_line(reader: &mut impl BufRead, line: &mut Option<Vec<u8>>) -> io::Result<()> {
    let bytes = line.get_or_insert_default();
    bytes.clear();
    if reader.read_until(b'\n', bytes)? == 0 {
        *line = None;
    } else if bytes.ends_with(b"\n") {
        bytes.pop();
    }
    Ok(())
}

/// Counts a file's line breaks, which in a clean file is the number of its lines.
pub fn count_lines(path: &Utf8Path) -> io::Result<u64> {
    let mut reader = open(path)?;
    let mut lines = 0;
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(lines);
        }
        lines += count_line_breaks(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}

/// Which token of its line is at `offset`, or ends there. They are counted from 1.
pub fn number_of_token_in_line(path: &Utf8Path, offset: u64) -> io::Result<u64> {
    let mut reader = open(path)?.take(offset + 1);
    let mut line = Vec::new();
    while !reader.fill_buf()?.is_empty() {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
    }
    Ok(line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count() as u64)
}
