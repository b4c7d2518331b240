//! `stress`.

use crate::scratch::{DOUBLE, Ran, Scratch};

/// A jury for `DOUBLE`.
pub fn with_jury(name: &str, solver: &str, generate: &str, answer: &str) -> Scratch {
    let scratch = Scratch::new();
    let jury = format!(
        "#![allow(unused)] fn main() {{ jury_kit::Jury::default()
            .generator(|draw, input| input.line({generate}))
            .answer(|input, output| {{ let n = input.count()?; output.line({answer}) }})
            .run() }}"
    );
    scratch.problem(name, "", solver).example(name, "jury", "jury/main.rs", &jury);
    scratch
}

/// The text of a field of the report.
pub fn field(ran: &Ran, label: &str) -> String {
    let (_, rest) =
        ran.stdout.split_once(&format!("  {label}  ")).unwrap_or_else(|| panic!("{}", ran.stdout));
    let mut lines = rest.lines();
    let first = lines.next();
    first
        .into_iter()
        .chain(lines.map_while(|line| line.strip_prefix(&" ".repeat(17))))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_failure_is_shrunk_saved_and_repeatable() {
    let solver = "io_util::run(|input, output| output.line(2 * input.count()?.min(700)))";
    let scratch = with_jury("shrunk", solver, "draw.int(0..=1_000_000)", "2 * n");
    let ran = scratch
        .xtask("stress shrunk")
        .expect(1, &["WA shrunk", "input 701 answer 1402 output 1400"]);
    let saved = field(&ran, "saved");
    assert_eq!(
        [scratch.read(&saved), scratch.read(&saved.replace(".in", ".ans"))],
        ["701\n", "1402\n"]
    );
    scratch.xtask("verify").expect(1, &["WA shrunk stress/"]);

    let (repeat, before) = (field(&ran, "repeat").replace("cargo xtask ", ""), scratch.listing());
    assert_eq!(scratch.xtask(&repeat).stdout, ran.stdout);
    assert_eq!(scratch.listing(), before);
    scratch.write(&saved, "mine\n");
    assert_ne!(field(&scratch.xtask(&repeat), "saved"), saved);
    assert_eq!(scratch.read(&saved), "mine\n");
}

#[test]
fn no_failure_is_success_after_a_bounded_run() {
    let scratch = with_jury("sound", DOUBLE, "draw.size(0..=99)", "2 * n");
    assert!(!scratch.xtask("stress sound").expect(0, &["Passed"]).stderr.contains("same input"));
    scratch.xtask("stress sound --runs 7 --seed 3").expect(0, &["7 inputs", "seed 3"]);
    assert_eq!((scratch.has("fixtures"), scratch.temporary_files()), (false, 0));
}

#[test]
fn a_constant_generator_is_a_warning_and_a_panicking_jury_is_je() {
    with_jury("constant", DOUBLE, "5", "2 * n")
        .xtask("stress constant --runs 20")
        .expect(0, &["the same input every time"]);
    let scratch = with_jury(
        "nervous",
        DOUBLE,
        "draw.int(0..=9)",
        "{ assert!(n != 7, \"not seven\"); 2 * n }",
    );
    scratch.xtask("stress nervous").expect(1, &["JE", "input 7", "the jury panicked", "not seven"]);
    assert!(!scratch.has("fixtures"));
}

#[test]
fn what_is_missing_is_named() {
    let scratch = Scratch::new();
    scratch.problem("juryless", "", DOUBLE);
    for command in ["stress", "explain"] {
        scratch.xtask(&format!("{command} juryless")).expect(2, &["cargo xtask add juryless jury"]);
    }
    scratch.example(
        "juryless",
        "jury",
        "jury/main.rs",
        "fn main() { jury_kit::Jury::default().run() }",
    );
    scratch.xtask("stress juryless").expect(2, &["add `.generator(...)`"]);
    scratch.xtask("explain juryless").expect(2, &["add `.explain(...)`"]);
    scratch.xtask("stress juryless --solution slow").expect(2, &["no wrong/slow.rs"]);
    scratch.problem("juryless", "", "oops").example(
        "juryless",
        "jury",
        "jury/main.rs",
        "fn main() {}",
    );
    scratch.xtask("stress juryless").expect(1, &["CE", "oops"]);
}

#[test]
fn shrinking_holds_the_verdict() {
    let solver = "io_util::run(|input, output| match input.count()? { 0 => output.line(1), n => Ok(assert!(n < 50)).and(output.line(2 * n)) })";
    let scratch =
        with_jury("steady", solver, "{ let n = draw.pick(&Vec::from_iter(0..5000)); n }", "2 * n");
    scratch.xtask("stress steady --seed 1").expect(1, &["RE steady", "input 50 answer"]);
}

#[test]
fn every_known_wrong_solution_is_caught_and_nothing_is_saved() {
    for problem in ["join-k", "rbs-game", "coin-games"] {
        let (scratch, name) = (Scratch::new(), format!("known-{problem}"));
        let before = scratch
            .borrow(problem, &name)
            .xtask(&format!("stress {name} --runs 150"))
            .expect(0, &[]);
        assert!(!before.stderr.contains("warning"));
        let before = scratch.listing();
        for wrong in std::fs::read_dir(scratch.root.join(format!("crates/{name}/wrong"))).unwrap() {
            let wrong = wrong.unwrap().file_name().into_string().unwrap().replace(".rs", "");
            let ran = scratch
                .xtask(&format!("stress {name} --solution {wrong} --seed 1 --runs 2000"))
                .expect(1, &["WA", "Case"]);
            assert!(field(&ran, "input").len() < 49, "{}", ran.stdout);
            assert!(wrong != "editorial" || field(&ran, "input") == "1\n3 2 2");
        }
        assert_eq!(scratch.listing(), before);
    }
}

/// Plants a fault in a copy of a solver, which stress must find and shrink.
fn planted(problem: &str, right: &str, wrong: &str) -> (Scratch, Ran) {
    let (scratch, name) = (Scratch::new(), format!("planted-{problem}"));
    scratch.borrow(problem, &name).edit(&format!("crates/{name}/src/main.rs"), right, wrong);
    let ran = scratch.xtask(&format!("stress {name} --seed 1 --runs 2000")).expect(1, &["WA"]);
    assert!(scratch.read(&field(&ran, "saved")).len() < 50, "{}", ran.stdout);
    (scratch, ran)
}

#[test]
fn a_diagonal_that_is_missed_only_from_edge_to_edge() {
    planted("join-k", "down - across]", "down - across * usize::from(k < size || k < 3)]");
}

#[test]
fn greater_for_greater_or_equal() {
    assert_eq!(field(&planted("rbs-game", "(a >= 2 * b)", "(a > 2 * b)").1, "input"), "1\n3 4 2");
}

#[test]
fn one_rare_coin_pattern_is_found_alike_on_one_core() {
    let (scratch, ran) = planted(
        "coin-games",
        "let [facing_up, _facing_down] = input.tally(coins, &COINS)?;",
        "let word: String = input.read()?;
        let facing_up = word.matches('U').count() + usize::from(word.starts_with(\"UUUDUDDUU\"));",
    );
    assert_eq!(field(&ran, "input"), "1\n9\nUUUDUDDUU");
    if cfg!(target_os = "linux") {
        let xtask = scratch.command(&[]);
        let mut pinned = std::process::Command::new("taskset");
        let cpu = std::fs::read_to_string("/proc/self/stat")
            .unwrap()
            .split(' ')
            .nth(38)
            .unwrap()
            .to_owned();
        pinned
            .args(["-c", &cpu])
            .arg(xtask.get_program())
            .args(field(&ran, "repeat").split(' ').skip(2));
        pinned
            .current_dir(&scratch.root)
            .envs(xtask.get_envs().filter_map(|(key, value)| Some((key, value?))));
        assert_eq!(Ran::from(pinned.output().unwrap()).stdout, ran.stdout);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_run_leaves_nothing_behind() {
    let scratch = with_jury("endless", DOUBLE, "draw.size(0..=99)", "2 * n");
    scratch.xtask("stress endless --runs 1").expect(0, &[]);
    let mut xtask = scratch.command(&["stress", "endless", "--runs", "100000000"]).spawn().unwrap();
    crate::scratch::eventually("it starts", || scratch.temporary_files() > 0);
    xtask.kill().unwrap();
    xtask.wait().unwrap();
    crate::scratch::eventually("all is cleaned up", || scratch.temporary_files() == 0);
    assert!(!scratch.has("fixtures"));
}

#[test]
fn a_jury_that_overflows_is_je() {
    let scratch = with_jury("overflow", DOUBLE, "draw.int(0..=2_000_000_000)", "2 * n as i32");
    scratch.xtask("stress overflow --seed 1").expect(1, &["JE", "with overflow"]);
}

#[test]
fn an_endless_loop_is_shrunk_and_stays_tle() {
    let solver = "io_util::run(|input, output| { let n = input.count()?; while std::hint::black_box(n) > 2 {} output.line(2 * n) })";
    let scratch = with_jury("looping", solver, "draw.int(0..=40)", "2 * n");
    scratch.edit("crates/looping/Cargo.toml", "5000", "100");
    scratch.xtask("stress looping --seed 1").expect(1, &["TLE", "input 3 answer"]);
    assert_eq!(scratch.verdicts(), "TLE");
}
