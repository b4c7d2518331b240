//! `new --from`.

use crate::comparing::saved_forms;
use crate::scratch::Scratch;
use serde_json::{Value, json};

pub fn task(title: &str) -> Value {
    json!({
        "name": title, "group": "Round 1", "url": "https://example.com/1/A",
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "tests": [{ "input": " 1 \r\n\n", "output": "2  " }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" },
    })
}

#[test]
fn samples_keep_their_bytes_and_a_title_stays_text() {
    let scratch = Scratch::new();
    let title = "Say \"hi\" \\ {{name}}\n[lib]\n*/ `x` <b> \u{202E}\u{1}\r'''";
    scratch
        .write("task.json", task(title).to_string())
        .xtask("new quoted --from task.json")
        .expect(0, &["1 case"]);
    assert_eq!(
        ["in", "ans"].map(|kind| scratch.read(&format!("fixtures/quoted/sample-1.{kind}"))),
        [" 1 \r\n\n", "2  "]
    );
    let expected = json!({ "title": title, "url": "https://example.com/1/A", "time-limit-ms": 1500, "memory-limit-mib": 64, "require-snapshots": false });
    assert_eq!(scratch.metadata("quoted"), expected);
    let heading =
        r#"# Say "hi" \\ {{name}} \[lib\] \*/ \`x\` \<b\> \\u{202e}\\u{1} ''' (`quoted`)"#;
    assert_eq!(scratch.read("crates/quoted/README.md").lines().next(), Some(heading));
    assert_eq!(scratch.xtask("verify").expect(1, &["RE quoted sample-1"]).stderr, "");
}

#[test]
fn a_task_is_read_however_it_was_saved_and_named_from_its_title() {
    let scratch = Scratch::new();
    for (index, form) in saved_forms(&format!("{:#}\n", task("Б. Сумма"))).iter().enumerate()
    {
        scratch
            .write("task.json", form)
            .xtask(&format!("new saved{index} --from task.json"))
            .expect(0, &[]);
        assert_eq!(scratch.metadata(&format!("saved{index}"))["title"], "Б. Сумма");
    }
    scratch.xtask("new --from task.json").expect(2, &["here already, as saved0"]);
    let mut other = task("Б. Сумма");
    for (url, name) in [("a", "b-summa,"), ("b", "b-summa-2,")] {
        other["url"] = url.into();
        scratch
            .write("task.json", other.to_string())
            .xtask("new --from task.json")
            .expect(0, &[name]);
    }
}

#[test]
fn what_a_task_loses_is_said() {
    let scratch = Scratch::new();
    let mut task = task("Files");
    task["input"] = json!({ "type": "file", "fileName": "input.txt" });
    (task["interactive"], task["timeLimit"]) = (true.into(), 0.into());
    let remarks =
        ["a file (input.txt) in place of stdin", "2000 ms (only a default)", "transcript"];
    scratch.write("task.json", task.to_string()).xtask("new --from task.json").expect(0, &remarks);
    assert_eq!(scratch.metadata("files")["interactor"], "jury");
    assert!(scratch.has("fixtures/files/sample-1.judge.txt"));
}

#[test]
fn kattis_packages_old_and_new() {
    let scratch = Scratch::new();
    scratch
        .write("p/data/secret/g/1.in", "1 \n")
        .write("p/data/secret/g/1.ans", "2\n")
        .write("p/.timelimit", "3\n");
    scratch.write(
        "p/problem.yaml",
        "name: Old\nvalidation: custom\nvalidator_flags: float_absolute_tolerance 1e-4 odd",
    );
    scratch
        .xtask("new --from p")
        .expect(0, &["speaks of a validator, and has none", "keep their validator flags"]);
    let old = json!({ "title": "Old", "url": "", "time-limit-ms": 3000, "memory-limit-mib": 2048, "ignore-case": true, "absolute-tolerance": 1e-4, "require-snapshots": false });
    assert_eq!(scratch.metadata("old"), old);
    assert_eq!(scratch.read("fixtures/old/secret/g/1.in"), "1 \n");

    scratch.write(
        "p/problem.yaml",
        "name: {sv: Ny, en: Recent}\nlimits: {time_limit: 0.5, memory: 1024}",
    );
    scratch.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: [case_sensitive, space_change_sensitive]",
    );
    scratch.write("p/data/sample/test_group.yaml", "output_validator_args: [case_sensitive]");
    scratch.write("p/data/sample/1.in", "1\n").write("p/data/sample/1.ans", "2\n");
    scratch.xtask("new --from p").expect(0, &["groups differ"]);
    let recent = json!({ "title": "Recent", "url": "", "time-limit-ms": 500, "memory-limit-mib": 1024, "require-snapshots": false });
    assert_eq!(scratch.metadata("recent"), recent);
}

#[test]
fn a_plain_folder_is_named_for_its_problem() {
    let scratch = Scratch::new();
    scratch
        .write("abc_a/test/1.in", "1\n")
        .write("abc_a/test/1.out", "2\n")
        .write("abc_a/test/2.in", "");
    scratch
        .xtask("new --from abc_a/test")
        .expect(0, &["Added abc-a, with 2 cases", "2.in came with no answer"]);
    assert_eq!(scratch.read("fixtures/abc-a/1.ans"), "2\n");
}

#[test]
fn a_bad_source_is_refused_by_place_and_changes_nothing() {
    let scratch = Scratch::new();
    scratch
        .write("cut.json", "{\n\"name\": ")
        .write("other.json", "{\"name\": \"x\"}")
        .write("empty/notes.txt", "");
    scratch.write("yaml/problem.yaml", "name: [").write("deep/problem.yaml", "- ".repeat(100_000));
    let aliases =
        ["b: &b [*a, *a, *a]", "c: &c [*b, *b, *b]", "d: &d [*c, *c, *c]", "e: [*d, *d, *d]"];
    scratch.write(
        "bomb/problem.yaml",
        format!("a: &a [{}]\n{}", "1,".repeat(2000), aliases.join("\n")),
    );
    scratch.write("huge.json", vec![b' '; (16 << 20) + 1]);
    let before = scratch.listing();
    for (path, reason) in [
        ("cut.json", "line 2"),
        ("other.json", "missing field `tests`"),
        ("huge.json", "larger than 16 MiB"),
        ("empty", "holds no cases"),
        ("yaml", "problem.yaml"),
        ("bomb", "more than 100000 values"),
        ("deep", "more than 64 levels"),
        ("nowhere", "cannot import nowhere"),
    ] {
        scratch.xtask(&format!("new x --from {path}")).expect(2, &[reason]);
    }
    assert_eq!(scratch.listing(), before);
}

#[test]
fn any_title_gives_a_crate_that_compiles() {
    let scratch = Scratch::new();
    for (name, title) in [("title-nul", "a\0b".into()), ("title-long", "é".repeat(200_000))] {
        scratch
            .write("task.json", task(&title).to_string())
            .xtask(&format!("new {name} --from task.json"))
            .expect(0, &[]);
    }
    assert_eq!(scratch.verdicts(), "RE RE");
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_limit_that_nothing_can_meet_is_explained() {
    let (scratch, mut task) = (Scratch::new(), task("Cramped"));
    task["memoryLimit"] = 1.into();
    scratch
        .write("task.json", task.to_string())
        .xtask("new --from task.json")
        .expect(0, &["warning: the memory limit is 1 MiB"]);
    scratch.xtask("verify").expect(1, &["MLE", "an empty Rust program takes about 2 MiB"]);
}
