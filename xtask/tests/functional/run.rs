//! `run`, and named files.

use crate::import::task;
use crate::scratch::Scratch;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn streams_pass_through_and_a_panic_shows_the_users_line() {
    let scratch = Scratch::new();
    let body = "io_util::run(|input, output| { eprint!(\"\\x1b[1mdebug\");
        let total: u8 = input.list::<u8>()?.iter().sum();
        output.line(total) })";
    scratch
        .problem("played", "", body)
        .case("played/small", "2 1 2", "3")
        .write("crates/played/big.txt", "2 200 100");
    let ran = scratch.xtask_fed("run played", "1 5").expect(0, &[]);
    assert_eq!([ran.stdout, ran.stderr], ["5\n", "\x1b[1mdebug"]);
    assert_eq!(scratch.xtask("run played --case sm").expect(0, &[]).stdout, "3\n");
    scratch.xtask_in("crates/played", "run big.txt").expect(1, &["with overflow", "main.rs:2"]);
    assert_eq!(
        scratch.xtask("run played crates/played/big.txt --release").expect(0, &[]).stdout,
        "44\n"
    );
    scratch.xtask("run played --case none").expect(2, &["no case's name contains"]);
    scratch
        .problem("played", "", "oops")
        .xtask("run played")
        .expect(1, &["does not compile", "oops"]);
}

#[test]
fn a_dialogue_can_be_played_by_hand() {
    let scratch = Scratch::new();
    scratch.problem(
        "by-hand",
        "",
        "io_util::run(|input, output| { output.send('?')?; output.line(input.count()?) })",
    );
    let mut xtask = scratch
        .command(&["run", "by-hand"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(xtask.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "?");
    writeln!(xtask.stdin.as_ref().unwrap(), "7").unwrap();
    assert_eq!(lines.next().unwrap(), "7");
    assert!(xtask.wait().unwrap().success());
}

#[test]
fn named_files_are_imported_provided_and_read() {
    let (scratch, mut task) = (Scratch::new(), task("Milk"));
    task["input"] = json!({ "type": "file", "fileName": "milk.in" });
    task["output"] = json!({ "type": "file", "fileName": "milk.out" });
    task["tests"] = json!([{ "input": "2\n3 4\n", "output": "7\n" }]);
    scratch.write("task.json", task.to_string()).xtask("new --from task.json").expect(0, &[]);
    scratch.edit(
        "crates/milk/src/main.rs",
        "todo!(\"solve for {values:?}\")",
        "values.iter().sum()",
    );
    scratch.xtask("verify").expect(0, &["1 AC"]);
    assert_eq!(scratch.xtask_fed("run milk", "1 5").expect(0, &[]).stdout, "5\n");
    scratch.edit("crates/milk/src/main.rs", "\"milk.out\"", "\"-\"");
    scratch.xtask("verify").expect(1, &["WA", "it did not write milk.out"]);
    scratch.edit("crates/milk/Cargo.toml", "milk.in", "../milk.in");
    scratch.xtask("verify").expect(2, &["`input-file` must be a file's name"]);
}
