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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    let mut output_lines = open(output)?.split(b'\n');
    let mut answer_lines = open(answer)?.split(b'\n');
    let mut diff = LineDiff::default();
    let mut context_row = None;
    loop {
        let output_line = next_line(&mut output_lines)?;
        let answer_line = next_line(&mut answer_lines)?;
        if output_line.is_none() && answer_line.is_none() {
            return Ok(diff);
        }
        diff.total_lines += 1;
        if answer_line.is_some() {
            diff.answer_lines += 1;
        }

        let found = output_line.as_deref().unwrap_or_default();
        let expected = answer_line.as_deref().unwrap_or_default();
        let differs =
            found != expected && comparison.first_difference_in_streams(found, expected)?.is_some();
        let row = DiffRow {
            line_number: diff.total_lines,
            answer: answer_line,
            output: output_line,
            differs,
        };
        if !differs {
            context_row = Some(row);
            continue;
        }

        diff.differing_lines += 1;
        if diff.rows.len() < max_rows {
            if let Some(context_row) = context_row.take() {
                diff.rows.push(context_row);
            }
            diff.rows.push(row);
        }
    }
}

fn next_line(lines: &mut io::Split<impl BufRead>) -> io::Result<Option<Vec<u8>>> {
    lines.next().transpose()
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
    let mut number = 0;
    let mut is_in_token = false;
    for (index, byte) in (0..=offset).zip(open(path)?.bytes()) {
        let byte = byte?;
        if byte == b'\n' && index < offset {
            number = 0;
        } else if !byte.is_ascii_whitespace() && !is_in_token {
            number += 1;
        }
        is_in_token = !byte.is_ascii_whitespace();
    }
    Ok(number)
}
