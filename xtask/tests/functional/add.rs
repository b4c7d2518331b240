//! `add case` and `add brute-force`, and inputs with no answer.

use crate::scratch::{DOUBLE, Scratch};
use crate::stress::{field, with_jury};

#[test]
fn a_cases_answer_is_the_users_or_the_jurys_or_none() {
    let scratch = with_jury("amassed", DOUBLE, "1", "{ assert!(n < 50); 2 * n }");
    scratch
        .xtask_fed("add amassed case huge", "99\n")
        .expect(0, &["fixtures/amassed/limits/huge.in"]);
    scratch.xtask("verify").expect(1, &["RAN amassed limits/huge", "there are no cases"]);
    scratch
        .write("mine", "2\n")
        .xtask_fed("add amassed case given --answer mine", "1\n")
        .expect(0, &["your answer"]);
    scratch.xtask_fed("add amassed case deep/asked", "4\n").expect(0, &["the jury's answer"]);
    assert_eq!(
        ["given", "deep/asked"].map(|name| scratch.read(&format!("fixtures/amassed/{name}.ans"))),
        ["2\n", "8\n"]
    );
    for name in ["given", "../x", "limits/huge"] {
        scratch.xtask_fed(&format!("add amassed case {name}"), "3\n").expect(2, &[]);
    }
    scratch.xtask("verify --accept").expect(0, &["2 AC, 1 RAN"]);
    scratch.xtask("bundle amassed").expect(0, &["AC on 2 cases"]);
    scratch.xtask_fed("add amassed case limits/crash", "x\n").expect(0, &[]);
    scratch.xtask("verify").expect(1, &["RE amassed limits/crash"]);
}

#[test]
fn todays_solver_becomes_the_reference() {
    let scratch = Scratch::new();
    scratch.problem(
        "slow",
        "",
        "io_util::run(|input, output| output.line(input.list::<i64>()?.iter().max().unwrap()))",
    );
    scratch.xtask("add slow brute-force").expect(0, &["crates/slow/brute.rs"]);
    scratch.xtask("stress slow --runs 3").expect(0, &["still a copy of the solver"]);
    scratch.edit("crates/slow/src/main.rs", "max().unwrap()", "fold(0, |a, &b| a.max(b))");
    scratch
        .xtask_in("crates/slow", "stress --seed 1")
        .expect(1, &["input 1 -1 answer -1 output 0"]);
    scratch.xtask_fed("add slow case asked", "2 -5 -3").expect(0, &[]);
    assert_eq!(scratch.read("fixtures/slow/asked.ans"), "-3\n");
}

#[test]
fn the_largest_inputs_need_only_a_generator() {
    let scratch = Scratch::new();
    let jury = "fn main() { jury_kit::Jury::default().generator(|draw, input| input.line(draw.size(1..=1000))).run() }";
    scratch.problem("utmost", "", DOUBLE).example("utmost", "jury", "jury/main.rs", jury);
    scratch
        .xtask("stress utmost --largest --runs 3")
        .expect(0, &["slowest", "biggest", "of 5 bytes"]);
    scratch.edit("crates/utmost/src/main.rs", "2 * input.count()?", "[0; 1000][input.count()?]");
    let saved = field(
        &scratch.xtask("stress utmost --largest").expect(1, &["RE utmost", "--largest"]),
        "saved",
    );
    assert!(saved.starts_with("fixtures/utmost/limits/") && scratch.read(&saved) == "1000\n");
}
