//! Whatever looks like a case or a wrong solution is used, or named.

use crate::scratch::{DOUBLE, Scratch};

#[test]
fn every_naming_scheme_in_a_folder_is_judged_and_imported() {
    let scratch = Scratch::new();
    scratch.problem("schemes", "", DOUBLE).write("mixed/1.in", "1").write("mixed/1.ans", "2");
    for (input, answer) in [
        ("input2.txt", "output2.txt"),
        ("in/3.txt", "out/3.txt"),
        ("04", "04.a"),
        ("5.input", "5.output"),
        ("s.in.6", "s.out.6"),
        ("s.in.7", "s.out.7"),
        ("Input/INPUT07.txt", "Output/OUTPUT07.txt"),
        ("T.INP", "T.OUT"),
    ] {
        scratch.write(format!("mixed/{input}"), "1").write(format!("mixed/{answer}"), "3");
    }
    scratch.xtask("verify schemes --fixtures mixed").expect(1, &["Failed: 1 AC, 8 WA"]);
    scratch.xtask("new schemes-copy --from mixed").expect(0, &["with 9 cases"]);
    scratch.write("crates/schemes-copy/src/main.rs", "fn main() { println!(\"3\") }");
    scratch.xtask("verify schemes-copy --accept").expect(1, &["8 AC, 1 WA, 8 snapshots written"]);
}

#[test]
fn files_that_pair_with_nothing_are_named() {
    let scratch = Scratch::new();
    scratch.problem("lonely", "", DOUBLE).case("lonely/a", "1\n", "2\n").case(
        "lonely/invalid/b",
        "x",
        "",
    );
    for file in ["input9.txt", "07", "big.in.gz", "a.out", "README.md"] {
        scratch.write(format!("fixtures/lonely/{file}"), "");
    }
    scratch.write("crates/lonely/wrong/slow.py", "");
    let names =
        ["`input9.txt`", "`07`", "`big.in.gz`", "`a.out`", "`invalid/b.ans`", "wrong/slow.py"];
    assert!(!scratch.xtask("verify --accept").expect(0, &names).stderr.contains("README"));
    scratch.write("fixtures/astray.in", "").xtask("verify").expect(1, &["owns fixtures/astray.in"]);
}

#[test]
fn a_problem_yaml_among_the_fixtures_hides_no_case() {
    let scratch = Scratch::new();
    scratch.problem("packaged", "", DOUBLE).write("fixtures/packaged/problem.yaml", "name: A");
    scratch
        .case("packaged/data/secret/1", "1\n", "2\n")
        .write("fixtures/packaged/data/invalid_input/1.in", "");
    scratch.case("packaged/mine/1", "1\n", "3\n").case("packaged/stress/1", "1\n", "3\n");
    scratch
        .xtask("verify --accept")
        .expect(1, &["WA packaged stress/1", "1 AC, 2 WA", "`data/invalid_input/1.in`"]);
}

#[test]
fn a_wrong_solution_may_be_a_folder() {
    let scratch = Scratch::new();
    let right = format!("fn main() {{ {DOUBLE} }}");
    scratch
        .problem("roomy", "", DOUBLE)
        .case("roomy/a", "1\n", "2\n")
        .write("crates/roomy/wrong/big/main.rs", &right);
    scratch.xtask("verify --accept").expect(1, &["wrong/big/main.rs would never run"]);
    scratch.example("roomy", "big", "wrong/big/main.rs", &right);
    scratch
        .xtask("verify")
        .expect(1, &["roomy wrong/big/main.rs", "1 wrong solution not rejected"]);
}

#[test]
#[cfg(unix)]
fn editors_litter_is_passed_over_and_a_broken_link_is_not() {
    let scratch = Scratch::new();
    scratch.problem("littered", "", DOUBLE).case("littered/1", "1\n", "2\n");
    let link = |name: &str| {
        std::os::unix::fs::symlink("me@host.1", scratch.root.join("fixtures/littered").join(name))
    };
    link(".#1.in").unwrap();
    for file in ["1.in~", "#1.in#", "._1.in", "__MACOSX/2.in", "1.in:Zone.Identifier"] {
        scratch.write(format!("fixtures/littered/{file}"), "");
    }
    assert_eq!(scratch.xtask("verify --accept").expect(0, &["1 AC"]).stderr, "");
    link("2.in").unwrap();
    scratch.xtask("verify").expect(1, &["2.in is a link to nothing", "1 AC, 1 JE"]);
}

#[test]
#[cfg(target_os = "linux")]
fn inputs_that_differ_only_in_the_case_of_their_extension_are_both_kept() {
    let scratch = Scratch::new();
    scratch
        .write("both/1.in", "a")
        .write("both/1.ans", "b")
        .write("both/1.IN", "c")
        .write("both/1.ANS", "d");
    scratch.xtask("new --from both").expect(0, &["with 2 cases"]);
    let read = |file| scratch.read(&format!("fixtures/both/{file}"));
    assert_eq!(["1.in", "1.ans", "1.IN.in", "1.IN.ans"].map(read), ["a", "b", "c", "d"]);
}
