//! Other people's text, made safe to show and to paste.

use crate::platform::{SHELL, Shell};
use std::fmt::Write;

/// Spells out whatever a terminal would obey, and bytes that are not UTF-8. Lines and tabs stay.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            match c {
                '\n' | '\t' => text.push(c),
                _ if c.is_control() || reorders => text.extend(c.escape_default()),
                _ => text.push(c),
            }
        }
        _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// As [`escape`], on one line.
pub fn escape_line(bytes: impl AsRef<[u8]>) -> String {
    escape(bytes).replace('\n', r"\n").replace('\t', r"\t")
}

/// The first `most` lines of `bytes`, escaped, each cut to fit a screen.
pub fn excerpt(bytes: &[u8], most: usize) -> String {
    let text = escape(bytes).replace("\\r\n", "\n");
    let cut = |line: &str| match line.char_indices().nth(160) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    };
    let more = text.lines().nth(most).map(|_| "...".into());
    text.lines().take(most).map(cut).chain(more).collect::<Vec<_>>().join("\n")
}

/// `word` as one argument of a command that the user will paste into a shell.
pub fn quote(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.into()
    } else if SHELL == Shell::Posix && escape_line(word) != word {
        // Every shell has printf, and not every one has `$'...'`.
        let octal = |byte: u8| match byte {
            b' '..=b'~' if !b"'\\!".contains(&byte) => char::from(byte).into(),
            _ => format!("\\0{byte:03o}"),
        };
        format!("\"$(printf %b '{}')\"", word.bytes().map(octal).collect::<String>())
    } else if SHELL == Shell::Posix {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else if word.contains(['$', '`', '%', '"']) {
        // No quoting of these suits both of Windows' shells. This is PowerShell's.
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

pub fn host(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.split(['/', ':', '?', '#']).next().unwrap_or_default().to_lowercase()
}

/// "1 case", "2 cases".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few of `names`, and how many more there are.
pub fn list(names: &[&str]) -> String {
    const MOST: usize = 12;
    let shown = names.iter().take(MOST).map(|name| format!("`{}`", escape_line(name)));
    let more = (names.len() > MOST).then(|| format!("and {} more", names.len() - MOST));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

/// "; did you mean `x`?" if a known name is close to `wanted`, or else the list of them.
pub fn suggestion<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wanted.to_lowercase(), name);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) > 0.7 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 10 => format!("; choose from {}", known.join(", ")),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::{escape, excerpt};

    #[test]
    fn nothing_that_a_terminal_obeys_survives() {
        assert_eq!(escape(b"\x1b[2J\r\x07\xFF\n\t"), "\\u{1b}[2J\\r\\u{7}\\xff\n\t");
        assert_eq!(escape("é\u{9B}\u{202E}"), r"é\u{9b}\u{202e}");
    }

    #[test]
    fn an_excerpt_is_cut_both_ways() {
        assert_eq!(excerpt(b"a\r\nb\nc\n", 2), "a\nb\n...");
        assert_eq!(excerpt("é".repeat(161).as_bytes(), 1), "é".repeat(160) + "...");
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_quoted_word_back() {
        for word in ["plain/1", "edge 1", "it's", "$(x) `y` \"z\" *", "", "a\\b", "-é\x1b1\n'\\%s"]
        {
            let script = format!("printf '<%s>' {}", super::quote(word));
            let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, format!("<{word}>").as_bytes());
        }
    }
}
