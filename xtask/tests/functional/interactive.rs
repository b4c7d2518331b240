//! Real solvers against interactors in the shell. `docs.rs` has a jury that interacts.
#![cfg(unix)]

use crate::harness::Scratch;

const TESTLIB_INTERACTOR: &str =
    "interactor = { protocol = 'testlib', command = ['sh', 'judge.sh'] }";

/// Reads one line, and replies with the same.
const PARROT: &str = r#"println!("{}", std::io::stdin().lines().next().unwrap().unwrap())"#;

#[test]
fn io_util_answers_an_interactor_that_waits() {
    let script = r#"cat "$1"
        read reply
        [ "$reply" = 8 ] || { echo "wanted 8" >&2; exit 1; }"#;
    let solver = "io_util::run(|input, output| output.line(2 * input.count()?))";
    let scratch = Scratch::with_libraries();
    scratch.problem("prompted", TESTLIB_INTERACTOR, solver);
    scratch.write("crates/prompted/judge.sh", script);
    scratch.write("fixtures/prompted/right.in", "4\n");
    scratch.write("fixtures/prompted/wrong.in", "5\n");
    insta::assert_snapshot!(scratch.xtask("verify").report());

    // It now waits for more, with its reply still in the buffer.
    scratch.edit("crates/prompted/src/main.rs", "()?))", "()?).and(input.count().map(drop)))");
    scratch.settings("prompted", &format!("time-limit-ms = 500\n{TESTLIB_INTERACTOR}"));
    scratch.xtask("verify --case right").expect(1, &["ILE prompted right", "written nothing"]);

    // The macros need no flush. This one has replied, and the interactor wants yet more.
    let doubling = "use io_util::prelude::*; buffered(|| while !at_end() { out!(2 * read!(u8)) })";
    scratch.solver("prompted", doubling);
    scratch.xtask("verify --case right").expect(0, &["AC prompted right"]);
    scratch.write("crates/prompted/judge.sh", format!("{script}; read more"));
    scratch.xtask("verify --case right").expect(1, &["solver | 8", "stop once the judge is done"]);
}

#[test]
fn a_referee_that_writes_to_its_arguments_changes_no_fixture() {
    // To testlib the second argument is a file to write, and to Kattis it is the answer.
    let script = r#"cat "$1"
        read reply
        for file in "$@"; do [ -d "$file" ] || echo "spoilt by $reply" > "$file"; done"#;
    let scratch = Scratch::new();
    scratch.problem("misdeclared", "", PARROT);
    scratch.write("crates/misdeclared/judge.sh", script);
    scratch.case("misdeclared/a", "1\n", "2\n");

    for role in ["interactor", "checker"] {
        for protocol in ["kattis", "testlib"] {
            let referee =
                format!("{role} = {{ protocol = '{protocol}', command = ['sh', 'judge.sh'] }}");
            scratch.settings("misdeclared", &referee);
            assert_eq!(scratch.xtask("verify --format json").records().len(), 1);
            assert_eq!(scratch.read("fixtures/misdeclared/a.in"), "1\n", "{referee}");
            assert_eq!(scratch.read("fixtures/misdeclared/a.ans"), "2\n", "{referee}");
        }
    }
}

#[test]
fn an_interactor_gets_its_input_and_its_answer_whole_though_both_are_in_pieces() {
    let script = r#"cat "$1"
        read reply
        [ "$(cat "$1") $reply $(cat "$2")" = "12 12 34" ] && exit 42
        exit 43"#;
    let interactor = "interactor = { protocol = 'kattis', command = ['sh', 'judge.sh'] }";
    let scratch = Scratch::new();
    scratch.problem("pieces", interactor, PARROT);
    scratch.write("crates/pieces/judge.sh", script);
    scratch.write("fixtures/pieces/a.in.part01", "1");
    scratch.write("fixtures/pieces/a.in.part02", "2\n");
    scratch.write("fixtures/pieces/a.ans.part01", "3");
    scratch.write("fixtures/pieces/a.ans.part02", "4\n");
    scratch.xtask("verify").expect(0, &["Passed: 1 AC"]);
}
