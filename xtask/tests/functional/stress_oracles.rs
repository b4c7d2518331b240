//! `stress` with no answers, or with answers that cannot be trusted.

use crate::harness::{Scratch, doubling, printing};

const DIGITS: &str = ".generator(|draw, input| input.line(draw.int(1..=9)))";

/// Any multiple of n is right. With NEEDS_ANSWER set, this checker reads the answer too.
const ANY_MULTIPLE: &str = r#".checker(|input, solver, answer| {
    if std::env::var_os("NEEDS_ANSWER").is_some() { answer.count()?; }
    let n = input.count()?;
    let multiple: usize = solver.read()?;
    solver.require(multiple % n == 0, "no multiple")
})"#;

fn with_checker(name: &str, solver: &str) -> Scratch {
    let scratch = Scratch::with_libraries();
    scratch.problem(name, "checker = 'jury'", solver);
    scratch.jury(name, &format!("{DIGITS}{ANY_MULTIPLE}"));
    scratch
}

#[test]
fn a_checker_needs_no_answers_and_only_it_can_accept_what_is_saved() {
    let scratch = with_checker("constructive", &printing("n.max(12)"));
    let found = scratch.xtask("stress constructive --seed 1");
    insta::assert_snapshot!(found.report());
    assert_eq!(scratch.read(&found.field("saved").replace(".in", ".ans")), "");
    assert_eq!(scratch.verdicts(), "WA");

    scratch.solver("constructive", &doubling());
    assert_eq!(scratch.verdicts(), "AC");
    scratch.xtask("stress constructive --runs 5").expect(0, &["Passed: 5 inputs"]);

    // An empty answer that an earlier release has saved is a real one.
    scratch.case("constructive/stress/ffffffff", "1\n", "");
    scratch.settings("constructive", "require-snapshots = false");
    scratch.solver("constructive", "");
    assert_eq!(scratch.verdicts(), "JE AC");
}

#[test]
fn a_checker_that_reads_the_answer_does_not_rule_without_one() {
    let scratch = with_checker("optimal", &printing("n.max(12)"));
    let stress = || scratch.xtask_with("NEEDS_ANSWER", "1", "stress optimal --seed 1 --runs 20");
    stress().expect(1, &["JE"]);
    assert!(!scratch.has("fixtures"));

    scratch.case("optimal/sample", "2\n", "4\n");
    insta::assert_snapshot!(stress().report());
}

#[test]
fn an_answer_that_the_checker_rejects_is_never_saved() {
    let scratch = with_checker("echoed", &printing("n.max(12)"));
    scratch.xtask("add echoed brute-force").expect(0, &[]);
    scratch.edit("crates/echoed/brute.rs", "n.max(12)", "12.max(n)");
    let found = scratch.xtask("stress echoed --seed 1");
    assert_eq!(scratch.read(&found.field("saved").replace(".in", ".ans")), "");

    let added = scratch.xtask_fed("add echoed case five", "5\n");
    assert!(scratch.has("fixtures/echoed/limits/five.in"));
    assert!(!scratch.has("fixtures/echoed/five.ans"));
    insta::assert_snapshot!(found.report() + &added.report());
}

#[test]
fn a_generator_alone_finds_crashes_and_overflows_and_never_passes() {
    let scratch = Scratch::with_libraries();
    scratch.problem("lonely", "", &doubling());
    scratch.jury("lonely", DIGITS);
    let mut report = scratch.xtask("stress lonely --seed 1 --runs 20").report();

    scratch.solver("lonely", &printing("n as u8 * 50"));
    let overflow = scratch.xtask("stress lonely --seed 1");
    assert_eq!(scratch.read(&overflow.field("saved")), "6\n");
    scratch.xtask("verify --case limits").expect(1, &["RE", "overflow at"]);
    report += &overflow.report();

    scratch.solver("lonely", &printing("if n > 6 { std::process::exit(3) } else { n }"));
    report += &scratch.xtask("stress lonely --seed 1").report();
    insta::assert_snapshot!(report);
}

#[test]
fn any_generator_is_told_of_largest_and_an_overflow_there_is_a_failure() {
    let scratch = Scratch::with_libraries();
    scratch.problem("told", "generator = { source = 'gen.rs' }", &printing("n as u8 * 2"));
    scratch.jury_for_a_number("told", "0", "2 * n");
    let generator = r#"assert_eq!(std::env::args().count(), 2);
        match std::env::var("STRESS_LARGEST").as_deref() {
            Ok("1") => println!("{:05000}", 200),
            _ => println!("3"),
        }"#;
    scratch.example("told", "gen", "gen.rs", generator);
    scratch.xtask("stress told --runs 2").expect(0, &["Passed"]);
    insta::assert_snapshot!(scratch.xtask("stress told --largest --runs 1 --seed 1").report());
}

#[test]
fn a_crash_on_a_fixture_is_not_taken_for_its_size() {
    let scratch = Scratch::with_libraries();
    scratch.problem("brittle", "", &doubling());
    let answer = r#"if n < 50 { 2 * n } else { eprintln!("no such cell"); std::process::exit(9) }"#;
    scratch.jury_for_a_number("brittle", "draw.int(0..=9)", answer);
    scratch.case("brittle/fifty", "50\n", "100\n");
    insta::assert_snapshot!(scratch.xtask("stress brittle --runs 5 --seed 1").report());
}

#[test]
fn a_copy_of_a_solver_with_modules_is_known_for_one() {
    let scratch = Scratch::with_libraries();
    scratch.problem("modular", "", "");
    scratch.jury("modular", DIGITS);
    scratch.write("crates/modular/src/main.rs", "mod reply;\nfn main() { reply::print() }\n");
    scratch.write("crates/modular/src/reply.rs", "pub fn print() { println!(\"7\") }\n");
    scratch.xtask("add modular brute-force").expect(0, &[]);
    scratch.xtask("stress modular --runs 1").expect(0, &["still a copy"]);
    scratch.xtask_fed("add modular case one", "1\n").expect(0, &["still a copy"]);

    scratch.edit("crates/modular/src/reply.rs", "7", "8");
    assert!(!scratch.xtask_fed("add modular case two", "2\n").report().contains("copy"));
}

#[test]
fn a_tree_shrinks_with_its_weights_to_the_least_that_fails() {
    // It crashes if a vertex of degree 3 or more weighs over 50, and the tree that is found is large.
    let solver = "io_util::run(|input, _| {
        let weights: Vec<u32> = input.list()?;
        let ends: Vec<usize> = input.vec(2 * weights.len() - 2)?;
        for (vertex, &weight) in (1..).zip(&weights) {
            if weight > 50 && ends.iter().filter(|&&end| end == vertex).count() >= 3 {
                std::process::exit(3);
            }
        }
        Ok(())
    })";
    let generator = ".generator(|draw, input| {
        // Hardly any seed allows a small tree, but shrinking soon does.
        let may_be_small = draw.pick(&Vec::from_iter(0..1000)) == 0;
        let n = draw.size(1..=40);
        if n < 25 && !may_be_small {
            return input.line((1, 1));
        }
        let edges = draw.tree(n);
        input.line(n)?;
        input.line(Vec::from_iter((0..n).map(|_| draw.int(1..=99))))?;
        edges.into_iter().try_for_each(|edge| input.line(edge))
    })";
    let scratch = Scratch::with_libraries();
    scratch.problem("branching", "", solver);
    scratch.jury("branching", generator);
    let found = scratch.xtask("stress branching --seed 1 --runs 303");
    assert_eq!(scratch.read(&found.field("saved")), "4\n51 1 1 1\n1 2\n1 3\n1 4\n");
}
