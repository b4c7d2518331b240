//! Code that few libraries have, and that must not keep a solver from its file.

use crate::workspace::{Workspace, plain_judge};
use std::fmt::Write;
use xtask_bundler::{Edition, JudgeProfile, Proof, Pruning};

#[track_caller]
fn assert_bundled_as_usual(workspace: &Workspace, judge: &JudgeProfile, printed: &str) {
    let bundle = workspace.bundle_for(judge);
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.pruning, Pruning::Live);
    assert_eq!(bundle.misfits, []);
    assert!(!bundle.source.contains("spare"), "{}", bundle.source);
    assert_eq!(workspace.printed_by(&bundle), printed);
}

#[test]
fn a_shebang_a_variable_named_mod_and_a_crate_that_is_never_there_are_bundled() {
    let library = "#!/usr/bin/env cargo
        #[cfg(loom)] extern crate loom_crate as loom;
        #[cfg(target_os = \"none\")] extern crate firmware as board;
        pub struct Mint<const M: u8>;
        impl<const M: u8> Mint<M> { pub fn modulus() -> u8 { M } }
        macro_rules! alias { ($name:ident, $mod:literal) => { pub type $name = Mint<$mod>; } }
        alias!(Seven, 7);
        pub mod sync { #[cfg(loom)] use loom::spare; #[cfg(target_os = \"none\")] use board::spare; }";
    let main = "#!/usr/bin/env cargo\nfn main() { print!(\"{}\", algo::Seven::modulus()) }";
    assert_bundled_as_usual(&Workspace::with_library(main, library), &plain_judge(), "7");
}

#[test]
fn a_dependency_may_be_exported_by_a_macro_and_may_share_its_name_with_a_module() {
    let library = "macro_rules! export { ($($lib:ident),*) => { $(pub use $lib::{self, *};)* } }
        pub mod all { export!(sets, util); }
        pub mod sets { pub use sets::*; pub fn three() -> u8 { 3 } }
        pub mod util { pub fn four() -> u8 { ::util::two() * 2 } }
        pub fn five() -> u8 { util::four() + ::sets::one() }";
    let main = r#"mod sets { pub fn six() -> u8 { sets::one() * 6 } }
        use algo::all::{one, util};
        fn main() {
            print!("{}{}{}{}", one(), util::two(), algo::sets::three(), algo::sets::one());
            print!("{}{}{}", algo::five(), sets::six(), ::sets::one());
        }"#;
    let workspace = Workspace::new("algo.path = 'algo'\nsets.path = 'sets'", main);
    let manifest = "edition = '2024'\n[dependencies]\nsets.path = '../sets'\nutil.path = '../util'";
    workspace.add_library("algo", manifest, library);
    workspace.add_library("sets", "edition = '2024'", "pub fn one() -> u8 { 1 } pub fn spare() {}");
    workspace.add_library("util", "edition = '2024'", "pub fn two() -> u8 { 2 } pub fn spare() {}");
    assert_bundled_as_usual(&workspace, &plain_judge(), "1231561");
}

#[test]
fn old_libraries_get_the_fixes_that_only_a_lint_of_their_own_edition_knows() {
    let main = r#"fn main() {
        let mut skipped = 1;
        let rest = recent::rest(&[1, 2, 3], &skipped);
        skipped += 1;
        print!("{}", old::show(&(rest.sum::<usize>() + skipped)))
    }"#;
    let workspace = Workspace::new("old.path = 'old'\nrecent.path = 'recent'", main);
    let old = "pub fn show(value: &::std::fmt::Display) -> String { value.to_string() }";
    workspace.add_library("old", "edition = '2015'", old);
    let recent =
        "pub fn rest<'a>(all: &'a [usize], count: &usize) -> impl Iterator<Item = usize> + 'a {
        extern \"C\" { fn abs(n: i32) -> i32; }
        all[*count + unsafe { abs(0) } as usize..].iter().copied()
    }";
    workspace.add_library("recent", "edition = '2021'", recent);
    let judge = JudgeProfile { editions: vec![Edition::E2024], ..plain_judge() };
    assert_bundled_as_usual(&workspace, &judge, "7");
}

#[test]
fn a_solver_of_2021_gets_past_the_lints_and_the_keyword_of_2024() {
    let main = r#"static mut SEEN: Vec<u8> = Vec::new();
        fn gen() -> usize { unsafe { SEEN.push(1); SEEN.len() } }
        fn main() { let count = gen(); print!("{count}"); }"#;
    let workspace = Workspace::new("", main);
    workspace.write("Cargo.toml", "[package]\nname = 'solver'\nedition = '2021'\n[workspace]");
    let judge = JudgeProfile { editions: vec![Edition::E2024], ..plain_judge() };
    assert_bundled_as_usual(&workspace, &judge, "1");
}

/// Each module has the one before it in two ways, so the ways to the first double with each.
#[test]
fn a_name_that_is_reached_in_a_great_many_ways_is_found_at_once() {
    let mut library = "pub mod m0 { pub mod inner { pub fn one() -> u8 { 1 } } }".to_owned();
    for number in 1..=40 {
        let import = format!("pub use crate::m{}::inner;", number - 1);
        write!(library, "pub mod m{number} {{ #[cfg(unix)] {import} #[cfg(not(unix))] {import} }}")
            .unwrap();
    }
    let main = r#"fn main() { print!("{}", algo::m40::inner::one()) }"#;
    assert_bundled_as_usual(&Workspace::with_library(main, &library), &plain_judge(), "1");
}

#[test]
fn a_library_that_does_not_compile_as_a_module_is_refused_by_name() {
    // Since edition 2018 this is a keyword.
    let library = "pub fn async() -> u8 { 1 }";
    let workspace = Workspace::new("old.path = 'old'", "fn main() { old::r#async(); }");
    workspace.add_library("old", "edition = '2015'", library);
    let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
    assert!(error.starts_with("old cannot be bundled"), "{error}");

    workspace.add_library("old", "edition = '2018'", "pub fn r#async() { panic!(7) }");
    let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
    assert!(error.starts_with("old cannot be bundled: it does not compile as a module"), "{error}");
}

#[test]
fn a_bundle_that_is_cancelled_ends_before_it_has_read_its_libraries() {
    let workspace = Workspace::with_library("fn main() { algo::run() }", "pub fn run() {}");
    let result = workspace.with_request(&plain_judge(), |request| {
        request.cancel.cancel();
        xtask_bundler::bundle(request, &|| panic!("it has taken a step"))
    });
    assert_eq!(result.unwrap_err().to_string(), "the work was cancelled");
}
