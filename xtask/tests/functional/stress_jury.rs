//! `stress` and `explain` name what a jury lacks, and never take its fault for the solver's.

use crate::harness::{ECHO, Scratch, doubling, printing};

#[test]
fn what_is_missing_is_named() {
    let scratch = Scratch::with_libraries();
    scratch.problem("juryless", "", "");
    let mut report = scratch.xtask("stress juryless").report();
    report += &scratch.xtask("explain juryless").report();

    scratch.jury("juryless", "");
    report += &scratch.xtask("stress juryless").report();
    report += &scratch.xtask("explain juryless").report();
    report += &scratch.xtask("stress juryless --solution slow").report();
    insta::assert_snapshot!(report);

    scratch.solver("juryless", "oops");
    scratch.xtask("stress juryless").expect(1, &["CE", "oops"]);
}

#[test]
fn a_jury_that_misbehaves_is_je_or_a_warning_and_nothing_is_saved() {
    // The variable chooses the fault, so that one build of the jury serves for all.
    let roles = r#".generator(|draw, input| input.line(match env_fault().as_str() {
            "constant" => 5,
            _ => draw.int(0..=9),
        }))
        .answer(|input, output| {
            let n = input.count()?;
            match env_fault().as_str() {
                "panic" => assert!(n != 7, "not seven"),
                "overflow" => _ = n * usize::MAX,
                "hang" if n == 7 => loop { std::thread::park() },
                "stray-line" => println!("debug"),
                _ => {}
            }
            output.line(n)
        })"#;
    let scratch = Scratch::with_libraries();
    scratch.problem("faulty", "time-limit-ms = 200", ECHO);
    scratch.jury("faulty", roles);
    let with_helper = r#"fn env_fault() -> String { std::env::var("FAULT").unwrap() } fn main"#;
    scratch.edit("crates/faulty/jury/main.rs", "fn main", with_helper);
    let stress = |fault| scratch.xtask_with("FAULT", fault, "stress faulty --seed 1 --runs 50");

    stress("panic").expect(1, &["JE", "input 7", "the jury panicked", "not seven"]);
    stress("hang").expect(1, &["JE", "input 7", "did not finish in time"]);
    stress("overflow").expect(1, &["JE", "with overflow"]);
    let mut report = stress("constant").report();
    report += &stress("stray-line").report();
    insta::assert_snapshot!(report);
    assert!(!scratch.has("fixtures"));
}

#[test]
fn a_jury_that_contradicts_a_fixture_is_je() {
    let scratch = Scratch::with_libraries();
    scratch.problem("colluding", "", &printing("3 * n"));
    let answer = "{ while std::hint::black_box(n) > 99 {} 3 * n }";
    scratch.jury_for_a_number("colluding", "draw.int(0..=9)", answer);
    scratch.case("colluding/huge", "100\n", "200\n");
    scratch.case("colluding/zero", "0\n", "0\n");
    let mut report = scratch.xtask("stress colluding --runs 5 --seed 1").report();

    scratch.case("colluding/one", "1\n", "2\n");
    report += &scratch.xtask("stress colluding --runs 5 --seed 1").report();
    insta::assert_snapshot!(report);
}

#[test]
fn a_generator_of_its_own_works_with_a_jurys_answers() {
    let scratch = Scratch::with_libraries();
    scratch.problem("paired", "generator = { source = 'gen.rs' }", &doubling());
    // The jury is right only on the other generator's input.
    scratch.jury_for_a_number("paired", "0", "n + 30");
    scratch.example("paired", "gen", "gen.rs", r#"println!("30")"#);
    scratch.xtask("stress paired --runs 3").expect(0, &["Passed: 3 inputs"]);
}

#[test]
fn a_jury_with_global_state_fails_only_a_wrong_solver() {
    // Only its first answer in each process is right.
    let answer = "{
        static ANSWERED: std::sync::Mutex<usize> = std::sync::Mutex::new(0);
        let mut answered = ANSWERED.lock().unwrap();
        *answered += 1;
        2 * n * *answered
    }";
    let scratch = Scratch::with_libraries();
    scratch.problem("mindful", "", &doubling());
    scratch.jury_for_a_number("mindful", "draw.int(0..=1000)", answer);
    scratch.xtask("stress mindful --seed 1 --runs 100").expect(0, &["Passed: 100 inputs"]);

    scratch.solver("mindful", &printing("n as u8 * 2"));
    scratch.xtask("stress mindful --seed 1").expect(1, &["WA", "input 128 answer 256"]);
}
