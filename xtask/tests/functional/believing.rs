//! A jury's answers are used only after its audit, and they follow it when it is mended.

use crate::harness::{Background, Scratch, doubling, eventually, printing};
use std::fs::File;

const DIGITS: &str = ".generator(|draw, input| input.line(draw.int(1..=9)))";

/// A problem that doubles a number, with the sample `1` and a brute force that prints `expression`.
fn with_brute_force(expression: &str) -> Scratch {
    let scratch = Scratch::new();
    let settings = "brute-force = { source = 'brute.rs' }\ngenerator = { source = 'gen.rs' }
        require-snapshots = false";
    scratch.problem("p", settings, &doubling());
    scratch.example("p", "brute", "brute.rs", &printing(expression));
    scratch.example("p", "gen", "gen.rs", r#"println!("5")"#);
    scratch.case("p/sample", "1\n", "2\n");
    scratch
}

#[test]
fn a_brute_force_is_frozen_with_the_crates_library() {
    let scratch = Scratch::with_libraries();
    scratch.problem("iced", "", &printing("iced::twice(n)"));
    scratch.jury("iced", DIGITS);
    scratch.write("crates/iced/src/lib.rs", "pub fn twice(n: usize) -> usize { n + n }");
    scratch.xtask("add iced brute-force").expect(0, &[]);

    scratch.edit("crates/iced/src/lib.rs", "n + n", "n - n");
    scratch.xtask_fed("add iced case ten", "10\n").expect(0, &["the brute force's answer"]);
    assert_eq!(scratch.read("fixtures/iced/ten.ans"), "20\n");
}

#[test]
fn a_brute_force_that_is_the_solver_or_follows_it_gives_no_answer() {
    let scratch = with_brute_force("2 * n");
    scratch.edit("crates/p/src/main.rs", "fn main", "// A comment changes nothing.\nfn main");
    let unchecked = |why: &str| {
        scratch.xtask("stress p --runs 1").expect(0, &["Ran:", "No answer was checked", why]);
        scratch.xtask_fed("add p case ten", "10\n").expect(0, &["limits/ten", why]);
    };
    unchecked("the brute force is still a copy of the solver");

    scratch.write("crates/p/src/lib.rs", "pub const TWO: usize = 2;");
    scratch.solver("p", &printing("p::TWO * n"));
    scratch.edit("crates/p/brute.rs", "2 * n", "n * p::TWO");
    unchecked("the brute force uses the solver's own library");

    scratch.remove("crates/p/src/lib.rs");
    for folder in ["src", "jury"] {
        scratch.write(format!("crates/p/{folder}/two.rs"), "pub const TWO: usize = 2;");
        let module = format!("#[path = \"../{folder}/two.rs\"] mod two;");
        let solver = format!("{module} fn main() {{ {} }}", printing("two::TWO * n"));
        scratch.write("crates/p/src/main.rs", solver);
        let include = format!("include!(\"{folder}/two.rs\");");
        scratch.write(
            "crates/p/brute.rs",
            format!("{include} fn main() {{ {} }}", printing("TWO * n")),
        );
        scratch.xtask("stress p --runs 1").expect(0, &["No answer was checked"]);
    }
}

#[test]
fn an_answer_is_refused_if_its_jury_contradicts_a_fixture_or_prints_nothing() {
    let scratch = with_brute_force("3 * n");
    let added = scratch.xtask_fed("add p case five", "5\n");
    added.expect(2, &["the brute force contradicts the fixture sample", "limits/five.in"]);

    scratch.edit("crates/p/brute.rs", "3 * n", r#"if n == 1 { "2" } else { "" }"#);
    scratch.xtask_fed("add p case six", "6\n").expect(2, &["answer is empty", "--answer FILE"]);
    assert!(!scratch.has("fixtures/p/five.ans") && !scratch.has("fixtures/p/six.ans"));

    // With no fixture, nothing shows that it can print at all.
    scratch.remove("fixtures/p/sample.ans");
    scratch.xtask("stress p --runs 1").expect(1, &["JE", "answer is empty"]);
    assert!(!scratch.has("fixtures/p/stress"));
}

#[test]
fn the_answers_that_a_jury_gave_follow_it_unless_they_were_edited() {
    let scratch = with_brute_force("n + 1");
    let found = scratch.xtask("stress p --runs 1").expect(1, &["WA"]);
    let answer = found.field("saved").replace(".in", ".ans");
    for name in ["seven", "eight"] {
        scratch.xtask_fed(&format!("add p case {name}"), "7\n").expect(0, &[]);
    }
    scratch.write("fixtures/p/eight.ans", "9\n");
    scratch.xtask("verify --case seven").expect(1, &["the jury gave this answer"]);

    scratch.edit("crates/p/brute.rs", "n + 1", "n + n");
    let refused = scratch.xtask("stress p --runs 1").expect(1, &["contradicts the fixture eight"]);
    assert!(refused.report().contains("delete fixtures/p/eight.in and fixtures/p/eight.ans"));
    assert_eq!(scratch.read(&answer), "6\n");

    scratch.write("fixtures/p/eight.ans", "14\n");
    scratch.xtask("stress p --runs 1").expect(0, &["Passed", "have followed it", "`seven`"]);
    assert_eq!(scratch.read(&answer), "10\n");
    scratch.xtask("verify").expect(0, &["Passed: 4 AC"]);
}

#[test]
fn an_answer_follows_only_the_juror_that_gave_it_to_that_input() {
    let scratch = Scratch::with_libraries();
    scratch.problem("p", "require-snapshots = false", &doubling());
    scratch.jury_for_a_number("p", "5", "n * 2");
    let stress_refuses = |case: &str| {
        let refused = scratch.xtask("stress p --runs 1");
        refused.expect(1, &[&format!("contradicts the fixture {case}")]);
        assert_eq!(scratch.read(&format!("fixtures/p/{case}.ans")), "12\n");
        scratch.remove(&format!("fixtures/p/{case}.in"));
        scratch.remove(&format!("fixtures/p/{case}.ans"));
    };
    for case in ["typed", "edited", "refuting"] {
        scratch.xtask_fed(&format!("add p case {case}"), "6\n").expect(0, &["the jury's answer"]);
    }

    // The hidden seal outlives the case.
    scratch.remove("fixtures/p/typed.in");
    scratch.remove("fixtures/p/typed.ans");
    scratch.xtask_fed("add p case typed --expect 12", "6\n").expect(0, &["your answer"]);
    scratch.edit("crates/p/jury/main.rs", "n * 2", "n * 3");
    stress_refuses("typed");
    scratch.write("fixtures/p/edited.in", "06\n");
    stress_refuses("edited");

    scratch.example("p", "brute", "brute.rs", &printing("3 * n"));
    let table = "[package.metadata.problem]";
    let with_brute_force = format!("{table}\nbrute-force = {{ source = 'brute.rs' }}");
    scratch.edit("crates/p/Cargo.toml", table, &with_brute_force);
    stress_refuses("refuting");
}

#[test]
fn a_new_brute_force_revises_no_answer_of_the_one_before() {
    let scratch = with_brute_force("n + n");
    scratch.xtask_fed("add p case six", "6\n").expect(0, &["the brute force's answer"]);
    scratch.edit("crates/p/Cargo.toml", "brute-force = { source = 'brute.rs' }", "");
    scratch.write("crates/p/brute.rs", format!("fn main() {{ {} }}", printing("n + 1")));
    scratch.xtask("add p brute-force").expect(0, &[]);
    scratch.xtask("stress p --runs 1").expect(1, &["contradicts the fixture six"]);
}

#[test]
fn an_input_is_saved_before_the_jury_is_asked() {
    let scratch = with_brute_force("{ while n == 99 { std::thread::park() } n + n }");
    scratch.write("typed", "99\n");
    let mut command = scratch.command(&["add", "p", "case", "big"]);
    command.stdin(File::open(scratch.path("typed")).unwrap());
    let adding = Background::start(command);
    eventually("the input is saved", || scratch.has("fixtures/p/limits/big.in"));
    adding.kill();
    assert_eq!(scratch.read("fixtures/p/limits/big.in"), "99\n");
}

#[test]
fn a_generator_that_nobody_has_written_is_refused() {
    let scratch = Scratch::with_libraries();
    scratch.problem("unwritten", "", &doubling());
    scratch.append_to_manifest("unwritten", "[dev-dependencies]\njury-kit.workspace = true\n");
    scratch.xtask("add unwritten checker").expect(0, &[]);
    scratch.xtask("stress unwritten").expect(2, &["the generator is not written yet"]);
    assert!(!scratch.has("fixtures"));
}
