//! A Kattis package's flags belong to their cases, where they lie and after an import.

use crate::comparing::ECHO;
use crate::scratch::Scratch;

/// Each case is its path below `data/`, what is printed, the answer and the verdict.
#[track_caller]
fn check(name: &str, yaml: &[(&str, &str)], cases: &[[&str; 4]]) -> Scratch {
    let scratch = Scratch::new();
    for (path, text) in yaml {
        scratch.write(format!("p/{path}"), text);
    }
    for [case, printed, answer, _] in cases {
        scratch
            .write(format!("p/data/{case}.in"), printed)
            .write(format!("p/data/{case}.ans"), answer);
    }
    scratch.xtask(&format!("new {name} --from p")).expect(0, &[]);
    scratch.write(format!("crates/{name}/src/main.rs"), format!("fn main() {{ {ECHO} }}"));
    for place in ["", " --fixtures p", " --fixtures p/data"] {
        let records = scratch.xtask(&format!("verify {name} --format json{place}")).json();
        let verdicts = records.iter().map(|record| record["verdict"].as_str().unwrap());
        assert_eq!(
            Vec::from_iter(verdicts),
            Vec::from_iter(cases.iter().map(|case| case[3])),
            "{place}"
        );
    }
    scratch
}

#[test]
fn each_group_and_case_keeps_its_own() {
    let yaml = [
        ("problem.yaml", "name: A"),
        ("data/secret/a/testdata.yaml", "output_validator_flags: float_tolerance 1e-1"),
        ("data/secret/a/strict.yaml", "output_validator_args: [case_sensitive]"),
    ];
    let cases = [
        ["secret/a/deep/1", "1.5", "1.55", "AC"],
        ["secret/a/loose", "1.5 A", "1.55 a", "AC"],
        ["secret/a/strict", "A", "a", "WA"],
        ["secret/b/1", "1.5", "1.50", "WA"],
        ["secret/b/2", "A", "a", "AC"],
    ];
    check("grouped", &yaml, &cases);
}

#[test]
fn an_absolute_tolerance_stays_absolute() {
    let flags = |flags| [("problem.yaml", flags)];
    let cases =
        [["secret/1", "1000000.5", "1000050.5", "WA"], ["secret/2", "0.50001", "0.5", "AC"]];
    check("absolute", &flags("validator_flags: float_absolute_tolerance 1e-4"), &cases);
    let cases = [
        ["secret/1", "3 4", "2 4", "AC"],
        ["secret/2", "4 4", "2 4", "WA"],
        ["secret/3", "3  4", "2 4", "WA"],
    ];
    let scratch = check(
        "whole",
        &flags("validator_flags: float_absolute_tolerance 1 space_change_sensitive"),
        &cases,
    );
    assert_eq!(scratch.metadata("whole")["absolute-tolerance"], 1.0);
}

#[test]
fn a_kattis_tolerance_covers_integers_and_float_tolerance_says_so() {
    let cases =
        [["secret/1", "4512218859390349", "4512218859390350", "AC"], ["secret/2", "-0", "0", "AC"]];
    let scratch =
        check("large", &[("problem.yaml", "validator_flags: float_tolerance 1e-6")], &cases);
    scratch.settings("large", "float-tolerance = 1e-6");
    scratch.xtask("verify").expect(
        1,
        &[
            "WA large secret/1",
            "set absolute-tolerance and relative-tolerance",
            "AC large secret/2",
        ],
    );
}

#[test]
#[cfg(unix)]
fn a_kattis_validator_is_given_them() {
    let scratch = Scratch::new();
    scratch.write("p/problem.yaml", "validation: custom\nvalidator_flags: eps 3");
    scratch.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "");
    scratch.xtask("new flagged --from p").expect(0, &[]);
    let checker = r#"checker = { protocol = 'kattis', command = ['sh', '-c', '[ "$4 $5" = "eps 3" ] && exit 42', 'sh'] }"#;
    scratch.problem("flagged", checker, "").xtask("verify").expect(0, &["1 AC"]);
    scratch.xtask("verify flagged --fixtures p").expect(0, &["1 AC"]);
}
