//! Draws the lines of an answer beside those of an output.
//!
//! ```text
//! 1 of 3 lines differ; the first is case 2, from line 3 of the input if all are as long
//!   line  expected | found
//!      1  YES      | YES
//! >    2  NO       | YES
//! ```

use super::text::{dots_if, escape_line};
use judge::{DiffTable, Snippet};

const NUMBER_HEADING: &str = "line";
const LEFT_HEADING: &str = "expected";

pub fn draw(table: &DiffTable) -> String {
    let widths = table.rows.iter().map(|row| cell(&row.expected).chars().count());
    let width = widths.fold(LEFT_HEADING.len(), usize::max);
    let numbers = table.rows.iter().map(|row| row.line_number.to_string().len());
    let digits = numbers.fold(NUMBER_HEADING.len(), usize::max);

    let headings = format!("  {NUMBER_HEADING:>digits$}  {LEFT_HEADING:width$} | found");
    let mut lines = vec![headline(table), headings];
    for row in &table.rows {
        let mark = if row.differs { '>' } else { ' ' };
        let expected = cell(&row.expected);
        let found = cell(&row.found);
        lines.push(format!("{mark} {:>digits$}  {expected:width$} | {found}", row.line_number));
    }
    if table.has_more_rows() {
        lines.push("...".into());
    }
    lines.join("\n")
}

fn headline(table: &DiffTable) -> String {
    let mut text = format!("{} of {} lines differ", table.differing_lines, table.total_lines);
    if let Some(test) = table.first_wrong_test {
        text += &format!("; the first is case {}", test.number);
        if let Some(line) = test.input_line {
            text += &format!(", from line {line} of the input if all are as long");
        }
    }
    text
}

fn cell(line: &Option<Snippet>) -> String {
    match line {
        Some(Snippet { bytes, is_cut_before, is_cut_after }) => {
            format!("{}{}{}", dots_if(*is_cut_before), escape_line(bytes), dots_if(*is_cut_after))
        }
        None => "(nothing)".into(),
    }
}
