//! `list`, the records behind it, and what verify says of problems that nobody has solved yet.

use crate::harness::{Scratch, browser, doubling, printing};
use serde_json::json;

fn statuses(scratch: &Scratch) -> String {
    scratch.xtask("list --format json").column("status").join(" ")
}

fn with_problem() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("a", "require-snapshots = false", &doubling());
    scratch.case("a/1", "1\n", "2\n");
    scratch
}

#[test]
fn problems_are_grouped_by_contest_and_a_template_is_unsolved() {
    let scratch = Scratch::with_libraries();
    for label in ["A", "B", "C", "D"] {
        let mut task = browser::task(&format!("{label}. Listed \u{1b}"));
        task["url"] = format!("https://codeforces.com/contest/77/problem/{label}").into();
        task["tests"] = json!([{ "input": "1", "output": "2" }, { "input": "2", "output": "4" }]);
        scratch.write("task.json", task.to_string());
        scratch.xtask(&format!("new cf77-{label} --from task.json")).expect(0, &[]);
    }
    scratch.xtask("new without-cases").expect(0, &[]);
    for (problem, answer) in [("cf77-a", "2 * n"), ("cf77-b", "n + 1"), ("cf77-c", "2 * n")] {
        scratch.solver(problem, &printing(answer));
    }
    // Git on Windows may have changed the line ends.
    scratch.edit("crates/cf77-d/src/main.rs", "\n", "\r\n");

    let mut report = scratch.xtask("verify").report();
    scratch.solver("cf77-c", &printing("n + n"));
    report += &scratch.xtask("list").report();
    report += &scratch.xtask("list b --format json").report();
    insta::assert_snapshot!(report);

    assert_eq!(scratch.xtask("verify d --format json").column("verdict"), ["WA", "WA", "JE"]);
    scratch.xtask("verify d").expect(1, &["Failed: 1 problem unsolved"]);
    scratch.xtask("verify d --case sample-1").expect(1, &["WA cf77-d sample-1"]);
}

#[test]
fn the_users_own_template_is_new_too_and_nothing_is_built() {
    let scratch = Scratch::with_libraries();
    scratch.xtask("list").expect(0, &["no problems yet"]);
    scratch.xtask("new from-ours").expect(0, &[]);
    scratch.write(".config/xtask/templates/solver.rs", "fn main() { todo!(\"{{name}}\") }");
    scratch.xtask("new from-yours").expect(0, &[]);

    let listed = scratch.xtask_with("XTASK_LOG", "debug", "list --format json");
    assert_eq!(listed.column("status"), ["new", "new"]);
    assert_eq!(listed.stderr.matches("running").count(), 1, "{}", listed.stderr);

    scratch.write("crates/from-yours/src/solution.rs", "");
    assert_eq!(statuses(&scratch), "new unjudged");
}

#[test]
fn no_change_to_what_a_verdict_depends_on_leaves_a_problem_passing() {
    let scratch = with_problem();
    scratch.library("algo", "pub const FACTOR: usize = 2;");
    scratch.depend("a", "algo", &[]);
    scratch.write("table.txt", "2");
    scratch
        .solver("a", &printing(r#"n * algo::FACTOR * include_str!("../../../table.txt").len()"#));
    assert_eq!(statuses(&scratch), "unjudged");
    scratch.xtask("verify").expect(0, &[]);
    assert_eq!(statuses(&scratch), "passing");

    for (file, from, to) in [
        ("crates/a/src/main.rs", "n * ", "n + "),
        ("crates/a/Cargo.toml", "256", "128"),
        ("crates/algo/src/lib.rs", "2", "3"),
        ("fixtures/a/1.ans", "2", "3"),
        ("table.txt", "2", "22"),
    ] {
        let original = scratch.read(file);
        scratch.swap(file, from, to);
        assert_eq!(statuses(&scratch), "unjudged", "{file}");
        scratch.write(file, original);
        assert_eq!(statuses(&scratch), "passing", "{file}");
    }
    scratch.problem("b", "", "");
    assert_eq!(statuses(&scratch), "passing unjudged");
    scratch.case("a/2", "2\n", "5\n");
    assert_eq!(statuses(&scratch), "unjudged unjudged");
}

#[test]
#[cfg(unix)]
fn a_commands_imports_the_users_flags_and_a_broken_link_are_changes_too() {
    let scratch = with_problem();
    scratch.settings("a", "checker = { protocol = 'testlib', command = ['sh', 'check.py'] }");
    scratch.write("crates/a/check.py", "exit\nimport util\n");
    scratch.write("crates/a/util.py", "");
    scratch.xtask_with("RUSTFLAGS", "--cfg=lenient", "verify").expect(0, &[]);
    assert_eq!(statuses(&scratch), "unjudged");

    scratch.xtask("verify").expect(0, &[]);
    scratch.write("crates/a/util.py", "strict = True");
    assert_eq!(statuses(&scratch), "unjudged");

    scratch.write("crates/a/util.py", "");
    assert_eq!(statuses(&scratch), "passing");
    std::os::unix::fs::symlink("nowhere", scratch.path("fixtures/a/2.in")).unwrap();
    assert_eq!(statuses(&scratch), "unjudged");
}

#[test]
fn only_a_whole_verify_is_recorded() {
    let scratch = with_problem();
    scratch.case("a/2", "2\n", "5\n");
    scratch.write("other/1.in", "1");
    scratch.write("other/1.ans", "2");
    for options in ["--case 1", "--shard 1/2", "--fixtures other", "--time-limit 30000"] {
        scratch.xtask(&format!("verify a {options}"));
        assert_eq!(statuses(&scratch), "unjudged", "{options}");
    }
    scratch.xtask("verify a").expect(1, &[]);
    assert_eq!(statuses(&scratch), "failing");
}

#[test]
fn a_case_that_is_added_during_a_verify_is_not_vouched_for() {
    let scratch = with_problem();
    let late_case = scratch.path("fixtures/a/late.in");
    scratch.solver("a", &format!("std::fs::write({late_case:?}, []).unwrap(); {}", doubling()));
    scratch.xtask("verify").expect(0, &["1 AC"]);
    assert_eq!(statuses(&scratch), "unjudged");
}

#[test]
#[cfg(target_os = "linux")]
fn what_watch_has_found_is_listed() {
    let scratch = with_problem();
    let mut watch = crate::harness::Background::start(scratch.command(&["watch", "a"]));
    watch.stdout.wait_for("target/submit/a.rs");
    assert_eq!(statuses(&scratch), "passing");
}

#[test]
fn a_skipped_problem_is_named_with_its_reason_and_is_judged_only_by_its_own_name() {
    let scratch = Scratch::new();
    scratch.problem("cf1-a", "skip = 'too hard'", "");
    scratch.case("cf1-a/sample", "", "1");
    for arguments in ["verify", "verify cf1"] {
        scratch
            .xtask(arguments)
            .expect(0, &["cf1-a skipped: too hard", "Nothing was judged: 1 problem skipped"]);
    }
    let skipped =
        serde_json::json!({ "kind": "skipped", "problem": "cf1-a", "reason": "too hard" });
    assert_eq!(scratch.xtask("verify --format json").records(), [skipped]);
    scratch.xtask("verify cf1 a").expect(1, &["WA", "too hard"]);
    scratch.xtask("list").expect(0, &["skipped too hard"]);
    assert_eq!(scratch.xtask("list --format json").column("status"), ["skipped"]);

    scratch.settings("cf1-a", "skip = ''");
    scratch.xtask("verify").expect(2, &["`skip` needs a reason"]);
}
