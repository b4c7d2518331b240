//! The verdict on an output where there is no checker, and the hints that go with a wrong one.

use crate::harness::{Harness, mismatch_of};
use bytewise::{CompareMode, Tolerance};
use xtask_judge::Verdict::{Accepted, WrongAnswer};
use xtask_judge::{Likeness, Protocol, Reason, ValidatorArgs};

#[test]
fn each_mode_has_its_verdict_on_spacing() {
    let mut harness = Harness::new();
    let outputs = ["7 8\n", "7 8 \n", "7 8\n\n\n", "\n7 8\n", "7\n8\n"];
    for (mode, verdicts) in [
        (CompareMode::Tokens, [Accepted, Accepted, Accepted, Accepted, Accepted]),
        (CompareMode::Lines, [Accepted, Accepted, Accepted, WrongAnswer, WrongAnswer]),
        (CompareMode::Exact, [Accepted, WrongAnswer, WrongAnswer, WrongAnswer, WrongAnswer]),
    ] {
        harness.rules.comparison.mode = mode;
        for (output, verdict) in outputs.into_iter().zip(verdicts) {
            let judgement = harness.judge_output(output, "7 8\n");
            assert_eq!(judgement.verdict(), verdict, "{mode:?}, {output:?}");
            if verdict == WrongAnswer {
                assert_eq!(mismatch_of(&judgement).likeness, Some(Likeness::OnlySpacingDiffers));
            }
        }
    }
}

#[test]
fn case_counts_unless_it_is_to_be_ignored() {
    let mut harness = Harness::new();
    assert_eq!(harness.judge_output("yes\n", "YES\n").verdict(), WrongAnswer);
    harness.rules.comparison.ignore_case = true;
    assert_eq!(harness.judge_output("yes\n", "YES\n").verdict(), Accepted);
}

#[test]
fn an_output_that_starts_like_the_answer_or_is_empty_is_wrong() {
    let mut harness = Harness::new();
    for (output, answer) in [("ab", "a"), ("a", "ab"), ("ab", "ac"), ("", "a"), ("a", "")] {
        assert_eq!(harness.judge_output(output, answer).verdict(), WrongAnswer, "{output:?}");
    }
    assert_eq!(harness.judge_output("", "").verdict(), Accepted);
}

#[test]
fn the_very_bytes_of_the_answer_pass_whatever_cleaning_does_to_them() {
    let mut harness = Harness::new();
    harness.rules.comparison.mode = CompareMode::Exact;
    for answer in ["ab", "a\r\nb\r\n", "\u{FEFF}a\n"] {
        assert_eq!(harness.judge_output(answer, answer).verdict(), Accepted, "{answer:?}");
    }
}

#[test]
fn a_tolerance_passes_close_reals_and_nothing_else() {
    let mut harness = Harness::new();
    harness.rules.comparison.tolerance = Some(Tolerance::Reals(1e-6));
    assert_eq!(harness.judge_output("2.0000001", "2").verdict(), Accepted);
    assert_eq!(harness.judge_output("NaN", "2.5").verdict(), WrongAnswer);
    assert_eq!(harness.judge_output("inf", "2.5").verdict(), WrongAnswer);

    let integers = harness.judge_output("3000001", "3000000");
    assert_eq!(mismatch_of(&integers).likeness, Some(Likeness::IntegersWithinTolerance));
}

#[test]
fn a_near_miss_is_wrong_and_says_how_near_it_is() {
    let mut harness = Harness::new();
    harness.rules.comparison.mode = CompareMode::Exact;
    for (output, answer, likeness) in [
        ("a  b\n", "a b\n", Some(Likeness::OnlySpacingDiffers)),
        ("A b\n", "a b\n", Some(Likeness::OnlyCaseDiffers { may_be_allowed: false })),
        ("A  b\n", "a b\n", Some(Likeness::OnlySpacingAndCaseDiffer)),
        ("0.50 \n", "0.5\n", Some(Likeness::NumbersAgree { error: 0.0, tolerance: None })),
        ("2\n1\n3\n", "1\n2\n3\n", Some(Likeness::LinesInAnotherOrder)),
        ("2\n1 4\n", "2\n2 3\n", Some(Likeness::SameShape)),
        ("#1: #2: 5\n6\n", "#1: 5\n#2: 6\n", Some(Likeness::TokensInAnotherOrder)),
        ("97 98 99\n", "abc\n", Some(Likeness::WordSpeltOut)),
        ("2\nCase: q é\n", "2\nCase: qé\n", Some(Likeness::WordSpeltOut)),
        ("# . . #\n", "#.\n.#\n", Some(Likeness::WordSpeltOut)),
        ("78 79\n", "NO\n", Some(Likeness::WordSpeltOut)),
        ("49\n", "1\n", None),
        ("1\n4\n", "2\n3\n", None),
        ("abba\n", "baab\n", Some(Likeness::SameShape)),
        ("3841\n", "3840\n", None),
        ("Case #1: 3841\n", "Case #1: 3840\n", None),
        ("YES\nNO\n", "NO\nYES\n", None),
        ("0.51\n", "0.5\n", None),
        ("a\n", "b c\n", None),
    ] {
        let judgement = harness.judge_output(output, answer);
        assert_eq!(mismatch_of(&judgement).likeness, likeness, "{output:?}");
    }
}

#[test]
fn close_numbers_are_measured_and_the_suggested_tolerance_accepts_them() {
    for (output, least_error, tolerance) in
        [("3.141592654", 1.3e-10, 1e-9), ("3.14159", 8.4e-7, 1e-6)]
    {
        let mut harness = Harness::new();
        let judgement = harness.judge_output(output, "3.141592653589793");
        let Some(Likeness::NumbersAgree { error, .. }) = mismatch_of(&judgement).likeness else {
            panic!("{judgement:?}");
        };
        assert!((least_error..least_error * 1.1).contains(&error), "{error}");
        assert_eq!(
            judgement.suggestion(),
            Some(xtask_judge::Suggestion::FloatTolerance(tolerance))
        );

        harness.rules.comparison.tolerance = Some(bytewise::Tolerance::Reals(tolerance));
        assert!(harness.judge_output(output, "3.141592653589793").is_accepted());
    }
}

#[test]
fn the_table_shows_a_difference_near_the_end_of_a_long_line() {
    let start = "1000000 ".repeat(50);
    let judgement =
        Harness::new().judge_output(&format!("1\n{start}77 5"), &format!("1\n{start}78 5"));
    let row = mismatch_of(&judgement).table.as_ref().unwrap().rows.last().unwrap();
    let found = row.found.as_ref().unwrap();
    assert!(found.is_cut_before && found.bytes.ends_with(b" 77 5"), "{found:?}");
    assert!(row.expected.as_ref().unwrap().bytes.ends_with(b" 78 5"));
}

#[test]
fn a_cases_validator_args_replace_the_problems_comparison() {
    let mut harness = Harness::new();
    harness.rules.comparison.tolerance = Some(Tolerance::Reals(0.5));
    for (words, output, verdict) in [
        ("", "YES 1.0\n", Accepted),
        ("", "yes 1.1\n", WrongAnswer),
        ("case_sensitive", "YES 1.0\n", WrongAnswer),
        ("space_change_sensitive", "yes  1.0\n", WrongAnswer),
        ("float_tolerance 0.2", "yes 1.1\n", Accepted),
        ("float_absolute_tolerance 0.01", "yes 1.1\n", WrongAnswer),
        ("float_relative_tolerance 0.2", "yes 1.1\n", Accepted),
        // Words for some other validator say nothing about comparing, so the problem's rules hold.
        ("for_another_validator", "yes 1.1\n", Accepted),
        ("for_another_validator", "YES 1.0\n", WrongAnswer),
    ] {
        let mut case = harness.case("", "yes 1.0\n");
        let args = words.split_whitespace().map(String::from).collect();
        case.validator_args = Some(ValidatorArgs(args));
        let judgement = harness.judge_on(&[&format!("print {output}")], &case);
        assert_eq!(judgement.verdict(), verdict, "{words:?}, {output:?}");
    }
}

/// Checks what becomes of no-break spaces and their like, under the rules that `harness` has.
fn assert_invisible_characters_must_match(harness: &mut Harness) {
    for invisible in ['\u{A0}', '\u{2007}', '\u{202F}', '\u{FEFF}'] {
        let output = format!("a{invisible}b\n");
        for answer in [format!("a{invisible}b\r\n"), format!("a{invisible}b")] {
            assert_reason!(harness.judge_output(&output, &answer), Reason::Accepted { .. });
        }
        // The second answer needs cleaning, and that must not excuse the output.
        for answer in ["a b\n", "a b\r\n"] {
            assert_eq!(harness.judge_output(&output, answer).verdict(), WrongAnswer);
        }
    }
    // In the answer alone, it is an accident of copying from a web page.
    assert_reason!(harness.judge_output("a b\n", "a\u{A0}b\n"), Reason::Accepted { .. });
}

#[test]
fn a_no_break_space_in_the_output_passes_only_if_the_answer_has_it_too() {
    let mut harness = Harness::new();
    for mode in [CompareMode::Tokens, CompareMode::Exact] {
        harness.rules.comparison.mode = mode;
        assert_invisible_characters_must_match(&mut harness);
    }
}

#[test]
fn a_checker_sees_the_no_break_spaces_that_the_comparison_would() {
    let mut harness = Harness::new();
    harness.set_checker(Protocol::Testlib, &["expect-same $2 $3"]);
    assert_invisible_characters_must_match(&mut harness);
    harness.set_checker(Protocol::Kattis, &["reject-with 43", "expect-same - $2", "exit 42"]);
    assert_invisible_characters_must_match(&mut harness);
}
