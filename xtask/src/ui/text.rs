//! Makes other people's text safe to show, and puts names into error messages.
//!
//! A solver's output, a case's name and a task's title can hold anything. None of it may reach a
//! terminal as a command, or a shell as more than one word.

use sandbox::platform::{SHELL, Shell};

/// How many names [`list`] gives before it only counts the rest.
const MAX_LISTED: usize = 12;

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const MIN_LIKENESS: f64 = 0.7;

/// With more known names than this, [`suggestion`] does not offer them all.
const MAX_CHOICES: usize = 10;

/// Spells out whatever a terminal would obey, and bytes that are not UTF-8. Lines and tabs stay.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if is_safe_to_print(character) {
                text.push(character);
            } else {
                text.extend(character.escape_default());
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

fn is_safe_to_print(character: char) -> bool {
    let reverses_the_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    matches!(character, '\n' | '\t') || !(character.is_control() || reverses_the_text)
}

/// As [`escape`], for text that must stay on one line.
pub fn escape_line(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes).replace('\n', r"\n").replace('\t', r"\t")
}

/// `word` as one argument of a command that the user will paste into a shell.
pub fn shell_quote(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    match SHELL {
        Shell::Posix if escape_line(word) != word => quote_through_printf(word),
        Shell::Posix => format!("'{}'", word.replace('\'', r"'\''")),
        // No quoting of these suits both of Windows' shells. This is PowerShell's.
        Shell::Windows if word.contains(['$', '`', '%', '"']) => {
            format!("'{}'", word.replace('\'', "''"))
        }
        Shell::Windows => format!("\"{word}\""),
    }
}

/// Quotes a word that cannot be shown as it is. Every shell has printf, and not all have `$'...'`.
fn quote_through_printf(word: &str) -> String {
    let mut escaped = String::new();
    for byte in word.bytes() {
        if (b' '..=b'~').contains(&byte) && !b"'\\!".contains(&byte) {
            escaped.push(char::from(byte));
        } else {
            escaped += &format!("\\0{byte:03o}");
        }
    }
    format!("\"$(printf %b '{escaped}')\"")
}

/// A count with its noun: "1 case", "2 cases".
pub fn plural(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The first few of `names` in backticks, and how many more there are.
pub fn list(names: &[&str]) -> String {
    let mut items = Vec::new();
    for name in names.iter().take(MAX_LISTED) {
        items.push(format!("`{}`", escape_line(name)));
    }
    if names.len() > MAX_LISTED {
        items.push(format!("and {} more", names.len() - MAX_LISTED));
    }
    items.join(", ")
}

/// The end of an error about an unknown name: "; did you mean `x`?" if a known name is close, or
/// else the known names if they are few.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), name);
    let closest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match closest {
        Some(name) if likeness(name) > MIN_LIKENESS => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= MAX_CHOICES => format!("; choose from {}", known.join(", ")),
        _ => String::new(),
    }
}

pub fn dots_if(is_cut: bool) -> &'static str {
    if is_cut { "..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn nothing_that_a_terminal_obeys_survives() {
        assert_eq!(escape(b"\x1b[2J\r\x07\xFF\n\t"), "\\u{1b}[2J\\r\\u{7}\\xff\n\t");
        assert_eq!(escape("é\u{9B}\u{202E}"), r"é\u{9b}\u{202e}");
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_quoted_word_back() {
        let words = ["plain/1", "edge 1", "it's", "$(x) `y` \"z\" *", "", "a\\b", "-é\x1b1\n'\\%s"];
        for word in words {
            let script = format!("printf '<%s>' {}", super::shell_quote(word));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, format!("<{word}>").as_bytes());
        }
    }
}
