use super::{Comparison, Mode, identical};
use crate::judge::Topic;
use camino::Utf8Path;
use std::io::BufReader;

const TOKENS: Comparison = Comparison { mode: Mode::Tokens, ignore_case: false, tolerance: None };
const LINES: Comparison = Comparison { mode: Mode::Lines, ..TOKENS };
const EXACT: Comparison = Comparison { mode: Mode::Exact, ..TOKENS };
const REALS: Comparison = Comparison { tolerance: Some(1e-6), ..TOKENS };

fn accepts(comparison: Comparison, output: &str, answer: &str) -> bool {
    // A tiny buffer, so that tokens straddle its end.
    let reader = |text| BufReader::with_capacity(3, str::as_bytes(text));
    comparison.difference(reader(output), reader(answer)).unwrap().is_none()
}

fn on_files<T>(output: &str, answer: &str, work: impl Fn(&Utf8Path, &Utf8Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| Utf8Path::from_path(folder.path()).unwrap().join(name);
    std::fs::write(path("output"), output).unwrap();
    std::fs::write(path("answer"), answer).unwrap();
    work(&path("output"), &path("answer"))
}

fn note(comparison: Comparison, output: &str, answer: &str, wanted: Topic) -> String {
    let judgement =
        on_files(output, answer, |output, answer| comparison.judge(output, answer).unwrap());
    judgement.says(wanted).unwrap_or_default().into()
}

#[test]
fn reals() {
    for (output, answer) in [
        ("2.0000001", "2"),
        ("2", "2.0000001"),
        ("0.100001", "0.1"),
        ("-0.0", "0"),
        ("3000001.0", "3000000"),
        ("-3000001", "-3e6"),
        ("1E-7", "0"),
        ("nan", "nan"),
    ] {
        assert!(accepts(REALS, output, answer), "{output} for {answer}");
    }
    for (output, answer) in [
        ("3000001", "3000000"),
        ("NaN", "2.5"),
        ("inf", "2.5"),
        ("2.5", "inf"),
        ("1e999", "2e999"),
        ("0.1000011", "0.1"),
        ("3000004.0", "3000000"),
        ("", "0.0"),
        ("-1.0", "1.0"),
        ("02", "2"),
    ] {
        assert!(!accepts(REALS, output, answer), "{output} for {answer}");
    }
    assert!(!accepts(TOKENS, "2.0", "2"));
}

#[test]
fn random_texts_against_a_naive_comparison() {
    let mut state = 1_u64;
    let mut text = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let piece = |index: u64| {
            ["a", "A", "a", " ", "\n", "\n", "\r", "\t"][(state >> (30 + 3 * index)) as usize % 8]
        };
        (0..state >> 61).map(piece).collect::<String>()
    };
    let lines =
        |text: &str| text.trim_end().split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n");
    for _ in 0..30_000 {
        let (a, b) = (text(), text());
        assert_eq!(
            accepts(TOKENS, &a, &b),
            a.split_whitespace().eq(b.split_whitespace()),
            "{a:?} {b:?}"
        );
        assert_eq!(accepts(LINES, &a, &b), lines(&a) == lines(&b), "{a:?} {b:?}");
        assert_eq!(accepts(EXACT, &a, &b), a == b, "{a:?} {b:?}");
        assert_eq!(
            accepts(Comparison { ignore_case: true, ..EXACT }, &a, &b),
            a.eq_ignore_ascii_case(&b)
        );
    }
}

#[test]
fn the_first_difference_is_shown_in_its_line() {
    for comparison in [TOKENS, LINES, EXACT] {
        let note = |topic| note(comparison, "1\n\n2 3 4\n5\n", "1\n\n2 7 4\n6\n", topic);
        assert_eq!(note(Topic::Reason), "the first difference is on line 3 of the output");
        assert_eq!([note(Topic::Found), note(Topic::Expected)], ["'2 3 4'", "'2 7 4'"]);
    }
    assert_eq!(note(TOKENS, "1\n", "1\n2\n", Topic::Found), "(nothing more)");
    let long = |middle| format!("{0}{middle}{0}", "x".repeat(500));
    let around = format!("...'{}a{}'...", "x".repeat(40), "x".repeat(39));
    assert_eq!(note(TOKENS, &long("a"), &long("b"), Topic::Found), around);
}

#[test]
fn near_misses_get_a_hint() {
    for (comparison, output, answer, hint) in [
        (EXACT, "a  b", "a b", "only spacing differs"),
        (EXACT, "A b", "a b", "only case differs"),
        (EXACT, "A  b", "a b", "only spacing and case differ"),
        (EXACT, "0.33333 ", "0.333333", "the numbers agree"),
    ] {
        assert!(note(comparison, output, answer, Topic::Hint).starts_with(hint), "{hint}");
    }
    assert_eq!(note(TOKENS, "a", "b", Topic::Hint), "");
}

#[test]
fn identical_means_every_byte() {
    let same = |output, answer| on_files(output, answer, identical).unwrap();
    assert!(same("ab", "ab") && same("", ""));
    assert!(!same("ab", "a") && !same("a", "ab") && !same("ab", "ac") && !same("", "a"));
}
