//! Fits the board onto a screen.
//!
//! ```text
//!   cf2000-a  AC   2 passed, 2 ms  target/submit/cf2000-a.rs       the rows
//! > cf2000-b  WA   sample-1  target/unchecked/cf2000-b.rs
//! ----------------------------------------------------------
//! WA   cf2000-b sample-1                                           the pane's headline
//!     reason  the first difference is on line 1 of the output      its body, which scrolls
//! Wrote ignore-case = true into crates/cf2000-b/Cargo.toml.        a message
//! c copy  u submit  e edit ...                                     the keys
//! ```
//!
//! No line may be wider than the screen, and there may be no more lines than it has. Otherwise the
//! terminal would scroll, and the rows would go out of sight.

use super::board::Board;
use super::case_form::CaseForm;
use super::controls::{Controls, Pane};
use super::row::{File, Progress, Row};
use crate::ui::terminal::{LABEL_WIDTH, field};
use crate::ui::text::escape;
use crate::verify::FileKind;
use console::{AnsiCodeIterator, measure_text_width, style, truncate_str};

const KEYS: &str = "c copy  u submit  e edit  t case  o output  a apply  s stress  r judge  q quit";
const FORM_KEYS: &str = "Ctrl-D done  Esc cancel";

/// The rows take at most this share of the screen's lines, which is ten of 24.
const ROWS_SHARE: f64 = 0.42;

/// One long name must not push every verdict off the screen.
const MAX_NAME_WIDTH: usize = 28;

const MAX_MESSAGE_LINES: usize = 4;

/// The longest label of a field, `transcript`, leaves this many blanks before it. A screen has no room
/// for those.
const SPARE_INDENT: usize = LABEL_WIDTH - 10;

/// How many of the last lines of a case's part are shown while it is typed.
const MAX_TYPED_LINES: usize = 200;

#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// The screen's lines, from top to bottom.
pub fn draw(board: &Board, controls: &mut Controls, size: Size) -> Vec<String> {
    let mut footer = Vec::new();
    if let Some(message) = &board.message {
        footer.extend(wrap(message, size.width).into_iter().take(MAX_MESSAGE_LINES));
    }
    footer.push(style(if controls.form.is_some() { FORM_KEYS } else { KEYS }).dim().to_string());

    let (mut lines, hidden_rows) = rows(board, (size.height as f64 * ROWS_SHARE) as usize);
    let mut pane = wrap(&pane_text(board, controls), size.width).into_iter();
    let headline = pane.next().unwrap_or_default();
    let body: Vec<String> = pane.collect();

    // The rule and the headline take one line each.
    let room = size.height.saturating_sub(lines.len() + 2 + footer.len());
    let last_scroll = body.len().saturating_sub(room);
    controls.page = room.saturating_sub(1).max(1);
    controls.scroll = controls.scroll.min(last_scroll);
    // What is being typed is at the end.
    let scroll = if controls.form.is_some() { last_scroll } else { controls.scroll };

    let mut remarks = Vec::new();
    if hidden_rows > 0 {
        remarks.push(format!("{hidden_rows} more problems: ↑ ↓"));
    }
    if last_scroll > 0 && controls.form.is_none() {
        remarks.push(format!(
            "lines {}-{} of {}: PgUp PgDn",
            scroll + 1,
            scroll + room,
            body.len()
        ));
    }
    lines.push(rule(&remarks, size.width));
    lines.push(headline);
    lines.extend(body.into_iter().skip(scroll).take(room));
    lines.resize(size.height.saturating_sub(footer.len()), String::new());
    lines.extend(footer);

    lines.truncate(size.height);
    lines.iter().map(|line| truncate_str(line, size.width, "").into_owned()).collect()
}

/// Every row, for the terminal that is left behind.
pub fn all_rows(board: &Board) -> Vec<String> {
    rows(board, usize::MAX).0
}

/// The rows around the selected one, and how many others there are.
fn rows(board: &Board, max_lines: usize) -> (Vec<String>, usize) {
    let names = board.names();
    let count = names.len().min(max_lines.max(1));
    let selected = names.iter().position(|&name| Some(name) == board.selected.as_deref());
    let first = selected.unwrap_or(0).saturating_sub(count / 2).min(names.len() - count);
    let shown = &names[first..first + count];

    let width = shown.iter().map(|name| name.len()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
    let mut lines = Vec::new();
    for &name in shown {
        let mark = if Some(name) == board.selected.as_deref() { '>' } else { ' ' };
        let short_name = truncate_str(name, width, "~");
        lines.push(format!("{mark} {short_name:width$}  {}", board.rows[name].status(name)));
    }
    (lines, names.len() - count)
}

fn rule(remarks: &[String], width: usize) -> String {
    let mut rule = String::new();
    for remark in remarks {
        rule += &format!("── {remark} ");
    }
    rule += &"─".repeat(width.saturating_sub(measure_text_width(&rule)));
    style(rule).dim().to_string()
}

/// The pane's text, whose first line is its headline.
fn pane_text(board: &Board, controls: &Controls) -> String {
    if let Some(form) = &controls.form {
        return form_text(form);
    }
    if let Some(breakage) = &board.breakage {
        return format!("{}\n{breakage}", style("Nothing is judged until this is mended:").red());
    }
    let Some((name, row)) = board.selected_row() else {
        return match board.port {
            Some(port) => format!(
                "Listening on port {port}.\nClick Competitive Companion's + in your browser, or save a solver."
            ),
            None => "Save a solver.".into(),
        };
    };
    match &controls.pane {
        Pane::Report => report(name, row),
        Pane::Outputs if row.outputs.is_empty() => {
            format!("No case of {name} has run in this round.")
        }
        Pane::Outputs => {
            format!("What {name} has printed (o goes back)\n{}", row.outputs.join("\n"))
        }
        Pane::Stress => format!("Stress of {name} (Esc goes back)\n{}", row.stress.join("\n")),
        Pane::Command(output) => output.clone(),
    }
}

fn report(name: &str, row: &Row) -> String {
    let mut parts = vec![match (&row.failure, row.progress) {
        (Some(failure), _) => failure.clone(),
        (None, Progress::New) => {
            format!("{name} has not been judged. Press e to edit it, and save.")
        }
        (None, Progress::Waiting) => format!("{name} is waiting to be judged."),
        (None, Progress::Judging) => format!("{name} is being judged."),
        (None, Progress::Error) => format!("{name} cannot be judged."),
        (None, Progress::Judged) if row.score.first_failure.is_some() => {
            format!("{name} failed in an earlier round. Press r to see why.")
        }
        (None, Progress::Judged) => format!("{name} has passed every case."),
    }];
    if row.suggestion.is_some() {
        parts.push(field("key", "a writes that setting into the manifest"));
    } else if let File::Ready { kind: FileKind::Unchecked, .. } = row.file {
        parts.push(field("key", "if it is right all the same, c twice copies it"));
    }
    parts.extend(row.notes.iter().cloned());
    if let (File::Ready { kind: FileKind::Green, .. }, Some(editions)) = (&row.file, row.editions())
    {
        parts.push(format!("Press c to copy it, and submit it as {editions}."));
    }
    parts.join("\n")
}

fn form_text(form: &CaseForm) -> String {
    let last_lines = |text: &str| {
        let start = text.rmatch_indices('\n').nth(MAX_TYPED_LINES).map_or(0, |(at, _)| at + 1);
        escape(&text[start..])
    };
    let name = &form.problem;
    let input = last_lines(&form.input);
    match &form.answer {
        None => {
            format!("Type or paste the input of a new case of {name}, and press Ctrl-D.\n{input}_")
        }
        Some(answer) => format!(
            "Now its answer, and Ctrl-D. With none, the jury answers if there is one.\n{}\n{}\n{}_",
            input.trim_end(),
            style("answer:").dim(),
            last_lines(answer)
        ),
    }
}

/// Breaks a text into lines of at most `width` columns. What is carried over keeps its line's place.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.replace('\t', "    ").split('\n') {
        let plain = console::strip_ansi_codes(line);
        let is_field = plain.starts_with(&" ".repeat(SPARE_INDENT))
            && plain.get(LABEL_WIDTH..LABEL_WIDTH + 2) == Some("  ");
        if is_field {
            let line = line.replacen(&" ".repeat(SPARE_INDENT), "", 1);
            wrap_line(&line, LABEL_WIDTH + 2 - SPARE_INDENT, width, &mut lines);
        } else {
            wrap_line(line, 0, width, &mut lines);
        }
    }
    lines
}

fn wrap_line(line: &str, indent: usize, width: usize, lines: &mut Vec<String>) {
    if measure_text_width(line) <= width {
        lines.push(line.to_owned());
        return;
    }
    let indent = indent.min(width / 2);
    let mut current = String::new();
    let mut used = 0;
    for (piece, is_code) in AnsiCodeIterator::new(line) {
        if is_code {
            current += piece;
            continue;
        }
        for word in piece.split_inclusive(' ') {
            // A word is kept whole, unless it is too long for any line.
            let word_width = measure_text_width(word.trim_end());
            let mut must_break = used + word_width > width && indent + word_width <= width;
            for character in word.chars() {
                let character_width = measure_text_width(character.encode_utf8(&mut [0; 4]));
                if must_break || (used + character_width > width && character != ' ') {
                    lines.push(std::mem::replace(&mut current, " ".repeat(indent)));
                    used = indent;
                    must_break = false;
                }
                current.push(character);
                used += character_width;
            }
        }
    }
    lines.push(current);
}

#[cfg(test)]
mod tests {
    use super::{field, wrap};

    #[test]
    fn a_long_field_is_carried_over_under_its_text_and_loses_nothing() {
        let lines = wrap(&field("hint", &format!("one two three {}", "界".repeat(9))), 24);
        let lines: Vec<_> = lines.iter().map(|line| console::strip_ansi_codes(line)).collect();
        let indent = " ".repeat(12);
        assert_eq!(
            lines,
            [
                "      hint  one two ".into(),
                format!("{indent}three 界界界"),
                indent + "界界界界界界"
            ]
        );
    }
}
