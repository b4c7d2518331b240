//! `run`: one solver on one input, on the user's own streams.

use crate::harness::{Background, ECHO, Scratch, browser};
use serde_json::json;
use std::io::Write;
use std::process::Stdio;

#[test]
fn streams_pass_through_and_a_panic_shows_the_users_line() {
    let body = r#"eprint!("\x1b[1mdebug");
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let total: u8 = text.split_whitespace().map(|word| word.parse::<u8>().unwrap()).sum();
        println!("{total}");"#;
    let scratch = Scratch::new();
    scratch.problem("sum", "", body);
    scratch.case("sum/small", "1 2", "3");
    scratch.write("crates/sum/big.txt", "200 100");

    let typed = scratch.xtask_fed("run sum", "5").expect(0, &[]);
    assert_eq!(typed.stdout, "5\n");
    assert!(typed.stderr.starts_with("\x1b[1mdebug") && typed.stderr.contains(" ms cpu "));
    assert_eq!(scratch.xtask("run sum --case sm").expect(0, &[]).stdout, "3\n");
    scratch.xtask("run sum --case none").expect(2, &["no case's name contains"]);

    scratch.xtask_in("crates/sum", "run big.txt").expect(1, &["with overflow", "main.rs:3"]);
    let wrapped = scratch.xtask("run sum crates/sum/big.txt --release").expect(0, &[]);
    assert_eq!(wrapped.stdout, "44\n");

    scratch.solver("sum", "oops");
    scratch.xtask("run sum").expect(1, &["does not compile", "oops"]);
}

#[test]
fn a_case_in_pieces_is_run_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch.problem("echo", "", ECHO);
    scratch.write("fixtures/echo/a.in.part01", "1");
    scratch.write("fixtures/echo/a.in.part02", "2\r\n");
    scratch.write("fixtures/echo/a.ans", "12\n");
    assert_eq!(scratch.xtask("run echo --case a").expect(0, &[]).stdout, "12\n");

    scratch.write("fixtures/echo/a.in.part04", "4\n");
    assert_eq!(scratch.xtask("run echo --case a").expect(2, &["not a usable case"]).stdout, "");
}

#[test]
fn a_dialogue_can_be_played_by_hand() {
    let body = "io_util::run(|input, output| { output.send('?')?; output.line(input.count()?) })";
    let scratch = Scratch::with_libraries();
    scratch.problem("by-hand", "", body);

    let mut command = scratch.command(&["run", "by-hand", "--release"]);
    command.stdin(Stdio::piped());
    let mut run = Background::start(command);
    run.stdout.wait_for("?");
    writeln!(run.process.stdin.as_ref().unwrap(), "7").unwrap();
    run.stdout.wait_for("7");
    assert_eq!(run.finish().expect(0, &[]).stdout, "?\n7\n");
}

#[test]
fn an_output_file_that_was_never_written_is_named() {
    let scratch = Scratch::new();
    scratch.problem("forgetful", "output-file = 'milk.out'", "");
    scratch.case("forgetful/a", "", "");
    let mut report = scratch.xtask("run forgetful").report();
    report += &scratch.xtask("run forgetful --case a").report();
    report += &scratch.xtask("verify").report();
    insta::assert_snapshot!(report);
}

#[test]
fn named_files_are_imported_provided_and_read() {
    let mut task = browser::task("Milk");
    task["input"] = json!({ "type": "file", "fileName": "milk.in" });
    task["output"] = json!({ "type": "file", "fileName": "milk.out" });
    task["tests"] = json!([{ "input": "2\n3 4\n", "output": "7\n" }]);
    let scratch = Scratch::with_libraries();
    scratch.write("task.json", task.to_string());
    scratch.xtask("new --from task.json").expect(0, &[]);

    scratch.xtask("list").expect(0, &["1 new"]);
    scratch.edit("crates/milk/src/main.rs", "input! {}", "out!(read!([i64]).iter().sum::<i64>());");
    scratch.xtask("verify").expect(0, &["1 AC"]);
    assert_eq!(scratch.xtask_fed("run milk --release", "1 5").expect(0, &[]).stdout, "5\n");

    scratch.edit("crates/milk/Cargo.toml", "milk.in", "../milk.in");
    scratch.xtask("verify").expect(2, &["`input-file` must be a file's name"]);
}
