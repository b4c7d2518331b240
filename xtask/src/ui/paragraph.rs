//! The form of every report: a headline, with labelled fields under it.
//!
//! ```text
//! WA   two-sum sample-1
//!           input  3
//!                  1 2 3
//! ```
//!
//! It keeps that structure until it is shown, since the board has less room than a plain terminal.

use super::text;
use console::style;
use std::fmt;

/// The width to which a field's label is padded, with the indentation before it.
const LABEL_WIDTH: usize = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct Paragraph {
    /// It may have colours, so other people's text in it must be escaped. It is empty if the fields carry on
    /// an earlier paragraph.
    pub headline: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    label: &'static str,
    pub body: String,
}

/// A labelled block of text. The text is escaped here.
pub fn field(label: &'static str, body: &str) -> Field {
    Field { label, body: text::escape(body) }
}

pub fn with_fields(headline: impl Into<String>, fields: &[Field]) -> Paragraph {
    Paragraph { headline: headline.into(), fields: fields.to_vec() }
}

impl Field {
    /// What stands before its first line.
    pub fn margin(&self, label_width: usize) -> String {
        format!("{}  ", style(format!("{:>label_width$}", self.label)).dim())
    }
}

impl<T: Into<String>> From<T> for Paragraph {
    fn from(text: T) -> Self {
        with_fields(text, &[])
    }
}

impl fmt::Display for Paragraph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::new();
        if !self.headline.is_empty() {
            lines.push(self.headline.clone());
        }
        let next_line = format!("\n{}", " ".repeat(LABEL_WIDTH + 2));
        for field in &self.fields {
            lines.push(field.margin(LABEL_WIDTH) + &field.body.replace('\n', &next_line));
        }
        f.write_str(&lines.join("\n"))
    }
}
