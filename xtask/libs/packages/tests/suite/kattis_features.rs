//! Each feature of Kattis's format that can change a verdict either works, or is named as unsupported.

use crate::folder::{Folder, assert_contains};
use crate::kattis::package;
use insta::assert_snapshot;
use judge::Unsupported;
use xtask_packages::{RefereeSetting, Settings, describe_unsupported, load_fixtures};

/// Checks that an import stores the feature and warns of it, and that the package's case is no more
/// judged where it lies.
#[track_caller]
fn assert_unsupported(folder: &Folder, feature: Unsupported) {
    let problem = folder.import_one(".");
    assert_eq!(problem.settings.unsupported, [feature]);
    assert_contains(&problem.warnings.concat(), &describe_unsupported(feature));

    let lent = folder.open_single(".", &Settings::default()).unwrap();
    let mut borrower = Settings::default();
    borrower.borrow_from(&lent.settings);
    let mut features = borrower.special_rules().unsupported;
    features.extend(lent.suite.cases[0].unsupported);
    assert!(features.contains(&feature), "{features:?}");
}

#[test]
fn what_problem_yaml_asks_for_is_named() {
    for (yaml, feature) in [
        ("type: submit-answer", Unsupported::SubmitAnswer),
        ("type: telepathic", Unsupported::UnknownType),
        ("problem_format_version: 2031-01", Unsupported::UnknownType),
        ("languages: [c, cpp]", Unsupported::OtherLanguages),
        ("validation: custom", Unsupported::MissingChecker),
        ("validation: custom interactive", Unsupported::MissingInteractor),
        ("validator_flags: float_tolerence 1e-6", Unsupported::UnknownFlags),
        ("name: A\nvalidator_flags: [case_sensitive", Unsupported::BrokenSettings),
        (" name: A: B\n validation: custom", Unsupported::BrokenSettings),
        ("problem_format_version: [2025-09", Unsupported::BrokenSettings),
        (&format!("{}type: interactive", "a: b: c\n".repeat(60)), Unsupported::BrokenSettings),
        ("name: A: B\n'validation': custom", Unsupported::MissingChecker),
    ] {
        assert_unsupported(&package(yaml, &[]), feature);
    }
    let minimised = "type: scoring\nvalidation: custom score\ngrading: {objective: min}";
    let folder = package(minimised, &[("output_validators/check.py", "")]);
    assert_unsupported(&folder, Unsupported::MinimisedScore);
}

#[test]
fn what_another_file_asks_for_is_named() {
    for (file, text, feature) in [
        ("data/secret/1.files/words.txt", "", Unsupported::CaseFiles),
        ("data/secret/1.yaml", "args: [--fast]", Unsupported::Args),
        ("data/secret/test_group.yaml", "args: [--fast]", Unsupported::Args),
        ("data/testdata.yaml", "grading: custom", Unsupported::CustomGrader),
        ("include/rust/main.rs", "", Unsupported::IncludedFiles),
        ("include/default/table.txt", "", Unsupported::IncludedFiles),
        ("static_validator/check.py", "", Unsupported::StaticValidator),
        ("domjudge-problem.ini", "special_run = talk", Unsupported::MissingInteractor),
        ("domjudge-problem.ini", "special_compare = float", Unsupported::MissingChecker),
    ] {
        assert_unsupported(&package("name: A", &[(file, text)]), feature);
    }
}

#[test]
fn what_cannot_change_a_verdict_is_no_obstacle() {
    let yaml = "type: scoring\nlanguages: [cpp, rust]\nkeywords: [a\n";
    let files = [("include/java/Grader.java", ""), ("data/secret/1.yaml", "args: []")];
    assert_eq!(package(yaml, &files).import_one(".").settings.unsupported, []);
}

#[test]
fn a_checker_of_the_users_makes_up_for_a_missing_one() {
    let mut settings = package("validation: custom", &[]).import_one(".").settings;
    settings.checker.push(RefereeSetting::Jury);
    assert_eq!(settings.special_rules().unsupported, []);
}

#[test]
fn constants_are_filled_into_validators_and_their_arguments() {
    let folder = package(
        "problem_format_version: 2025-09\nconstants: {max: 100, eps: {value: 0.5, tex: half}}",
        &[
            ("output_validator/check.cc", "int a[] = {{{max}}}; {{1, 2}} {{eps.tex}} {{other}}"),
            ("data/secret/test_group.yaml", "output_validator_args: ['{{eps}}', '{{max.value}}']"),
        ],
    );
    assert_snapshot!(folder.imported("."), @r#"
    title = "my folder"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    checker = { protocol = "kattis", source = "checker/check.cc" }
    validation-time-ms = 60000
    only defaults: [Time, Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in
    fixtures/test_group.yaml: "output_validator_args: [\"0.5\",\"100\"]\n"
    crate/checker/check.cc: "int a[] = {100}; {{1, 2}} half {{other}}"
    warning: the cases keep their validator flags in test_group.yaml
    "#);
}

#[test]
fn constants_that_would_exhaust_the_reader_are_refused() {
    let yaml = format!("constants: {{long: {}}}", "x".repeat(1 << 20));
    let folder = package(&yaml, &[("data/secret/1.yaml", &"{{long}}".repeat(20))]);
    assert_contains(&folder.imported("."), "larger than 16 MiB with its constants filled in");
}

#[test]
fn an_argument_stays_whole_and_flags_may_name_their_validator() {
    let args_of = |folder: &Folder| {
        let suite = load_fixtures(&folder.root, &Settings::default()).unwrap();
        suite.cases[0].validator_args.clone().unwrap().0
    };
    let folder = package("validation: custom", &[("output_validators/check.py", "")]);
    folder.write("data/testdata.yaml", "output_validator_args: [two words, 3]");
    assert_eq!(args_of(&folder), ["two words", "3"]);
    folder.write("data/testdata.yaml", "output_validator_flags: {name: check, flags: a b}");
    assert_eq!(args_of(&folder), ["a", "b"]);

    folder.write("output_validators/other.py", "");
    assert_unsupported(&folder, Unsupported::ValidatorChoice);
    folder.write("data/testdata.yaml", "output_validator_flags: other");
    assert_unsupported(&folder, Unsupported::ValidatorChoice);
}

#[test]
fn a_folder_inside_a_package_is_ruled_by_that_package() {
    let folder = package(
        "problem_format_version: 2025-09\ntype: multi-pass",
        &[
            ("output_validator/check.py", ""),
            ("data/secret/test_group.yaml", "output_validator_args: [strict]\nargs: [--fast]"),
            ("data/secret/big/2.in", ""),
        ],
    );
    let lent = folder.open_single("data/secret/big", &Settings::default()).unwrap();
    let [case] = lent.suite.cases.as_slice() else { panic!("{:?}", lent.suite) };
    assert_eq!((&*case.name, case.name_in_package()), ("2", "secret/big/2"));
    assert_eq!(case.validator_args.as_ref().unwrap().0, ["strict"]);
    assert_eq!(case.unsupported, Some(Unsupported::Args));
    assert_eq!(lent.settings.passes, Some(2));
    assert!(folder.import_one("data").settings.has_referee());
}

#[test]
fn a_checker_of_the_users_cannot_stand_in_for_an_interactor_or_for_passes() {
    for (problem_type, is_borrowed) in
        [("pass-fail", false), ("interactive", true), ("multi-pass", true)]
    {
        let yaml = format!("problem_format_version: 2025-09\ntype: {problem_type}");
        let lender = package(&yaml, &[("output_validator/check.py", "")]).import_one(".").settings;
        let mut own = Settings { checker: vec![RefereeSetting::Jury], ..Settings::default() };
        assert_eq!(own.borrow_from(&lender), is_borrowed, "{problem_type}");
        assert_eq!(own.needs_jury(), !is_borrowed);
    }
}

#[test]
fn a_misspelt_key_that_decides_verdicts_is_named_and_nothing_is_judged() {
    for (file, text, named) in [
        ("problem.yaml", "validator-flags: case_sensitive", "`validator-flags`"),
        ("problem.yaml", "Validation: custom", "`Validation`"),
        ("problem.yaml", "valdiation: custom", "`valdiation`"),
        ("problem.yaml", "validation:custom", "`validation:custom`"),
        ("problem.yaml", "name: A\nvalidation custom", "validation custom"),
        ("problem.yaml", "limits:\n  validator_flags: case_sensitive", "`validator_flags`"),
        ("problem.yaml", "limits: {timelimit: 1}", "`timelimit`"),
        ("problem.yaml", "limits:\n  time_limit: 0,5", "`limits.time_limit: 0,5`"),
        (".timelimit", "0,5", "its time limit is no number: 0,5"),
        ("data/testdata.yaml", "output-validator-flags: a", "`output-validator-flags`"),
    ] {
        let folder = package("name: A", &[]);
        folder.write(file, text);
        assert_unsupported(&folder, Unsupported::BrokenSettings);
        assert_contains(&folder.cases(), named);
    }
}

#[test]
fn another_tools_key_is_only_named() {
    let problem = package("verified: true\nlimits: {visualizer_time: 5}", &[]).import_one(".");
    assert_eq!(problem.settings.unsupported, []);
    assert_contains(&problem.warnings[0], "`verified`, `visualizer_time`");
}

#[test]
fn flags_count_after_a_no_break_space_and_in_a_second_document() {
    for yaml in [
        "name: A\nvalidator_flags:\u{A0}case_sensitive",
        "name: A\n---\nvalidator_flags: case_sensitive",
    ] {
        let problem = package(yaml, &[]).import_one(".");
        assert!(!problem.settings.ignore_case, "{yaml}");
        assert_eq!(problem.warnings, [""; 0]);
    }
}
