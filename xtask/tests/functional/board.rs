//! Watch's board and its keys, on a real pseudo-terminal.
#![cfg(target_os = "linux")]

use crate::harness::terminal::{CTRL_C, CTRL_D, DOWN, PAGE_DOWN, Terminal, UP};
use crate::harness::watching::save;
use crate::harness::{Scratch, doubling, eventually, printing, signals};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use insta::assert_snapshot;

/// No note on the compiler's version is wanted on these screens, as it depends on the machine.
const JUDGE_OF_ANY_VERSION: &str = "[codeforces]\nrust = '99.0'";

fn workspace(config: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(".config/xtask/config.toml", config);
    scratch.write(".config/xtask/judges.toml", JUDGE_OF_ANY_VERSION);
    scratch
}

/// Each text that has been sent to the terminal's clipboard.
fn copied(terminal: &Terminal) -> Vec<String> {
    let written = String::from_utf8_lossy(&terminal.written);
    let decode = |sequence: &str| BASE64_STANDARD.decode(sequence.split('\x07').next().unwrap());
    let sequences = written.split("\x1b]52;c;").skip(1);
    sequences.map(|sequence| String::from_utf8(decode(sequence).unwrap()).unwrap()).collect()
}

#[test]
fn a_failure_is_read_mended_and_copied_with_keys() {
    let scratch = workspace("");
    let shadowed =
        r#"let reply = "No"; let reply = "Yes"; eprintln!("trace"); println!("{reply}")"#;
    scratch.problem("a", "", shadowed);
    scratch.case("a/sample", "1\n", "YES\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    assert_snapshot!("a_failure", terminal.screen_with("target/unchecked/a.rs"));

    terminal.press("c");
    terminal.wait_for("Press c again");
    assert!(copied(&terminal).is_empty());
    terminal.press("c");
    terminal.wait_for("Sent target/unchecked/a.rs");
    assert_eq!(copied(&terminal), [scratch.read("target/unchecked/a.rs")]);

    terminal.press("a");
    assert_snapshot!("a_pass", terminal.screen_with("target/submit/a.rs"));
    assert_eq!(scratch.stored_settings("a")["ignore-case"], true);
    terminal.press("c");
    terminal.wait_for("Sent target/submit/a.rs");
    assert_eq!(copied(&terminal)[1], scratch.read("target/submit/a.rs"));
    terminal.press("o");
    assert_snapshot!("the_outputs", terminal.screen_with("has printed"));

    // Keys that are pasted, and not pressed, do nothing.
    terminal.press("\x1b[200~cq\x1b[201~t\x1b[200~2\r3\x1b[201~");
    terminal.press(&format!("{CTRL_D}NOO\x7f"));
    assert_snapshot!("a_case_being_typed", terminal.screen_with("NO_"));
    terminal.press(CTRL_D);
    terminal.wait_for("WA   a typed-1");
    assert_eq!(scratch.read("fixtures/a/typed-1.in"), "2\n3\n");
    assert_eq!(scratch.read("fixtures/a/typed-1.ans"), "NO\n");
    assert_eq!(copied(&terminal).len(), 2);

    terminal.press("q");
    assert_eq!(terminal.finish().code(), Some(0));
}

#[test]
fn the_users_programs_get_the_terminal_and_only_a_green_file_is_copied_unasked() {
    let scratch = workspace(
        "copy-on-pass = true\neditor = ['./edit']\nsubmit = ['./send', '{url}', '{file}']",
    );
    scratch.problem("a", "url = 'https://example.com/a b'", &printing("3 * n"));
    scratch.case("a/sample", "1\n", "2\n");
    // `read` gets its line only if the terminal is in its usual mode.
    scratch.write_script("edit", r#"echo Factor?; read n; sed -i "s/3 \* n/$n * n/" "$1""#);
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("target/unchecked/a.rs");
    assert!(copied(&terminal).is_empty());

    terminal.press("e");
    terminal.wait_for("Factor?");
    terminal.press("2\r");
    terminal.wait_for("Sent target/submit/a.rs");
    assert!(copied(&terminal)[0].contains("2 * n"));

    terminal.press("u");
    terminal.wait_for("cannot run `./send`");
    scratch.write_script("send", r#"echo "$# arguments: $1, ${2##*/}"; echo refused >&2; exit 3"#);
    terminal.press("u");
    assert_snapshot!("a_submission_that_failed", terminal.screen_with("has failed"));

    // Ctrl-C ends the user's program, and not the round. A shell may lose a signal that comes just before
    // its `exec`, so the word comes from the program after that.
    scratch.write_script("send", "echo Sending > note; exec tail -f note");
    terminal.press("u");
    terminal.wait_for("Sending");
    terminal.press(CTRL_C);
    terminal.wait_for("SIGINT");
    terminal.press(CTRL_C);
    assert_eq!(terminal.finish().code(), Some(130));
}

#[test]
fn each_problem_keeps_its_report_and_one_that_waits_says_so() {
    let scratch = workspace("");
    scratch.library("algo", "pub const WAITS: bool = false;");
    let waiting = "while algo::WAITS { std::thread::park() }";
    scratch.problem("a", "", &format!("{waiting} {}", doubling()));
    scratch.problem("b", "", &format!("{waiting} for n in 1..30 {{ eprintln!(\"step {{n}}\") }}"));
    for problem in ["a", "b"] {
        scratch.depend(problem, "algo", &[]);
        scratch.case(&format!("{problem}/sample"), "1\n", "2\n");
    }
    let mut terminal = Terminal::start(scratch.command(&["watch", "a", "b"]));
    terminal.wait_for("target/unchecked/b.rs");
    terminal.press(DOWN);
    assert_snapshot!("a_long_report", terminal.screen_with("PgDn"));
    terminal.press(PAGE_DOWN);
    assert_snapshot!("its_end", terminal.screen_with("input  1"));
    terminal.press(UP);
    terminal.wait_for("a has passed every case");

    scratch.edit("crates/algo/src/lib.rs", "false", "true");
    let screen = terminal.screen_with("a is being judged");
    assert!(screen.contains("b  ...  waiting") && !screen.contains("target/"), "{screen}");
    eventually("the files go", || {
        !scratch.has("target/submit/a.rs") && !scratch.has("target/unchecked/b.rs")
    });

    signals::send_to_group(&terminal.process, signals::SIGTERM);
    terminal.finish();
}

#[test]
fn stress_starts_a_jury_and_then_saves_what_it_finds() {
    let scratch = Scratch::with_libraries();
    scratch.problem("by-key", "", &printing("n * n"));
    scratch.append_to_manifest("by-key", "\n[dev-dependencies]\njury-kit.workspace = true\n");
    scratch.case("by-key/sample", "2\n", "4\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "by-key"]));
    terminal.wait_for("target/submit/by-key.rs");
    terminal.press("s");
    terminal.wait_for("jury/main.rs was added");
    terminal.wait_for("target/submit/by-key.rs");

    let jury =
        "fn main() { jury_kit::Jury::default().generator(|draw, input| input.line(draw.int(1..=9)))
        .answer(|input, output| output.line(2 * input.count()?)).run() }";
    scratch.write("crates/by-key/jury/main.rs", jury);
    terminal.press("s");
    terminal.wait_for("saved  fixtures/by-key/stress/");
    terminal.wait_for("> by-key  WA   stress/");

    // A key that comes before the file is there is kept for it.
    save(&scratch, "by-key", &doubling());
    terminal.wait_for("is being judged");
    terminal.press("c");
    terminal.wait_for("Sent target/submit/by-key.rs");
}

#[test]
fn a_second_build_with_other_sources_does_not_outdate_an_unchecked_file() {
    let scratch = workspace("");
    scratch.problem("a", "", "");
    scratch.write("crates/a/src/main.rs", "#[cfg(debug_assertions)] mod trace; fn main() {}");
    scratch.write("crates/a/src/trace.rs", "");
    scratch.case("a/sample", "1\n", "2\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("target/unchecked/a.rs");
    terminal.press("cc");
    terminal.wait_for("Sent target/unchecked/a.rs");
}

#[test]
fn a_typed_case_is_saved_at_once_even_if_nothing_can_be_judged() {
    let scratch = workspace("");
    scratch.problem("a", "", &doubling());
    scratch.case("a/sample", "1\n", "2\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("target/submit/a.rs");
    scratch.edit("crates/a/Cargo.toml", "[package]", "[package");
    terminal.wait_for("Nothing is judged until");

    terminal.press(&format!("t{CTRL_D}{CTRL_D}t3{CTRL_D}6{CTRL_D}t4{CTRL_D}{CTRL_D}q"));
    terminal.finish();
    assert_eq!(scratch.read("fixtures/a/typed-1.ans"), "6\n");
    assert_eq!(scratch.read("fixtures/a/limits/typed-2.in"), "4\n");
}

#[test]
fn the_brute_force_answers_a_typed_case_and_a_mistake_in_the_settings_is_shown() {
    let scratch = workspace("copy-on-pass = true");
    scratch.problem("a", "brute-force = { source = 'brute.rs' }", &doubling());
    scratch.example("a", "brute", "brute.rs", &printing("n + n"));
    scratch.case("a/sample", "1\n", "2\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("Sent target/submit/a.rs");

    scratch.write(".config/xtask/config.toml", "copy_on_pass = true");
    terminal.press(&format!("t4{CTRL_D}{CTRL_D}"));
    terminal.wait_for("2 passed");
    terminal.wait_for("unknown key");
    assert_eq!(scratch.read("fixtures/a/typed-1.ans"), "8\n");
    assert!(!scratch.has("fixtures/a/limits/typed-1.in"));
}

#[test]
fn a_mistyped_case_is_edited_or_dropped_and_a_problem_is_taken_off_the_board() {
    let scratch = workspace("editor = ['sed', '-i', 's/7/8/']");
    scratch.problem("a", "", &doubling());
    scratch.case("a/sample", "1\n", "2\n");
    scratch.case("a/typed-1", "4\n", "7\n");
    scratch.case("a/typed-2", "5\n", "11\n");
    scratch.write("fixtures/a/typed-2.snap", "");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("WA   typed-1  target/unchecked");
    terminal.press("E");
    terminal.wait_for("WA   typed-2  target/unchecked");
    assert_eq!(scratch.read("fixtures/a/typed-1.ans"), "8\n");

    terminal.press("d");
    assert_snapshot!("a_case_to_drop", terminal.screen_with("Press d again"));
    assert!(scratch.has("fixtures/a/typed-2.in"));
    terminal.press("d");
    terminal.wait_for("target/submit/a.rs");
    assert_eq!(std::fs::read_dir(scratch.path("fixtures/a")).unwrap().count(), 4);

    terminal.press("?");
    assert_snapshot!("the_keys", terminal.screen_with("q  quit"));
    terminal.press("?");
    terminal.wait_for("has passed every case");
    terminal.press("x");
    assert_snapshot!("an_empty_board", terminal.screen_with("off the board"));
    save(&scratch, "a", &printing("n"));
    terminal.wait_for("> a  WA");
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_presses_no_key_and_fills_the_form() {
    let scratch = workspace("submit = ['touch', 'submitted']");
    scratch.problem("a", "", &doubling());
    scratch.case("a/sample", "1\n", "2\n");
    let mut terminal = Terminal::start(scratch.command(&["watch", "a"]));
    terminal.wait_for("target/submit/a.rs");
    terminal.press("use std::io::stdout;\r");
    terminal.wait_for("What was pasted is ignored");
    assert!(!scratch.has("submitted") && !scratch.has("crates/a/jury"));

    terminal.press("t");
    terminal.wait_for("Type or paste");
    terminal.press(&format!("{}{CTRL_D}{CTRL_D}", "12345\r".repeat(1000)));
    terminal.wait_for("limits/typed-1");
    assert_eq!(scratch.read("fixtures/a/limits/typed-1.in"), "12345\n".repeat(1000));
}

#[test]
fn a_key_right_after_a_save_of_a_solver_and_its_manifest_copies_that_save() {
    let scratch = workspace("");
    for problem in ["a", "b"] {
        scratch.problem(problem, "", &doubling());
        scratch.case(&format!("{problem}/sample"), "1\n", "2\n");
    }
    let mut terminal = Terminal::start(scratch.command(&["watch", "a", "b"]));
    terminal.wait_for("target/submit/b.rs");
    scratch.append_to_manifest("b", "# Saved too.\n");
    save(&scratch, "b", &printing("n + n"));
    terminal.press("c");
    terminal.wait_for("Sent target/submit/b.rs");
    assert!(matches!(&copied(&terminal)[..], [only] if only.contains("n + n")));

    // An edit to the file is the user's work, and is not what was judged.
    scratch.edit("target/submit/b.rs", "n + n", "n << 1");
    terminal.press("c");
    eventually("it is moved aside", || scratch.has("target/submit/b.rs.edited"));
    assert!(scratch.read("target/submit/b.rs.edited").contains("n << 1"));
}

#[test]
fn a_problem_with_no_interactor_says_so_and_its_case_needs_no_answer() {
    let scratch = Scratch::with_libraries();
    scratch.xtask("new mute --interactive").expect(0, &[]);
    scratch.solver("mute", "");
    let mut terminal = Terminal::start(scratch.command(&["watch", "mute"]));
    terminal.wait_for("no interactor yet  target/unchecked/mute.rs");
    terminal.press(&format!("t5{CTRL_D}"));
    eventually("the case is saved", || scratch.has("fixtures/mute/typed-1.in"));
}
