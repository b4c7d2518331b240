//! Fills in a template. `template_files` finds its text.
//!
//! A title comes from a stranger's page. It must stay text in each kind of file: it may not end a
//! TOML string, leave a Rust comment, or become Markdown.

use super::template_files::{self, Template};
use crate::ui::text;
use crate::workspace::{Workspace, judge_serving};
use anyhow::{Result, bail};
use packages::Settings;

/// Cargo hands a description to rustc in an environment variable, whose size is limited.
const MAX_TITLE_CHARS: usize = 160;

/// The templates, as they are filled in for one problem.
pub struct Templates<'a> {
    workspace: &'a Workspace,
    name: &'a str,
    settings: &'a Settings,
}

/// The kind of file that a template makes, which decides how text is quoted.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Toml,
    /// Rust's doc comments are Markdown too.
    Markdown,
}

impl<'a> Templates<'a> {
    pub fn new(workspace: &'a Workspace, name: &'a str, settings: &'a Settings) -> Self {
        Self { workspace, name, settings }
    }

    /// Fills in the template of this name. That takes one pass, so a title which looks like a
    /// placeholder is left alone.
    pub fn render(&self, file: &str) -> Result<String> {
        let judge = judge_serving(self.workspace.judge_profiles()?, &self.settings.url);
        let judge = judge.map(|profile| profile.name.as_str());
        let Template { origin, text: template } =
            template_files::find(self.workspace, file, judge)?;
        let syntax = if file.ends_with(".toml") { Syntax::Toml } else { Syntax::Markdown };

        let mut pieces = template.split("{{");
        let mut rendered = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, rest) = piece.split_once("}}").unwrap_or_default();
            if let Some(value) = self.value(key, syntax) {
                rendered += &value;
                rendered += rest;
            } else if syntax == Syntax::Toml && !key.is_empty() {
                bail!("{origin}: there is no placeholder {{{{{key}}}}}");
            } else {
                // Rust has double braces of its own, in format strings.
                rendered += "{{";
                rendered += piece;
            }
        }
        Ok(rendered)
    }

    fn value(&self, key: &str, syntax: Syntax) -> Option<String> {
        let Settings { title, url, .. } = self.settings;
        Some(match (key, syntax) {
            ("name", _) => self.name.to_owned(),
            ("title", Syntax::Toml) => toml_string(&short_line(title)),
            ("title", Syntax::Markdown) => escape_markdown(&short_line(title)),
            ("url", Syntax::Toml) => toml_string(&short_line(url)),
            ("url", Syntax::Markdown) => markdown_link(url),
            // The settings are added afterwards, as TOML. As text they could repeat a key that the
            // template sets too.
            ("settings", Syntax::Toml) => String::new(),
            _ => return None,
        })
    }
}

fn toml_string(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

/// The text on one line of bounded length, with nothing in it that a terminal or rustc would obey.
fn short_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = text::escape(words.join(" "));
    match line.char_indices().nth(MAX_TITLE_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

fn escape_markdown(line: &str) -> String {
    let mut escaped = String::new();
    for character in line.chars() {
        if "\\`*_[]<>#&~|$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A link if the URL is safe between angle brackets, and otherwise plain text.
fn markdown_link(url: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_graphic() && !b"<>".contains(&byte);
    if url.starts_with("http") && url.bytes().all(is_safe) {
        return format!("<{url}>");
    }
    escape_markdown(&short_line(url))
}
