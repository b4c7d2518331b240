//! The ways to name a problem, and the paths that must not pass for its name.

use crate::harness::{Scratch, doubling, printing};

#[test]
fn a_problem_is_named_by_a_path_a_label_or_a_contest_and_an_exact_name_wins() {
    let scratch = Scratch::new();
    for name in ["cf9-a", "cf9-b", "a"] {
        scratch.problem(name, "", "");
    }
    scratch.problem("titled", "url = 'https://codeforces.com/contest/2/problem/C'", "");
    scratch.write("crates/cf9-b/C", "");

    // No problem has a case, so each is one line of the report, and nothing is built.
    for (typed, problems) in [
        ("crates/cf9-a/src/main.rs", "cf9-a"),
        ("C", "titled"),
        ("https://codeforces.com/problemset/problem/2/c?locale=en", "titled"),
        ("a", "a"),
        ("cf9", "cf9-a cf9-b"),
        ("cf2", "titled"),
    ] {
        let verified = scratch.xtask(&format!("verify {typed} --format json"));
        assert_eq!(verified.column("problem").join(" "), problems, "{typed}");
        let from_a_crate =
            scratch.xtask_in("crates/cf9-b", &format!("verify {typed} --format json"));
        assert_eq!(from_a_crate.column("problem").join(" "), problems, "{typed}");
    }
    scratch.xtask_in("crates/a", "verify typo").expect(2, &["there is no problem `typo`"]);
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
fn the_path_of_another_solution_means_that_solution_and_leaves_the_problems_record_alone() {
    let scratch = with_rival_solutions();
    scratch.xtask("verify --accept").expect(0, &[]);
    for (typed, source) in [
        ("src/bin/dfs.rs", "src/bin/dfs.rs"),
        ("src/bin/bfs", "src/bin/bfs/main.rs"),
        ("src/bin/bfs/queue.rs", "src/bin/bfs/main.rs"),
        ("wrong/x.rs", "wrong/x.rs"),
    ] {
        let records = scratch.xtask(&format!("verify t crates/t/{typed} --format json")).records();
        assert_eq!(records[0]["verdict"], "AC");
        assert_eq!(records[2]["verdict"], "WA");
        assert_eq!(records[2]["solution"], format!("crates/t/{source}"));
    }
    let failed = scratch.xtask_in("crates/t/src/bin", "verify dfs.rs").expect(1, &["WA"]);
    scratch.xtask_in("crates/t/src", &failed.command_in("rerun")).expect(1, &["WA"]);
    assert_eq!(scratch.xtask("list --format json").column("status"), ["passing"]);

    assert_eq!(scratch.xtask("run crates/t/src/bin/dfs.rs --case a").stdout, "3\n");
    scratch.xtask("bundle crates/t/src/bin/dfs.rs").expect(1, &["WA"]);
    scratch.xtask("bundle crates/t/wrong/x.rs --force").expect(0, &["3 * n"]);

    scratch
        .settings("t", "generator = { source = 'gen.rs' }\nbrute-force = { source = 'brute.rs' }");
    scratch.example("t", "gen", "gen.rs", r#"println!("5")"#);
    scratch.example("t", "brute", "brute.rs", &printing("n + n"));
    scratch
        .xtask("stress crates/t/src/bin/dfs.rs --runs 1")
        .expect(1, &["stress crates/t/src/bin/dfs.rs"]);
    assert!(!scratch.has("fixtures/t/stress"));
}

#[test]
fn a_solution_that_cannot_be_judged_never_gets_the_solvers_verdict() {
    let scratch = with_rival_solutions();
    scratch.write("crates/t/Sol.java", "");
    for stray in ["src/old.rs", "attempt.rs", "first.py", "Sol.java"] {
        for command in ["verify", "bundle", "stress"] {
            let refused = scratch.xtask(&format!("{command} crates/t/{stray}"));
            refused.expect(2, &[&format!("crates/t/{stray} is no program that cargo builds")]);
        }
    }
    scratch.xtask("run crates/t/first.py").expect(2, &["is no program that cargo builds"]);
    scratch.xtask("verify crates/t/src/bin/dfs").expect(2, &["there is no problem"]);
    scratch.xtask("add crates/t/src/bin/dfs.rs brute-force").expect(2, &["is not the solver of t"]);
    for command in ["list", "watch"] {
        scratch
            .xtask(&format!("{command} crates/t/wrong/x.rs"))
            .expect(2, &["is not the solver of t"]);
    }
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
