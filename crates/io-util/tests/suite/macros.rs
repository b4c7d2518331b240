//! The macros, in whole programs. Those are in `programs/macros.rs`.

use crate::compiler::Build;
use crate::random::Random;
use io_util::{Index, Result, Scanner};
use std::fmt::Debug;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{fs, thread};

/// The exit code, stdout and stderr.
type Ending = (i32, String, String);

fn executable() -> &'static Path {
    static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();
    // Under nextest each test is a process, and they must not write to one folder.
    let name = std::env::var("NEXTEST_TEST_NAME").unwrap_or("plain".into()).replace(':', "");
    EXECUTABLE.get_or_init(|| Build::new(&name, &[]).solvers())
}

fn command(executable: &Path, solver: &str) -> Command {
    let mut command = Command::new(executable);
    command.env("SOLVER", solver).current_dir(executable.parent().unwrap());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Ending {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A solver may stop reading early.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(solver: &str, input: &str) -> Ending {
    finish(&mut command(executable(), solver), input)
}

fn printed(text: &str) -> Ending {
    (0, text.into(), String::new())
}

#[track_caller]
fn expect_panic(solver: &str, stdout: &str, message: &str) {
    let ending = run(solver, "1 2 3");
    assert!(ending.0 == 101 && ending.1 == stdout && ending.2.contains(message), "{ending:?}");
}

/// What the solver `kinds` does, written with `Scanner`'s methods.
fn read_kind(input: &mut Scanner) -> Result<String> {
    fn show(value: impl Debug) -> String {
        format!("{value:?}\n")
    }
    Ok(match input.read::<u8>()? {
        0 => show(input.read::<i64>()?),
        1 => show(input.read::<u8>()?),
        2 => show(input.read::<f64>()?),
        3 => show(input.read::<char>()?),
        4 => show(input.read::<String>()?),
        5 => show(input.read::<Index>()?.0),
        6 => show(input.read_in(isize::MIN + 1..)? - 1),
        7 => show(input.read::<Vec<char>>()?),
        8 => show(input.word()?),
        9 => show(input.read::<(i64, String)>()?),
        10 => show((input.read::<Index>()?.0, input.read::<i128>()?)),
        11 => show(input.matrix::<i32>(2, 2)?),
        _ => show(input.list::<(String, u64)>()?),
    })
}

/// Values for the solver `kinds`, of which about one in fifty is odd and may well be bad.
fn random_kinds(random: &mut Random) -> String {
    const ODD: [&str; 9] = ["-", "0", "x", "é", ".5", "256", "\0", "9223372036854775808", "+"];
    let mut text = String::new();
    for _ in 0..40 {
        let kind = random.below(13);
        let mut tokens = vec![kind.to_string()];
        let values = match kind {
            9 | 10 => 2,
            11 => 4,
            12 => {
                let count = random.below(4);
                tokens.push(count.to_string());
                2 * count
            }
            _ => 1,
        };
        for _ in 0..values {
            tokens.push(match kind {
                _ if random.below(50) == 0 => random.text(&ODD, 2),
                1 | 3 => random.text(&["1", "7"], 1),
                4 | 7 | 8 => random.text(&["a", "#", "bcdefgh", "€"], 5),
                _ => random.text(&["1", "5", "9"], 9),
            });
        }
        for token in tokens {
            text += &token;
            text += &random.text(&[" ", " ", "\n", "\r\n", "\t", "\u{A0}"], 2);
        }
        if kind == 9 {
            text += "\n";
        }
    }
    text
}

#[test]
fn the_macros_read_what_the_scanner_reads_and_give_its_errors() {
    let mut random = Random(29);
    let mut values_read = 0;
    for _ in 0..150 {
        let text = random_kinds(&mut random);
        let mut input = Scanner::from(&*text);
        let mut expected = String::new();
        let error = loop {
            match read_kind(&mut input) {
                Ok(line) => expected += &line,
                Err(error) => break error,
            }
        };
        values_read += expected.lines().count();
        assert_eq!(run("kinds", &text), (2, expected, format!("error: {error}\n")), "{text:?}");
    }
    assert!(values_read > 3000, "most inputs went bad at once: {values_read}");
}

#[test]
fn every_form_of_name_and_type_is_read() {
    let input = "3 skipped  -1 2  5 9  6 1 2 3  1 4 0  2 4 5  1 7  8 9  1 2  true  6 1";
    let expected = "[-1, 2, 7] 4 3m (Mint(1), [1, 2], (2,)) [[3], []] [[], []]\n\
                    2m 1m 1m <8,9> 1 2 true\n";
    assert_eq!(run("syntax", input), printed(expected));
}

#[test]
fn every_kind_of_value_is_printed() {
    let expected = [
        "1 a b 0.5 0 5 c 6 7 true",
        "1m <1,2> 127.0.0.1 03",
        "1m 2m 1m 2m 2m 1m false",
        "1m 2m 3 4",
        "4 3 0 0 1 1 1m 2m",
        "4 1",
        "ab éc d\ne",
        "1 2\n3 4 Yes NO 1.0",
        "ab  No 0",
        "1m\n2m",
        "8",
        "\n",
    ];
    assert_eq!(run("values", ""), printed(&expected.join("\n")));
}

#[test]
fn the_macros_work_in_closures_in_recursion_and_in_another_thread() {
    let expected = "1 10\n2 11\n1 0\n1 20\n1 22\n21 23\n30\n31\n";
    assert_eq!(run("anywhere", "10 11 12  9 8  20 21 22 23  30 31"), printed(expected));
}

#[test]
fn threads_neither_lose_nor_split_a_value_or_a_line() {
    let mut pairs: Vec<String> = (0..20_000).map(|n| format!("{n} {}", n + 1)).collect();
    let (code, stdout, _) = run("threads", &format!("20000\n{}", pairs.join("\n")));
    let mut lines: Vec<&str> = stdout.lines().collect();
    lines.sort();
    pairs.sort();
    assert!(code == 0 && lines == pairs);
}

#[test]
fn bad_input_exits_2_and_names_the_variable_after_the_earlier_answers() {
    let message = "error: line 3, column 5: expected an integer, found 'six' (reading `terms`)\n";
    assert_eq!(run("sums", "2\n1 4\n2 5 six"), (2, "4\n".into(), message.into()));

    let (_, _, message) = run("syntax", "1 _  1 1  1 1 1 1  0 0  0  0  1 1  1 1  true  x");
    assert!(message.ends_with("found 'x' (reading `last`)\n"), "{message}");

    let message = "error: line 1, column 5: expected a word that `from_str` accepts, found 'x'\n";
    assert_eq!(run("own type", "2 1 x"), (2, String::new(), message.into()));
}

#[test]
fn a_false_count_is_bad_input_and_reserves_little() {
    let (code, _, message) = run("sums", &format!("1 {} 5", usize::MAX));
    assert!(code == 2 && message.contains("found end of input"), "{message}");
}

#[test]
fn the_output_is_flushed_before_a_read_that_waits() {
    let mut child = command(executable(), "doubler").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 1..4 {
        writeln!(stdin, "{number}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), (2 * number).to_string());
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn no_way_of_ending_loses_output() {
    assert_eq!(run("unbuffered", ""), printed("1\n2\n3\n4\n5\n"));
    assert_eq!(run("exit", ""), (7, "kept\n".into(), String::new()));
    expect_panic("panic", "kept\n", "on purpose");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(executable(), "sums").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 1 1").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_exits_1() {
    let full = fs::File::create("/dev/full").unwrap();
    assert_eq!(finish(command(executable(), "sums").stdout(full), "1 1 1").0, 1);
}

#[test]
fn the_macros_do_not_mix_with_run() {
    for solver in ["macro in run", "out in run", "run after macro"] {
        expect_panic(solver, "", "macros do not mix with `run`");
    }
}

#[test]
fn a_macro_inside_a_read_or_a_print_panics_and_does_not_hang() {
    expect_panic("read in read", "", "cannot use io-util's macros");
    expect_panic("out in out", "kept\n", "cannot use io-util's macros");
}

#[test]
fn a_stream_that_was_swapped_in_is_never_shared() {
    expect_panic("swapped input", "", "is_shared");
    expect_panic("swapped output", "", "is_shared");
}

#[test]
fn named_files_are_read_and_written() {
    let folder = executable().parent().unwrap();
    fs::write(folder.join("sums.in"), "1 2 3 4").unwrap();
    assert_eq!(run("files", ""), printed(""));
    assert_eq!(fs::read_to_string(folder.join("sums.out")).unwrap(), "7\n");
    expect_panic("late files", "1\n", "must come before any macro");
}

#[test]
fn only_a_plain_build_takes_arguments_and_pasted_text() {
    let judged = Build::new("judged", &["--cfg=xtask_judged"]).solvers();
    let file = judged.with_file_name("argument.in");
    fs::write(&file, "1 1 5").unwrap();
    let with_file = |executable| finish(command(executable, "sums").arg(&file), "1 1 6");
    assert_eq!(with_file(executable()), printed("5\n"));
    assert_eq!(with_file(&judged), printed("6\n"));

    let pasted = "\u{FEFF}1 1\u{A0}7";
    assert_eq!(run("sums", pasted), printed("7\n"));
    assert_eq!(finish(&mut command(&judged, "sums"), pasted).0, 2);
    assert_eq!(finish(&mut command(&judged, "sums"), "1\r\n1\t8\r"), printed("8\n"));
}

#[test]
fn a_mistake_gets_one_short_error_at_the_users_line() {
    let build = Build::new("mistakes", &[]);
    for (line, words) in [
        ("input! { n: usize m: usize }", "no rules expected"),
        ("input! { n = usize }", "no rules expected"),
        ("input! { a: [i64, 3] }", "expected"),
        ("input! { a: Vec<i64> }", "for a `Vec` write `[T; n]`"),
        ("input! { a: [(u8, Usize); 2] }", "cannot find type `Usize`"),
        ("input! { a: [u8; n] }", "cannot find value `n`"),
        ("let _: u32 = read!(Usize1);", "mismatched types"),
        ("out!(Some(1));", "choose what `None` prints"),
        ("out!(Text([1_u32]));", "cannot print"),
    ] {
        let complaint = build.complaint(line);
        let first_place = complaint.lines().find(|line| line.contains("-->"));
        assert!(first_place.is_some_and(|place| place.contains("main.rs:3")), "{complaint}");
        assert!(complaint.contains(words) && complaint.contains("1 previous error"), "{complaint}");
        assert!(complaint.lines().count() <= 30, "{complaint}");
    }
}
