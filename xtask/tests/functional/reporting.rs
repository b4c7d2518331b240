//! Order, shards, JSON, and what reaches the terminal.

use crate::scratch::{DOUBLE, Scratch};
use serde_json::Value;

#[test]
fn shards_cover_every_task_exactly_once_in_natural_order() {
    let scratch = Scratch::new();
    for (problem, case) in [
        ("shard-2", "1"),
        ("shard-2", "2"),
        ("shard-2", "10"),
        ("shard-10", "a/9"),
        ("shard-10", "a/11"),
    ] {
        scratch.problem(problem, "", DOUBLE).case(&format!("{problem}/{case}"), "1\n", "2\n");
    }
    scratch.example("shard-10", "mute", "wrong/mute.rs", "fn main() {}");
    let names = |arguments: String| -> Vec<String> {
        let name = |record: &Value| {
            record["case"].as_str().or(record["solution"].as_str()).unwrap().into()
        };
        scratch
            .xtask(&format!("verify --accept --format json {arguments}"))
            .expect(0, &[])
            .json()
            .iter()
            .map(name)
            .collect()
    };
    let all = ["1", "2", "10", "a/9", "a/11", "mute"];
    assert_eq!(names("--jobs 5".into()), all);
    for count in [1, 2, 4, 7] {
        assert_eq!(
            (1..=count)
                .flat_map(|index| names(format!("--shard {index}/{count}")))
                .collect::<Vec<_>>(),
            all
        );
    }
    for shard in ["0/2", "3/2", "1/0", "2"] {
        scratch.xtask(&format!("verify --shard {shard}")).expect(2, &["I from 1 to N"]);
    }
}

#[test]
fn json_has_every_field_and_null_for_what_is_unknown() {
    let scratch = Scratch::new();
    scratch
        .problem("fields", "", DOUBLE)
        .case("fields/a", "1\n", "2\n")
        .write("fixtures/fields/b.in", "");
    let records = scratch.example("fields", "mute", "wrong/mute.rs", "fn main() {}").records();
    for field in ["cpu_ms", "wall_ms", "peak_kib"] {
        assert!(records[0][field].as_u64() > Some(0));
        assert_eq!(records[1].get(field), Some(&Value::Null));
    }
    assert_eq!(
        ["kind", "problem", "case", "verdict", "snapshot"].map(|key| &records[0][key]),
        ["case", "fields", "a", "AC", "written"]
    );
    assert_eq!(records[1]["notes"]["reason"], "there is no answer: add b.ans");
    assert_eq!(records[2]["rejected_by"], serde_json::json!({ "case": "a", "verdict": "WA" }));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let scratch = Scratch::new();
    scratch.problem(
        "noisy",
        "",
        r#"println!("\x1b[2J\r\x07"); eprintln!("\x1b]0;title\x07\u{9b}")"#,
    );
    scratch.case("noisy/a", "\x1b[H\n", "\x08\n");
    let ran = scratch.xtask("verify").expect(1, &[r"\u{1b}[2J", r"\u{1b}]0;title", r"\u{1b}[H"]);
    assert!(!(ran.stdout + &ran.stderr).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
#[cfg(unix)]
fn the_command_that_reruns_a_case_survives_any_name() {
    let scratch = Scratch::new();
    scratch.problem("odd-name", "", DOUBLE).case("odd-name/a\x1b[2J\nb", "1\n", "3\n").case(
        "odd-name/a",
        "1\n",
        "2\n",
    );
    let ran = scratch.xtask("verify").expect(1, &[]);
    let rerun = ran.stdout.lines().find_map(|line| line.split_once("--case ")).unwrap().1;
    let word = std::process::Command::new("sh")
        .args(["-c", &format!("printf %s {rerun}")])
        .output()
        .unwrap()
        .stdout;
    scratch
        .run(&["verify", "--case", &String::from_utf8(word).unwrap()])
        .expect(1, &["Failed: 1 WA"]);
}
