//! Checkers as commands, in both protocols. `docs.rs` covers one written as part of the jury.
#![cfg(unix)]

use crate::comparing::saved_forms;
use crate::scratch::{DOUBLE, Scratch};

fn with_checker(name: &str, protocol: &str, script: &str) -> Scratch {
    let scratch = Scratch::new();
    let settings = format!(
        "time-limit-ms = 200\nchecker = {{ protocol = '{protocol}', command = ['sh', 'my check.sh'] }}"
    );
    scratch.problem(name, &settings, DOUBLE).write(format!("crates/{name}/my check.sh"), script);
    scratch
}

#[test]
fn a_testlib_checker_gets_clean_files_with_spaces_in_their_paths() {
    let script =
        r#"[ "$(cat "$1")" = 2 ] || exit 3; cmp -s "$2" "$3" || { echo no match >&2; exit 1; }"#;
    let scratch = with_checker("testlib", "testlib", script);
    scratch.case("testlib/edge 1", "2\n", "4\n");
    for (index, (input, answer)) in saved_forms("2\n").iter().zip(saved_forms("4\n")).enumerate() {
        scratch.case(&format!("testlib/saved {index}"), input, answer);
    }
    scratch.xtask("verify").expect(0, &["5 AC"]);
    assert!(!scratch.has("fixtures/testlib/edge 1.snap.new"));
    scratch.case("testlib/edge 1", "2\n", "5\n");
    scratch
        .xtask("verify")
        .expect(1, &["WA testlib edge 1", "the checker rejects it: no match", "--case 'edge 1'"]);
}

#[test]
fn a_kattis_checker_reads_stdin_and_leaves_its_message_in_the_feedback_folder() {
    let script = r#"[ "$(cat "$1")" = 0 ] && exit 0
        cmp -s - "$2" && exit 42
        echo too small > "$3judgemessage.txt"; exit 43"#;
    let scratch = with_checker("kattis", "kattis", script);
    scratch
        .case("kattis/a", "1\n", "2\n")
        .case("kattis/b", "1\n", "3\n")
        .case("kattis/c", "0\n", "0\n");
    let ran =
        scratch.xtask("verify --jobs 1").expect(1, &["AC kattis a", "WA kattis b", "JE kattis c"]);
    assert_eq!(ran.stdout.matches("too small").count(), 1);
}

#[test]
fn a_checkers_fault_is_je() {
    let script = r#"case $(cat "$1") in
        1) kill -s SEGV $$;; 2) sleep 100;; 3) exit 3;; 4) exit 77;;
        5) echo 'Traceback (most recent call last):' >&2; exit 1;;
        6) exit 2;;
    esac"#;
    let scratch = with_checker("faulty", "testlib", script);
    for n in 1..=6 {
        scratch.case(&format!("faulty/{n}"), n.to_string(), "");
    }
    scratch
        .xtask("verify")
        .expect(1, &["SIGSEGV", "did not finish in time", "code 77", "WA faulty 6", "1 WA, 5 JE"]);
    scratch.edit("crates/faulty/Cargo.toml", "'sh'", "'no-such-program'");
    scratch.xtask("verify").expect(1, &["could not be started: no-such-program", "6 JE"]);
}

#[test]
fn testlibs_unexpected_end_of_file_is_wa() {
    assert_eq!(
        with_checker("cut-short", "testlib", "exit 8").case("cut-short/a", "1", "2").verdicts(),
        "WA"
    );
}
