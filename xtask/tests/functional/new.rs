//! `new` and `add`.

use crate::scratch::Scratch;

#[test]
fn a_new_problem_compiles_cleanly_and_is_red_until_it_is_solved() {
    let scratch = Scratch::new();
    scratch.xtask("new fresh").expect(0, &["crates/fresh/src/main.rs", "cargo xtask verify fresh"]);
    assert!(scratch.has("crates/fresh/README.md") && scratch.has("fixtures/fresh"));
    scratch.xtask("verify").expect(1, &["there are no cases"]);
    scratch.case("fresh/1", "2\n3 4\n", "7\n");
    assert_eq!(
        scratch.xtask("verify").expect(1, &["RE fresh 1", "not yet implemented"]).stderr,
        ""
    );

    scratch.xtask("add fresh wrong unsolved").expect(0, &["crates/fresh/wrong/unsolved.rs"]);
    scratch.edit(
        "crates/fresh/src/main.rs",
        "todo!(\"solve for {values:?}\")",
        "values.iter().sum()",
    );
    scratch.xtask("verify fresh").expect(0, &["Passed: 1 AC, 1 wrong solution rejected"]);
    assert!(!scratch.has("fixtures/fresh/1.snap.new"));
    scratch.xtask("verify fresh --accept").expect(0, &["1 snapshot written"]);
    scratch.edit("fixtures/fresh/1.snap", "|7|", "|8|");
    scratch.xtask("verify fresh").expect(1, &["snapshot changed"]);

    scratch.xtask("add fresh jury").expect(0, &["crates/fresh/jury/main.rs"]);
    for again in ["jury", "wrong unsolved", "wrong ../x", "wrong jury"] {
        scratch.xtask(&format!("add fresh {again}")).expect(2, &[]);
    }
}

#[test]
fn an_interactive_problem_compiles_cleanly_and_is_red() {
    let scratch = Scratch::new();
    scratch.xtask("new fresh-talk --interactive").expect(0, &["jury/main.rs"]);
    scratch.write("fixtures/fresh-talk/1.in", "10 3\n");
    assert_eq!(
        scratch.xtask("verify").expect(1, &["not yet implemented", "solver | ? 10"]).stderr,
        ""
    );
}

#[test]
fn a_name_is_made_valid_or_refused() {
    let scratch = Scratch::new();
    for (typed, name) in
        [("1972B", "p1972b"), ("B. Coin Games", "b-coin-games"), ("Монеты", "monety")]
    {
        scratch.run(&["new", typed]).expect(0, &[&format!("Added {name},")]);
        assert_eq!(scratch.metadata(name)["title"], typed);
    }
    scratch.write("fixtures/leftover/1.in", "").example("monety", "slow", "wrong/slow.rs", "");
    let before = scratch.listing();
    for (typed, reason) in [
        ("test", "reserved"),
        ("build", "reserved"),
        ("target", "reserved"),
        ("NUL", "reserved"),
        ("xtask", "xtask"),
        ("../x", "is a path"),
        ("..", "no letter or digit"),
        ("MONETY", "crates/monety exists already"),
        ("leftover", "fixtures/leftover exists already"),
        ("io_util", "uses the name"),
        ("monety-slow", "uses the name"),
        ("clap", "dependency"),
    ] {
        scratch.run(&["new", typed]).expect(2, &[reason]);
    }
    assert_eq!(scratch.listing(), before);
}

#[test]
fn templates_can_be_edited_and_a_broken_one_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("xtask/templates/solver.rs", "\u{FEFF}// {{name}} {{}} {{ {{x}}");
    scratch.xtask("new mine").expect(0, &[]);
    assert_eq!(scratch.read("crates/mine/src/main.rs"), "// mine {{}} {{ {{x}}");

    let before = scratch.listing();
    scratch.edit("xtask/templates/manifest.toml", "[lints]", "[lints");
    scratch.xtask("new other").expect(2, &["nothing was added", "[lints"]);
    scratch.edit("xtask/templates/manifest.toml", "{{title}}", "{{titel}}");
    scratch.xtask("new other").expect(2, &["no placeholder {{titel}}"]);
    assert_eq!(scratch.listing(), before);
}

#[test]
fn a_new_solver_may_be_unsafe_as_on_any_judge() {
    let scratch = Scratch::new();
    scratch.xtask("new daring").expect(0, &[]);
    scratch.write(
        "crates/daring/src/main.rs",
        "fn main() { println!(\"{}\", unsafe { [7].get_unchecked(0) }) }",
    );
    assert_eq!(scratch.case("daring/a", "", "7").verdicts(), "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn folders_may_be_links_to_another_disk() {
    for folder in ["target", "fixtures"] {
        let (scratch, elsewhere) = (Scratch::new(), tempfile::tempdir_in("/dev/shm").unwrap());
        std::os::unix::fs::symlink(&elsewhere, scratch.root.join(folder)).unwrap();
        scratch.xtask("new afar").expect(0, &["Added afar"]);
        assert!(scratch.has("fixtures/afar") && scratch.has("crates/afar/Cargo.toml"));
    }
}
