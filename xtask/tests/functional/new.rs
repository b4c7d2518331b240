//! `new` for an empty problem: its name, its templates, and the crate that comes of them.

use crate::harness::Scratch;

#[test]
fn a_new_problem_compiles_cleanly_and_is_red_until_it_is_solved() {
    let solver = "crates/fresh/src/main.rs";
    let scratch = Scratch::with_libraries();
    let mut report = scratch.xtask("new fresh").report();
    assert!(scratch.has("crates/fresh/README.md") && scratch.has("fixtures/fresh"));
    report += &scratch.xtask("verify").report();

    scratch.case("fresh/1", "2\n3 4\n", "7\n");
    let unsolved = scratch.xtask("verify --case 1").expect(1, &["WA fresh 1", "(nothing more)"]);
    assert_eq!(unsolved.stderr, "");

    // Every judge allows unsafe code, so no lint of ours may forbid it.
    let solution = "input! { a: [i64] } out!(unsafe { a.get_unchecked(..) }.iter().sum::<i64>());";
    scratch.edit(solver, "input! {}", solution);
    report += &scratch.xtask("verify fresh").report();

    // A new problem needs no snapshots, and is held to those that it has.
    assert!(!scratch.has("fixtures/fresh/1.snap.new"));
    report += &scratch.xtask("verify fresh --accept").report();
    scratch.edit("fixtures/fresh/1.snap", "|7|", "|8|");
    report += &scratch.xtask("verify fresh").report();
    insta::assert_snapshot!(report);
}

#[test]
fn an_interactive_problem_compiles_cleanly_and_is_red() {
    let scratch = Scratch::with_libraries();
    let mut report = scratch.xtask("new fresh-talk --interactive").report();
    report += &scratch.xtask("verify").report();
    insta::assert_snapshot!(report);

    scratch.write("fixtures/fresh-talk/1.in", "10 3\n");
    scratch.edit("crates/fresh-talk/jury/main.rs", "fn main", "// Begun.\nfn main");
    scratch.edit("crates/fresh-talk/src/main.rs", "input! {}", r#"out!("?", read!(u8));"#);
    let unsolved =
        scratch.xtask("verify --case 1").expect(1, &["not yet implemented", "solver | ? 10"]);
    assert_eq!(unsolved.stderr, "");
}

#[test]
fn a_name_is_made_valid_or_refused() {
    let scratch = Scratch::with_libraries();
    for (typed, name) in
        [("1972B", "p1972b"), ("B. Coin Games", "b-coin-games"), ("Монеты", "monety")]
    {
        scratch.finish(scratch.command(&["new", typed])).expect(0, &[&format!("Added {name},")]);
        assert_eq!(scratch.stored_settings(name)["title"], typed);
    }

    scratch.write("fixtures/leftover/1.in", "");
    scratch.example("monety", "slow", "wrong/slow.rs", "");
    let before = scratch.listing();
    let mut report = String::new();
    for typed in
        "test build target NUL xtask ../x .. MONETY leftover io_util monety-slow clap".split(' ')
    {
        report += &scratch.xtask(&format!("new {typed}")).expect(2, &[]).report();
    }
    insta::assert_snapshot!(report);
    assert_eq!(scratch.listing(), before);
}

#[test]
fn templates_can_be_edited_and_a_broken_one_changes_nothing() {
    let manifest = ".config/xtask/templates/manifest.toml";
    let scratch = Scratch::with_libraries();
    scratch.copy_from_repository("xtask/templates/manifest.toml", manifest);
    scratch.write(".config/xtask/templates/solver.rs", "\u{FEFF}// {{name}} {{}} {{ {{x}}");
    scratch.xtask("new mine").expect(0, &[]);
    assert_eq!(scratch.read("crates/mine/src/main.rs"), "// mine {{}} {{ {{x}}");

    let before = scratch.listing();
    // This is good TOML, and only cargo can tell that it is no manifest.
    scratch.edit(manifest, "io-util.workspace", "no-such-crate.workspace");
    scratch.xtask("new other").expect(2, &["nothing was added", "no-such-crate"]);
    scratch.edit(manifest, "[lints]", "[lints");
    scratch.xtask("new other").expect(2, &["nothing was added", "[lints"]);
    scratch.edit(manifest, "{{title}}", "{{titel}}");
    scratch.xtask("new other").expect(2, &["no placeholder {{titel}}"]);
    assert_eq!(scratch.listing(), before);
}

#[test]
#[cfg(target_os = "linux")]
fn folders_may_be_links_to_another_disk() {
    for folder in ["target", "fixtures"] {
        let scratch = Scratch::with_libraries();
        let elsewhere = tempfile::tempdir_in("/dev/shm").unwrap();
        std::os::unix::fs::symlink(&elsewhere, scratch.path(folder)).unwrap();
        scratch.xtask("new afar").expect(0, &["Added afar"]);
        assert!(scratch.has("fixtures/afar") && scratch.has("crates/afar/Cargo.toml"));
    }
}

#[test]
fn our_own_programs_take_no_name_that_a_problem_might_want() {
    let scratch = Scratch::with_libraries();
    for name in ["sum", "many-aplusb", "queries"] {
        scratch.xtask(&format!("new {name}")).expect(0, &[]);
    }
}
