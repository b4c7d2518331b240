//! Snapshots pin what passed.

use crate::scratch::{DOUBLE, Scratch};
use std::fs;

#[test]
fn a_snapshot_is_missing_then_accepted_then_changed() {
    let scratch = Scratch::new();
    scratch.problem("pinned", "", DOUBLE).case("pinned/v1.2", "1\n", "2\n");
    scratch
        .xtask("verify pinned")
        .expect(1, &["Every answer is right", "cargo xtask verify pinned --accept"]);
    scratch.xtask("verify --accept").expect(0, &["1 snapshot written"]);
    assert!(!scratch.has("fixtures/pinned/v1.2.snap.new"));
    scratch.edit("fixtures/pinned/v1.2.snap", "\n", "\r\n");
    scratch.xtask("verify").expect(0, &[]);

    scratch.edit("crates/pinned/src/main.rs", "2 * input.count()?", "(2 * input.count()?, \"\")");
    scratch
        .xtask("verify")
        .expect(1, &["snapshot changed", "was |2| now |2 |", "cargo insta review --workspace"]);
    let record = &scratch.xtask("verify --format json").expect(1, &[]).json()[0];
    assert!(record["verdict"] == "AC" && record["snapshot"] == "changed");

    // What `cargo insta accept` does.
    let path = scratch.root.join("fixtures/pinned/v1.2.snap");
    fs::rename(path.with_extension("snap.new"), path).unwrap();
    scratch.xtask("verify").expect(0, &[]);
}

#[test]
fn a_matching_snapshot_does_not_excuse_a_wrong_answer() {
    let scratch = Scratch::new();
    scratch.problem("excuse", "", DOUBLE).case("excuse/a", "1\n", "2\n");
    scratch.xtask("verify --accept").expect(0, &[]);
    scratch.case("excuse/a", "1\n", "3\n").write("fixtures/excuse/a.snap.new", "stale");
    scratch.xtask("verify").expect(1, &["WA"]);
    assert!(!scratch.has("fixtures/excuse/a.snap.new"));
}

#[test]
fn long_output_is_pinned_by_its_head_and_a_digest() {
    let scratch = Scratch::new();
    let answer: String = (0..200_000).map(|n| format!("{n}\n")).collect();
    scratch.problem("long", "", "io_util::run(|_, output| output.join(0..200_000, \"\\n\"))");
    scratch.case("long/a", "", answer).xtask("verify --accept").expect(0, &[]);
    assert!(scratch.read("fixtures/long/a.snap").len() < 1000);
    scratch.edit("crates/long/src/main.rs", "\"\\n\"))", "\"\\n\")); println!()");
    assert!(scratch.xtask("verify").expect(1, &["snapshot changed", "FNV-1a"]).stdout.len() < 1000);
}

#[test]
fn two_verifies_at_once_leave_whole_snapshots() {
    let scratch = Scratch::new();
    scratch.problem("twice", "", DOUBLE);
    for n in 0..100 {
        scratch.case(&format!("twice/{n}"), format!("{n}\n"), format!("{}\n", 2 * n));
    }
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| scratch.xtask("verify --accept").expect(0, &["100 AC"]));
        }
    });
    scratch.xtask("verify").expect(0, &["100 AC"]);
    assert_eq!(fs::read_dir(scratch.root.join("fixtures/twice")).unwrap().count(), 300);
}

#[test]
fn instas_variables_are_obeyed_for_runs_that_passed() {
    let scratch = Scratch::new();
    scratch.problem("obedient", "", DOUBLE).case("obedient/a", "1\n", "2\n");
    for (variable, value, code, left) in [
        ("INSTA_UPDATE", "no", 1, [false, false]),
        ("CI", "true", 1, [false, false]),
        ("INSTA_FORCE_PASS", "1", 0, [false, true]),
        ("INSTA_UPDATE", "always", 0, [true, false]),
        ("INSTA_UPDATE", "sometimes", 2, [true, false]),
    ] {
        scratch.xtask_with(variable, value, "verify").expect(code, &[]);
        assert_eq!(
            ["snap", "snap.new"].map(|kind| scratch.has(&format!("fixtures/obedient/a.{kind}"))),
            left,
            "{value}"
        );
    }
    scratch.xtask_with("INSTA_SNAPSHOT_REFERENCES_FILE", "used", "verify").expect(0, &[]);
    assert!(scratch.read("used").ends_with("a.snap\n"));
    scratch
        .case("obedient/b", "1\n", "3\n")
        .xtask_with("INSTA_FORCE_PASS", "1", "verify")
        .expect(1, &["WA"]);
    scratch.xtask_with("INSTA_UPDATE", "always", "verify").expect(1, &["WA"]);
    assert!(!scratch.has("fixtures/obedient/b.snap"));
}
