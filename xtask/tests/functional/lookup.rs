//! The ways to name a problem, and the paths that must not pass for its name.

use crate::harness::{Scratch, doubling, printing};

#[test]
fn a_problem_is_named_by_a_path_a_label_or_a_contest_and_an_exact_name_wins() {
    let scratch = Scratch::new();
    for name in ["cf9-a", "cf9-b", "a"] {
        scratch.problem(name, "", "");
    }
    scratch.problem("titled", "url = 'https://codeforces.com/contest/2/problem/C'", "");

    // No problem has a case, so each is one line of the report, and nothing is built.
    for (typed, problems) in [
        ("crates/cf9-a/src/main.rs", "cf9-a"),
        ("C", "titled"),
        ("a", "a"),
        ("cf9", "cf9-a cf9-b"),
        ("cf2", "titled"),
    ] {
        let verified = scratch.xtask(&format!("verify {typed} --format json"));
        assert_eq!(verified.column("problem").join(" "), problems, "{typed}");
    }
    assert_eq!(scratch.xtask_in("crates/a", "verify --format json").records().len(), 4);
    scratch.xtask("bundle cf9").expect(2, &["there is no problem `cf9`"]);
    scratch.xtask("verify titeld").expect(2, &["did you mean `titled`?"]);
}

#[test]
fn a_shared_label_means_the_problem_that_came_last_whatever_its_folders_date() {
    let mut scratch = Scratch::with_libraries();
    scratch.target = scratch.path("target");
    for name in ["cf2000-b", "cf999-b", "cf3000-b"] {
        scratch.xtask(&format!("new {name}")).expect(0, &[]);
    }
    for folder in ["crates/cf3000-b", "crates/cf2000-b"] {
        std::fs::remove_dir_all(scratch.path(folder)).unwrap();
    }
    scratch.problem("cf2000-b", "", "");
    let listed = scratch.xtask("list b --format json").expect(0, &["`b` is cf999-b"]);
    assert_eq!(listed.column("problem"), ["cf999-b"]);

    std::fs::remove_dir_all(&scratch.target).unwrap();
    scratch.xtask("list b").expect(2, &["`b` may be any of `cf2000-b`, `cf999-b`"]);
}

/// A workspace with the problem `t`. Its solver is right, and all the other solutions are wrong.
fn with_rival_solutions() -> Scratch {
    let scratch = Scratch::new();
    let wrong = printing("3 * n");
    scratch.problem("t", "", &doubling());
    scratch.case("t/a", "1\n", "2\n");
    scratch.example("t", "x", "wrong/x.rs", &wrong);
    for path in ["src/bin/dfs.rs", "src/bin/bfs/main.rs", "src/old.rs", "attempt.rs"] {
        scratch.write(format!("crates/t/{path}"), format!("fn main() {{ {wrong} }}"));
    }
    scratch.write("crates/t/src/bin/bfs/queue.rs", "pub struct Queue;");
    scratch.write("crates/t/first.py", "print(3)");
    scratch
}

#[test]
fn the_path_of_another_solution_is_refused_by_every_command() {
    let scratch = with_rival_solutions();
    for rival in [
        "src/bin/dfs.rs",
        "src/bin/bfs",
        "src/bin/bfs/queue.rs",
        "src/old.rs",
        "attempt.rs",
        "wrong/x.rs",
        "first.py",
    ] {
        let path = format!("crates/t/{rival}");
        let refusal = format!("{path} is not the solver of t; only crates/t/src/main.rs is");
        for command in ["verify", "bundle", "run", "stress"] {
            scratch.xtask(&format!("{command} {path}")).expect(2, &[&refusal]);
        }
    }
    scratch.xtask_in("crates/t/src/bin", "verify dfs.rs").expect(2, &["is not the solver of t"]);
}

#[test]
fn the_solvers_files_the_jurys_and_any_folder_name_the_problem() {
    let scratch = with_rival_solutions();
    scratch.example("t", "jury", "jury/main.rs", "");
    scratch.write("crates/t/jury/checker.rs", "pub fn check() {}");
    scratch.write("crates/t/src/graph.rs", "// This has no `fn main() {}`.\npub struct Graph;");

    let paths = [
        "crates/t/",
        "crates/t/Cargo.toml",
        "crates/t/src",
        "crates/t/src/main.rs",
        "crates/t/src/graph.rs",
        "crates/t/jury/main.rs",
        "crates/t/jury/checker.rs",
        "crates/t/wrong",
        "fixtures/t/a.in",
    ];
    let passed = ["Passed: 1 AC, 1 wrong solution rejected"];
    scratch.xtask(&format!("verify --accept {}", paths.join(" "))).expect(0, &passed);
    scratch.xtask_in("fixtures/t", "verify . crates/t/ t").expect(0, &passed);
}
