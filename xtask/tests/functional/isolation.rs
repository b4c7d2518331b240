//! A verdict never depends on what else is built, or has been.

use crate::scratch::{DOUBLE, Ran, Scratch, eventually};
use std::process::Stdio;

#[test]
fn a_run_judges_one_program_though_it_is_rebuilt_meanwhile() {
    let scratch = Scratch::new();
    let [started, resume] = ["started", "resume"].map(|name| scratch.root.join(name));
    let body = format!(
        "std::fs::write({started:?}, \"\").unwrap();
        while !std::fs::exists({resume:?}).unwrap() {{ std::thread::sleep(std::time::Duration::from_millis(10)) }}
        println!(\"1\")"
    );
    scratch.problem("rebuilt", "time-limit-ms = 100000", &body).case("rebuilt/a", "", "1").case(
        "rebuilt/b",
        "",
        "2",
    );
    let first = scratch
        .command(&["verify", "--accept", "--jobs", "1"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("the first case starts", || scratch.has("started"));
    scratch.problem("rebuilt", "", "println!(\"2\")").xtask("verify").expect(1, &["WA rebuilt a"]);
    scratch.write("resume", "");
    Ran::from(first.wait_with_output().unwrap()).expect(1, &["AC rebuilt a", "WA rebuilt b"]);
}

#[test]
fn programs_of_one_name_are_not_mixed_up() {
    let scratch = Scratch::new();
    for (name, printed) in [("twin-a", 1), ("twin-b", 2)] {
        scratch.problem(name, "", DOUBLE).case(&format!("{name}/a"), "1\n", "2\n");
        scratch.example(name, "w", "wrong/w.rs", &format!("fn main() {{ print!(\"{printed}\") }}"));
        scratch.edit(&format!("crates/{name}/Cargo.toml"), &format!("{name}-w"), "twin-w");
    }
    for _ in 0..2 {
        let verdicts = ["ok twin-a wrong/w.rs", "JE twin-b wrong/w.rs"];
        scratch.xtask("verify --accept").expect(1, &verdicts);
    }
}

#[test]
fn a_feature_stays_with_whoever_asks_for_it() {
    let scratch = Scratch::new();
    scratch.library(
        "featured",
        "[features]\nmore = []",
        "pub const N: u8 = cfg!(feature = \"more\") as u8;",
    );
    for (name, features, answer) in
        [("asks", "'more'", "1"), ("asks-not", "", "0"), ("asks-in-tests", "", "0")]
    {
        scratch.problem(name, "", "println!(\"{}\", featured::N)").case(
            &format!("{name}/a"),
            "",
            answer,
        );
        scratch.depend(name, "featured", &format!(", features = [{features}]"));
    }
    let for_tests = "[dev-dependencies]\nfeatured = { path = '../featured', features = ['more'] }";
    scratch.edit("crates/asks-in-tests/Cargo.toml", "[dev-dependencies]", for_tests);
    scratch.example("asks-in-tests", "mute", "wrong/mute.rs", "fn main() {}");
    assert_eq!(scratch.verdicts(), "AC AC AC");
}

#[test]
fn a_program_that_requires_features_fails_alone() {
    let scratch = Scratch::new();
    scratch.problem("needy", "", DOUBLE).case("needy/a", "1\n", "2\n");
    scratch.example("needy", "mute", "wrong/mute.rs", "fn main() {}").example(
        "needy",
        "x",
        "wrong/x.rs",
        "fn main() {}",
    );
    scratch.edit(
        "crates/needy/Cargo.toml",
        "x.rs'",
        "x.rs'\nrequired-features = ['x']\n[features]\nx = []",
    );
    let reports = [
        "AC needy a",
        "ok needy wrong/mute.rs",
        "CE needy wrong/x.rs",
        "`required-features` are off: x",
    ];
    scratch.xtask("verify --accept").expect(1, &reports);
}
