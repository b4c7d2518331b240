//! `add`: a case or another program, for a problem that exists.

use crate::harness::{Background, Scratch, doubling};
use std::fs::File;
use std::io::Seek;

#[test]
fn each_program_is_added_once_and_declared() {
    let scratch = Scratch::with_libraries();
    scratch.xtask("new grown").expect(0, &[]);
    let mut report = String::new();
    for program in ["jury", "checker", "brute-force", "wrong greedy"] {
        report += &scratch.xtask(&format!("add grown {program}")).expect(0, &[]).report();
        report += &scratch.xtask(&format!("add grown {program}")).expect(2, &[]).report();
    }
    for name in ["../x", "jury"] {
        report += &scratch.xtask(&format!("add grown wrong {name}")).expect(2, &[]).report();
    }
    insta::assert_snapshot!(report);
    insta::assert_snapshot!("manifest_with_every_program", scratch.read("crates/grown/Cargo.toml"));

    let solver = scratch.read("crates/grown/src/main.rs");
    assert_eq!(scratch.read("crates/grown/wrong/greedy.rs"), solver);
}

#[test]
fn a_setting_goes_into_its_table_and_not_where_a_comment_or_a_string_names_that() {
    let scratch = Scratch::with_libraries();
    scratch.problem("annotated", "", "");
    let mentions = "[package]
# The limits are in [package.metadata.problem]
description = '''
[package.metadata.problem]
'''
";
    scratch.edit("crates/annotated/Cargo.toml", "[package]\n", mentions);

    scratch.xtask("add annotated checker").expect(0, &[]);
    scratch.xtask("add annotated brute-force").expect(0, &[]);
    let settings = scratch.stored_settings("annotated");
    assert_eq!(settings["checker"], "jury");
    assert_eq!(settings["brute-force"]["source"], "brute.rs");
    assert!(scratch.read("crates/annotated/Cargo.toml").starts_with(mentions));
}

#[test]
fn a_cases_answer_is_the_users_or_the_jurys_or_none() {
    let scratch = Scratch::with_libraries();
    scratch.problem("amassed", "", &doubling());
    let answer = r#"if n < 50 { 2 * n } else { eprintln!("too big"); std::process::exit(9) }"#;
    scratch.jury_for_a_number("amassed", "1", answer);
    scratch.write("mine", "2\n");

    let mut report = scratch.xtask_fed("add amassed case huge", "98\n").report();
    // Only once it has been read does this input prove to belong where `huge` is taken.
    report += &scratch.xtask_fed("add amassed case huge", "99\n").report();
    report += &scratch.xtask("verify").report();
    report += &scratch.xtask_fed("add amassed case given --answer mine", "1\n").report();
    report += &scratch.xtask_fed("add amassed case deep/asked", "4\n").report();
    report += &scratch.xtask_fed("add amassed case invalid/word", "x\n").report();
    report += &scratch.xtask("verify --accept").report();
    report += &scratch.xtask_fed("add amassed case limits/refused", "x\n").report();
    report += &scratch.xtask("verify --case refused").report();
    insta::assert_snapshot!(report);

    assert_eq!(scratch.read("fixtures/amassed/limits/huge.in"), "98\n");
    assert_eq!(scratch.read("fixtures/amassed/limits/huge-2.in"), "99\n");
    assert_eq!(scratch.read("fixtures/amassed/given.ans"), "2\n");
    assert_eq!(scratch.read("fixtures/amassed/deep/asked.ans"), "8\n");
}

#[test]
fn a_case_that_cannot_be_saved_is_refused_before_its_input_is_read() {
    let scratch = Scratch::new();
    scratch.problem("double", "", &doubling());
    scratch.case("double/sample", "1\n", "2\n");
    scratch.write("fixtures/double/lone.ans", "2\n");
    scratch.write("fixtures/double/split.in.part01", "2\n");
    scratch.write("fixtures/double/polygon", "1\n");
    scratch.write("fixtures/double/polygon.a", "2\n");
    scratch.write("fixtures/double/barred", "");
    scratch.write("typed", "3\n");
    scratch.xtask_fed("add double case big", "9\n").expect(0, &["limits/big.in"]);
    let before = scratch.listing();

    for (arguments, cause) in [
        ("big", "limits/big.in is there already"),
        ("limits/big", "limits/big.in is there already"),
        ("sample", "sample.in is there already"),
        ("lone --answer typed", "lone.ans is there already"),
        ("split --answer typed", "split.in.part01 is there already"),
        ("polygon --answer typed", "polygon is there already"),
        ("barred/a --answer typed", "barred"),
        ("other --answer nowhere", "nowhere"),
        ("blank --expect=", "--expect is empty"),
        #[cfg(unix)]
        ("endless --answer /dev/zero", "larger than 256 MiB"),
        ("../x", "cannot name a case"),
    ] {
        // xtask gets a clone of this handle, so the position shows whether it has read anything.
        let mut stdin = File::open(scratch.path("typed")).unwrap();
        let mut command = scratch.command(&["add", "double", "case"]);
        command.args(arguments.split(' ')).stdin(stdin.try_clone().unwrap());
        scratch.finish(command).expect(2, &[cause]);
        assert_eq!(stdin.stream_position().unwrap(), 0, "{arguments}");
    }
    assert_eq!(scratch.listing(), before);

    scratch.write("fixtures/double/deleted.snap", "");
    scratch.xtask_fed("add double case deleted --answer typed", "1\n").expect(0, &["deleted.in"]);
}

#[test]
fn todays_solver_becomes_the_brute_force() {
    let body = "io_util::run(|input, output| {
        let values = input.list::<i64>()?.into_iter();
        output.line(values.max().unwrap())
    })";
    let scratch = Scratch::with_libraries();
    scratch.problem("slow", "", body);
    scratch.append_to_manifest("slow", "[dev-dependencies]\njury-kit.workspace = true\n");
    scratch.xtask("add slow brute-force").expect(0, &["crates/slow/brute.rs"]);
    let jury = "fn main() { jury_kit::Jury::default().generator(|draw, input| {
        input.line(1)?;
        input.line(draw.int(-9..=9))
    }).run() }";
    scratch.write("crates/slow/jury/main.rs", jury);
    scratch.xtask("stress slow --runs 3").expect(0, &["still a copy of the solver"]);

    scratch.edit("crates/slow/src/main.rs", "max().unwrap()", "fold(0, i64::max)");
    let stressed = scratch.xtask_in("crates/slow", "stress --seed 1");
    stressed.expect(1, &["input 1 -1 answer -1 output 0"]);
    scratch.xtask_fed("add slow case asked", "2 -5 -3").expect(0, &[]);
    assert_eq!(scratch.read("fixtures/slow/asked.ans"), "-3\n");
}

#[test]
fn several_adds_at_once_lose_no_entry() {
    let scratch = Scratch::new();
    scratch.problem("p", "", "");
    let names = ["a", "b", "c", "d"];
    let adding = names.map(|name| Background::start(scratch.command(&["add", "p", "wrong", name])));
    for add in adding {
        add.finish().expect(0, &[]);
    }
    assert_eq!(scratch.read("crates/p/Cargo.toml").matches("[[example]]").count(), names.len());
}
