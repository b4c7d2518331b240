//! The tasks that the browser sends in a round. Nothing is built here.
#![cfg(target_os = "linux")]

use crate::harness::watching::Watching;
use crate::harness::{Background, Scratch, browser};
use serde_json::{Value, json};

fn task(title: &str, url: &str) -> Value {
    let mut task = browser::task(title);
    task["url"] = url.into();
    task
}

fn with_samples(answers: &[&str]) -> Value {
    let mut task = task("A. Sum", "https://codeforces.com/contest/7/problem/A");
    let sample = |(index, answer)| json!({ "input": format!("{index}"), "output": answer });
    task["tests"] = answers.iter().enumerate().map(sample).collect();
    task
}

/// The problem to which `add` writes when it is given this label.
fn problem_labelled(scratch: &Scratch, label: &str) -> String {
    let added = scratch.xtask_fed(&format!("add {label} case by-{label} --expect -1"), "1");
    let path = added.expect(0, &["with your answer"]).stdout;
    let problem = path.split('/').nth(1).unwrap().to_owned();
    assert_eq!(scratch.read(&format!("fixtures/{problem}/by-{label}.ans")), "-1\n");
    problem
}

#[test]
fn every_task_arrives_once_and_answers_to_its_label() {
    let scratch = Scratch::with_libraries();
    let mut watching = Watching::start(&scratch);
    let atcoder = |title, path| task(title, &format!("https://atcoder.jp/contests/{path}"));
    assert_eq!(watching.add(&atcoder("A - Haiku", "abc042/tasks/abc042_a")), "abc042-a");
    assert_eq!(watching.add(&atcoder("C - Digits", "abc042/tasks/arc058_a")), "abc042-c");
    assert_eq!(watching.add(&atcoder("ABC086A - Odd", "abs/tasks/abc086_a")), "abs-abc086a");
    assert_eq!(watching.add(&atcoder("ABC081A - Ones", "abs/tasks/abc081_a")), "abs-abc081a");
    assert_eq!(problem_labelled(&scratch, "c"), "abc042-c");

    let page_of_all = "https://codeforces.com/contest/7/problems?locale=en";
    assert_eq!(watching.add(&task("B. Sum", page_of_all)), "cf7-b");
    assert_eq!(
        scratch.stored_settings("cf7-b")["url"],
        "https://codeforces.com/contest/7/problem/B"
    );
    watching.send(&task("B. Sum", "https://codeforces.com/problemset/problem/7/B"));

    for title in ["Apples", "Pears"] {
        let mut task = task(title, &format!("https://example.com/problems/{title}"));
        task["group"] = "Example - Fruit Cup".into();
        task["batch"] = json!({ "id": "fruit", "size": 2 });
        assert_eq!(watching.add(&task), title.to_lowercase());
    }
    assert_eq!(scratch.stored_settings("pears")["contest"], "fruit-cup");
    assert_eq!(problem_labelled(&scratch, "b"), "pears");
}

#[test]
fn a_task_that_comes_again_updates_only_what_the_user_has_not_touched() {
    let scratch = Scratch::with_libraries();
    let answer = |name: &str| scratch.read(&format!("fixtures/cf7-a/{name}.ans"));
    let mut watching = Watching::start(&scratch);
    watching.add(&with_samples(&["old", "old", "old", "old"]));
    scratch.write("fixtures/cf7-a/sample-2.ans", "mine");
    scratch.write("fixtures/cf7-a/sample-3.ans", "mine");
    scratch.edit("crates/cf7-a/Cargo.toml", "memory-limit-mib = 64", "memory-limit-mib = 99");

    let mut corrected = with_samples(&["new", "new", "old"]);
    corrected["timeLimit"] = json!(30_000);
    corrected["memoryLimit"] = json!(512);
    watching.send(&corrected);
    insta::assert_snapshot!(watching.xtask.stderr.wait_for("sent again"), @"cf7-a was sent again: the time limit is 30000 ms now; the judge's memory limit is 512 MiB, and yours is kept; updated sample-1; added sample-2-2; kept sample-2, which differs and may be yours; removed sample-4.");
    let answers = ["sample-1", "sample-2", "sample-2-2", "sample-3"].map(answer);
    assert_eq!(answers, ["new", "mine", "new", "mine"]);
    let settings = scratch.stored_settings("cf7-a");
    assert_eq!(
        (&settings["time-limit-ms"], &settings["memory-limit-mib"]),
        (&json!(30_000), &json!(99))
    );

    watching.send(&corrected);
    watching.xtask.stderr.wait_for("has not changed");
}

#[test]
fn a_problem_with_no_record_of_its_task_keeps_its_name_and_only_gains_samples() {
    let scratch = Scratch::new();
    scratch.problem("cf7-a", "url = 'https://codeforces.com/contest/7/problem/A'", "");
    scratch.case("cf7-a/sample-1", "0", "old");
    scratch.case("cf7-a/sample-2", "1", "same");
    scratch.problem("abc042-a", "url = 'https://atcoder.jp/contests/abc042/tasks/arc058_z'", "");
    assert_eq!(problem_labelled(&scratch, "z"), "abc042-a");

    let mut watching = Watching::start(&scratch);
    let mut corrected = with_samples(&["new", "same"]);
    corrected["timeLimit"] = json!(30_000);
    watching.send(&corrected);
    watching
        .xtask
        .stderr
        .wait_for("added sample-1-2; kept sample-1, which differs and may be yours.");
    assert_eq!(scratch.read("fixtures/cf7-a/sample-1.ans"), "old");
    assert_eq!(scratch.stored_settings("cf7-a")["time-limit-ms"], 20_000);
}

#[test]
fn a_task_is_kept_until_a_broken_manifest_is_mended() {
    let scratch = Scratch::with_libraries();
    let mut watching = Watching::start(&scratch);
    scratch.edit("crates/jury-kit/Cargo.toml", "[package]", "[package");
    watching.send(&browser::task("Patience"));
    watching.xtask.stderr.wait_for("Patience will be added");
    scratch.edit("crates/jury-kit/Cargo.toml", "[package\n", "[package]\n");
    watching.wait_for(json!({ "kind": "added", "problem": "patience" }));
}

#[test]
fn the_last_round_comes_back_whole_and_its_templates_are_new() {
    let mut scratch = Scratch::with_libraries();
    scratch.target = scratch.path("target");
    let mut watching = Watching::start(&scratch);
    for (contest, label) in [(7, "A"), (8, "A"), (8, "B")] {
        watching.add(&task(
            "Sum",
            &format!("https://codeforces.com/contest/{contest}/problem/{label}"),
        ));
    }
    drop(watching);

    for arguments in [&["watch"][..], &["watch", "cf8"]] {
        let mut again = Background::start(scratch.command(arguments));
        again.stdout.wait_for("Listening");
        let lines = again.kill().stdout;
        let rows: Vec<&str> =
            lines.lines().filter_map(|line| line.split("  crates/").next()).collect();
        assert_eq!(rows[..rows.len() - 1], ["cf8-a  new", "cf8-b  new"]);
    }
}

#[test]
fn tasks_that_are_sent_at_once_are_added_together() {
    let scratch = Scratch::with_libraries();
    let mut command = scratch.command(&["watch", "--format", "json"]);
    command.env("XTASK_LOG", "debug");
    let mut watching = Watching::run(command);
    // Until this is mended they all wait, however quick or slow the machine is.
    scratch.edit("crates/jury-kit/Cargo.toml", "[package]", "[package");
    for number in 0..30 {
        watching.send(&browser::task(&format!("Many {number}")));
    }
    watching.xtask.stderr.wait_for("Many 29 will be added");
    scratch.edit("crates/jury-kit/Cargo.toml", "[package\n", "[package]\n");
    watching.wait_for(json!({ "kind": "added", "problem": "many-29" }));
    let log = watching.xtask.kill().stderr;
    let (_, since_mended) = log.split_once("Many 29 will be added").unwrap();
    assert!(since_mended.matches("running cargo metadata").count() < 8, "{since_mended}");
}
