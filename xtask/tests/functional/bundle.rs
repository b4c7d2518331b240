//! `bundle`: what is handed over, and when.

use crate::scratch::Scratch;

/// A problem that must print `answer`, with a library that it knows as `lib`.
pub fn with_library(name: &str, main: &str, answer: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .problem(name, "", "")
        .case(&format!("{name}/a"), "", answer)
        .write(format!("crates/{name}/src/main.rs"), main);
    let dependency =
        format!("[dependencies]\nlib = {{ package = '{name}-lib', path = '../library' }}");
    scratch.edit(&format!("crates/{name}/Cargo.toml"), "[dependencies]", &dependency);
    let manifest = format!(
        "[package]\nname = '{name}-lib'\nedition = '2024'\n[dependencies]\nio-util.workspace = true\n"
    );
    scratch.write("crates/library/Cargo.toml", manifest);
    for (path, source) in files {
        scratch.write(format!("crates/library/src/{path}"), source);
    }
    scratch
}

/// Cargo's build and the bundle must agree, with nothing kept for want of a better idea.
#[track_caller]
pub fn bundled(scratch: &Scratch, name: &str) -> String {
    scratch.xtask("verify --accept").expect(0, &[]);
    let ran = scratch
        .xtask(&format!("bundle {name}"))
        .expect(0, &["AC on", "2021 or 2024", "Proved: pruning"]);
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn the_three_bundles_are_small_and_clean_with_the_solver_on_top() {
    for problem in ["join-k", "rbs-game", "coin-games"] {
        let (scratch, name) = (Scratch::new(), format!("bundled-{problem}"));
        scratch
            .borrow(problem, &name)
            .xtask(&format!("bundle {name} -o out.rs"))
            .expect(0, &["AC on", "2021 or 2024", "Proved: pruning"]);
        let bundle = scratch.read("out.rs");
        let solver = scratch.read(&format!("crates/{name}/src/main.rs"));
        let (top, libraries) = bundle.split_once("// Bundled by").unwrap();
        assert!(solver.split("mod bits;").all(|part| top.contains(part)));
        assert!(bundle.len() < 32 << 10, "{problem}: {} bytes", bundle.len());
        assert!(
            ["///", "//!", "#[test]", "mod grid"]
                .iter()
                .all(|unwanted| !libraries.contains(unwanted))
        );
        let mut rustc = std::process::Command::new("rustc");
        let arguments = ["out.rs", "--edition=2021", "--emit=metadata", "-Dwarnings"];
        assert!(rustc.args(arguments).current_dir(&scratch.root).status().unwrap().success());
    }
}

#[test]
fn only_a_bundle_that_passes_is_written_and_never_over_other_work() {
    let scratch = Scratch::new();
    scratch
        .problem("checked", "", "let count = 1; println!(\"{}\", 2 * count)")
        .xtask("bundle checked -o out.rs")
        .expect(0, &["only compiled"]);
    scratch
        .case("checked/a", "1\n", "2\n")
        .xtask("bundle checked -o out.rs")
        .expect(0, &["AC on 1 case"]);
    scratch.xtask("bundle checked -o crates/checked/src/main.rs").expect(2, &["is no bundle"]);
    let good = scratch.read("out.rs");
    scratch.edit("crates/checked/src/main.rs", "2 *", "(2 + cfg!(ONLINE_JUDGE) as usize) *");
    scratch
        .xtask("bundle checked -o out.rs")
        .expect(1, &["WA: the bundle fails a", "Nothing was written"]);
    scratch.edit("crates/checked/src/main.rs", "* count", "* cuont");
    scratch.xtask("bundle checked -o out.rs").expect(1, &["CE", "cuont"]);
    assert_eq!(scratch.read("out.rs"), good);
}

#[test]
fn a_solver_pays_only_for_what_it_uses() {
    let size = |name: &str, solve: &str| {
        let scratch = Scratch::new();
        scratch.problem(name, "", &format!("io_util::run(|input, output| {{ {solve} }})"));
        scratch.xtask(&format!("bundle {name}")).expect(0, &["Proved: pruning"]).stdout.len()
    };
    let plain = size("paid-pair", "let (a, b): (i64, i64) = input.read()?; output.line(a + b)");
    let listed = size("paid-list", "output.line(input.list::<i64>()?.iter().sum::<i64>())");
    assert!(plain <= 20 << 10 && listed <= plain + 1024, "{plain} and {listed} bytes");
}

#[test]
fn a_failure_is_never_tried_again() {
    let scratch = Scratch::new();
    let body = format!(
        "println!(\"{{}}\", std::fs::File::create_new({:?}).is_err())",
        scratch.root.join("tried")
    );
    scratch.problem("fickle", "", &body).case("fickle/a", "", "true");
    scratch.xtask("bundle fickle").expect(1, &["WA: the bundle fails a"]);
}

#[test]
fn an_edition_is_named_only_if_it_passed() {
    let scratch = Scratch::new();
    let body = "let memo = std::cell::RefCell::new(Vec::<u8>::new());
        if let Some(known) = memo.borrow().first() { println!(\"{known}\") } else { memo.borrow_mut().push(1) };";
    scratch.problem("rescoped", "", body).case("rescoped/a", "", "");
    scratch
        .xtask("bundle rescoped")
        .expect(0, &["for edition 2024 on", "in edition 2021 the bundle fails"]);
}

#[test]
fn many_right_answers_get_a_hint_a_way_round_and_a_checker() {
    let scratch = Scratch::new();
    scratch.problem("manifold", "", "println!(\"2 1\")").case("manifold/a", "2", "1 2");
    scratch.xtask("bundle manifold").expect(1, &["cargo xtask add manifold checker", "--force"]);
    assert!(
        scratch
            .xtask("bundle manifold --force")
            .expect(0, &["warning", "FAILS"])
            .stdout
            .contains("2 1")
    );

    scratch.xtask("add manifold checker").expect(0, &["crates/manifold/jury/checker.rs"]);
    scratch.xtask("add manifold checker").expect(2, &["has a checker already"]);
    assert_eq!(
        scratch.xtask("verify").expect(1, &["JE manifold a", "not yet implemented"]).stderr,
        ""
    );
    scratch.edit(
        "crates/manifold/jury/checker.rs",
        "todo!(\"check {values:?}\")",
        "values[0] != values[1]",
    );
    scratch.xtask("bundle manifold").expect(0, &["AC on 1 case"]);
}

#[test]
fn the_url_picks_a_profile_and_only_sure_limits_fail() {
    let scratch = Scratch::new();
    let body = "println!(\"{}\", cfg!(ONLINE_JUDGE))";
    scratch.problem("profiled", "url = 'https://judge.yosupo.jp/problem/x'", body).case(
        "profiled/a",
        "",
        "false",
    );
    scratch.xtask("bundle profiled").expect(0, &["on library-checker"]);
    scratch.xtask("bundle profiled --judge codeforces").expect(1, &["WA"]);
    scratch.xtask("bundle profiled --judge atcodr").expect(2, &["did you mean `atcoder`"]);
    scratch.write("xtask/judges.toml", "[mine]\neditions = ['2018']\nsource-limit-bytes = 9");
    scratch
        .xtask("bundle profiled --judge mine")
        .expect(0, &["may take no more than 9 bytes", "only edition 2018"]);
    scratch.edit("xtask/judges.toml", "= 9", "= 9\nsure = true");
    scratch.xtask("bundle profiled --judge mine").expect(1, &["mine takes at most"]);
}

#[test]
#[cfg(target_os = "linux")]
fn in_its_folder_a_problem_needs_no_name_and_may_go_to_the_clipboard() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    scratch.problem("copied", "", "").xtask("bundle").expect(2, &["name a PROBLEM"]);
    let copy = |script: String| {
        // Every one, so that no real clipboard is touched.
        for tool in
            ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"].map(|tool| format!("bin/{tool}"))
        {
            scratch.write(&tool, format!("#!/bin/sh\n{script}"));
            std::fs::set_permissions(scratch.root.join(tool), PermissionsExt::from_mode(0o755))
                .unwrap();
        }
        let path =
            format!("{}:{}", scratch.root.join("bin").display(), std::env::var("PATH").unwrap());
        let mut command = scratch.command(&["bundle", "--copy"]);
        crate::scratch::Ran::from(
            command
                .env("PATH", path)
                .current_dir(scratch.root.join("crates/copied/src"))
                .output()
                .unwrap(),
        )
    };
    assert_eq!(
        copy(format!("cat > {:?}", scratch.root.join("clipboard")))
            .expect(0, &["Bundled copied"])
            .stdout,
        ""
    );
    assert!(scratch.read("clipboard").starts_with("fn main"));
    copy("exit 1".into()).expect(2, &["cannot copy", "Use -o FILE"]);
}
