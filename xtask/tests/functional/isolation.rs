//! A verdict never depends on what else is built, or has been.

use crate::harness::{Background, Scratch, eventually};

#[test]
fn a_run_judges_one_program_though_it_is_rebuilt_meanwhile() {
    let scratch = Scratch::new();
    let started = scratch.path("started");
    // It goes on once the test has removed the file that it made. That is in the first case only.
    let body = format!(
        r#"if std::io::stdin().lines().count() == 1 {{
            std::fs::write({started:?}, "").unwrap();
            while std::fs::exists({started:?}).unwrap() {{
                std::thread::sleep(std::time::Duration::from_millis(10));
            }}
        }}
        println!("1")"#
    );
    scratch.problem("rebuilt", "time-limit-ms = 600000", &body);
    scratch.case("rebuilt/a", "wait\n", "1");
    scratch.case("rebuilt/b", "", "2");
    let first = Background::start(scratch.command(&["verify", "--accept", "--jobs", "1"]));
    eventually("the first case starts", || scratch.has("started"));

    scratch.solver("rebuilt", r#"println!("2")"#);
    scratch.xtask("verify").expect(1, &["WA rebuilt a", "AC rebuilt b"]);
    scratch.remove("started");
    first.finish().expect(2, &["AC rebuilt a", "WA rebuilt b", "a source was saved meanwhile"]);
}

#[test]
fn programs_of_one_name_are_not_mixed_up() {
    let scratch = Scratch::new();
    for (name, printed) in [("twin-a", "wrong"), ("twin-b", "")] {
        scratch.problem(name, "", "");
        scratch.case(&format!("{name}/a"), "", "");
        scratch.example(name, "w", "wrong/w.rs", &format!("print!({printed:?})"));
        scratch.edit(&format!("crates/{name}/Cargo.toml"), &format!("{name}-w"), "twin-w");
    }
    // The second verify starts with the other twin's program in their one file.
    for _ in 0..2 {
        let verdicts = ["ok twin-a wrong/w.rs", "JE twin-b wrong/w.rs"];
        scratch.xtask("verify --accept").expect(1, &verdicts);
    }
}

#[test]
fn a_feature_stays_with_whoever_asks_for_it() {
    let scratch = Scratch::new();
    scratch.library("featured", r#"pub const HAS_MORE: bool = cfg!(feature = "more");"#);
    scratch.append_to_manifest("featured", "[features]\nmore = []");
    let add_problem = |name: &str, features: &[&str], answer: &str| {
        scratch.problem(name, "", r#"println!("{}", featured::HAS_MORE)"#);
        scratch.depend(name, "featured", features);
        scratch.case(&format!("{name}/a"), "", answer);
    };
    add_problem("asks", &["more"], "true");
    add_problem("asks-not", &[], "false");
    add_problem("asks-in-tests", &[], "false");
    let for_tests = "[dev-dependencies]\nfeatured = { path = '../featured', features = ['more'] }";
    scratch.append_to_manifest("asks-in-tests", for_tests);
    scratch.example("asks-in-tests", "mute", "wrong/mute.rs", "");
    assert_eq!(scratch.verdicts(), "AC AC AC");
}

#[test]
fn a_program_that_requires_features_fails_alone() {
    let scratch = Scratch::new();
    scratch.problem("needy", "", r#"println!("1")"#);
    scratch.case("needy/a", "", "1\n");
    scratch.example("needy", "mute", "wrong/mute.rs", "");
    scratch.example("needy", "x", "wrong/x.rs", "");
    scratch.append_to_manifest("needy", "required-features = ['x']\n[features]\nx = []");
    let report = ["AC needy a", "ok needy wrong/mute.rs", "CE needy wrong/x.rs", "are off: x"];
    scratch.xtask("verify --accept").expect(1, &report);
}
