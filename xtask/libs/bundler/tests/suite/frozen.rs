//! Copies of a program that later edits to its package do not reach.

use crate::workspace::Workspace;
use xtask_bundler::Proof;

const MAIN: &str = r#"
use solver::{sum, twice};
mod part { pub fn one() -> u8 { solver::terms::ONE } }
fn main() { print!("{} {} {}", sum(), twice!(part::one()), ::solver::terms::ONE) }
"#;

const LIBRARY: &str = "//! The logic.
pub mod terms;
/// Adds them up.
pub fn sum() -> u8 { crate::terms::ONE + algo::TEN }
#[cfg(ONLINE_JUDGE)] #[macro_export] macro_rules! twice { ($n:expr) => { 2 * $n } }
#[cfg(not(ONLINE_JUDGE))] #[macro_export] macro_rules! twice { ($n:expr) => { $n + $crate::terms::ONE } }
pub fn never_called() {}
";

#[test]
fn a_copy_keeps_its_answers_when_the_library_is_edited_and_can_itself_be_bundled() {
    let workspace = Workspace::with_library(MAIN, "pub const TEN: u8 = 10;");
    workspace.write("src/lib.rs", LIBRARY);
    workspace.write("src/terms.rs", "pub const ONE: u8 = 1; // A comment.");
    let solver = workspace.freeze("src/main.rs");
    assert!(uses_live_library(&solver));
    for kept in ["/// Adds them up.", "// A comment.", "never_called"] {
        assert!(solver.text.contains(kept), "{}", solver.text);
    }

    workspace.write("copy.rs", &solver.text);
    let copy = workspace.freeze("copy.rs");
    assert!(!uses_live_library(&copy));
    assert!(copy.has_same_tokens_as(&solver));

    workspace.write("src/terms.rs", "pub const ONE: u8 = 0;");
    assert!(!copy.has_same_tokens_as(&workspace.freeze("src/main.rs")));
    workspace.write("src/main.rs", &copy.text);
    assert_eq!(workspace.printed_by_crate(), "11 2 1");
    assert_eq!(workspace.bundle().finding.proof, Proof::Proved);
}

#[test]
fn comments_docs_and_layout_make_no_other_program() {
    let workspace = Workspace::new("", "fn main() { f(1, \"a b\") }");
    let solver = workspace.freeze("src/main.rs");
    for (text, is_same) in [
        (
            "//! Doc.\n/// Doc.\nfn main() {\n    f(\n        1, // Why.\n        \"a b\",\n    )\n}",
            true,
        ),
        ("fn main() { f(1, \"a b\") } #[test] fn t() {}", true),
        ("fn main() { f(1, \"ab\") }", false),
    ] {
        workspace.write("copy.rs", text);
        assert_eq!(workspace.freeze("copy.rs").has_same_tokens_as(&solver), is_same, "{text}");
    }
}

#[test]
fn only_a_path_that_reaches_the_library_counts_as_a_use_of_it() {
    let workspace = Workspace::new("", "fn main() {}");
    workspace.write("src/lib.rs", "");
    for (text, uses_library) in [
        ("use solver as logic;", true),
        ("#[macro_use] extern crate solver;", true),
        ("mod solver {} mod new { use solver::f; }", true),
        ("mod solver {} fn f() { ::solver::f() }", true),
        ("mod solver {} fn f() { solver::f() }", false),
        ("fn f() { let solver = a::solver::<u8>(\"solver::f\"); }", false),
    ] {
        workspace.write("copy.rs", text);
        assert_eq!(uses_live_library(&workspace.freeze("copy.rs")), uses_library, "{text}");
    }
}

fn uses_live_library(program: &xtask_bundler::FrozenProgram) -> bool {
    program.files.iter().any(|file| file.ends_with("src/lib.rs"))
}
