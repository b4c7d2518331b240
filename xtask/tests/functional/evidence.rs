//! A failure explains itself, and what a report leaves out is kept for no longer than it is needed.

use crate::harness::{ECHO, Scratch};
use walkdir::WalkDir;

#[test]
fn an_overflow_is_named_with_the_solvers_own_line() {
    let scratch = Scratch::new();
    let body = r#"let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        let product = n * (n % 100);
        println!("{product} {}", [n, n].iter().sum::<u8>());"#;
    scratch.problem("wrapped", "", body);
    scratch.case("wrapped/in-the-solver", "20", "400 40");
    scratch.case("wrapped/inside-std", "200", "0 400");
    scratch.xtask("verify").expect(1, &["overflow at main.rs:2", "overflow at main.rs:3", "2 WA"]);
}

#[test]
fn a_report_says_that_it_was_cut_only_when_it_was() {
    let scratch = Scratch::new();
    scratch.problem("grid", "", ECHO);
    scratch.case("grid/dots-in-one-line", "#...#\n", "#....\n");
    scratch.case("grid/dots-in-a-table", "...\n.#.\n...\n", "...\n...\n...\n");
    let long_line = ".".repeat(300);
    scratch.case("grid/long-line", format!("{long_line}#\n"), format!("{long_line}.\n"));

    insta::assert_snapshot!(scratch.xtask("verify").report());
    assert_eq!(scratch.read("target/xtask/evidence/grid/long-line.stdout"), long_line + "#\n");
}

#[test]
fn stderr_is_shown_from_its_end_on_a_failure_and_on_a_chosen_case() {
    let scratch = Scratch::new();
    let body = r#"for step in 0..99 { eprintln!("step {step}") }"#;
    scratch.problem("verbose", "", body);
    scratch.case("verbose/fails", "", "1\n");
    scratch.case("verbose/passes", "", "");

    let mut report = scratch.xtask("verify --accept").report();
    report += &scratch.xtask("verify --case passes").report();
    insta::assert_snapshot!(report);
    assert!(scratch.read("target/xtask/evidence/verbose/fails.stderr").starts_with("step 0\n"));
}

#[test]
fn evidence_is_capped_and_goes_when_its_case_passes() {
    const CASES: u64 = 2;
    const MIB: u64 = 1 << 20;

    let scratch = Scratch::new();
    let flood =
        r#"let line = "y".repeat(1 << 16); loop { println!("{line}"); eprintln!("{line}") }"#;
    scratch.problem("flood", "", flood);
    for number in 0..CASES {
        scratch.case(&format!("flood/{number}"), "", "");
    }
    scratch.xtask("verify").expect(1, &["2 OLE"]);
    let kept = evidence_bytes(&scratch);
    assert!((1..=CASES * MIB).contains(&kept), "{kept} bytes are kept");

    scratch.solver("flood", "");
    scratch.xtask("verify --accept").expect(0, &["2 AC"]);
    assert_eq!(evidence_bytes(&scratch), 0);
}

fn evidence_bytes(scratch: &Scratch) -> u64 {
    let mut bytes = 0;
    for entry in WalkDir::new(scratch.path("target/xtask/evidence")) {
        let metadata = entry.unwrap().metadata().unwrap();
        if metadata.is_file() {
            bytes += metadata.len();
        }
    }
    bytes
}

#[test]
fn a_long_run_is_diagnosed_by_an_optimised_build_with_every_check() {
    let scratch = Scratch::new();
    let solver = r#"let started = std::time::Instant::now();
        while started.elapsed().as_millis() < 400 {}
        debug_assert!(std::io::stdin().lines().count() == 0, "my invariant");
        println!("{}", std::hint::black_box([200_u8; 2]).iter().sum::<u8>());"#;
    scratch.problem("long", "", solver);
    scratch.case("long/1", "", "400\n");
    scratch.case("long/2", "a line\n", "400\n");
    let diagnoses = ["overflow at main.rs:4", "panic at main.rs:3: my invariant"];
    scratch.xtask("verify --jobs 1").expect(1, &diagnoses);
    assert!(scratch.has("target/checked"));
}
