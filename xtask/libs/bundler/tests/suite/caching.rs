//! What is done again after a save, and what a faulty pass would lead to.
//!
//! The cache holds the text that each pass has made. So editing an entry plants a fault in that
//! pass, for the proof to find.

use crate::workspace::Workspace;
use camino::Utf8PathBuf;
use std::collections::BTreeSet;
use std::fs;
use xtask_bundler::Proof;

const LIBRARY: &str = "pub const MOD: u32 = 7;
pub const TABLE: [u32; 2] = [5, 6];
pub mod math {
    pub fn reduce(value: u32) -> u32 { value % crate::MOD }
    pub fn double(value: u32) -> u32 { value * 2 }
}";

/// A solver that has a `MOD` of its own, and prints an expression.
fn solver(expression: &str) -> String {
    format!("const MOD: u32 = 4; fn main() {{ print!(\"{{}}\", MOD + {expression}) }}")
}

/// The folders of the cache's entries of one kind.
fn entries(workspace: &Workspace, kind: &str) -> BTreeSet<Utf8PathBuf> {
    let mut folders = BTreeSet::new();
    for entry in workspace.cache_folder().read_dir_utf8().unwrap() {
        let entry = entry.unwrap();
        if entry.file_name().starts_with(&format!("{kind}-")) {
            folders.insert(entry.into_path());
        }
    }
    folders
}

fn plant(workspace: &Workspace, kind: &str, right: &str, wrong: &str) {
    let file = entries(workspace, kind).pop_first().unwrap().join("value.json");
    let value = fs::read_to_string(&file).unwrap();
    assert!(value.contains(right), "{value}");
    fs::write(file, value.replace(right, wrong)).unwrap();
}

#[test]
fn each_save_gives_the_bundle_that_an_empty_cache_would() {
    let workspace = Workspace::with_library("", LIBRARY);
    let bundle_of = |expression: &str| {
        workspace.write("src/main.rs", &solver(expression));
        let bundle = workspace.bundle();
        assert_eq!(bundle.finding.proof, Proof::Proved);
        bundle.source
    };
    let first = bundle_of("algo::math::reduce(9)");
    let compiled_libraries = entries(&workspace, "library");

    // This needs the same library code, so the pruned text is used again.
    assert_eq!(bundle_of("algo::math::reduce(8)"), first.replace("(9)", "(8)"));
    assert_eq!(entries(&workspace, "pruned").len(), 1);

    // A constant has no code of its own. It comes when it is needed, and goes when it is not.
    assert!(bundle_of("algo::math::reduce(algo::TABLE[0])").contains("const TABLE"));
    assert_eq!(bundle_of("algo::math::reduce(7)"), first.replace("(9)", "(7)"));

    let other = bundle_of("algo::math::double(9)");
    assert!(other.contains("fn double") && !other.contains("fn reduce"));
    assert_eq!(entries(&workspace, "library"), compiled_libraries);
}

#[test]
fn a_library_that_changes_is_bundled_anew_whatever_its_date() {
    let workspace = Workspace::with_library(&solver("algo::math::reduce(9)"), LIBRARY);
    workspace.bundle();

    let file = workspace.path().join("algo/src/lib.rs");
    let date = file.metadata().unwrap().modified().unwrap();
    fs::write(&file, LIBRARY.replace("= 7", "= 5")).unwrap();
    fs::File::options().write(true).open(&file).unwrap().set_modified(date).unwrap();

    let after = workspace.bundle();
    assert_eq!(after.finding.proof, Proof::Proved);
    assert_eq!(workspace.printed_by(&after), "8");
}

#[test]
fn a_module_whose_file_was_missing_is_bundled_once_that_is_there() {
    let library = "#[cfg(target_os = \"none\")] mod fast;
        pub fn run() { #[cfg(target_os = \"none\")] fast::run(); }";
    let workspace = Workspace::with_library("fn main() { algo::run() }", library);
    workspace.bundle();
    workspace.write("algo/src/fast.rs", "pub fn run() { \"new\"; }");
    assert!(workspace.bundle().source.contains("\"new\""));
}

#[test]
fn a_fault_in_relocation_is_caught_and_its_function_is_named() {
    let workspace = Workspace::with_library(&solver("algo::math::reduce(9)"), LIBRARY);
    workspace.bundle();
    plant(&workspace, "libraries", "super::MOD", "crate::MOD");
    fs::remove_dir_all(entries(&workspace, "pruned").first().unwrap()).unwrap();

    workspace.write("src/main.rs", &solver("algo::math::reduce(8)"));
    let bundle = workspace.bundle();
    let functions = BTreeSet::from(["algo::math::reduce".to_owned()]);
    assert_eq!(bundle.finding.proof, Proof::Differs { functions });
}

#[test]
fn a_fault_in_pruning_is_caught_and_the_libraries_are_pruned_again() {
    let workspace = Workspace::with_library(&solver("algo::math::reduce(9)"), LIBRARY);
    let first = workspace.bundle().source;
    for (number, right, wrong) in [("1", "value % super::MOD", "panic!()"), ("2", "= 7", "= 8")] {
        plant(&workspace, "pruned", right, wrong);
        workspace.write("src/main.rs", &solver(&format!("algo::math::reduce({number})")));
        assert_eq!(workspace.bundle().source, first.replace("(9)", &format!("({number})")));
    }
}

#[test]
fn a_new_debug_assertion_gets_back_the_body_that_it_calls() {
    let library = "pub trait Shape { fn area(&self) -> u8; fn is_valid(&self) -> bool; }
impl Shape for u8 {
    fn area(&self) -> u8 { *self }
    fn is_valid(&self) -> bool { self.is_power_of_two() }
}";
    let main = |check: &str| format!("use algo::Shape; fn main() {{ {check} 4u8.area(); }}");
    let workspace = Workspace::with_library(&main(""), library);
    assert!(!workspace.bundle().source.contains("is_power_of_two"));
    workspace.write("src/main.rs", &main("debug_assert!(4u8.is_valid());"));
    assert!(workspace.bundle().source.contains("is_power_of_two"));
}
