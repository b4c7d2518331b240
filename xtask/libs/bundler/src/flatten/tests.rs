//! Flattening, from files to text.

use super::{Conditions, CrateKind, flatten};
use crate::inputs::Inputs;
use anyhow::Result;
use camino::Utf8Path;
use insta::assert_snapshot;
use sandbox::Cancel;

/// Writes the files into a new folder, and hands the path of the first to `action`.
fn with_files(files: &[(&str, &str)], action: fn(&Utf8Path) -> Result<String>) -> Result<String> {
    let folder = tempfile::tempdir().unwrap();
    let folder = Utf8Path::from_path(folder.path()).unwrap();
    for (path, text) in files {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.trim_start()).unwrap();
    }
    action(&folder.join(files[0].0))
}

fn flatten_for_codeforces(
    root: &Utf8Path,
    kind: CrateKind,
    features: Option<&[String]>,
) -> Result<String> {
    let judge_cfgs = ["ONLINE_JUDGE".to_owned()];
    let conditions = Conditions { features, script_cfgs: &[], judge_cfgs: Some(&judge_cfgs) };
    flatten(root, kind, conditions, &mut Inputs::default(), &Cancel::default())
}

/// Flattens a library whose feature `on` is on.
fn library(files: &[(&str, &str)]) -> Result<String> {
    with_files(files, |root| {
        let features = ["on".to_owned()];
        flatten_for_codeforces(root, CrateKind::Library, Some(&features))
    })
}

fn library_of(text: &str) -> String {
    library(&[("lib.rs", text)]).unwrap()
}

fn error_of(files: &[(&str, &str)]) -> String {
    format!("{:#}", library(files).unwrap_err())
}

#[test]
fn modules_come_from_the_files_that_rustc_would_pick() {
    let files = [
        ("lib.rs", "mod a;\nmod r#type;\n#[path = \"far/c.rs\"]\nmod c;\n"),
        (
            "a.rs",
            "mod b;\n#[path = \"beside.rs\"]\nmod d;\nmod inner {\n#[path = \"x.rs\"]\nmod e;\n}",
        ),
        ("b.rs", "// the wrong b.rs"),
        ("a/b.rs", "// a/b.rs"),
        ("beside.rs", "// beside.rs"),
        ("a/inner/x.rs", "// a/inner/x.rs"),
        ("type/mod.rs", "// type/mod.rs"),
        ("far/c.rs", "mod near;"),
        ("far/near.rs", "// far/near.rs"),
    ];
    assert_snapshot!(library(&files).unwrap(), @r"
    mod a {
    mod b {
    // a/b.rs
    }
    mod d {
    // beside.rs
    }
    mod inner {
    mod e {
    // a/inner/x.rs
    }
    }
    }
    mod r#type {
    // type/mod.rs
    }
    mod c {
    mod near {
    // far/near.rs
    }
    }
    ");
}

#[test]
fn a_conditional_path_is_followed_only_if_its_condition_is_known() {
    let root = "#[cfg_attr(test, path = \"absent.rs\")]\n\
                #[cfg_attr(feature = \"on\", path = \"on.rs\")]\n\
                mod a;";
    assert_eq!(library(&[("lib.rs", root), ("on.rs", "// on")]).unwrap(), "mod a {\n// on\n}");

    let error = error_of(&[("lib.rs", "#[cfg_attr(unix, path = \"unix.rs\")] mod a;")]);
    assert!(error.contains("`mod a` has a `cfg_attr` path"), "{error}");
}

#[test]
fn a_missing_a_circular_or_an_invalid_module_is_an_error_that_names_its_file() {
    let missing = error_of(&[("lib.rs", "mod absent;")]);
    assert!(missing.contains("absent.rs"), "{missing}");

    let circular = error_of(&[("lib.rs", "#[path = \"lib.rs\"] mod again;")]);
    assert!(circular.ends_with("lib.rs is a module of itself"), "{circular}");

    let invalid = error_of(&[("lib.rs", "mod a;"), ("a.rs", "fn f() {}\nfn {")]);
    assert!(invalid.contains("a.rs: line 2 is not valid Rust"), "{invalid}");
}

#[test]
fn a_byte_order_mark_and_carriage_returns_go() {
    assert_eq!(library_of("\u{FEFF}const A: &str = \"\r\n\";\r\n"), "const A: &str = \"\n\";\n");
}

#[test]
fn a_library_loses_what_is_ruled_out_and_keeps_what_the_judge_must_decide() {
    let text = r#"
#[cfg(test)]
mod tests { use insta::assert_snapshot; }
#[cfg(all(test, unix))]
mod absent;
#[test]
fn a_test() {}
#[cfg(not(test))]
fn always() {
    #[cfg(not(ONLINE_JUDGE))]
    eprintln!(env!("CARGO"));
    match 0 {
        #[cfg(feature = "off")]
        1 => {}
        _ => {}
    }
}
#[cfg(unix)]
impl S {
    #[cfg(doc)]
    fn gone() {}
}
#[cfg(windows)]
trait T {
    #[cfg(test)]
    fn gone();
}
"#;
    assert_snapshot!(library_of(text), @r"
    fn always() {
        match 0 {
            _ => {}
        }
    }
    #[cfg(unix)]
    impl S {
    }
    #[cfg(windows)]
    trait T {
    }
    ");
}

#[test]
fn a_file_that_rules_itself_out_is_emptied() {
    assert_eq!(library_of("#![cfg(test)]\nmod absent;\n"), "");
}

#[test]
fn a_library_loses_its_docs_and_lints_but_not_its_legal_notices() {
    let text = r#"
//! Copyright Ada.
//! Other docs.
#![deny(missing_docs)]
#![allow(clippy::all)]
#![allow(overflowing_literals)]
/** Licensed as MIT. */
#[must_use]
#[inline]
#[cfg_attr(docsrs, doc(cfg(unix)))]
#[cfg_attr(test, derive(Debug))]
#[cfg_attr(unix, cold)]
#[doc = include_str!("absent.md")]
fn f() {}
macro_rules! m { () => {
    /// Docs in a macro.
    struct S;
} }
"#;
    assert_snapshot!(library_of(text), @r"
    // Copyright Ada.
    #![allow(overflowing_literals)]
    /*  Licensed as MIT. */
    #[inline]
    #[cfg_attr(unix, cold)]
    fn f() {}
    macro_rules! m { () => {
        struct S;
    } }
    ");
}

#[test]
fn features_are_spelt_out_except_in_an_exported_macro() {
    let text = r#"
#[cfg(all(feature = "on", unix))]
fn f() -> bool { let feature = "on"; cfg!(any(feature = "on", feature = "mine")) }
#[macro_export]
macro_rules! exported { () => { cfg!(any(feature = "on", feature = "mine")) } }
macro_rules! private { () => { cfg!(any(feature = "on", feature = "mine")) } }
"#;
    assert_snapshot!(library_of(text), @r#"
    #[cfg(all(all(), unix))]
    fn f() -> bool { let feature = "on"; cfg!(any(all(), feature = "mine")) }
    #[macro_export]
    macro_rules! exported { () => { cfg!(any(feature = "on", feature = "mine")) } }
    macro_rules! private { () => { cfg!(any(all(), feature = "mine")) } }
    "#);
}

#[test]
fn the_cfgs_of_a_build_script_are_spelt_as_features_are() {
    let text = r#"
#[cfg(not(wide))]
mod absent;
#[cfg(all(wide, bits = "64", unix))]
#[cfg_attr(any(bits = "32", wide), wide)]
fn wide(wide: bool) -> bool { wide && cfg!(wide) }
cfg_select! { wide => { wide!(); } not(feature = "on") => wide(), _ => {} }
"#;
    let flattened = with_files(&[("lib.rs", text)], |root| {
        let conditions = Conditions {
            features: Some(&["on".to_owned()]),
            script_cfgs: &["wide".to_owned(), "bits=\"64\"".to_owned()],
            judge_cfgs: None,
        };
        flatten(root, CrateKind::Library, conditions, &mut Inputs::default(), &Cancel::default())
    });
    assert_snapshot!(flattened.unwrap(), @r#"
    #[cfg(all(all(), all(), unix))]
    #[cfg_attr(any(bits = "32", all()), wide)]
    fn wide(wide: bool) -> bool { wide && cfg!(all()) }
    cfg_select! { all() => { wide!(); } not(all()) => wide(), _ => {} }
    "#);
}

#[test]
fn a_module_that_may_be_off_fails_only_where_it_is_compiled() {
    let root = r#"
cfg_if! { if #[cfg(unix)] {
mod outer { mod a; }
#[path = "x.rs"] pub mod b;
} else {
mod absent;
mod needs_cargo;
} }
#[cfg(windows)] mod absent;
macro_rules! declare { ($name:ident) => { mod $name; } }
"#;
    let files = [
        ("lib.rs", root),
        ("outer/a.rs", "// outer/a.rs"),
        ("x.rs", "// x.rs"),
        ("needs_cargo.rs", "const A: &str = env!(\"CARGO\");"),
    ];
    assert_snapshot!(library(&files).unwrap(), @r#"
    cfg_if! { if #[cfg(unix)] {
    mod outer { mod a {
    // outer/a.rs
    } }
     pub mod b {
    // x.rs
    }
    } else {
    mod absent {
    compile_error!("the file of this module was not found when it was bundled");
    }
    mod needs_cargo {
    compile_error!("this `env!` would not work on a judge, which has none of cargo's variables; write the value in its place, or use `option_env!`");
    }
    } }
    #[cfg(windows)] mod absent {
    compile_error!("the file of this module was not found when it was bundled");
    }
    macro_rules! declare { ($name:ident) => { mod $name {
    compile_error!("a module whose name is a macro's variable cannot be bundled; write each `mod name;` outside the macro");
    } } }
    "#);
}

const SOLVER: &str = r#"
/// Docs stay.
#[warn(unused)]
fn main() {
    #[cfg(not(ONLINE_JUDGE))]
    eprintln!("trace");
    #[cfg(not(ONLINE_JUDGE))]
    eprintln!(include_str!("input.txt"));
}
#[cfg(not(ONLINE_JUDGE))]
mod debug;
#[cfg(test)]
mod absent;
"#;

const SOLVER_FILES: [(&str, &str); 3] =
    [("main.rs", SOLVER), ("input.txt", "1 2"), ("debug.rs", "// debug.rs")];

#[test]
fn a_solver_loses_only_its_tests_and_what_is_ruled_out() {
    let flattened =
        with_files(&SOLVER_FILES, |root| flatten_for_codeforces(root, CrateKind::Solver, None));
    assert_snapshot!(flattened.unwrap(), @r#"
    /// Docs stay.
    #[warn(unused)]
    fn main() {
    }
    "#);
}

#[test]
fn the_cfgs_that_flags_set_are_decided_as_they_were_judged_wherever_they_stand() {
    let text = r#"
#[cfg(ONLINE_JUDGE)]
#[cfg_attr(debug_assertions, derive(Debug))]
#[cfg_attr(not(atcoder), repr(C))]
struct S { #[cfg(debug_assertions)] trace: u8 }
const ONLINE_JUDGE: bool = cfg!(all(ONLINE_JUDGE, unix));
#[cfg(debug_assertions)]
include!("absent.rs");
#[macro_export]
macro_rules! trace { () => {
    #[cfg(debug_assertions)] { eprintln!("{}", env!("HOME")) }
    #[cfg(not(ONLINE_JUDGE))] let input = include_str!("absent.txt");
    include_str!("data.txt")
} }
"#;
    let files = [("lib.rs", text), ("data.txt", "data")];
    let solver = with_files(&files, |root| flatten_for_codeforces(root, CrateKind::Solver, None));
    let library = library(&files).unwrap();
    assert_eq!(solver.unwrap(), library);
    assert_snapshot!(library, @r#"
    #[cfg_attr(not(any()), repr(C))]
    struct S { #[cfg(any())] trace: u8 }
    const ONLINE_JUDGE: bool = cfg!(all(all(), unix));
    #[macro_export]
    macro_rules! trace { () => {
        #[cfg(any())] { eprintln!("{}", env!("HOME")) }
        #[cfg(not(all()))] let input = include_str!("absent.txt");
        "data"
    } }
    "#);
}

#[test]
fn without_a_judge_a_solver_loses_only_its_tests() {
    let flattened = with_files(&SOLVER_FILES, |root| {
        let inputs = &mut Inputs::default();
        flatten(root, CrateKind::Solver, Conditions::UNKNOWN, inputs, &Cancel::default())
    });
    assert_snapshot!(flattened.unwrap(), @r#"
    /// Docs stay.
    #[warn(unused)]
    fn main() {
        #[cfg(not(ONLINE_JUDGE))]
        eprintln!("trace");
        #[cfg(not(ONLINE_JUDGE))]
        eprintln!("1 2");
    }
    #[cfg(not(ONLINE_JUDGE))]
    mod debug {
    // debug.rs
    }
    "#);
}

#[test]
fn included_files_become_literals() {
    let text = r#"
const A: &str = include_str!("data.txt");
const B: &[u8] = std::include_bytes!["data.txt",];
const C: &str = ::core::include_str! { "data.txt" };
"#;
    assert_snapshot!(library(&[("lib.rs", text), ("data.txt", "\"\\\n")]).unwrap(), @r#"
    const A: &str = "\"\\\n";
    const B: &[u8] = b"\"\\\n";
    const C: &str = "\"\\\n";
    "#);
}

#[test]
fn what_cannot_be_inlined_is_refused_by_name() {
    for (call, name) in [
        ("env!(\"CARGO\")", "`env!`"),
        ("include!(\"code.rs\")", "`include!`"),
        ("include_str!(concat!(\"a\", \"b\"))", "`include_str!`"),
    ] {
        let error = error_of(&[("lib.rs", &format!("const A: &str = {call};"))]);
        assert!(error.contains("lib.rs") && error.contains(name), "{error}");
    }
}
