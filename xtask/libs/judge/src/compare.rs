//! Compares an output with its answer, and gathers what helps to see a difference.
//!
//! Only the problem's own comparison decides. The looser ones and the guess at a test's number are
//! hints for the reader, and must never change the verdict.

use crate::likeness::likeness;
use crate::prepare::Files;
use crate::{
    DiffTable, DiffTableRow, Excerpt, FirstWrongTest, Mismatch, Rules, Snippet, Source, WrongToken,
};
use bytewise::{CompareMode, Comparison, DiffRow, Difference, LineDiff};
use camino::Utf8Path;
use std::io;

const MAX_TABLE_ROWS: usize = 8;

/// Two cells of this width fit side by side on a screen of 80 columns.
const MAX_CELL_CHARS: usize = 24;

/// How much of an input is read in search of a first line that counts its tests.
const MAX_COUNT_LINE_BYTES: u64 = 64;

/// Returns `None` if the output passes for the answer.
pub(crate) fn find_mismatch(files: Files, rules: &Rules) -> io::Result<Option<Mismatch>> {
    let comparison = rules.comparison;
    let Some(difference) = comparison.first_difference(files.output, files.answer)? else {
        return Ok(None);
    };
    let line_at = |path, offset| match offset {
        Some(offset) => Excerpt::line_around(path, offset).map(Some),
        None => Ok(None),
    };
    let output_offset = match difference.output_offset {
        Some(offset) => offset,
        None => fs_err::metadata(files.output)?.len(),
    };
    let diff = bytewise::diff_lines(comparison, files.output, files.answer, MAX_TABLE_ROWS)?;
    Ok(Some(Mismatch {
        line: difference.line,
        expected: line_at(files.answer, difference.answer_offset)?,
        found: line_at(files.output, difference.output_offset)?,
        wrong_token: wrong_token(files, difference)?,
        table: diff_table(files, &diff, comparison, output_offset)?,
        likeness: likeness(files, &diff, rules)?,
    }))
}

/// The first line at which an output that has passed by its tokens is laid out in another way.
pub(crate) fn find_other_layout(files: Files, comparison: Comparison) -> io::Result<Option<u64>> {
    // Real numbers make no picture.
    if comparison.mode != CompareMode::Tokens || comparison.tolerance.is_some() {
        return Ok(None);
    }
    let by_lines = Comparison { mode: CompareMode::Lines, ..comparison };
    Ok(by_lines.first_difference(files.output, files.answer)?.map(|difference| difference.line))
}

/// Returns `None` if one of the two files has ended at the difference, or has a blank there.
fn wrong_token(files: Files, difference: Difference) -> io::Result<Option<WrongToken>> {
    let (Some(in_output), Some(in_answer)) = (difference.output_offset, difference.answer_offset)
    else {
        return Ok(None);
    };
    let (Some(found), Some(expected)) =
        (Snippet::token_at(files.output, in_output)?, Snippet::token_at(files.answer, in_answer)?)
    else {
        return Ok(None);
    };
    let number = bytewise::number_of_token_in_line(files.output, in_output)?;
    Ok(Some(WrongToken { number, found, expected: expected.token }))
}

/// The first lines that differ. Returns `None` where a table would add nothing to the two quoted
/// lines. `output_offset` is the place of the first difference.
fn diff_table(
    files: Files,
    diff: &LineDiff,
    comparison: Comparison,
    output_offset: u64,
) -> io::Result<Option<DiffTable>> {
    if diff.total_lines < 2 || diff.differing_lines == 0 {
        return Ok(None);
    }
    let mut table = DiffTable {
        rows: diff.rows.iter().map(|row| table_row(row, comparison)).collect(),
        differing_lines: diff.differing_lines,
        total_lines: diff.total_lines,
        first_wrong_test: first_wrong_test(diff, files.input)?,
        source: None,
    };
    if table.has_more_rows() || table.has_cut_cells() {
        table.source = Some(Source::Temporary { path: files.output.into(), offset: output_offset });
    }
    Ok(Some(table))
}

/// Cuts both lines of a row around their first difference.
fn table_row(row: &DiffRow, comparison: Comparison) -> DiffTableRow {
    let output = row.output.as_deref();
    let answer = row.answer.as_deref();
    let difference = comparison
        .first_difference_in_bytes(output.unwrap_or_default(), answer.unwrap_or_default());
    let cell = |line: &[u8], offset: Option<u64>| match (difference, offset) {
        (None, _) => Snippet::start_of(line, MAX_CELL_CHARS),
        (Some(_), Some(offset)) => Snippet::around(line, offset as usize, MAX_CELL_CHARS),
        // The difference is that this line has ended.
        (Some(_), None) => Snippet::around(line, line.len(), MAX_CELL_CHARS),
    };
    DiffTableRow {
        line_number: row.line_number,
        expected: answer.map(|line| cell(line, difference.and_then(|it| it.answer_offset))),
        found: output.map(|line| cell(line, difference.and_then(|it| it.output_offset))),
        differs: row.differs,
    }
}

/// Many inputs start with a count of tests, and have one line of the answer for each. If this one
/// looks like that, the first line that differs names a test.
fn first_wrong_test(diff: &LineDiff, input: &Utf8Path) -> io::Result<Option<FirstWrongTest>> {
    let start = files::read_start(input, MAX_COUNT_LINE_BYTES)?;
    let first_line = String::from_utf8_lossy(&start).lines().next().unwrap_or_default().to_owned();
    let Ok(test_count) = first_line.trim().parse::<u64>() else { return Ok(None) };
    let Some(first_wrong) = diff.rows.iter().find(|row| row.differs) else { return Ok(None) };
    let number = first_wrong.line_number;
    if test_count != diff.answer_lines || number > test_count {
        return Ok(None);
    }

    let lines_of_tests = bytewise::count_lines(input)? - 1;
    let lines_per_test = lines_of_tests / test_count;
    let may_all_be_as_long = lines_per_test > 0 && lines_of_tests % test_count == 0;
    // The count takes line 1, so the first test starts on line 2.
    let input_line = may_all_be_as_long.then(|| 2 + (number - 1) * lines_per_test);
    Ok(Some(FirstWrongTest { number, input_line }))
}
