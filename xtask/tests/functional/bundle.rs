//! `bundle`: what is handed over, where to, and when.
//!
//! Every bundle costs several runs of the compiler, so only what needs the real command is here.
//! What goes into a bundle is tested in the bundler library, and `docs.rs` holds the size of a
//! typical one.

use crate::harness::{Scratch, has_tool};

const KIB: usize = 1024;

#[test]
fn join_ks_bundle_is_small_and_clean_with_the_solver_on_top() {
    assert_bundles_well("join-k", 32 * KIB);
}

#[test]
fn rbs_games_bundle_is_small_and_clean_with_the_solver_on_top() {
    assert_bundles_well("rbs-game", 21 * KIB);
}

#[test]
fn coin_games_bundle_is_small_and_clean_with_the_solver_on_top() {
    assert_bundles_well("coin-games", 25 * KIB);
}

fn assert_bundles_well(problem: &str, max_bytes: usize) {
    let name = format!("bundled-{problem}");
    let scratch = Scratch::with_libraries();
    scratch.shipped_problem(problem, &name);
    scratch.copy_from_repository(&format!("fixtures/{problem}"), &format!("fixtures/{name}"));
    let bundled = scratch.xtask(&format!("bundle {name} -o out.rs"));
    let bundled = bundled
        .expect(0, &["AC on", "2021 or 2024", "Proved: it is the same program as its crate."]);
    assert!(!bundled.stderr.contains("warning"), "{}", bundled.stderr);

    let bundle = scratch.read("out.rs");
    assert!(bundle.len() <= max_bytes, "it has {} bytes", bundle.len());
    let (top, libraries) = bundle.split_once("// Bundled by").unwrap();
    // join-k's one module is put in place of its declaration.
    for part in scratch.read(&format!("crates/{name}/src/main.rs")).split("mod bits;") {
        assert!(top.contains(part), "the solver is not as it was written");
    }
    for unwanted in ["///", "//!", "#[test]", "mod grid"] {
        assert!(!libraries.contains(unwanted), "it has {unwanted}");
    }

    let mut rustc = scratch.command_for("rustc");
    rustc.args(["out.rs", "--edition=2021", "--emit=metadata", "-Dwarnings"]);
    scratch.finish(rustc).expect(0, &[]);
}

#[test]
fn only_a_bundle_that_passes_is_written_unless_it_is_forced_and_never_over_other_work() {
    let solver = "crates/pair/src/main.rs";
    let scratch = Scratch::new();
    scratch.problem("pair", "", r#"println!("{} {}", 1, 2)"#);
    scratch.case("pair/a", "2\n", "1 2\n");
    // A case with no answer is run, and is not counted as one that was checked.
    scratch.write("fixtures/pair/limits/big.in", "");
    scratch.write("out.rs", "// Bundled by `cargo xtask bundle`.\n");
    let mut report = scratch.xtask("bundle pair -o out.rs").report();
    let good_bundle = scratch.read("out.rs");
    assert!(good_bundle.starts_with("fn main"));
    report += &scratch.xtask(&format!("bundle pair -o {solver}")).report();

    // The solver is wrong only with its judge's flag.
    scratch.edit(solver, "1, 2", "1, 2 + cfg!(ONLINE_JUDGE) as u8");
    report += &scratch.xtask("bundle pair -o out.rs").report();
    report += &scratch.xtask("bundle pair --force").report();
    insta::assert_snapshot!(report);

    scratch.solver("pair", "oops");
    scratch.xtask("bundle pair -o out.rs").expect(1, &["CE: the solver does not compile", "oops"]);
    scratch.solver("pair", r#"println!("{}", env!("CARGO"))"#);
    scratch.xtask("bundle pair -o out.rs").expect(2, &["main.rs", "`env!`"]);
    assert_eq!(scratch.read("out.rs"), good_bundle);
}

#[test]
fn a_failure_is_never_tried_again_and_a_malformed_case_is_not_skipped() {
    let scratch = Scratch::new();
    // The solver is wrong on its first run, and right on every later one.
    let first_run = scratch.path("tried");
    let body = format!(r#"println!("{{}}", std::fs::File::create_new({first_run:?}).is_err())"#);
    scratch.problem("fickle", "", &body);
    scratch.case("fickle/a", "", "true");
    scratch.xtask("bundle fickle").expect(1, &["WA: the solver fails a"]);

    scratch.write("fixtures/fickle/b.ans", "");
    scratch.xtask("bundle fickle").expect(1, &["JE", "b.ans has no input"]);
}

#[test]
fn a_bundle_compiles_only_in_an_edition_in_which_it_is_the_same_program() {
    // In edition 2021 the first borrow lasts through the `else`, and the second one fails.
    let body = r#"let memo = std::cell::RefCell::new(None::<u8>);
        if let Some(known) = *memo.borrow() {
            println!("{known}")
        } else {
            println!("{}", memo.try_borrow_mut().is_ok())
        };"#;
    let scratch = Scratch::new();
    scratch.problem("rescoped", "", body);
    scratch.case("rescoped/a", "", "true");
    let mut report = scratch.xtask("bundle rescoped -o out.rs").report();
    let compile_in = |edition| {
        let mut rustc = scratch.command_for("rustc");
        rustc.args(["out.rs", "--emit=metadata", "--edition", edition]);
        scratch.finish(rustc)
    };
    compile_in("2021").expect(1, &["submit this file as Rust 2024"]);
    compile_in("2024").expect(0, &[]);
    // Kattis has only edition 2021, and there the bundle fails its case.
    report += &scratch.xtask("bundle rescoped --judge kattis -o out.rs").report();
    insta::assert_snapshot!(report);
}

#[test]
fn a_bundle_that_differs_from_its_crate_fails_though_it_passes_every_case() {
    let scratch = Scratch::new();
    // In the bundle this path is spelt `self::spell`.
    scratch.library("spelling", "pub fn spell() -> &'static str { stringify!(crate::spell) }");
    scratch.problem("spelt", "", r#"eprintln!("{}", spelling::spell())"#);
    scratch.depend("spelt", "spelling", &[]);
    scratch.case("spelt/a", "", "");
    let mut report = scratch.xtask("bundle spelt -o out.rs").report();
    assert!(!scratch.has("out.rs"));
    report += &scratch.xtask("bundle spelt -o out.rs --force").report();
    assert!(scratch.has("out.rs"));
    insta::assert_snapshot!(report);
}

#[test]
fn a_bundle_inherits_no_verdict_that_rests_on_what_only_cargo_was_told() {
    let scratch = Scratch::new();
    scratch.problem("homely", "", r#"println!("{}", cfg!(at_home))"#);
    scratch.case("homely/a", "", "true");
    scratch.xtask_with("RUSTFLAGS", "--cfg at_home", "verify --accept").expect(0, &[]);
    scratch
        .xtask_with("RUSTFLAGS", "--cfg at_home", "bundle homely")
        .expect(1, &["WA: the bundle fails a"]);

    scratch.solver("homely", r#"println!("{}", option_env!("CARGO_BIN_NAME").is_some())"#);
    scratch.xtask("bundle homely").expect(1, &["WA: the bundle fails a"]);
}

#[test]
fn a_proved_bundle_fails_if_its_answer_depends_on_a_place_or_on_a_variable_of_ours() {
    let scratch = Scratch::new();
    scratch.library("placed", "pub fn name() -> &'static str { module_path!() }");
    scratch.problem("placing", "", r#"println!("{}", placed::name())"#);
    scratch.depend("placing", "placed", &[]);
    scratch.case("placing/a", "", "placed");
    scratch.xtask("bundle placing").expect(1, &["WA: the bundle fails a", "bundled::placed"]);

    for (variable, question, failing) in [
        ("CARGO_PKG_NAME", r#"option_env!("CARGO_PKG_NAME").is_some()"#, "the bundle"),
        ("LOCAL", r#"option_env!("LOCAL").is_some()"#, "the bundle"),
        ("CARGO_MANIFEST_DIR", r#"std::env::var("CARGO_MANIFEST_DIR").is_ok()"#, "the solver"),
    ] {
        scratch.solver("placing", &format!(r#"if {question} {{ println!("placed") }}"#));
        let bundled = scratch.xtask_with(variable, "set", "bundle placing");
        bundled.expect(1, &[&format!("WA: {failing} fails a")]);
    }
}

#[test]
fn an_item_or_an_edition_that_the_judge_lacks_is_named_and_needs_force() {
    let scratch = Scratch::new();
    let body = "#![allow(clippy::all)] if let n = 4_u8.isqrt() && n > 0 {}";
    scratch.problem("modern", "", body);
    scratch.xtask("bundle modern --judge kattis").expect(1, &["needs edition 2024", "only 2021"]);

    scratch.write(".config/xtask/judges.toml", "[old]\nrust = '1.66'\n[new]\nrust = '1.999'");
    if has_tool("clippy-driver") {
        scratch.xtask("bundle modern --judge old").expect(1, &["`isqrt` needs Rust 1.84.0"]);
    }
    let forced = scratch.xtask("bundle modern --judge old --force");
    forced.expect(0, &["isqrt", "which is newer than old's 1.66"]);
    assert!(!scratch.xtask("bundle modern --judge new").expect(0, &[]).stderr.contains("newer"));
}

#[test]
fn a_new_checker_is_je_until_it_is_written_and_then_judges_the_bundle() {
    let checker = "crates/manifold/jury/checker.rs";
    let scratch = Scratch::with_libraries();
    scratch.xtask("new manifold").expect(0, &[]);
    scratch.solver("manifold", r#"println!("2 1")"#);
    scratch.case("manifold/a", "2", "1 2");
    scratch.xtask("add manifold checker").expect(0, &[checker]);
    let unfinished = scratch.xtask("verify").expect(1, &["JE manifold a", "not yet implemented"]);
    assert_eq!(unfinished.stderr, "");

    scratch.edit(checker, r#"todo!("check {values:?}")"#, "values[0] != values[1]");
    scratch.xtask("bundle manifold").expect(0, &["AC on 1 case"]);
}

#[test]
fn the_url_picks_a_profile_and_only_sure_limits_fail() {
    let scratch = Scratch::new();
    let settings = "url = 'https://judge.yosupo.jp/problem/x'";
    scratch.problem("profiled", settings, r#"println!("{}", cfg!(ONLINE_JUDGE))"#);
    scratch.case("profiled/a", "", "false");
    let mut report = scratch.xtask("bundle profiled -o out.rs").report();
    report += &scratch.xtask("bundle profiled --judge atcodr").report();

    let judges = ".config/xtask/judges.toml";
    scratch.write(judges, "[mine]\nsource-limit-bytes = 9");
    report += &scratch.xtask("bundle profiled --judge mine").report();
    scratch.edit(judges, "= 9", "= 9\nsure = false");
    report += &scratch.xtask("bundle profiled --judge mine -o out.rs").report();
    insta::assert_snapshot!(report);
}

#[cfg(target_os = "linux")]
mod clipboard {
    use crate::harness::{Finished, Scratch};

    #[test]
    fn in_its_folder_a_problem_needs_no_name_and_may_be_copied() {
        let scratch = Scratch::new();
        scratch.problem("copied", "", "");
        scratch.xtask("bundle").expect(2, &["name a PROBLEM"]);

        // pbcopy garbles the text unless its locale is in UTF-8.
        let clipboard = scratch.path("clipboard");
        let save_to_file = format!("[ \"$LC_ALL\" = en_US.UTF-8 ] && cat > {clipboard:?}");
        let copied =
            copy_with(&scratch, &save_to_file).expect(0, &["Bundled copied", "only compiled"]);
        assert_eq!(copied.stdout, "");
        assert!(scratch.read("clipboard").starts_with("fn main"));

        copy_with(&scratch, "exit 1").expect(2, &["cannot copy", "Use -o FILE"]);
    }

    /// Runs `bundle --copy` in the folder of the problem `copied`. The shell script stands in for
    /// every clipboard program, so that no real clipboard is touched.
    fn copy_with(scratch: &Scratch, script: &str) -> Finished {
        for program in ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"] {
            scratch.write_script(&format!("bin/{program}"), script);
        }
        let search_path = std::env::var("PATH").unwrap();
        let mut command = scratch.command(&["bundle", "--copy"]);
        command.env("PATH", format!("{}:{search_path}", scratch.path("bin").display()));
        command.current_dir(scratch.path("crates/copied/src"));
        scratch.finish(command)
    }
}
