//! A package that is copied into a fixture folder is never judged as if it had no rules of its own.

use crate::folder::{Folder, assert_contains};
use judge::Unsupported;
use xtask_packages::{RefereeSetting, Settings, load_fixtures};

const KATTIS_CASE: &str = "data/secret/1.in data/secret/1.ans";

/// What keeps each of the folder's cases from being judged.
fn obstacles(folder: &Folder, settings: &Settings) -> Vec<Option<Unsupported>> {
    let suite = load_fixtures(&folder.root, settings).unwrap();
    suite.cases.iter().map(|case| case.unsupported).collect()
}

fn with_a_checker() -> Settings {
    Settings { checker: vec![RefereeSetting::Jury], ..Settings::default() }
}

#[test]
fn a_checker_of_any_format_must_be_imported_or_replaced() {
    let polygon = r#"<problem><judging/><assets><checker><source path="check.cpp"/></checker>
        </assets></problem>"#;
    for (marker, text, files) in [
        ("problem.yaml", "validation: custom", "output_validators/v.py data/secret/1.in"),
        ("problem.xml", polygon, "check.cpp tests/01 tests/01.a"),
        ("info.toml", "", "checker.cpp in/1.in out/1.out"),
    ] {
        let folder = Folder::with_empty(files);
        folder.write(marker, text);
        let not_imported = [Some(Unsupported::NotImported)];
        assert_eq!(obstacles(&folder, &Settings::default()), not_imported, "{marker}");
        assert_eq!(obstacles(&folder, &with_a_checker()), [None], "{marker}");
    }
}

#[test]
fn a_checker_does_not_make_up_for_an_interactor() {
    let folder = Folder::with_empty(&format!("{KATTIS_CASE} output_validators/talk.py"));
    folder.write("problem.yaml", "validation: custom interactive");
    assert_eq!(obstacles(&folder, &with_a_checker()), [Some(Unsupported::NotImported)]);
}

#[test]
fn what_the_package_needs_and_we_lack_is_named() {
    let standard_package = r#"<problem><judging><testset><test-count>2</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern></testset></judging></problem>"#;
    for (marker, text, feature) in [
        ("problem.yaml", "validation: custom", Unsupported::MissingChecker),
        ("domjudge-problem.ini", "special_compare = float", Unsupported::MissingChecker),
        (
            "problem.xml",
            r#"<problem><judging run-count="3"/></problem>"#,
            Unsupported::UnknownPasses,
        ),
        ("problem.xml", standard_package, Unsupported::MissingTests),
        ("problem.xml", "<problem", Unsupported::BrokenSettings),
    ] {
        let folder = Folder::with_empty("tests/01 tests/01.a");
        folder.write(marker, text);
        assert_eq!(obstacles(&folder, &Settings::default()), [Some(feature)], "{text}");
    }
}

#[test]
fn a_package_that_needs_only_the_comparison_is_judged() {
    let folder = Folder::with_empty(&format!("problem.yaml {KATTIS_CASE}"));
    assert_eq!(obstacles(&folder, &Settings::default()), [None]);
}

#[test]
fn a_package_below_the_top_fails_only_its_own_cases() {
    let folder = Folder::with_empty("1.in 1.ans p/problem.yaml p/data/secret/1.in");
    assert_eq!(obstacles(&folder, &Settings::default()), [None, Some(Unsupported::NotImported)]);
}

#[test]
fn a_validator_without_its_problem_yaml_still_counts() {
    let folder = Folder::with_empty(&format!("{KATTIS_CASE} output_validators/v/v.cc"));
    assert_eq!(obstacles(&folder, &Settings::default()), [Some(Unsupported::MissingChecker)]);
    assert_contains(&folder.imported("."), r#"unsupported = ["missing-checker"]"#);
}
