//! The user's own settings, in `.config/xtask/config.toml`.
//!
//! A command there is a list of arguments, and never meets a shell. A task's URL comes from a
//! stranger's page, so it must not become an option, a program or a second argument.

use super::members::Workspace;
use crate::ui::text;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;
use sandbox::Executable;
use serde::Deserialize;
use toml_edit::DocumentMut;

pub const CONFIG_FILE: &str = ".config/xtask/config.toml";

const KEYS: [&str; 3] = ["copy-on-pass", "editor", "submit"];
const PLACEHOLDERS: [&str; 3] = ["{file}", "{url}", "{problem}"];

const MAX_CONFIG_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Config {
    pub copy_on_pass: bool,
    editor: Option<Vec<String>>,
    submit: Option<Vec<String>>,
}

/// What the placeholders in a command stand for.
pub struct Placeholders<'a> {
    /// This is absolute, so it cannot start with a dash.
    pub file: &'a Utf8Path,
    pub url: &'a str,
    pub problem: &'a str,
}

impl Config {
    /// A workspace with no such file has the defaults.
    pub fn load(workspace: &Workspace) -> Result<Self> {
        let path = workspace.root.join(CONFIG_FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = bytewise::read_text(&path, MAX_CONFIG_BYTES)?;
        Self::parse(&text).context(format!("in {CONFIG_FILE}"))
    }

    fn parse(text: &str) -> Result<Self> {
        for (key, _) in text.parse::<DocumentMut>()?.iter() {
            ensure!(KEYS.contains(&key), "unknown key `{key}`{}", text::suggestion(key, KEYS));
        }
        let config: Self = toml_edit::de::from_str(text)?;
        for (key, command) in [("editor", &config.editor), ("submit", &config.submit)] {
            if let Some(command) = command {
                check_command(command).with_context(|| format!("in `{key}`"))?;
            }
        }
        Ok(config)
    }

    /// The command that opens a file in the user's editor.
    pub fn editor(&self, values: &Placeholders) -> Result<Executable> {
        let Some(words) = &self.editor else {
            let editor =
                Executable::from_variable("VISUAL").or(Executable::from_variable("EDITOR"));
            let editor = editor.context(format!(
                "there is no editor: put editor = [\"code\", \"{{file}}\"] in {CONFIG_FILE}, or set EDITOR"
            ))?;
            return Ok(editor.arg(values.file.as_str()));
        };
        let editor = fill_in(words, values)?;
        if words.iter().any(|word| word.contains("{file}")) {
            return Ok(editor);
        }
        Ok(editor.arg(values.file.as_str()))
    }

    /// The command that submits a file.
    pub fn submit(&self, values: &Placeholders) -> Result<Executable> {
        let words = self.submit.as_ref().context(format!(
            "there is no command: put one such as submit = [\"./submit.sh\", \"{{url}}\", \"{{file}}\"] in {CONFIG_FILE}"
        ))?;
        fill_in(words, values)
    }
}

fn check_command(words: &[String]) -> Result<()> {
    let Some(program) = words.first() else { bail!("the list is empty") };
    ensure!(!program.contains("{url}"), "the program cannot be chosen by {{url}}");
    for word in words {
        // Only a whole argument is held to this, since a script may have braces of its own.
        let name = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let is_placeholder = name.is_some_and(bundler::is_identifier);
        if is_placeholder && !PLACEHOLDERS.contains(&word.as_str()) {
            bail!("there is no placeholder {word}{}", text::suggestion(word, PLACEHOLDERS));
        }
    }
    Ok(())
}

fn fill_in(words: &[String], values: &Placeholders) -> Result<Executable> {
    if words.iter().any(|word| word.contains("{url}")) {
        let url = values.url;
        ensure!(!url.is_empty(), "{} has no `url` in its manifest", values.problem);
        let is_a_link = url.starts_with("https://") || url.starts_with("http://");
        ensure!(is_a_link, "the `url` of {} is no web address: {url}", values.problem);
    }
    let filled = words.iter().map(|word| fill_in_word(word, values));
    Ok(Executable::from_words(filled).expect("an empty command is refused"))
}

/// This takes one pass, so a URL that looks like a placeholder is left alone.
fn fill_in_word(word: &str, values: &Placeholders) -> String {
    let mut pieces = word.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        filled += &match piece.split_once('}') {
            Some(("file", rest)) => format!("{}{rest}", values.file),
            Some(("url", rest)) => format!("{}{rest}", values.url),
            Some(("problem", rest)) => format!("{}{rest}", values.problem),
            _ => format!("{{{piece}"),
        };
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::{Config, Placeholders};

    fn submit(url: &str) -> anyhow::Result<Vec<String>> {
        let config = Config::parse("submit = ['oj', '{url}', '--file={file}', '{ {problem} }']")?;
        Ok(config.submit(&Placeholders { file: "/a b.rs".into(), url, problem: "p" })?.arguments)
    }

    #[test]
    fn a_url_stays_one_argument_and_never_becomes_an_option() {
        let url = "https://example.com/{file} --force; $(x)";
        assert_eq!(submit(url).unwrap(), [url, "--file=/a b.rs", "{ p }"]);
        assert!(submit("--output=/etc/x").unwrap_err().to_string().contains("no web address"));
        assert!(submit("").unwrap_err().to_string().contains("has no `url`"));
    }

    #[test]
    fn a_mistake_is_refused_with_a_suggestion() {
        for (text, message) in [
            ("copy_on_pass = true", "did you mean `copy-on-pass`?"),
            ("editor = ['code', '{flie}']", "did you mean `{file}`?"),
            ("editor = 'code -w'", "expected a sequence"),
            ("submit = []", "in `submit`: the list is empty"),
            ("submit = ['{url}']", "the program cannot be chosen"),
        ] {
            let error = format!("{:#}", Config::parse(text).unwrap_err());
            assert!(error.contains(message), "{error}");
        }
    }
}
