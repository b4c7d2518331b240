//! A failure explains itself.

use crate::scratch::Scratch;

#[test]
fn an_overflow_is_named_with_its_line() {
    let scratch = Scratch::new();
    let body = "io_util::run(|input, output| { let values: Vec<u8> = input.list()?;
        let square = values[0] * values[0];
        output.line((square, values.iter().sum::<u8>())) })";
    scratch.problem("wrapped", "", body).case("wrapped/own", "1 20", "400 20").case(
        "wrapped/std",
        "2 9 255",
        "81 264",
    );
    scratch.xtask("verify").expect(1, &["overflow at main.rs:2", "overflow at main.rs:3", "2 WA"]);
}

#[test]
fn differing_lines_are_set_side_by_side_and_counted() {
    let scratch = Scratch::new();
    scratch.problem("tabled", "", "println!(\"1\\n2\\n9\\n8\")").case(
        "tabled/a",
        "4\na\nb\nc\nd\n",
        "1\n2\n3\n4\n",
    );
    let table = "line expected | found 2 2 | 2 > 3 3 | 9 > 4 4 | 8";
    scratch
        .xtask("verify")
        .expect(1, &["2 of 4 lines differ; the first is case 3, from line 4", table]);
}

#[test]
fn a_crash_shows_its_stdout_and_what_is_cut_is_kept() {
    let scratch = Scratch::new();
    scratch.problem(
        "verbose",
        "",
        "println!(\"so far\"); (0..99).for_each(|n| eprintln!(\"step {n}\")); panic!()",
    );
    let ran =
        scratch.case("verbose/a", "", "").xtask("verify").expect(1, &["stdout so far", "step 98"]);
    let whole = ran.stdout.split_once("the whole is in ").unwrap().1.split_once(")\n").unwrap().0;
    assert!(!ran.stdout.contains("step 0") && scratch.read(whole).starts_with("step 0\n"));
}

#[test]
fn a_chosen_case_shows_its_stderr_though_it_passes() {
    let scratch = Scratch::new();
    scratch.problem("chosen-one", "", "eprintln!(\"n = 3\")").case("chosen-one/a", "", "");
    assert!(!scratch.xtask("verify --accept").expect(0, &[]).stdout.contains("n = 3"));
    scratch.xtask("verify --case a").expect(0, &["stderr n = 3"]);
}
