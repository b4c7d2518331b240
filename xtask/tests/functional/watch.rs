//! A live round. Each step waits for a line or a file, and none for a time.
#![cfg(target_os = "linux")]

use crate::harness::watching::{Watching, save};
use crate::harness::{Background, Scratch, browser, doubling, eventually, printing, signals};
use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

/// One problem of a Codeforces round. Its answer is `2 * n`.
fn codeforces_task(label: &str) -> Value {
    let mut task = browser::task(&format!("{label}. Twice"));
    task["url"] = format!("https://codeforces.com/contest/2000/problem/{label}").into();
    task["timeLimit"] = json!(600_000);
    task["tests"] =
        json!([{ "input": "1\n", "output": "2\n" }, { "input": "3\n", "output": "6\n" }]);
    task["batch"] = json!({ "id": "never complete", "size": 9 });
    task
}

/// A workspace with the problem `p`, whose solver has this body, and whose one case wants `1`.
fn with_problem(body: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("p", "require-snapshots = false", body);
    scratch.case("p/a", "", "1");
    scratch
}

fn watch_p(scratch: &Scratch) -> Watching {
    Watching::run(scratch.command(&["watch", "p", "--format", "json"]))
}

/// The body of a solver that never ends. It makes a file in `pids/` that is named for its process.
fn hanging(scratch: &Scratch) -> String {
    let folder = scratch.path("pids");
    fs::create_dir(&folder).unwrap();
    format!(
        "std::fs::write(std::path::Path::new({folder:?}).join(std::process::id().to_string()), [])
            .unwrap();
        loop {{ std::thread::park() }}"
    )
}

/// The folders in `/proc` of the runs of that solver that are alive.
fn hanging_solvers(scratch: &Scratch) -> Vec<PathBuf> {
    let mut processes = Vec::new();
    for file in fs::read_dir(scratch.path("pids")).unwrap() {
        processes.push(Path::new("/proc").join(file.unwrap().file_name()));
    }
    processes.retain(|process| process.exists());
    processes
}

#[test]
fn a_round_is_played() {
    let scratch = Scratch::with_libraries();
    let mut watching = Watching::start(&scratch);
    for label in ["A", "A", "B"] {
        watching.send(&codeforces_task(label));
    }
    for problem in ["cf2000-a", "cf2000-b"] {
        assert_eq!(watching.wait_for(json!({ "kind": "added" }))["problem"], problem);
    }

    save(&scratch, "cf2000-a", &printing("n + 1"));
    for build in ["quick", "judge"] {
        watching.wait_for(json!({ "build": build, "case": "sample-2", "verdict": "WA" }));
    }

    let unchecked = watching.wait_for(json!({ "kind": "unchecked-bundle", "problem": "cf2000-a" }));
    let unchecked = unchecked["path"].as_str().unwrap();
    assert!(unchecked.ends_with("target/unchecked/cf2000-a.rs"), "{unchecked}");
    assert!(scratch.read(unchecked).contains("n + 1"));

    // The case that failed last is judged first.
    save(&scratch, "cf2000-a", &doubling());
    let first_pass = watching.wait_for(json!({ "build": "quick", "verdict": "AC" }));
    assert_eq!(first_pass["case"], "sample-2");
    let bundled = watching.wait_for(json!({ "kind": "bundle", "problem": "cf2000-a" }));
    let bundle = bundled["path"].as_str().unwrap();
    assert!(bundle.ends_with("target/submit/cf2000-a.rs"), "{bundle}");
    assert!(scratch.read(bundle).contains("2 * n") && !scratch.has(unchecked));

    // A save withdraws the bundle, and the save of another problem does not wait its turn.
    save(&scratch, "cf2000-a", &hanging(&scratch));
    eventually("the solver starts", || !hanging_solvers(&scratch).is_empty());
    assert!(!scratch.has(bundle));
    let first_runs = hanging_solvers(&scratch);
    save(&scratch, "cf2000-b", &doubling());
    watching.wait_for(json!({ "kind": "bundle", "problem": "cf2000-b" }));
    assert!(first_runs.iter().all(|process| !process.exists()));

    // The problem that was cut short is judged again afterwards.
    eventually("the solver starts again", || !hanging_solvers(&scratch).is_empty());
    signals::send_to_group(&watching.xtask.process, signals::SIGINT);
    assert_eq!(watching.xtask.finish().code, None);
    eventually("no run of the solver is left", || hanging_solvers(&scratch).is_empty());
    eventually("every temporary file goes", || scratch.temporary_files() == 0);
}

#[test]
fn a_library_or_a_case_is_a_save_too_and_a_broken_manifest_is_survived() {
    let manifest = "crates/heeded/Cargo.toml";
    let scratch = Scratch::new();
    scratch.library("algo", "pub const N: u8 = 1;");
    scratch.problem("heeded", "", r#"println!("{}", algo::N)"#);
    scratch.depend("heeded", "algo", &[]);
    scratch.case("heeded/a", "", "2");
    let mut watching = Watching::start(&scratch);

    scratch.edit("crates/algo/src/lib.rs", "1", "2");
    watching.wait_for(json!({ "kind": "bundle" }));
    scratch.edit(manifest, "[dependencies]", "[dependencies");
    eventually("the bundle goes", || !scratch.has("target/submit/heeded.rs"));

    scratch.edit(manifest, "[dependencies\n", "[dependencies]\n");
    watching.wait_for(json!({ "build": "judge", "verdict": "AC" }));
    scratch.write("fixtures/heeded/a.ans", "3");
    watching.wait_for(json!({ "build": "judge", "verdict": "WA" }));
}

#[test]
fn off_a_terminal_only_what_is_new_is_printed() {
    let scratch = Scratch::new();
    scratch.problem("double", "", &printing("n + 1"));
    scratch.case("double/a", "1\n", "2\n");
    scratch.case("double/b", "3\n", "6\n");

    let mut watch = Background::start(scratch.command(&["watch", "double"]));
    watch.stdout.wait_for("input");
    save(&scratch, "double", &doubling());
    watch.stdout.wait_for("target/submit/double.rs");
    insta::assert_snapshot!(watch.kill().report());
}

#[test]
fn a_module_is_followed_outside_its_crate_and_through_a_link() {
    let scratch = with_problem("");
    scratch.write("../far/a.rs", "pub const N: u8 = 1;");
    scratch.write("../linked/b.rs", "pub const N: u8 = 1;");
    symlink(scratch.path("../linked/b.rs"), scratch.path("crates/p/src/b.rs")).unwrap();
    let main = r#"#[path = "../../../../far/a.rs"] mod a; mod b;
        fn main() { print!("{}", a::N * b::N) }"#;
    scratch.write("crates/p/src/main.rs", main);

    let mut watching = watch_p(&scratch);
    for module in ["../far/a.rs", "../linked/b.rs"] {
        watching.wait_for(json!({ "kind": "bundle" }));
        scratch.edit(module, "1", "2");
        watching.wait_for_verdict("WA");
        assert!(!scratch.has("target/submit/p.rs"));
        scratch.edit(module, "2", "1");
    }
}

#[test]
fn an_included_file_is_followed_though_it_is_named_like_an_editors_own() {
    let scratch = with_problem(r#"print!("{}", include_str!("table.log"))"#);
    scratch.write("crates/p/src/table.log", "1");
    let mut watching = watch_p(&scratch);
    watching.wait_for(json!({ "kind": "bundle" }));
    scratch.write("crates/p/src/table.log", "2");
    watching.wait_for_verdict("WA");
}

#[test]
fn an_outside_library_is_followed_with_its_own_dependency_and_after_it_is_put_back() {
    let scratch = with_problem(r#"print!("{}", outer::N)"#);
    let manifest = |name: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n");
    scratch.write(
        "../outer/Cargo.toml",
        manifest("outer") + "[dependencies]\ninner.path = '../inner'",
    );
    scratch.write("../outer/src/lib.rs", "pub use inner::N;");
    let write_inner = |number: u8| {
        scratch.write("../inner/src/lib.rs", format!("pub const N: u8 = {number};"));
        scratch.write("../inner/Cargo.toml", manifest("inner"));
    };
    write_inner(2);
    scratch.append_to_manifest("p", "[dependencies]\nouter.path = '../../../outer'\n");

    let mut watching = watch_p(&scratch);
    watching.wait_for(json!({ "kind": "unchecked-bundle" }));
    write_inner(1);
    watching.wait_for(json!({ "kind": "bundle" }));
    fs::remove_dir_all(scratch.path("../inner")).unwrap();
    eventually("the file goes", || !scratch.has("target/submit/p.rs"));
    write_inner(3);
    watching.wait_for_verdict("WA");
}

#[test]
fn a_folder_that_is_swapped_is_judged_again() {
    let scratch = with_problem(r#"print!("1")"#);
    scratch.case("../spare/cases/a", "", "2");
    scratch.write("spare/crate/Cargo.toml", scratch.read("crates/p/Cargo.toml"));
    scratch.write("spare/crate/src/main.rs", r#"fn main() { print!("2") }"#);
    let swap = |folder: &str, spare: &str| {
        fs::rename(scratch.path(folder), scratch.path(&format!("{spare}.old"))).unwrap();
        fs::rename(scratch.path(spare), scratch.path(folder)).unwrap();
    };

    let mut watching = watch_p(&scratch);
    watching.wait_for(json!({ "kind": "bundle" }));
    swap("fixtures/p", "spare/cases");
    watching.wait_for_verdict("WA");
    assert!(!scratch.has("target/submit/p.rs"));
    swap("crates/p", "spare/crate");
    watching.wait_for_verdict("AC");
}

#[test]
fn only_what_goes_into_a_verdict_is_a_save_however_much_else_is_written() {
    let scratch = with_problem(r#"print!("1")"#);
    let command = "['sh', '-c', 'echo x >> notes; grep -q 1 $2', 'sh']";
    scratch.settings("p", &format!("checker = {{ protocol = 'testlib', command = {command} }}"));
    let mut watching = watch_p(&scratch);
    watching.wait_for(json!({ "kind": "bundle" }));

    for path in ["err.txt", "crates/p/src/err.txt"] {
        let mut file = fs::File::create(scratch.path(path)).unwrap();
        for _ in 0..50_000 {
            file.write_all(b"debug\n").unwrap();
        }
    }
    // Had any of that started an attempt, its verdict would come before this one.
    save(&scratch, "p", r#"print!("2")"#);
    assert_eq!(watching.wait_for(json!({ "kind": "case" }))["verdict"], "WA");
    assert!(!scratch.has("target/submit/p.rs"));
}

#[test]
fn a_current_file_outlives_watch_and_a_stale_one_goes_at_the_next_command() {
    let scratch = with_problem(r#"print!("1")"#);
    for name in ["big", "bigger"] {
        scratch.write(format!("fixtures/p/limits/{name}.in"), "");
    }
    let mut first = Background::start(scratch.command(&["watch", "p"]));
    assert!(first.stdout.wait_for("target/submit/p.rs").contains("1 passed, 2 RAN"));
    first.kill();

    let mut second = Background::start(scratch.command(&["watch"]));
    assert!(second.stdout.wait_for("target/submit/p.rs").contains("1 passed, 2 RAN"));
    second.stdout.wait_for("Listening");
    second.kill();
    scratch.xtask("verify").expect(0, &[]);
    assert!(scratch.has("target/submit/p.rs"));

    // A file that watch did not write is not its to remove.
    scratch.write("target/submit/mine.rs", "mine");
    scratch.swap("crates/p/src/main.rs", "1", "2");
    scratch.xtask("verify").expect(1, &["WA"]);
    assert!(!scratch.has("target/submit/p.rs") && scratch.has("target/submit/mine.rs"));
}

#[test]
fn a_round_goes_on_when_xtask_is_replaced() {
    let scratch = with_problem(r#"print!("2")"#);
    let xtask = scratch.path("../xtask");
    // A file that was just written cannot be run while another test's child still holds it open.
    let mut copy = scratch.command_for("cp");
    copy.arg(env!("CARGO_BIN_EXE_xtask")).arg(&xtask);
    scratch.finish(copy).expect(0, &[]);
    let mut command = scratch.command_for(&xtask);
    command.args(["watch", "--format", "json"]);

    let mut watching = Watching::run(command);
    fs::remove_file(&xtask).unwrap();
    save(&scratch, "p", r#"print!("1")"#);
    watching.wait_for(json!({ "kind": "bundle" }));
}

#[test]
fn a_port_that_is_asked_for_and_taken_is_an_error_and_so_is_an_unknown_setting() {
    let scratch = with_problem("");
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other.local_addr().unwrap().port();
    scratch.xtask(&format!("watch --port {port}")).expect(2, &["cannot listen", &port.to_string()]);

    scratch.write(".config/xtask/config.toml", "copy_on_pass = true");
    scratch.xtask("watch").expect(2, &["config.toml", "did you mean `copy-on-pass`?"]);
}

#[test]
fn the_quick_verdict_follows_the_solver_its_library_and_what_only_cargo_knows() {
    let scratch = Scratch::new();
    scratch.library("algo", "pub const FACTOR: usize = 2;");
    scratch.problem("a", "", &printing("algo::FACTOR * n"));
    scratch.depend("a", "algo", &[]);
    scratch.case("a/sample", "1\n", "2\n");
    let mut watching = Watching::run(scratch.command(&["watch", "a", "--format", "json"]));
    let mut next_quick_verdict = || {
        let quick = watching.wait_for(json!({ "build": "quick" }));
        let kind = if quick["verdict"] == "AC" { "bundle" } else { "unchecked-bundle" };
        watching.wait_for(json!({ "kind": kind }));
        quick
    };
    assert_eq!(next_quick_verdict()["verdict"], "AC");

    save(&scratch, "a", &printing("{ let unused = 1; algo::FACTOR * n + 1 }"));
    let wrong = next_quick_verdict();
    assert_eq!(wrong["notes"]["warning"], "main.rs:3: unused variable: `unused`");

    scratch.edit("crates/algo/src/lib.rs", "2", "1");
    assert_eq!(next_quick_verdict()["verdict"], "AC");

    save(&scratch, "a", &printing(r#"n + env!("CARGO_PKG_VERSION_MAJOR").len()"#));
    assert_eq!(watching.wait_for(json!({ "build": "quick" }))["verdict"], "AC");
}

#[test]
fn a_named_problem_rejoins_when_its_files_come_back_and_the_round_outlives_cargo_clean() {
    let scratch = with_problem(r#"print!("1")"#);
    scratch.problem("other", "", "");
    let mut watching = watch_p(&scratch);
    watching.wait_for(json!({ "kind": "bundle" }));
    fs::rename(scratch.path("crates/p"), scratch.path("stashed")).unwrap();
    eventually("the file goes", || !scratch.has("target/submit/p.rs"));
    fs::rename(scratch.path("stashed"), scratch.path("crates/p")).unwrap();
    watching.wait_for(json!({ "kind": "bundle" }));

    fs::rename(&scratch.target, scratch.path("cleaned")).unwrap();
    watching.wait_for(json!({ "kind": "bundle" }));
    assert!(scratch.has("target/submit/p.rs"));
}

#[test]
fn a_file_is_called_outdated_where_it_cannot_be_checked_or_replaced() {
    let scratch = with_problem(r#"print!("1")"#);
    watch_p(&scratch).wait_for(json!({ "kind": "bundle" }));
    scratch.xtask("bundle p -o a.rs").expect(0, &[]);
    scratch.edit("target/submit/p.rs", "print", "eprint");
    scratch.solver("p", r#"print!("2")"#);
    scratch.write("crates/broken/Cargo.toml", "[package");
    scratch.xtask("list").expect(2, &["target/submit", "may be outdated"]);

    fs::remove_dir_all(scratch.path("crates/broken")).unwrap();
    scratch
        .xtask("bundle p -o a.rs")
        .expect(1, &["a.rs: it is outdated", "kept as", "p.rs.edited"]);
}
