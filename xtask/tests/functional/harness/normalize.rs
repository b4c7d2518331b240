//! Takes out of a report what differs from one run or one system to the next.
//!
//! It must leave every other number alone. A limit or a count is part of what a snapshot shows.

use std::path::MAIN_SEPARATOR;

/// The phrases that hold a measurement. Each `#` stands for a number and the blanks that pad it.
const MEASUREMENTS: [&str; 14] = [
    "  # ms cpu # ms wall # MiB",
    "# ms cpu # ms wall # MiB",
    "RAN, # ms",
    "\"cpu_ms\":#",
    "\"wall_ms\":#",
    "\"peak_kib\":#",
    " # s, # inputs a second",
    "on input #, of",
    "passed, # ms",
    "waiting after # ms",
    "on port #",
    "on 127.0.0.1:#",
    ": # bytes (# KiB)",
    "bundle is # bytes (# KiB)",
];

/// Puts `#` for each measurement, and gives paths forward slashes.
pub fn normalize(report: &str) -> String {
    // Whether this note is there depends on the compiler that runs the tests.
    let is_kept = |line: &&str| !line.contains("note: it was compiled with Rust ");
    let report: String = report.split_inclusive('\n').filter(is_kept).collect();

    let mut normalized = String::new();
    let mut rest = report.as_str();
    'text: while let Some(character) = rest.chars().next() {
        for phrase in MEASUREMENTS {
            if let Some(after) = strip_phrase(rest, phrase) {
                normalized += phrase;
                rest = after;
                continue 'text;
            }
        }
        normalized.push(character);
        rest = &rest[character.len_utf8()..];
    }
    normalized.replace(MAIN_SEPARATOR, "/")
}

/// What follows `phrase`, if `text` starts with it.
fn strip_phrase<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let mut rest = text;
    for wanted in phrase.chars() {
        rest = if wanted == '#' { strip_number(rest)? } else { rest.strip_prefix(wanted)? };
    }
    Some(rest)
}

fn strip_number(text: &str) -> Option<&str> {
    let number = text.trim_start_matches(' ');
    let after_whole_part = strip_digits(number)?;
    let after_fraction = after_whole_part.strip_prefix('.').and_then(strip_digits);
    Some(after_fraction.unwrap_or(after_whole_part))
}

fn strip_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

#[test]
fn measurements_go_and_limits_stay() {
    let report = "MLE a b      3 ms cpu   14 ms wall  100.2 MiB\nused more than 64 MiB";
    assert_eq!(normalize(report), "MLE a b  # ms cpu # ms wall # MiB\nused more than 64 MiB");
}
