//! A package's validator arguments belong to their cases, where they lie and after an import.

use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use judge::{Case, Unsupported, ValidatorArgs};
use xtask_packages::{Settings, load_fixtures, validator_args_for, write_files};

/// A case below `data/`. Its input stands for what a solver printed.
struct Attempt {
    name: &'static str,
    printed: &'static str,
    answer: &'static str,
    passes: bool,
}

fn passes(name: &'static str, printed: &'static str, answer: &'static str) -> Attempt {
    Attempt { name, printed, answer, passes: true }
}

fn fails(name: &'static str, printed: &'static str, answer: &'static str) -> Attempt {
    Attempt { name, printed, answer, passes: false }
}

/// Checks that the attempts fare as they should in the package `p`, in its `data/`, and after an
/// import. Returns the imported settings.
#[track_caller]
fn check_everywhere(yaml_files: &[(&str, &str)], attempts: &[Attempt]) -> Settings {
    let folder = Folder::with(yaml_files);
    for attempt in attempts {
        folder.write(&format!("p/data/{}.in", attempt.name), attempt.printed);
        folder.write(&format!("p/data/{}.ans", attempt.name), attempt.answer);
    }
    let problem = folder.import_one("p");
    write_files(&folder.path("imported"), &problem.fixtures, || {}).unwrap();

    let expected: Vec<bool> = attempts.iter().map(|attempt| attempt.passes).collect();
    let plain = Settings::default();
    for (place, settings) in [("p", &plain), ("p/data", &plain), ("imported", &problem.settings)] {
        let cases = load_fixtures(&folder.path(place), settings).unwrap().cases;
        let found: Vec<bool> = cases.iter().map(|case| input_matches(case, settings)).collect();
        assert_eq!(found, expected, "in {place}");
    }
    problem.settings
}

fn input_matches(case: &Case, settings: &Settings) -> bool {
    let own_comparison = case.validator_args.as_ref().and_then(ValidatorArgs::comparison);
    let comparison = own_comparison.unwrap_or(settings.comparison());
    let answer = case.answer().unwrap();
    comparison.first_difference(&case.input.path, &answer.path).unwrap().is_none()
}

#[test]
fn each_group_and_each_case_keeps_its_own_arguments() {
    check_everywhere(
        &[
            ("p/problem.yaml", "name: A"),
            ("p/data/secret/a/testdata.yaml", "output_validator_flags: float_tolerance 1e-1"),
            ("p/data/secret/a/strict.yaml", "output_validator_args: [case_sensitive]"),
        ],
        &[
            passes("secret/a/deep/1", "1.5", "1.55"),
            passes("secret/a/loose", "1.5 A", "1.55 a"),
            fails("secret/a/strict", "A", "a"),
            fails("secret/b/1", "1.5", "1.50"),
            passes("secret/b/2", "A", "a"),
        ],
    );
}

#[test]
fn an_absolute_tolerance_stays_absolute() {
    check_everywhere(
        &[("p/problem.yaml", "validator_flags: float_absolute_tolerance 1e-4")],
        &[fails("secret/1", "1000000.5", "1000050.5"), passes("secret/2", "0.50001", "0.5")],
    );
}

#[test]
fn a_tolerance_of_one_may_go_with_exact_spacing() {
    let settings = check_everywhere(
        &[("p/problem.yaml", "validator_flags: float_absolute_tolerance 1 space_change_sensitive")],
        &[
            passes("secret/1", "3 4", "2 4"),
            fails("secret/2", "4 4", "2 4"),
            fails("secret/3", "3  4", "2 4"),
        ],
    );
    assert_eq!(settings.absolute_tolerance, Some(1.0));
}

#[test]
fn a_kattis_tolerance_covers_integers() {
    check_everywhere(
        &[("p/problem.yaml", "validator_flags: float_tolerance 1e-6")],
        &[
            passes("secret/1", "4512218859390349", "4512218859390350"),
            passes("secret/2", "-0", "0"),
        ],
    );
}

#[test]
fn the_packages_arguments_come_first_and_then_those_of_the_nearest_file() {
    let folder = Folder::with(&[
        ("problem.yaml", "validation: custom\nvalidator_flags: package"),
        ("data/testdata.yaml", "output_validator_flags: data"),
        ("data/secret/test_group.yaml", "output_validator_args: [secret, 3]"),
        ("data/secret/own.yaml", "output_validator_args: [own]"),
        ("data/secret/none.yaml", "output_validator_args: []"),
        ("data/secret/silent.yaml", "description: no arguments"),
    ]);
    folder.touch("data/sample/1.in data/secret/own.in data/secret/none.in data/secret/silent.in");
    folder.touch("mine.in");
    assert_snapshot!(folder.cases(), @r"
    data/sample/1: data/sample/1.in, MissingAnswer [package data]
    data/secret/none: data/secret/none.in, MissingAnswer [package]
    data/secret/own: data/secret/own.in, MissingAnswer [package own]
    data/secret/silent: data/secret/silent.in, MissingAnswer [package secret 3]
    mine: mine.in, MissingAnswer
    ");
}

#[test]
fn a_package_with_a_validator_and_no_arguments_does_not_ask_for_the_default_comparison() {
    let folder = Folder::with(&[("problem.yaml", "validation: custom"), ("data/secret/1.in", "")]);
    let suite = load_fixtures(&folder.root, &Settings::default()).unwrap();
    assert_eq!(suite.cases[0].validator_args, None);
}

#[test]
fn words_that_no_validator_will_get_are_named_and_fail_the_case() {
    let yaml = "output_validator_args: [case_sensitive, eps]";
    let folder = Folder::with(&[("test_group.yaml", yaml), ("1.in", ""), ("1.ans", "")]);
    assert_snapshot!(folder.cases(), @r"
    1: 1.in, 1.ans [case_sensitive eps]
    warning: the default comparison does not know the flags `eps`
    ");
    let suite = load_fixtures(&folder.root, &Settings::default()).unwrap();
    assert_eq!(suite.cases[0].unsupported, Some(Unsupported::UnknownFlags));
}

#[test]
fn a_case_that_is_not_saved_yet_gets_the_arguments_of_its_place() {
    let folder = Folder::with(&[("stress/test_group.yaml", "output_validator_args: [a]")]);
    let args_for = |name| validator_args_for(&folder.root, name, &Settings::default()).unwrap();
    assert_eq!(args_for("stress/"), Some(ValidatorArgs(vec!["a".to_owned()])));
    assert_eq!(args_for("other/1"), None);
}

#[test]
fn a_broken_group_file_is_an_error_and_a_broken_problem_yaml_fails_the_cases() {
    let folder = Folder::with(&[("1.in", ""), ("problem.yaml", &"- ".repeat(100))]);
    let suite = load_fixtures(&folder.root, &Settings::default()).unwrap();
    assert_eq!(suite.cases[0].unsupported, Some(Unsupported::BrokenSettings));
    assert_contains(&suite.warnings[0], "problem.yaml: more than 64 levels");
    folder.write("test_group.yaml", "output_validator_args: [");
    assert_contains(&folder.cases(), "error: in ROOT/test_group.yaml: ");
}
