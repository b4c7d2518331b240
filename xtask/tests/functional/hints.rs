//! What a report says beside a verdict, in order to name the bug.

use crate::harness::{Scratch, printing};

#[test]
fn a_failure_names_the_solvers_own_line_and_its_warnings() {
    let scratch = Scratch::with_libraries();
    scratch.library("hint-lib", "pub fn half(n: u8) -> u8 {\n    100 / n\n}");
    let body = r#"io_util::run(|input, output| {
        let best = 1;
        let best: u8 = input.read()?;
        output.line(hint_lib::half(best))?;
        println!("second");
        Ok(())
    })"#;
    scratch.problem("hinted", "", body);
    scratch.depend("hinted", "hint-lib", &[]);
    scratch.case("hinted/empty", "", "1\n");
    scratch.case("hinted/mixed", "2\n", "50\nsecond\n");
    scratch.case("hinted/zero", "0\n", "1\n");

    let records = scratch.xtask("verify --format json").expect(1, &[]).records();
    let note = |case: usize, topic: &str| records[case]["notes"][topic].as_str().unwrap();
    assert_eq!(note(0, "checks"), "the read that failed is at main.rs:3");
    assert_eq!(note(1, "warning"), "main.rs:2: unused variable: `best`");
    assert!(note(1, "hint").contains("println! is mixed with output.line"));
    assert_eq!(
        note(2, "checks"),
        "panic at lib.rs:2: attempt to divide by zero\ncalled from main.rs:4"
    );
}

#[test]
fn a_longer_time_limit_shows_how_slow_a_solver_is() {
    let scratch = Scratch::new();
    // No machine starts a program and counts this far within a millisecond.
    let slow = "for n in 0..5_000_000 { std::hint::black_box(n); }";
    scratch.problem("slow", "time-limit-ms = 1\nrequire-snapshots = false", slow);
    scratch.case("slow/a", "", "");
    scratch.xtask("verify").expect(1, &["TLE", "cargo xtask verify slow --time-limit 10"]);
    scratch.xtask("verify --time-limit 60000").expect(0, &["1 AC, with a time limit of 60000 ms"]);
    scratch.xtask("verify --time-limit 0").expect(2, &["--time-limit"]);

    let run = scratch.xtask("run slow --release").expect(0, &[]);
    assert!(
        run.stdout.is_empty() && run.stderr.contains(" ms cpu ") && run.stderr.contains(" MiB")
    );
}

#[test]
fn much_stderr_on_a_pass_is_warned_of_once() {
    let scratch = Scratch::new();
    let noisy = printing(r#"{ for step in 0..n { eprintln!("step {step}") } n }"#);
    scratch.problem("noisy", "require-snapshots = false", &noisy);
    for count in ["3", "1000", "2000"] {
        scratch.case(&format!("noisy/{count}"), count, count);
    }
    let warning = "warning: noisy wrote 8 KiB to stderr on 1000";
    assert_eq!(scratch.xtask("verify").expect(0, &[warning]).stderr.matches("warning").count(), 1);
    assert!(!scratch.xtask("verify --case 3").expect(0, &["step 2"]).stderr.contains("warning"));
    scratch.xtask("bundle noisy").expect(0, &[warning]);
}

#[test]
#[cfg(unix)]
fn a_chosen_case_that_passes_shows_its_dialogue_and_its_referees_message() {
    let scratch = Scratch::new();
    scratch.problem("talk", "", r#"println!("8")"#);
    scratch.case("talk/a", "", "");
    let with_referee = |role: &str, script: &str| {
        let referee = format!("{{ protocol = 'testlib', command = ['sh', '-c', '{script}'] }}");
        scratch.settings("talk", &format!("{role} = {referee}"));
        scratch.xtask("verify --case a")
    };
    with_referee("checker", "echo ok, 8 is fine >&2").expect(0, &["message  ok, 8 is fine"]);
    with_referee("interactor", "read n").expect(0, &["solver | 8", "(1 line in all)"]);
    assert!(!scratch.xtask("verify").expect(0, &[]).stdout.contains("solver |"));
}

#[test]
fn output_that_is_lost_or_overtaken_in_a_buffer_is_explained() {
    let scratch = Scratch::with_libraries();
    let body = r#"use io_util::prelude::*; buffered(|| {
        let mistake = read!(char);
        out!(1);
        match mistake {
            'e' => std::process::exit(0),
            'p' => println!("2"),
            'w' => out!(read!(Bytes)),
            _ => out!(3),
        }
    })"#;
    scratch.problem("buffering", "", body);
    for (case, second_line) in [("e", "2"), ("p", "2"), ("w abc", "abc"), ("x", "2")] {
        scratch.case(&format!("buffering/{case}"), case, format!("1\n{second_line}\n"));
    }
    let records = scratch.xtask("verify --format json").expect(1, &[]).records();
    let hint = |case: usize| records[case]["notes"]["hint"].as_str().unwrap_or_default();
    assert!(hint(0).starts_with("process::exit at main.rs:5 loses"), "{}", hint(0));
    assert!(hint(1).contains("out! inside buffered"));
    assert!(hint(2).contains("Text(..)"));
    assert_eq!(hint(3), "");
}
