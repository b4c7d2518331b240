//! A tolerance that a manifest would refuse is refused wherever it would decide a verdict.

use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use xtask_packages::{RefereeSetting, Settings, holds_cases, validator_args_for, write_files};

const ABSURD: &str = "validator_flags: float_tolerance 1e6";

/// A package with one case, and these arguments in `file`.
fn package(file: &str, args: &str) -> Folder {
    let folder = Folder::with_empty("problem.yaml data/secret/1.in data/secret/1.ans");
    folder.write(file, format!("output_validator_args: {args}"));
    folder
}

fn with_checker() -> Settings {
    Settings { checker: vec![RefereeSetting::Jury], ..Settings::default() }
}

#[test]
fn it_is_refused_in_any_file_and_by_every_reader() {
    let plain = Settings::default();
    for file in
        ["problem.yaml", "data/testdata.yaml", "data/secret/test_group.yaml", "data/secret/1.yaml"]
    {
        let folder = package(file, "[case_sensitive, float_tolerance, 1e6]");
        let expected = format!(
            "error: in ROOT/{file}: `float_tolerance` must be at least 0 and below 1, not 1e6"
        );
        assert_eq!(folder.cases(), expected);
        assert_eq!(folder.cases_in("data", &plain), expected);
        assert_eq!(folder.imported("."), expected);

        let lent = folder.open_single(".", &plain);
        assert_eq!(folder.describe_error(&lent.unwrap_err()), expected);
        let args = validator_args_for(&folder.root, "data/secret/1", &plain);
        assert_eq!(folder.describe_error(&args.unwrap_err()), expected);
    }
}

#[test]
fn each_flag_is_held_to_its_bounds() {
    let mut errors = Vec::new();
    for args in [
        "float_tolerance 1",
        "float_relative_tolerance 1",
        "float_absolute_tolerance 1e4",
        "float_absolute_tolerance -1e-6",
        "float_relative_tolerance nan",
        "[float_tolerance, .inf]",
        "float_tolerance case_sensitive",
        "float_tolerance",
    ] {
        errors.push(package("problem.yaml", args).cases());
    }
    assert_snapshot!(errors.join("\n"), @r"
    error: in ROOT/problem.yaml: `float_tolerance` must be at least 0 and below 1, not 1
    error: in ROOT/problem.yaml: `float_relative_tolerance` must be at least 0 and below 1, not 1
    error: in ROOT/problem.yaml: `float_absolute_tolerance` must be at least 0 and below 10000, not 1e4
    error: in ROOT/problem.yaml: `float_absolute_tolerance` must be at least 0 and below 10000, not -1e-6
    error: in ROOT/problem.yaml: `float_relative_tolerance` must be at least 0 and below 1, not nan
    error: in ROOT/problem.yaml: `float_tolerance` must be at least 0 and below 1, not .inf
    error: in ROOT/problem.yaml: `float_tolerance` must be at least 0 and below 1, not case_sensitive
    error: in ROOT/problem.yaml: `float_tolerance` needs a number after it, such as 1e-6
    ");
}

#[test]
fn what_a_manifest_allows_is_allowed() {
    for args in
        ["float_tolerance 0", "float_relative_tolerance 0.99", "float_absolute_tolerance 9999"]
    {
        assert_contains(&package("problem.yaml", args).cases(), &format!("[{args}]"));
    }
}

#[test]
fn a_flag_may_take_its_value_from_the_next_file() {
    let folder = package("problem.yaml", "float_tolerance");
    folder.write("data/testdata.yaml", "output_validator_flags: 1e-3");
    assert_contains(&folder.cases(), "[float_tolerance 1e-3]");
}

#[test]
fn a_problem_with_a_referee_may_have_any_words() {
    let folder = package("problem.yaml", "float_tolerance 1e6");
    assert_contains(&folder.cases_in(".", &with_checker()), "[float_tolerance 1e6]");
    assert!(folder.open_single(".", &with_checker()).is_ok());
    assert!(holds_cases(&folder.root).unwrap());
}

#[test]
fn a_packages_own_validator_is_given_any_words() {
    let folder = Folder::with_empty("p/data/secret/1.in p/data/secret/1.ans");
    folder.write("p/problem.yaml", format!("validation: custom\n{ABSURD}"));
    folder.write("p/output_validators/check.py", "exit(42)");
    assert!(folder.open_single("p", &Settings::default()).is_ok());

    let problem = folder.import_one("p");
    assert_eq!(problem.settings.comparison().tolerance, None);
    write_files(&folder.path("imported"), &problem.fixtures, || {}).unwrap();
    assert_contains(&folder.cases_in("imported", &problem.settings), "[float_tolerance 1e6]");
}

#[test]
fn a_package_whose_validator_is_missing_imports_but_is_not_judged_by_comparison() {
    let folder = Folder::with_empty("p/data/secret/1.in p/data/secret/1.ans");
    folder.write("p/problem.yaml", format!("validation: custom\n{ABSURD}"));
    let lent = folder.open_single("p", &Settings::default()).unwrap();
    assert_eq!(lent.settings.unsupported, [judge::Unsupported::MissingChecker]);

    let problem = folder.import_one("p");
    write_files(&folder.path("imported"), &problem.fixtures, || {}).unwrap();
    assert_snapshot!(
        folder.cases_in("imported", &problem.settings),
        @"error: in ROOT/imported/test_group.yaml: `float_tolerance` must be at least 0 and below 1, not 1e6"
    );
}
