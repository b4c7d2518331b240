//! `stress` neither trusts a false jury nor loses a failure.

use crate::scratch::{DOUBLE, eventually};
use crate::stress::with_jury;
use std::process::Stdio;

const TRIPLE: &str = "io_util::run(|input, output| output.line(3 * input.count()?))";

#[test]
fn a_jury_that_contradicts_a_fixture_is_je() {
    let answer = "{ while std::hint::black_box(n) > 99 {} 3 * n }";
    let scratch = with_jury("colluding", TRIPLE, "draw.int(0..=9)", answer);
    scratch.case("colluding/huge", "100\n", "200\n").case("colluding/zero", "0\n", "0\n");
    scratch.xtask("stress colluding --runs 5").expect(0, &["agrees with 1 fixture; 1 skipped"]);
    scratch.case("colluding/one", "1\n", "2\n");
    scratch
        .xtask("stress colluding --runs 5")
        .expect(1, &["JE the jury contradicts the fixture one", "found '3'"]);
}

#[test]
fn a_jurys_stray_line_is_je_and_nothing_is_saved() {
    let solver = "let all = std::io::read_to_string(std::io::stdin()).unwrap(); print!(\"{all}\")";
    let scratch = with_jury("chatty", solver, "draw.int(0..=9)", "{ println!(\"debug\"); n }");
    scratch.xtask("stress chatty").expect(1, &["JE", "println!"]);
    assert!(!scratch.has("fixtures"));
}

#[test]
fn a_large_failure_is_shown_and_saved_before_it_is_shrunk() {
    let scratch =
        with_jury("bulky", TRIPLE, "draw.list(200_000..=200_000, |draw| draw.int(1..=9))", "2 * n");
    let log = std::fs::File::create(scratch.root.join("log")).unwrap();
    let mut xtask =
        scratch.command(&["stress", "bulky"]).stdout(log).stderr(Stdio::null()).spawn().unwrap();
    let saved = || {
        std::fs::read_dir(scratch.root.join("fixtures/bulky/stress"))
            .into_iter()
            .flatten()
            .flatten()
    };
    eventually("it is saved", || {
        saved().any(|file| file.path().extension() == Some("in".as_ref()))
    });
    xtask.kill().and_then(|()| xtask.wait()).unwrap();
    let log = scratch.read("log");
    assert!(log.contains("WA") && log.contains("repeat") && !log.contains("answer"), "{log}");
    assert_eq!(scratch.verdicts(), "WA");
}

#[test]
fn a_fixture_folder_that_takes_nothing_loses_no_result() {
    let scratch = with_jury("barred", DOUBLE, "draw.int(1..=9)", "2 * n + n / 5");
    // These bar the way even for root.
    scratch.write("fixtures/barred/stress", "").write("fixtures/barred/a.snap/file", "");
    scratch.xtask("stress barred").expect(2, &["WA barred", "input 5 answer 11", "error:"]);
    scratch.case("barred/a", "1\n", "2\n").case("barred/b", "1\n", "3\n");
    scratch
        .xtask("verify --accept")
        .expect(2, &["AC barred a", "WA barred b", "Failed:", "error: cannot write"]);
}
