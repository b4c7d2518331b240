//! An output and its answer, line against line.

use crate::{Comparison, all_chunks, open};
use camino::Utf8Path;
use std::io::{self, BufRead};

#[derive(Default)]
pub struct Diff {
    /// The first lines that differ, each with the line before it.
    pub rows: Vec<Row>,
    pub differing: u64,
    pub lines: u64,
    pub answer_lines: u64,
}

pub struct Row {
    pub number: u64,
    /// `None` past the end.
    pub answer: Option<Vec<u8>>,
    pub output: Option<Vec<u8>>,
    pub differs: bool,
}

pub fn diff(
    comparison: Comparison,
    output: &Utf8Path,
    answer: &Utf8Path,
    most_rows: usize,
) -> io::Result<Diff> {
    let (mut outputs, mut answers) = (open(output)?.split(b'\n'), open(answer)?.split(b'\n'));
    let (mut diff, mut before) = (Diff::default(), None);
    loop {
        let (output, answer) = (outputs.next().transpose()?, answers.next().transpose()?);
        if output.is_none() && answer.is_none() {
            return Ok(diff);
        }
        diff.lines += 1;
        diff.answer_lines += u64::from(answer.is_some());
        let [found, expected] = [&output, &answer].map(|line| line.as_deref().unwrap_or_default());
        let differs = comparison.compare(found, expected)?.is_some();
        diff.differing += u64::from(differs);
        let row = Row { number: diff.lines, answer, output, differs };
        if !differs {
            before = Some(row);
        } else if diff.rows.len() < most_rows {
            diff.rows.extend(before.take().into_iter().chain([row]));
        }
    }
}

pub fn count_lines(path: &Utf8Path) -> io::Result<u64> {
    let mut lines = 0;
    all_chunks(path, |chunk| {
        lines += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
        true
    })?;
    Ok(lines)
}
