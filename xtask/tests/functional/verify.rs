//! Nothing passes by default.

use crate::scratch::{DOUBLE, Ran, Scratch};

#[test]
fn a_wrong_answer_fails_even_with_accept_and_says_how_to_rerun() {
    let scratch = Scratch::new();
    scratch
        .problem("wrong", "", DOUBLE)
        .case("wrong/a", "2\n", "5\n")
        .case("wrong/ab", "3\n", "6\n");
    let evidence =
        ["WA wrong a ", "expected '5' found '4'", "input 2", "cargo xtask verify wrong --case a\n"];
    scratch.xtask("verify").expect(1, &evidence);
    scratch.xtask("verify --accept").expect(1, &["Failed: 1 AC, 1 WA"]);
    assert!(!scratch.has("fixtures/wrong/a.snap") && !scratch.has("fixtures/wrong/a.snap.new"));
    for case in ["a", "a.in", "fixtures/wrong/a.in"] {
        scratch.xtask(&format!("verify wrong --case {case}")).expect(1, &["Failed: 1 WA"]);
    }
    scratch.xtask("verify wrong --case b").expect(0, &["Passed: 1 AC"]);
    scratch.xtask("verify wrong --case z").expect(2, &["no case's name contains `z`"]);
}

#[test]
fn a_missing_answer_and_a_problem_with_no_cases() {
    let scratch = Scratch::new();
    scratch.problem("bare", "", DOUBLE);
    scratch.xtask("verify --accept").expect(1, &["JE bare", "there are no cases"]);
    scratch.write("fixtures/bare/invalid/word.in", "x\n");
    scratch.xtask("verify --accept").expect(1, &["AC bare invalid/word", "there are no cases"]);
    scratch.write("fixtures/bare/a.in", "1\n");
    scratch.xtask("verify --accept").expect(1, &["JE bare a", "there is no answer: add a.ans"]);
}

#[test]
fn files_that_belong_to_no_case_are_reported() {
    let scratch = Scratch::new();
    scratch.problem("stray", "", DOUBLE).case("stray/a", "1\n", "2\n").case(
        "renamed/a",
        "1\n",
        "2\n",
    );
    for file in ["b.ans", "c.snap", "deep/d.out", "e.in.txt", "notes.txt", ".hidden.ans"] {
        scratch.write(format!("fixtures/stray/{file}"), "");
    }
    let reports = [
        "b.ans has no input",
        "c.snap has no input",
        "d.out has no input",
        "drop the .txt",
        "owns fixtures/renamed",
        "1 AC, 5 JE",
    ];
    scratch.xtask("verify --accept").expect(1, &reports);
}

#[test]
fn a_broken_crate_is_ce_though_its_old_binary_remains() {
    let scratch = Scratch::new();
    for name in ["breaks", "holds"] {
        scratch.problem(name, "", DOUBLE).case(&format!("{name}/a"), "1\n", "2\n").case(
            &format!("{name}/b"),
            "0\n",
            "0\n",
        );
    }
    scratch.xtask("verify --accept").expect(0, &[]);
    scratch.edit("crates/breaks/src/main.rs", "count", "cuont");
    let ran = scratch.xtask("verify").expect(1, &["CE breaks", "AC holds a", "2 AC, 2 CE"]);
    assert_eq!(ran.stdout.matches("no method named `cuont`").count(), 1);
}

#[test]
fn invalid_input_must_be_refused_with_exit_code_2() {
    let scratch = Scratch::new();
    let body = "io_util::run(|input, output| output.line(6 / input.count()?))";
    scratch.problem("refusal", "", body).case("refusal/a", "2\n", "3\n");
    for (name, input) in [("accepted", "1\n"), ("panics", "0\n"), ("refused", "x\n")] {
        scratch.write(format!("fixtures/refusal/invalid/{name}.in"), input);
    }
    assert_eq!(scratch.verdicts(), "AC WA RE AC");
    let pinned = scratch.read("fixtures/refusal/invalid/refused.snap");
    assert!(pinned.contains("|error: line 1, column 1: expected an integer, found 'x'|"));
}

#[test]
fn a_misspelt_problem_gets_a_suggestion_and_any_folder_will_do() {
    let scratch = Scratch::new();
    scratch.problem("spelling", "", DOUBLE).case("spelling/a", "1\n", "2\n");
    scratch.xtask("verify speling").expect(2, &["did you mean `spelling`?"]);
    let mut command = scratch.command(&["verify", "crates/spelling/", ".", "spelling", "--accept"]);
    let output = command.current_dir(scratch.root.join("fixtures/spelling")).output().unwrap();
    Ran::from(output).expect(0, &["Passed: 1 AC"]);
}

#[test]
fn another_folder_of_cases_is_judged_and_left_alone() {
    let scratch = Scratch::new();
    scratch
        .problem("foreign", "", DOUBLE)
        .write("oj/test/1.in", "1\n")
        .write("oj/test/1.out", "3\n");
    scratch.write("kattis/problem.yaml", "").write("kattis/data/invalid_input/1.in", "x\n");
    scratch.write("kattis/data/secret/g/1.in", "1\n").write("kattis/data/secret/g/1.ans", "2\n");
    let before = scratch.listing();
    scratch
        .xtask("verify foreign --fixtures kattis")
        .expect(0, &["AC foreign data/secret/g/1", "1 AC"]);
    scratch
        .xtask("verify foreign --fixtures oj/test")
        .expect(1, &["verify foreign --fixtures oj/test --case 1"]);
    scratch.xtask("verify --fixtures kattis").expect(2, &["name exactly one"]);
    scratch.xtask("verify foreign --fixtures nowhere").expect(2, &["nowhere is not a folder"]);
    assert_eq!(scratch.listing(), before);
}

#[test]
fn the_fixtures_must_reject_each_known_wrong_solution() {
    let scratch = Scratch::new();
    let square = "fn main() { io_util::run(|i, o| o.line(i.read::<i64>()?.pow(2))) }";
    scratch.problem("tested", "", DOUBLE).case("tested/two", "2\n", "4\n");
    scratch
        .write("fixtures/tested/invalid/negative.in", "-1\n")
        .write("crates/tested/wrong/square.rs", square);
    scratch.xtask("verify").expect(1, &["wrong/square.rs would never run", "AC tested two"]);
    scratch.example("tested", "square", "wrong/square.rs", square);
    scratch
        .xtask("verify --accept")
        .expect(1, &["no fixture rejects this", "1 wrong solution not rejected"]);
    scratch.case("tested/three", "3\n", "6\n");
    scratch.xtask("verify --accept").expect(0, &["wrong/square.rs rejected: WA on three"]);
    scratch.edit("crates/tested/wrong/square.rs", "pow", "pwo");
    scratch.xtask("verify").expect(1, &["CE tested wrong/square.rs"]);
    std::fs::remove_file(scratch.root.join("crates/tested/wrong/square.rs")).unwrap();
    scratch.xtask("verify").expect(1, &["wrong/square.rs is gone"]);
    scratch.xtask("add tested wrong square").expect(0, &[]);
}

#[test]
fn what_io_util_cannot_do_names_the_cure_and_a_failed_parse_is_bad_input() {
    let scratch = Scratch::new();
    let body = "io_util::run(|input, output| output.line(input.line()?.parse::<u8>()?))";
    scratch
        .problem("cured", "", body)
        .case("cured/a", "1", "1")
        .write("fixtures/cured/invalid/a.in", "\n x");
    assert_eq!(scratch.verdicts(), "AC AC");
    assert!(
        scratch.read("fixtures/cured/invalid/a.snap").contains("line 2, column 2: invalid digit")
    );
    scratch.edit("crates/cured/src/main.rs", "parse::<u8>()?", "is_empty()");
    scratch.xtask("verify").expect(1, &["cannot print a `bool`", "output.yes_no("]);
}
