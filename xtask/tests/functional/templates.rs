//! Whose template a new problem is made from, and whose profile it gets.

use crate::harness::{Scratch, browser};

const LOOP: &str = "for _ in 0..read!(usize)";

/// What release 23cf2b6 wrote for a problem on Codeforces.
const STORED_TEMPLATE: &str = r#"//! # A. Stored

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(|input, output| {
        for _ in 0..input.count()? {
            solve(input, output)?;
        }
        Ok(())
    })
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let values: Vec<i64> = input.list()?;
    output.line(answer(&values))
}

fn answer(values: &[i64]) -> i64 {
    todo!("solve for {values:?}")
}
"#;

/// Adds a problem at this URL, and returns its solver.
fn new_solver(scratch: &Scratch, name: &str, url: &str) -> String {
    let mut task = browser::task(name);
    task["url"] = url.into();
    scratch.write("task.json", task.to_string());
    scratch.xtask(&format!("new {name} --from task.json")).expect(0, &[]);
    scratch.read(&format!("crates/{name}/src/main.rs"))
}

#[test]
fn codeforces_starts_with_a_loop_unless_the_user_has_a_template() {
    let scratch = Scratch::with_libraries();
    let on_codeforces =
        |name| new_solver(&scratch, name, "https://codeforces.com/contest/1/problem/A");
    let on_atcoder = |name| new_solver(&scratch, name, "https://atcoder.jp/contests/a/tasks/a_a");
    assert!(on_codeforces("looped").contains(LOOP));
    assert!(!on_atcoder("a1").contains(LOOP));
    scratch.xtask("verify looped").expect(1, &["unsolved"]);

    scratch.write(".config/xtask/templates/solver.rs", "// mine, for {{name}}");
    assert_eq!(on_codeforces("c4"), "// mine, for c4");
    scratch.write(".config/xtask/templates/atcoder/solver.rs", "// for AtCoder");
    assert_eq!(on_atcoder("a5"), "// for AtCoder");
    assert_eq!(on_codeforces("c6"), "// mine, for c6");
}

#[test]
fn no_untouched_template_passes_a_case_of_no_tests() {
    let scratch = Scratch::with_libraries();
    let url = "https://codeforces.com/contest/2/problem/A";
    let today = new_solver(&scratch, "no-tests", url);
    for stored in std::fs::read_dir(scratch.path("fixtures/no-tests")).unwrap() {
        std::fs::remove_file(stored.unwrap().path()).unwrap();
    }
    scratch.case("no-tests/zero", "0\n", "");

    let retitled = today.replace("//! # ", "//! # Another title for ");
    for solver in [&retitled, STORED_TEMPLATE, &STORED_TEMPLATE.replace('\n', "\r\n")] {
        scratch.write("crates/no-tests/src/main.rs", solver);
        scratch.xtask("list").expect(0, &["1 new"]);
    }
    scratch.xtask("verify").expect(1, &["unsolved"]);

    scratch.edit("crates/no-tests/src/main.rs", "todo!", "unreachable!");
    scratch.xtask("list").expect(0, &["1 unjudged"]);
}

#[test]
fn any_template_is_made_to_open_the_named_files() {
    let scratch = Scratch::with_libraries();
    let mut task = browser::task("Gate");
    task["input"] = serde_json::json!({ "type": "file", "fileName": "gate.in" });
    for (name, call, opening) in [
        ("g1", "buffered(solve)", "buffered_files"),
        ("g2", "io_util::buffered(solve)", "buffered_files"),
        ("g3", "io_util::run(solve)", "run_files"),
    ] {
        task["url"] = format!("https://example.com/{name}").into();
        scratch.write("task.json", task.to_string());
        scratch.write(".config/xtask/templates/solver.rs", call);
        scratch.xtask(&format!("new {name} --from task.json")).expect(0, &[]);
        let expected = format!(r#"io_util::{opening}("gate.in", "-", solve)"#);
        assert_eq!(scratch.read(&format!("crates/{name}/src/main.rs")), expected);
    }
}

#[test]
fn the_users_profile_overrides_single_keys() {
    let scratch = Scratch::new();
    scratch.problem("p", "", r#"print!("{}", cfg!(ONLINE_JUDGE))"#);
    scratch.case("p/a", "", "true");
    scratch.write(".config/xtask/judges.toml", "[codeforces]\nsource-limit-bytes = 10\n[mine]\n");
    scratch.xtask("bundle p").expect(1, &["takes at most 10 bytes"]);
    scratch.xtask("bundle p --judge mine").expect(1, &["WA"]);

    scratch.write(".config/xtask/judges.toml", "[codeforces]\nflag = []");
    scratch.xtask("verify").expect(2, &[".config/xtask/judges.toml", "line 2", "`flag`"]);
}
