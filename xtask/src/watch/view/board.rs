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

use super::pane::pane_text;
use super::row_line::describe_row;
use crate::ui::paragraph::Paragraph;
use crate::ui::text::escape_line;
use crate::watch::state::event::Event;
use crate::watch::state::round::Round;
use console::{measure_text_width, style, truncate_str};
use textwrap::WordSplitter;

const MAIN_KEYS: &str =
    "c copy  u submit  e edit  t case  o output  a apply  s stress  ? keys  q quit";
const FORM_KEYS: &str = "Ctrl-D done  Esc cancel";

/// The rows take at most this share of the screen's lines, which is ten of 24.
const ROWS_SHARE: f64 = 0.42;

/// One long name must not push every verdict off the screen.
const MAX_NAME_WIDTH: usize = 28;

const MAX_MESSAGE_LINES: usize = 4;

/// A screen has no room for more than the longest label, which is `transcript`.
const LABEL_WIDTH: usize = 10;

#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// The screen's lines from top to bottom, and the event that tells the round how far its pane scrolls.
pub fn draw(round: &Round, size: Size) -> (Vec<String>, Event) {
    let mut footer = Vec::new();
    if let Some(message) = &round.message {
        footer = wrap(&[message.as_str().into()], size.width);
        footer.truncate(MAX_MESSAGE_LINES);
    }
    footer.push(style(if round.form.is_some() { FORM_KEYS } else { MAIN_KEYS }).dim().to_string());

    let mut lines = rows(round, (size.height as f64 * ROWS_SHARE) as usize);
    let hidden_rows = round.rows.len() - lines.len();
    let mut pane = wrap(&pane_text(round), size.width).into_iter();
    let headline = pane.next().unwrap_or_default();
    let body: Vec<String> = pane.collect();

    // The rule and the headline take one line each.
    let room = size.height.saturating_sub(lines.len() + 2 + footer.len());
    let last_scroll = body.len().saturating_sub(room);
    // What is being typed is at the end.
    let scroll = if round.form.is_some() { last_scroll } else { round.scroll.min(last_scroll) };

    let mut remarks = Vec::new();
    if hidden_rows > 0 {
        remarks.push(format!("{hidden_rows} more problems: ↑ ↓"));
    }
    if last_scroll > 0 && round.form.is_none() {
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
    let lines = lines.iter().map(|line| truncate_str(line, size.width, "").into_owned()).collect();
    (lines, Event::Drawn { page: room.saturating_sub(1).max(1), last_scroll })
}

/// What stays on the terminal after the board: every row, and whatever was still waiting.
pub fn last_lines(round: &Round) -> Vec<String> {
    let mut lines = rows(round, usize::MAX);
    lines.extend(round.awaited_copy.iter().map(|problem| format!("{problem} was not copied.")));
    for task in &round.kept_tasks {
        let settings = &task.problem.settings;
        lines.push(escape_line(format!(
            "{} was not added, so send it again: {}",
            settings.title, settings.url
        )));
    }
    lines
}

/// The rows around the selected one.
fn rows(round: &Round, max_lines: usize) -> Vec<String> {
    let names = round.names();
    let count = names.len().min(max_lines.max(1));
    let selected = names.iter().position(|&name| Some(name) == round.selected.as_deref());
    let first = selected.unwrap_or(0).saturating_sub(count / 2).min(names.len() - count);
    let shown = &names[first..first + count];

    let width = shown.iter().map(|name| name.len()).max().unwrap_or(0).min(MAX_NAME_WIDTH);
    let mut lines = Vec::new();
    for &name in shown {
        let mark = if Some(name) == round.selected.as_deref() { '>' } else { ' ' };
        let short_name = truncate_str(name, width, "~");
        lines.push(format!("{mark} {short_name:width$}  {}", describe_row(round, name)));
    }
    lines
}

fn rule(remarks: &[String], width: usize) -> String {
    let mut rule = String::new();
    for remark in remarks {
        rule += &format!("── {remark} ");
    }
    rule += &"─".repeat(width.saturating_sub(measure_text_width(&rule)));
    style(rule).dim().to_string()
}

/// Breaks a text into lines of at most `width` columns. What a field carries over stays beside its label.
fn wrap(text: &[Paragraph], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut add = |text: &str, first_indent: &str, indent: &str| {
        let options = textwrap::Options::new(width)
            .word_splitter(WordSplitter::NoHyphenation)
            .initial_indent(first_indent)
            .subsequent_indent(indent);
        let text = text.replace('\t', "    ");
        lines.extend(textwrap::wrap(&text, options).into_iter().map(String::from));
    };
    for paragraph in text {
        if !paragraph.headline.is_empty() {
            add(&paragraph.headline, "", "");
        }
        for field in &paragraph.fields {
            add(&field.body, &field.margin(LABEL_WIDTH), &" ".repeat(LABEL_WIDTH + 2));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use crate::ui::paragraph::{field, with_fields};

    #[test]
    fn a_long_field_is_carried_over_under_its_text_and_loses_nothing() {
        let hint = field("hint", &format!("one two three {}\n  ^", "界".repeat(9)));
        let lines = super::wrap(&[with_fields("", &[hint])], 24);
        let text = console::strip_ansi_codes(&lines.join("\n")).into_owned();
        insta::assert_snapshot!(format!("WA\n{text}"), @r"
        WA
              hint  one two
                    three
                    界界界界界界
                    界界界
                      ^
        ");
    }
}
