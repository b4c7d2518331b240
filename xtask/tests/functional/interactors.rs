//! Interactors as commands. `docs.rs` covers one written as part of the jury.
#![cfg(unix)]

use crate::scratch::Scratch;

/// Sends 4 and wants 8.
const TESTLIB: &str = r#"echo 4; read reply; echo "$reply" > "$2"
    [ "$reply" = 8 ] || { echo -1; echo "wanted 8" >&2; exit 1; }"#;
const ASK: &str = "let n = input.count()?; output.line(2 * n)?; output.flush()?;";

fn interactive(name: &str, protocol: &str, script: &str, solve: &str) -> Scratch {
    let scratch = Scratch::new();
    let settings = format!(
        "time-limit-ms = 1000\ninteractor = {{ protocol = '{protocol}', command = ['sh', 'judge.sh'] }}"
    );
    scratch.problem(
        name,
        &settings,
        &format!("io_util::run(|input, output| {{ {solve} Ok(()) }})"),
    );
    scratch
        .write(format!("crates/{name}/judge.sh"), script)
        .write(format!("fixtures/{name}/a.in"), "");
    scratch
}

#[test]
fn the_solver_answers_while_the_judge_waits() {
    assert_eq!(interactive("prompt", "testlib", TESTLIB, ASK).verdicts(), "AC");
    let kattis = r#"echo 4; read reply; cat > /dev/null; [ -d "$3" ] && exit $((34 + reply))"#;
    assert_eq!(interactive("prompt-kattis", "kattis", kattis, ASK).verdicts(), "AC");
}

#[test]
fn a_forgotten_flush_is_ile() {
    let scratch = interactive(
        "unflushed",
        "testlib",
        TESTLIB,
        "output.line(2 * input.count()?)?; input.count()?;",
    );
    scratch
        .xtask("verify")
        .expect(1, &["ILE unflushed a", "output.flush()", "transcript judge | 4"]);
}

#[test]
fn a_rejection_is_wa_though_the_solver_then_panics() {
    let solve = "output.line(input.count()?)?; output.flush()?; input.count().unwrap();";
    // It panics at the -1, or at the end of input if there is none.
    for script in [TESTLIB, &TESTLIB.replace("echo -1;", "")] {
        let scratch = interactive("rejected", "testlib", script, solve);
        for n in 1..30 {
            scratch.write(format!("fixtures/rejected/{n}.in"), "");
        }
        scratch.xtask("verify").expect(1, &["Failed: 30 WA", "wanted 8", "judge | 4 solver | 4"]);
    }
}

#[test]
fn a_panic_before_any_ruling_is_re() {
    let scratch = interactive(
        "panics",
        "testlib",
        TESTLIB,
        "assert_eq!(input.count()?, 5); output.flush()?;",
    );
    scratch.xtask("verify").expect(1, &["RE panics a", "assertion"]);
}

#[test]
fn a_solver_that_leaves_early_spins_or_fails_afterwards() {
    let spin = "while input.count().is_ok() { loop { std::hint::black_box(&output); } }";
    assert_eq!(interactive("spins", "testlib", TESTLIB, spin).verdicts(), "TLE");
    assert_eq!(interactive("leaves", "testlib", TESTLIB, "_ = (input, output);").verdicts(), "WA");
    assert_eq!(
        interactive("lingers", "testlib", TESTLIB, &format!("{ASK} input.count()?;")).verdicts(),
        "RE"
    );
}

#[test]
fn an_interactors_fault_is_je() {
    let scratch = interactive("let-down", "testlib", "", &format!("{ASK} input.count()?;"));
    for script in ["kill -s SEGV $$", "echo 4; exit 3", "echo 4; sleep 100"] {
        assert_eq!(scratch.write("crates/let-down/judge.sh", script).verdicts(), "JE", "{script}");
    }
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let scratch = interactive("two-stage", "testlib", TESTLIB, ASK);
    let checker = "checker = { protocol = 'testlib', command = ['sh', '-c', 'cmp \"$2\" \"$3\"', 'check'] }\ninteractor";
    scratch.edit("crates/two-stage/Cargo.toml", "interactor", checker);
    scratch.case("two-stage/a", "", "8\n").case("two-stage/b", "", "9\n");
    assert_eq!(scratch.verdicts(), "AC WA");
}

#[test]
fn with_no_checker_what_the_interactor_wrote_is_compared() {
    let scratch =
        interactive("relayed", "testlib", r#"echo 4; read reply; echo "$reply" > "$2""#, ASK);
    scratch.case("relayed/b", "", "8\n").case("relayed/c", "", "999\n");
    assert_eq!(scratch.verdicts(), "AC AC WA");
    assert_eq!(
        scratch.write("crates/relayed/judge.sh", "echo 4; read reply").verdicts(),
        "AC AC AC"
    );
}
