//! verify, list and bundle agree on whether a problem is green, and say what a pass leaves open.

use crate::harness::{ECHO, Scratch, printing};

#[track_caller]
fn expect_status(scratch: &Scratch, status: &str, words: &[&str]) {
    let code = if status == "passing" { 0 } else { 1 };
    scratch.xtask("verify --format json").expect(code, words);
    assert_eq!(scratch.xtask("list --format json").column("status"), [status]);
    let problem = scratch.xtask("list --format json").column("problem").remove(0);
    scratch.xtask(&format!("bundle {problem}")).expect(code, words);
}

#[test]
fn an_overflow_on_an_input_with_no_answer_is_red_until_it_is_gone() {
    let in_a_thread =
        |sum: &str| format!("_ = std::thread::spawn(|| {{ {} }}).join()", printing(sum));
    let scratch = Scratch::new();
    scratch.problem("p", "require-snapshots = false", &in_a_thread("n as i32 + 1"));
    scratch.case("p/sample", "1\n", "2\n");
    scratch.write("fixtures/p/limits/big.in", "2147483647\n");
    expect_status(&scratch, "failing", &["RE", "overflow at main.rs:3", "wrapping_add"]);

    scratch.solver("p", &in_a_thread("(n as i32).wrapping_add(1)"));
    expect_status(&scratch, "passing", &[]);
}

#[test]
fn a_solver_that_is_still_the_template_is_new_though_it_passes() {
    let scratch = Scratch::with_libraries();
    scratch.write(".config/xtask/templates/solver.rs", "fn main() {}\n");
    scratch.xtask("new untouched").expect(0, &[]);
    scratch.case("untouched/zero", "0\n", "");
    expect_status(&scratch, "new", &["the solver is still the template"]);
}

#[test]
fn a_wrong_solution_that_would_never_run_keeps_every_command_red() {
    let scratch = Scratch::new();
    scratch.problem("p", "require-snapshots = false", ECHO);
    scratch.case("p/sample", "1\n", "1\n");
    scratch.write("crates/p/wrong/greedy.rs", "fn main() {}");
    expect_status(&scratch, "failing", &["would never run"]);
}

#[test]
fn a_pass_says_where_the_layout_differs_until_the_comparison_is_stated() {
    let scratch = Scratch::new();
    scratch.problem("p", "require-snapshots = false", ECHO);
    scratch.case("p/a", "***\n*\n", "***\n *\n");
    scratch.case("p/b", "1 \n", "1\n");
    let note = "p passes a, but line 2 of its output is not spaced as in the answer";
    scratch.xtask("verify").expect(0, &[note, r#"compare = "lines""#]);
    assert_eq!(scratch.xtask("verify --case b").expect(0, &[]).stderr, "");

    scratch.settings("p", "require-snapshots = false\ncompare = 'tokens'");
    assert_eq!(scratch.xtask("verify").expect(0, &[]).stderr, "");
}

#[test]
fn a_hint_never_loosens_what_is_set_or_what_the_judge_minds() {
    let scratch = Scratch::new();
    scratch.problem("p", "", ECHO);
    scratch.case("p/digits", "3.1416\n", "3.141592654\n");
    scratch.case("p/reply", "YES\n", "Yes\n");
    let hints = |settings: &str| {
        scratch.settings("p", settings);
        let records = scratch.xtask("verify --format json").records();
        Vec::from_iter(records.iter().map(|record| record["notes"]["hint"].to_string()))
    };
    let offered = hints("url = 'https://codeforces.com/contest/1/problem/A'");
    assert!(offered[0].contains("set float-tolerance") && offered[1].contains("set ignore-case"));

    let kept = hints("url = 'https://atcoder.jp/contests/a/tasks/b'\nfloat-tolerance = 1e-9");
    assert!(kept[0].contains("how many digits") && kept[1].contains("print `Yes`"), "{kept:?}");
}

#[test]
fn the_wrong_token_of_a_long_line_is_named_and_marked() {
    let scratch = Scratch::new();
    scratch.problem("p", "", ECHO);
    scratch.case("p/a", "10 20 30 41 50\n", "10 20 30 40 50\n");
    let verified = scratch.xtask("verify").expect(1, &["on line 1 of the output, at token 4"]);
    assert_eq!(verified.field("found"), "'10 20 30 41 50'\n          ^^");
}
