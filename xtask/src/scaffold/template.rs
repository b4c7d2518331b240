//! Fills in the files of `xtask/templates/`. A title stays text in each kind of file.

use crate::model::settings::Settings;
use crate::workspace::Workspace;
use crate::{files, text};
use anyhow::{Result, bail};
use camino::Utf8PathBuf;

pub struct Templates<'a> {
    folder: Utf8PathBuf,
    name: &'a str,
    settings: &'a Settings,
}

impl<'a> Templates<'a> {
    pub fn new(workspace: &Workspace, name: &'a str, settings: &'a Settings) -> Self {
        Self { folder: workspace.root.join("xtask/templates"), name, settings }
    }

    /// One pass, so that a title which looks like a placeholder is left alone.
    pub fn render(&self, file: &str) -> Result<String> {
        let path = self.folder.join(file);
        let template = files::read_text(&path, 1 << 20)?;
        let is_toml = path.extension() == Some("toml");
        let quote = if is_toml { toml } else { markdown };
        let mut pieces = template.split("{{");
        let mut rendered = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, rest) = piece.split_once("}}").unwrap_or_default();
            rendered += &match key {
                "name" => self.name.to_owned() + rest,
                "title" => quote(&short_line(&self.settings.title)) + rest,
                "url" if is_toml => toml(&short_line(&self.settings.url)) + rest,
                "url" => link(&self.settings.url) + rest,
                "settings" if is_toml => self.settings.to_toml()? + rest,
                _ if is_toml && !key.is_empty() => {
                    bail!("{path}: there is no placeholder {{{{{key}}}}}")
                }
                // Rust has double braces of its own.
                _ => format!("{{{{{piece}"),
            };
        }
        Ok(rendered)
    }
}

fn toml(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// Safe in a Rust comment, and in the environment through which cargo hands a manifest to rustc.
fn short_line(text: &str) -> String {
    text::excerpt(text.split_whitespace().collect::<Vec<_>>().join(" ").as_bytes(), 1)
}

fn markdown(line: &str) -> String {
    line.chars()
        .flat_map(|c| "\\`*_[]<>#&~|$".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

fn link(url: &str) -> String {
    let is_plain = url.starts_with("http")
        && url.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte));
    if is_plain { format!("<{url}>") } else { markdown(&short_line(url)) }
}
