//! `stress`: a failure is found, shrunk, saved and never lost.

use crate::harness::{Background, Scratch, doubling, eventually, printing};
use std::fs;

/// A workspace with one problem, whose jury draws `input` and answers `2 * n`.
fn with_jury(name: &str, solver: &str, input: &str) -> Scratch {
    let scratch = Scratch::with_libraries();
    scratch.problem(name, "", solver);
    scratch.jury_for_a_number(name, input, "2 * n");
    scratch
}

#[test]
fn a_failure_is_shrunk_saved_and_repeatable() {
    let scratch = with_jury("shrunk", &printing("n as u8 * 2"), "draw.int(0..=1_000_000)");
    let found = scratch.xtask("stress shrunk --seed 7");
    insta::assert_snapshot!(found.report());
    let saved = found.field("saved");
    assert_eq!(scratch.read(&saved), "128\n");
    assert_eq!(scratch.read(&saved.replace(".in", ".ans")), "256\n");
    scratch.xtask("verify").expect(1, &["WA shrunk stress/"]);

    let repeat = found.command_in("repeat");
    let before = scratch.listing();
    assert_eq!(scratch.xtask(&repeat).stdout, found.stdout);
    assert_eq!(scratch.listing(), before);

    // Another case now has the name that this input would get.
    scratch.write(&saved, "mine\n");
    assert_ne!(scratch.xtask(&repeat).field("saved"), saved);
    assert_eq!(scratch.read(&saved), "mine\n");

    // A file in the folder's place is in the way even for root.
    fs::remove_dir_all(scratch.path("fixtures/shrunk/stress")).unwrap();
    scratch.write("fixtures/shrunk/stress", "");
    scratch.xtask(&repeat).expect(2, &["WA shrunk", "input 128 answer 256", "error:"]);
}

#[test]
fn no_failure_is_success_after_a_bounded_run() {
    // With no `--runs`, stress goes on for some seconds. A solver that dozes leaves the cores to
    // others.
    let solver =
        format!("std::thread::sleep(std::time::Duration::from_millis(50)); {}", doubling());
    let scratch = with_jury("sound", &solver, "draw.int(0..=1_000_000)");
    let by_default = scratch.xtask("stress sound").expect(0, &["Passed"]);
    assert!(!by_default.stderr.contains("same input"));
    insta::assert_snapshot!(scratch.xtask("stress sound --runs 7 --seed 3").report());
    assert!(!scratch.has("fixtures"));
    assert_eq!(scratch.temporary_files(), 0);
}

#[test]
fn shrinking_holds_the_verdict() {
    // The smallest input, 0, is a wrong answer. The first that is drawn is a crash.
    let solver = printing("if n >= 50 { std::process::exit(3) } else { (2 * n).max(1) }");
    let scratch = with_jury("steady", &solver, "draw.pick(&Vec::from_iter(0..5000))");
    insta::assert_snapshot!(scratch.xtask("stress steady --seed 1").report());
}

#[test]
fn an_endless_loop_is_shrunk_and_stays_tle() {
    let solver = printing("{ while std::hint::black_box(n) > 2 {} 2 * n }");
    let scratch = with_jury("looping", &solver, "draw.int(0..=40)");
    scratch.settings("looping", "time-limit-ms = 50");
    scratch.xtask("stress looping --seed 1").expect(1, &["TLE", "input 3 answer"]);
    assert_eq!(scratch.verdicts(), "TLE");
}

#[test]
fn a_large_failure_is_shown_and_saved_before_it_is_shrunk() {
    // It is wrong on the first input. On any other it hangs, so shrinking never gets to an end.
    let scratch = Scratch::with_libraries();
    let first_run = scratch.path("tried");
    let solver = format!(
        "if std::fs::File::create_new({first_run:?}).is_err() {{ loop {{ std::thread::park() }} }}"
    );
    scratch.problem("bulky", "time-limit-ms = 600000", &solver);
    scratch.jury_for_a_number("bulky", "draw.list(2000..=2000, |draw| draw.int(1..=9))", "2 * n");

    let mut stress = Background::start(scratch.command(&["stress", "bulky", "--runs", "1"]));
    stress.stderr.wait_for("Shrinking it");
    let killed = stress.kill();
    assert!(killed.stdout.starts_with("WA"), "{}", killed.report());
    assert!(killed.command_in("repeat").starts_with("stress bulky --seed"));
    assert!(!killed.stdout.contains("answer"), "{}", killed.report());

    eventually("every temporary file goes", || scratch.temporary_files() == 0);
    scratch.solver("bulky", "");
    scratch.xtask("verify").expect(1, &["WA bulky stress/", "Failed: 1 WA"]);
}

#[test]
fn the_largest_inputs_overflow_a_count_of_equal_pairs() {
    let solver = "io_util::run(|input, output| {
        let mut seen = std::collections::HashMap::new();
        let mut pairs: i32 = 0;
        for value in input.list::<u32>()? {
            let earlier = seen.entry(value).or_insert(0);
            pairs += *earlier;
            *earlier += 1;
        }
        output.line(pairs)
    })";
    let generator = ".generator(|draw, input| {
        let values = draw.list(1..=100_000, |draw| draw.int(1..=1_000_000_000));
        input.line((values.len(), values))
    })";
    let scratch = Scratch::with_libraries();
    scratch.problem("twins", "", solver);
    scratch.jury("twins", generator);
    scratch.xtask("stress twins --largest --seed 1").expect(1, &["RE", "overflow"]);
}

#[test]
fn the_largest_inputs_need_only_a_generator() {
    let scratch = Scratch::with_libraries();
    scratch.problem("utmost", "", &doubling());
    scratch.jury("utmost", ".generator(|draw, input| input.line(draw.size(1..=1000)))");
    let mut report = scratch.xtask("stress utmost --largest --runs 3 --seed 1").report();

    scratch.solver("utmost", &printing("if n == 1000 { std::process::exit(3) } else { n }"));
    let failed = scratch.xtask("stress utmost --largest --seed 1");
    report += &failed.report();
    insta::assert_snapshot!(report);
    assert_eq!(scratch.read(&failed.field("saved")), "1000\n");
}

#[test]
fn a_solver_that_is_saved_during_the_search_has_not_passed() {
    let scratch = with_jury("resaved", "", "draw.int(0..=9)");
    let source = scratch.path("crates/resaved/src/main.rs");
    // The solver is right, and each run of it puts a wrong one in its place.
    let save = format!(r#"std::fs::write({source:?}, "fn main() {{}}").unwrap();"#);
    scratch.solver("resaved", &format!("{save} {}", printing("2 * n")));
    let finished = scratch.xtask("stress resaved --runs 3");
    let finished = finished.expect(2, &["a source was saved meanwhile"]);
    assert!(!finished.stdout.contains("Passed"), "{}", finished.stdout);
}
