//! Competitive Companion's tasks, read from a file.

use crate::describe;
use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use serde_json::{Value, json};

pub fn task(title: &str) -> Value {
    json!({
        "name": title,
        "group": "Round 1",
        "url": "https://example.com/1/A",
        "timeLimit": 1500,
        "memoryLimit": 64,
        "testType": "single",
        "tests": [{ "input": " 1 \r\n\n", "output": "2  " }],
        "input": { "type": "stdin" },
        "output": { "type": "stdout" },
    })
}

/// Describes the task in a file with these contents.
fn read(contents: impl AsRef<[u8]>) -> String {
    let folder = Folder::with(&[]);
    folder.write("task.json", contents);
    match xtask_packages::read_task(&folder.path("task.json")).map(|task| task.problem) {
        Ok(problem) => describe::problem(&problem, &folder.scratch()),
        Err(error) => folder.describe_error(&error),
    }
}

#[test]
fn samples_keep_their_bytes() {
    assert_snapshot!(read(task("A. Sum").to_string()), @r#"
    title = "A. Sum"
    url = "https://example.com/1/A"
    time-limit-ms = 1500
    memory-limit-mib = 64
    fixtures/sample-1.ans: "2  "
    fixtures/sample-1.in: " 1 \r\n\n"
    "#);
}

#[test]
fn a_task_is_read_however_it_was_saved() {
    let text = format!("{:#}\n", task("Б. Сумма"));
    let expected = read(&text);
    assert_contains(&expected, "Б. Сумма");

    let windows_text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert_eq!(read(&windows_text), expected);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = windows_text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(read(utf16), expected);
    }
}

#[test]
fn what_an_interactive_task_loses_is_said() {
    let mut task = task("Files");
    task["interactive"] = json!(true);
    task["input"] = json!({ "type": "file", "fileName": "input.txt" });
    task["timeLimit"] = json!(0);
    task["memoryLimit"] = json!(1);
    assert_snapshot!(read(task.to_string()), @r#"
    title = "Files"
    url = "https://example.com/1/A"
    time-limit-ms = 2000
    memory-limit-mib = 1
    interactor = "jury"
    only defaults: [Time]
    fixtures/sample-1.judge.txt: " 1 \r\n\n"
    fixtures/sample-1.solver.txt: "2  "
    warning: the memory limit is 1 MiB, and an empty Rust program takes about 2; raise `memory-limit-mib`
    warning: an interactive sample is a transcript and no case, so it is kept as .txt files
    warning: the judge uses a file (input.txt) in place of stdin; this crate uses stdin
    "#);
}

#[test]
fn a_named_file_is_taken_and_a_pattern_is_not() {
    let mut task = task("Milk");
    task["input"] = json!({ "type": "regex", "pattern": "milk.*" });
    task["output"] = json!({ "type": "file", "fileName": "milk.out" });
    let description = read(task.to_string());
    assert_contains(&description, "output-file = \"milk.out\"");
    assert_contains(&description, "the judge uses a file (milk.*) in place of stdin");
}

#[test]
fn a_stream_may_have_nulls_for_the_names_that_it_lacks() {
    let mut stored = task("A");
    stored["input"] = json!({ "type": "stdin", "fileName": null, "pattern": null });
    stored["output"] = json!({ "type": "stdout", "fileName": null, "pattern": null });
    assert_eq!(read(stored.to_string()), read(task("A").to_string()));
}

#[test]
fn a_solver_is_not_judged_on_streams_if_its_judge_wants_files_that_we_cannot_give() {
    for [input, output] in [["io.txt", "io.txt"], ["data/in.txt", "out.txt"]] {
        let mut task = task("Files");
        task["input"] = json!({ "type": "file", "fileName": input });
        task["output"] = json!({ "type": "file", "fileName": output });
        assert_contains(&read(task.to_string()), r#"unsupported = ["named-files"]"#);
    }
}

#[test]
fn what_is_no_task_is_refused_with_its_place() {
    assert_contains(&read("{\n\"name\": "), "line 2");
    assert_contains(&read(r#"{"name": "x"}"#), "missing field `tests`");
    assert_eq!(read(vec![b' '; (16 << 20) + 1]), "error: ROOT/task.json is larger than 16 MiB");
}
