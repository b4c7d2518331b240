//! What each kind of case expects, and how its files reach a program.

use crate::harness::{ECHO, Harness, saved_forms, scripted, text_of};
use bytewise::CompareMode;
use sandbox::{Executable, Termination};
use std::fs;
use xtask_judge::{
    Case, CaseDefect, CaseFile, DefectKind, Expected, NamedFiles, Protocol, Reason, Verdict,
    assess_output, judge_case, prepare,
};

#[test]
fn a_case_with_no_answer_is_je_even_with_a_checker_that_accepts_anything() {
    let mut harness = Harness::new();
    let case = harness.case_expecting("1\n", Expected::MissingAnswer);
    let answer = harness.root.join("edge 1.ans");
    assert_reason!(harness.judge_on(&[], &case), Reason::MissingAnswer(path) if *path == answer);

    harness.set_checker(Protocol::Testlib, &[]);
    assert_eq!(harness.judge_on(&[], &case).verdict(), Verdict::JudgeError);
}

#[test]
fn a_malformed_case_is_je_and_nothing_runs() {
    let mut harness = Harness::new();
    let defect = CaseDefect { file: "b.ans".into(), kind: DefectKind::NoInput };
    let case = Case::unnamed(harness.root.join("b.in"), Expected::Malformed(defect.clone()));
    let judgement = harness.judge_on(&[], &case);
    assert_reason!(judgement, Reason::MalformedCase(found) if *found == defect);
    assert_eq!(judgement.verdict(), Verdict::JudgeError);
    assert!(judgement.solver_run.is_none());
}

#[test]
fn a_fixture_that_has_gone_is_an_error_and_never_a_verdict() {
    let mut harness = Harness::new();
    let case = harness.case("", "");
    fs::remove_file(harness.root.join("edge 1.ans")).unwrap();
    let solver = scripted(&[]);
    let error = judge_case(&mut harness.sandbox, &solver, &case, &harness.rules).unwrap_err();
    assert!(error.to_string().contains("edge 1.ans"), "{error}");
}

#[test]
fn a_solver_that_cannot_start_is_je_with_or_without_an_interactor() {
    let mut harness = Harness::new();
    let case = harness.case("", "");
    let missing = Executable::new("no-such-program");
    for interactor in [None, Some(harness.referee(Protocol::Testlib, &["expect 8"]))] {
        harness.rules.interactor = interactor;
        let judgement = judge_case(&mut harness.sandbox, &missing, &case, &harness.rules).unwrap();
        assert_reason!(judgement, Reason::SolverNotStarted(why) if why.contains("no-such-program"));
        assert_eq!(judgement.verdict(), Verdict::JudgeError);
    }
}

#[test]
fn invalid_input_must_be_refused_with_exit_code_2_and_no_referee_has_a_say() {
    let mut harness = Harness::new();
    harness.set_checker(Protocol::Testlib, &["exit 3"]);
    harness.set_interactor(Protocol::Testlib, &["exit 3"]);
    let case = harness.case_expecting("x\n", Expected::InvalidInput);
    assert_reason!(harness.judge_on(&["expect x", "exit 2"], &case), Reason::Accepted { .. });
    assert_reason!(harness.judge_on(&[], &case), Reason::InvalidInputAccepted);
    assert_reason!(harness.judge_on(&["exit 1"], &case), Reason::Crashed(_));
    assert_reason!(harness.judge_on(&["panic no"], &case), Reason::Crashed(_));

    harness.rules.memory_limit_kib = 16 << 10;
    let hungry = harness.judge_on(&["touch-mib 24", "exit 2"], &case);
    assert_reason!(hungry, Reason::OverMemory { .. });
}

#[test]
fn exit_code_2_on_a_valid_input_is_re_even_after_the_right_answer() {
    let judgement = Harness::new().judge(&["say 1", "exit 2"], "", "1\n");
    assert_reason!(judgement, Reason::Crashed(crash) if crash.termination == Termination::Exited(2));
}

#[test]
fn a_case_that_needs_no_answer_is_never_accepted_and_can_still_fail() {
    let mut harness = Harness::new();
    let case = harness.case_expecting("1\n", Expected::NoAnswerNeeded);
    let ran = harness.judge_on(&["say anything"], &case);
    assert_eq!(ran.verdict(), Verdict::Ran);
    assert!(!ran.is_accepted() && !ran.is_failure());
    assert_reason!(harness.judge_on(&["panic no"], &case), Reason::Crashed(_));
}

#[test]
fn fixtures_are_read_however_people_save_them() {
    let mut harness = Harness::new();
    harness.rules.comparison.mode = CompareMode::Exact;
    let text = "é 1\n2\n";
    for form in saved_forms(text) {
        let case = harness.case(&form, text);
        assert_reason!(harness.judge_on(ECHO, &case), Reason::Accepted { .. });
        let case = harness.case(text, &form);
        assert_reason!(harness.judge_on(ECHO, &case), Reason::Accepted { .. });
    }
}

/// The input `1 2`, and the answer `30`, each in two pieces. The input needs cleaning too.
fn split_case(harness: &Harness) -> Case {
    let split = |name: &str, first: &str, second: &str| CaseFile {
        path: harness.root.join(name),
        pieces: vec![
            harness.write(&format!("{name}.part00"), first),
            harness.write(&format!("{name}.part01"), second),
        ],
    };
    Case {
        name: "big".into(),
        input: split("big.in", "1 2\r", "\n"),
        expected: Expected::Answer(split("big.ans", "3", "0\n")),
        validator_args: None,
        whole_name: None,
        unsupported: None,
    }
}

#[test]
fn a_split_case_is_joined_for_the_solver_and_the_comparison() {
    let mut harness = Harness::new();
    let case = split_case(&harness);
    assert_reason!(
        harness.judge_on(&["expect-file - 1 2\n", "say 30"], &case),
        Reason::Accepted { .. }
    );

    let wrong = harness.judge_on(&["say 3"], &case);
    assert_reason!(wrong, Reason::Mismatch(mismatch) if text_of(&mismatch.expected) == "30");
    assert_eq!(text_of(&wrong.evidence.input), "1 2");
}

#[test]
fn a_split_case_is_joined_for_every_referee() {
    let testlib = ["expect-file $1 1 2\n", "expect-file $3 30\n"];
    let kattis = ["expect-file $1 1 2\n", "expect-file $2 30\n", "exit 42"];
    for (protocol, script) in [(Protocol::Testlib, &testlib[..]), (Protocol::Kattis, &kattis[..])] {
        let mut harness = Harness::new();
        let case = split_case(&harness);
        harness.set_checker(protocol, script);
        assert_reason!(harness.judge_on(&[], &case), Reason::Accepted { .. });

        harness.rules.checkers.clear();
        harness.set_interactor(protocol, script);
        assert_reason!(harness.judge_on(&[], &case), Reason::Accepted { .. });
    }
}

#[test]
fn a_referee_that_writes_to_its_arguments_changes_no_fixture_and_no_output() {
    let testlib = ["write $1 damaged", "write $2 damaged", "write $3 damaged", "exit 1"];
    let kattis = ["write $1 damaged", "write $2 damaged", "exit 43"];
    for (protocol, script) in [(Protocol::Testlib, &testlib[..]), (Protocol::Kattis, &kattis[..])] {
        let mut harness = Harness::new();
        // These files are clean, so nothing else calls for a copy of them.
        let case = harness.case("1\n", "2\n");

        harness.set_checker(protocol, script);
        let checked = harness.judge_on(&["say 3"], &case);
        assert_reason!(checked, Reason::Rejected { .. });
        assert_eq!(text_of(&checked.evidence.input), "1");
        let output = checked.solver_run.unwrap().output_files.stdout;
        assert_eq!(fs::read_to_string(output).unwrap(), "3\n");

        harness.rules.checkers.clear();
        harness.set_interactor(protocol, script);
        assert_reason!(harness.judge_on(&[], &case), Reason::Rejected { .. });

        assert_eq!(fs::read_to_string(&case.input.path).unwrap(), "1\n");
        assert_eq!(fs::read_to_string(&case.answer().unwrap().path).unwrap(), "2\n");
    }
}

#[test]
fn what_one_referee_damages_is_whole_for_the_next() {
    let mut harness = Harness::new();
    let interactor = ["write $1 damaged", "write $2 3\n", "remove $3"];
    let careless = ["remove $1", "write $2 damaged", "write $3 damaged"];
    let strict = ["expect-file $1 1\n", "expect-file $2 3\n", "expect-file $3 2\n"];
    harness.set_interactor(Protocol::Testlib, &interactor);
    harness.rules.checkers = vec![
        harness.referee(Protocol::Testlib, &careless),
        harness.referee(Protocol::Testlib, &strict),
    ];
    assert_reason!(harness.judge(&[], "1\n", "2\n"), Reason::Accepted { .. });
}

#[test]
fn a_fixture_that_is_assessed_as_an_output_is_safe_too() {
    let mut harness = Harness::new();
    harness.set_checker(Protocol::Testlib, &["write $2 damaged"]);
    let case = harness.case("1\n", "2\n");
    let answer = &case.answer().unwrap().path;
    let prepared = prepare(&harness.sandbox, &case).unwrap();
    let judgement = assess_output(&mut harness.sandbox, &prepared, answer, &harness.rules).unwrap();
    assert_reason!(judgement, Reason::Accepted { .. });
    assert_eq!(fs::read_to_string(answer).unwrap(), "2\n");
}

fn with_named_files(input: Option<&str>, output: Option<&str>) -> Harness {
    let mut harness = Harness::new();
    harness.rules.named_files =
        NamedFiles { input: input.map(String::from), output: output.map(String::from) };
    harness
}

#[test]
fn named_files_take_the_place_of_the_standard_streams() {
    let mut both = with_named_files(Some("in.txt"), Some("out.txt"));
    let solver = ["expect-file - ", "say a debug line", "copy in.txt out.txt"];
    assert_reason!(both.judge(&solver, "1\r\n", "1\n"), Reason::Accepted { .. });
    assert_reason!(both.judge(&["say 1", "write out.txt 2"], "", "1\n"), Reason::Mismatch(_));

    let mut only_input = with_named_files(Some("in.txt"), None);
    assert_reason!(only_input.judge(&["copy in.txt -"], "1\n", "1\n"), Reason::Accepted { .. });
    let mut only_output = with_named_files(None, Some("out.txt"));
    assert_reason!(only_output.judge(&["copy - out.txt"], "1\n", "1\n"), Reason::Accepted { .. });
}

#[test]
fn neither_stdout_nor_an_earlier_cases_file_stands_in_for_a_named_output() {
    let mut harness = with_named_files(None, Some("out.txt"));
    assert_reason!(harness.judge(&["write out.txt 1"], "", "1\n"), Reason::Accepted { .. });
    let judgement = harness.judge(&["say 1"], "", "1\n");
    assert_reason!(judgement, Reason::NoOutputFile(name) if name == "out.txt");
    assert_eq!(judgement.verdict(), Verdict::WrongAnswer);
}

#[test]
fn a_solver_that_writes_to_its_named_input_changes_no_fixture() {
    let mut harness = with_named_files(Some("in.txt"), None);
    let case = harness.case("1\n", "");
    assert_reason!(harness.judge_on(&["write in.txt damaged"], &case), Reason::Accepted { .. });
    assert_eq!(fs::read_to_string(&case.input.path).unwrap(), "1\n");
}

#[test]
fn a_solver_gets_none_of_our_environment_and_a_checker_gets_all_of_it() {
    let mut harness = Harness::new();
    // Cargo has set this variable for the test, as it does for xtask.
    let step = "expect-unset CARGO_MANIFEST_DIR";
    assert_eq!(harness.judge(&[step], "", "").verdict(), Verdict::Accepted);

    harness.set_checker(Protocol::Testlib, &[step]);
    assert_eq!(harness.judge(&[], "", "").verdict(), Verdict::WrongAnswer);
}
