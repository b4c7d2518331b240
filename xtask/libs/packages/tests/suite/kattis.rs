//! Kattis's packages, old and new, and DOMjudge's.

use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use judge::{Protocol, Unsupported};
use xtask_packages::Settings;

/// A package with one case, this `problem.yaml`, and more files.
pub fn package(problem_yaml: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write("problem.yaml", problem_yaml);
    folder.touch("data/secret/1.in data/secret/1.ans");
    folder
}

#[test]
fn a_legacy_package_whose_validator_is_missing() {
    let yaml = "name: Old\nsource_url: https://example.com\nvalidation: custom\n\
                validator_flags: float_absolute_tolerance 1e-4 odd";
    let folder = package(yaml, &[(".timelimit", "3\n"), ("data/secret/g/1.in", "1 \r\n")]);
    assert_snapshot!(folder.imported("."), @r#"
    title = "Old"
    url = "https://example.com"
    judge = "kattis"
    time-limit-ms = 3000
    memory-limit-mib = 2048
    ignore-case = true
    absolute-tolerance = 0.0001
    unsupported = ["missing-checker"]
    only defaults: [Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in
    fixtures/secret/g/1.in: "1 \r\n"
    fixtures/test_group.yaml: "output_validator_args: [\"float_absolute_tolerance\",\"1e-4\",\"odd\"]\n"
    warning: secret/g/1.in came with no answer
    warning: the cases keep their validator flags in test_group.yaml
    warning: every verdict will be JE, since its checker is missing, or is not one that we can take; add a `checker`
    "#);
}

#[test]
fn a_recent_package_whose_groups_differ() {
    let folder = package(
        "name: {sv: Ny, en: Recent}\nlimits: {time_limit: 0.5, memory: 1024}",
        &[
            (".timelimit", "3"),
            ("data/sample/test_group.yaml", "output_validator_args: [case_sensitive]"),
            ("data/secret/testdata.yaml", "validator_flags: case_sensitive space_change_sensitive"),
        ],
    );
    folder.touch("data/sample/1.in data/sample/1.ans");
    assert_snapshot!(folder.imported("."), @r#"
    title = "Recent"
    url = ""
    judge = "kattis"
    time-limit-ms = 500
    memory-limit-mib = 1024
    fixtures/sample/1.ans
    fixtures/sample/1.in
    fixtures/sample/test_group.yaml: "output_validator_args: [\"case_sensitive\"]\n"
    fixtures/secret/1.ans
    fixtures/secret/1.in
    fixtures/secret/test_group.yaml: "output_validator_args: [\"case_sensitive\",\"space_change_sensitive\"]\n"
    fixtures/test_group.yaml: "output_validator_args: [\"case_sensitive\",\"space_change_sensitive\"]\n"
    warning: its groups differ, so the cases keep their validator flags in test_group.yaml
    "#);
}

#[test]
fn every_legacy_validator_is_taken_with_its_headers() {
    let folder = package(
        "name: {sv: Jämn}\nvalidation: custom score\nlimits: {memory: 100}",
        &[
            ("output_validators/even/even.cc", "#include \"../codes.h\""),
            ("output_validators/codes.h", "42"),
            ("output_validators/small.py", "exit(42)"),
        ],
    );
    assert_snapshot!(folder.imported("."), @r##"
    title = "Jämn"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 100
    checker = [{ protocol = "kattis", source = "checker/even" }, { protocol = "kattis", source = "checker-2/small.py" }]
    validation-time-ms = 60000
    only defaults: [Time]
    fixtures/secret/1.ans
    fixtures/secret/1.in
    crate/checker-2/small.py: "exit(42)"
    crate/checker/codes.h: "42"
    crate/checker/even/even.cc: "#include \"../codes.h\""
    "##);
}

#[test]
fn a_recent_interactor_keeps_its_arguments_and_needs_no_answers() {
    let folder = package(
        "problem_format_version: 2025-09\nname: Talk\ntype: [interactive]",
        &[
            ("data/secret/test_group.yaml", "output_validator_args: ['4']"),
            ("data/secret/2.in", ""),
            ("output_validator/talk.py", "exit(42)"),
        ],
    );
    assert_snapshot!(folder.imported("."), @r#"
    title = "Talk"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    interactor = { protocol = "kattis", source = "interactor/talk.py" }
    validation-time-ms = 60000
    only defaults: [Time, Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in
    fixtures/secret/2.in
    fixtures/test_group.yaml: "output_validator_args: [\"4\"]\n"
    crate/interactor/talk.py: "exit(42)"
    warning: the cases keep their validator flags in test_group.yaml
    "#);
}

#[test]
fn an_interactive_package_without_its_interactor_gets_a_jury() {
    let problem = package("type: interactive multi-pass", &[]).import_one(".");
    assert!(problem.settings.needs_jury());
    assert_eq!(problem.settings.unsupported, [Unsupported::MissingInteractor]);
}

#[test]
fn the_format_decides_the_protocol_whatever_the_source_says() {
    for source in ["GOOD, BAD = 42, 43", "exit(6 * 7)", "print('status: ')"] {
        let folder = package("validation: custom", &[("output_validators/check.py", source)]);
        let problem = folder.import_one(".");
        assert_eq!(problem.settings.checker[0].protocol(), Some(Protocol::Kattis));
        assert_eq!(problem.warnings, [""; 0]);
    }
}

#[test]
fn a_legacy_validator_that_is_not_asked_for_is_named() {
    let problem = package("name: A", &[("output_validators/check.py", "")]).import_one(".");
    assert!(!problem.settings.has_referee());
    assert_contains(&problem.warnings[0], "output_validators/check.py is left out");
}

#[test]
fn a_validator_in_another_language_is_taken_and_named() {
    let folder = package("validation: custom", &[("output_validators/Check.java", "")]);
    let problem = folder.import_one(".");
    assert!(problem.settings.has_referee());
    assert_contains(&problem.warnings[0], "Check.java is not in C++, C, Python or Rust");
}

#[test]
fn a_module_beside_a_validator_is_no_second_validator() {
    let folder = package(
        "validation: custom",
        &[
            ("output_validators/check.py", "import util\nfrom lib import codes"),
            ("output_validators/util.py", ""),
            ("output_validators/lib/codes.py", ""),
        ],
    );
    let problem = folder.import_one(".");
    assert_eq!(problem.settings.checker.len(), 1);
    assert_eq!(problem.referee_files.len(), 3);
}

#[test]
fn a_package_whose_secret_cases_are_not_generated_is_not_judged() {
    let folder = Folder::with_empty("problem.yaml generators/generators.yaml");
    folder.touch("data/sample/1.in data/sample/1.ans");
    assert_contains(&folder.imported("."), "run BAPCtools' `bt generate` in it first");
    assert_eq!(folder.import_one(".").settings.unsupported, [Unsupported::MissingTests]);
    folder.touch("data/secret/1.in data/secret/1.ans");
    assert_eq!(folder.import_one(".").warnings, [""; 0]);
}

#[test]
fn the_two_visualizers_are_no_input_and_answer() {
    let folder = package("", &[("input_visualizer/run", ""), ("output_visualizer/run", "")]);
    assert_eq!(folder.import_one(".").case_count(), 1);
}

#[test]
fn every_limit_is_taken() {
    let yaml = "problem_format_version: 2025-09\ntype: multi-pass\nlimits:\n  time_limit: 3\n  \
                memory: 512\n  output: 16\n  code: 32\n  validation_time: 90\n  \
                validation_memory: 4096\n  validation_passes: 3";
    assert_snapshot!(package(yaml, &[("output_validator/check.py", "")]).imported("."), @r#"
    title = "my folder"
    url = ""
    judge = "kattis"
    time-limit-ms = 3000
    memory-limit-mib = 512
    output-limit-mib = 16
    source-limit-kib = 32
    checker = { protocol = "kattis", source = "checker/check.py" }
    validation-time-ms = 90000
    validation-memory-mib = 4096
    passes = 3
    fixtures/secret/1.ans
    fixtures/secret/1.in
    crate/checker/check.py
    "#);
}

#[test]
fn domjudges_settings_give_the_time_limit_and_kattiss_layout() {
    let folder =
        Folder::with(&[("domjudge-problem.ini", "name = 'A; B'\r\ntimelimit=5 ; slow\r\n")]);
    folder.touch("data/secret/1.in data/secret/1.ans data/invalid_input/bad.in");
    assert_snapshot!(folder.imported("."), @r#"
    title = "A; B"
    url = ""
    judge = "kattis"
    time-limit-ms = 5000
    memory-limit-mib = 2048
    ignore-case = true
    only defaults: [Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in
    warning: these belong to no case, and are not used: `data/invalid_input/bad.in`
    "#);

    folder.write("problem.yaml", "name: Other");
    folder.write("domjudge-problem.ini", "Name = A\rTimeLimit = 5\r");
    let settings = folder.import_one(".").settings;
    assert_eq!((&*settings.title, settings.time_limit_ms), ("Other", 5000));
}

#[test]
fn a_damaged_package_loses_only_what_is_named() {
    let folder = Folder::with(&[
        ("problem.yaml", "# Jam\nname: Jam\nauthor: a: b: c\n"),
        ("data/secret/1.in.part00", "1"),
        ("data/secret/1.in.part01", "2\n"),
        ("data/secret/1.ans", "3\n"),
        ("data/secret/2.in.part02", ""),
        ("data/secret/2.ans", ""),
    ]);
    assert_snapshot!(folder.imported("."), @r#"
    title = "Jam"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    unsupported = ["missing-tests"]
    only defaults: [Time, Memory]
    fixtures/secret/1.ans: "3\n"
    fixtures/secret/1.in: "12\n"
    warning: problem.yaml is not valid YAML, so this is left out: author: a: b: c
    warning: left out: data/secret/2.in lacks one of its pieces
    warning: every verdict will be JE, since some of its tests are missing (`missing-tests`)
    "#);
}

#[test]
fn a_package_lends_its_referee_and_keeps_its_cases_where_they_lie() {
    let folder = package("validation: custom", &[("output_validators/check.py", "exit(42)")]);
    let single = folder.open_single(".", &Settings::default()).unwrap();
    assert_eq!(single.suite.cases[0].input.path, folder.path("data/secret/1.in"));
    let source = single.referee_folder.join(single.settings.checker[0].source().unwrap());
    assert_eq!(std::fs::read_to_string(source).unwrap(), "exit(42)");
}

#[test]
fn yaml_that_would_exhaust_the_reader_is_refused() {
    let aliases = "b: &b [*a, *a, *a]\nc: &c [*b, *b, *b]\nd: &d [*c, *c, *c]\ne: [*d, *d, *d]";
    let bomb = format!("a: &a [{}]\n{aliases}", "1,".repeat(2000));
    assert_snapshot!(
        package(&bomb, &[]).imported("."),
        @"error: in ROOT/problem.yaml: more than 100000 values, with its aliases spelt out"
    );
    for level in ["- ", "[", "{a: "] {
        for start in ["", "keywords:\n  ", "name: A: B\nkeywords:\n  "] {
            let folder = package(&format!("{start}{}", level.repeat(100_000)), &[]);
            assert_eq!(folder.imported("."), "error: in ROOT/problem.yaml: more than 64 levels");
        }
    }
}

#[test]
fn a_package_without_cases_is_refused_with_all_that_is_known() {
    let error = Folder::with(&[("problem.yaml", "name: [")]).imported(".");
    assert_contains(&error, "error: it holds no cases");
    assert_contains(&error, "problem.yaml is not valid YAML, so this is left out: name: [");
}
