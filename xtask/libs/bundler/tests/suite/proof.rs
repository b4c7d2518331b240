//! What the proof accepts, in which editions, and what is said when there is no bundle.

use crate::workspace::{Workspace, plain_judge};
use std::collections::BTreeSet;
use xtask_bundler::{Bundling, Edition, JudgeProfile, Proof, Pruning};

const BOTH_EDITIONS: [Edition; 2] = [Edition::E2021, Edition::E2024];

fn functions(names: &[&str]) -> BTreeSet<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

fn judge_with(editions: &[Edition]) -> JudgeProfile {
    JudgeProfile { editions: editions.to_vec(), ..plain_judge() }
}

/// `impl Special for u8` has no live line, and the program compiles without it. But then it calls
/// the other `kind`.
#[test]
fn a_pruning_that_changes_the_program_is_caught() {
    let library = r#"
        pub trait Special { fn never(&self); }
        impl Special for u8 { fn never(&self) {} }
        pub struct Probe<T>(pub T);
        impl<T: Special> Probe<T> { pub fn kind(&self) -> &str { "special" } }
        pub trait Plain { fn kind(&self) -> &str { "plain" } }
        impl<T> Plain for Probe<T> {}
        pub fn spare() {}"#;
    let main =
        r#"use algo::*; fn main() { print!("{} {}", Probe(1_u8).kind(), Probe('c').kind()) }"#;
    let workspace = Workspace::with_library(main, library);
    let bundle = workspace.bundle();
    assert_eq!(bundle.pruning, Pruning::Named);
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(workspace.printed_by(&bundle), "special plain");
    assert!(!bundle.source.contains("spare"));
}

#[test]
fn places_type_ids_lints_and_an_allocator_are_no_difference() {
    let library = r#"//! A library.
        #![doc = include_str!("../README.md")]
        use std::alloc::{GlobalAlloc, Layout, System};
        pub const LIMIT: u8 = 9;
        #[derive(Debug, Default)]
        pub struct Marked(std::marker::PhantomData<Marked>);
        #[macro_export]
        macro_rules! here { () => { eprintln!("{}:{}", file!(), std::line!()) } }
        thread_local!(static CALLS: std::cell::Cell<u8> = const { std::cell::Cell::new(0) });

        pub fn show(value: u8) -> Result<(), Box<dyn std::error::Error>> {
            assert!(value < crate::LIMIT);
            CALLS.set(CALLS.get() + 1);
            here!();
            let marked: Box<dyn std::any::Any> = Box::new(Marked::default());
            let marked = marked.downcast_ref::<Marked>().ok_or("no")?;
            eprintln!("{marked:?} {} {}", module_path!(), std::any::type_name::<Marked>());
            eprintln!("{} {}", std::panic::Location::caller(), column!());
            Ok(())
        }

        struct Allocator;
        unsafe impl GlobalAlloc for Allocator {
            unsafe fn alloc(&self, layout: Layout) -> *mut u8 { unsafe { System.alloc(layout) } }
            unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
        }
        #[global_allocator]
        static ALLOCATOR: Allocator = Allocator;
        #[unsafe(no_mangle)]
        pub extern "C" fn called_from_outside() {}"#;
    // The solver's lints must not reach the library, which has unsafe code.
    let main = "#![forbid(unsafe_code)]
        #![cfg_attr(all(), deny(dead_code))]
        use std::{dbg, println};
        mod part;
        fn main() { algo::here!(); algo::show(dbg!(part::one())).unwrap() }";
    let workspace = Workspace::with_library(main, library);
    workspace.write("src/part.rs", "use std::*; pub fn one() -> u8 { dbg!(1, line!()).0 }");
    workspace.write("algo/README.md", "Words.");

    let bundle = workspace.bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.finding.editions, BOTH_EDITIONS);
    assert!(!bundle.source.contains("placeless"));
}

#[test]
fn a_library_of_an_older_edition_joins_a_solver_of_the_newest() {
    // Edition 2024 reserves `gen` and forbids this pattern. Edition 2021 has no `if let ... &&`.
    let library = "pub fn gen() -> u8 { [(1, &2)].iter().map(|(_, &x)| x).sum() }";
    let main = r#"fn main() { if let n = old::r#gen() && n > 0 { print!("{n}") } }"#;
    let workspace = Workspace::new("old.path = 'old'", main);
    workspace.add_library("old", "edition = '2021'", library);

    let bundle = workspace.bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.finding.editions, [Edition::E2024]);
    assert_eq!(workspace.printed_by(&bundle), "2");
}

#[test]
fn the_way_in_which_an_old_edition_panics_is_no_difference() {
    let library = r#"pub fn check(n: u8) {
        assert!(n > 0, "zero");
        match n { 2 => panic!(), 3 => panic!("three"), 4 => panic!("{}", n), 5 => unreachable!("5"), _ => {} }
    }"#;
    let workspace = Workspace::new("old.path = 'old'", "fn main() { old::check(1) }");
    workspace.add_library("old", "edition = '2018'", library);
    assert_eq!(workspace.bundle().finding.proof, Proof::Proved);
}

/// Each function of this library has another meaning in edition 2024.
const LIBRARY_OF_2021: &str = r#"
    pub fn is_free_in_else() -> bool {
        let cell = std::cell::RefCell::new(None::<u8>);
        let is_free = if let Some(_) = *cell.borrow() { true } else { cell.try_borrow_mut().is_ok() };
        is_free
    }
    pub fn size_of_item() -> usize {
        let boxed: Box<[u8]> = Box::new([1]);
        let size = boxed.into_iter().map(|item| size_of_val(&item)).sum();
        size
    }
    macro_rules! kind { ($e:expr) => { "expression" }; (_) => { "underscore" }; }
    pub fn gen() -> &'static str { kind!(_) }"#;

#[test]
fn an_edition_is_named_only_where_the_program_is_the_same() {
    let main = r#"fn main() {
        print!("{} {} {}", old::is_free_in_else(), old::size_of_item() > 1, old::r#gen());
    }"#;
    let workspace = Workspace::new("old.path = 'old'", main);
    workspace.add_library("old", "edition = '2021'", LIBRARY_OF_2021);

    let bundle = workspace.bundle_for(&judge_with(&BOTH_EDITIONS));
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.finding.editions, [Edition::E2021]);
    assert_eq!(bundle.finding.unsafe_editions, [Edition::E2024]);
    assert_eq!(workspace.printed_by(&bundle), "false true underscore");
    assert!(bundle.source.contains("submit this file as Rust 2021"));

    // For a judge with no other edition, the bundle is not proved, and the functions are named.
    let bundle = workspace.bundle_for(&judge_with(&[Edition::E2024]));
    let functions = functions(&["old::gen", "old::is_free_in_else", "old::size_of_item"]);
    assert_eq!(bundle.finding.proof, Proof::EditionDiffers { functions });
    assert_eq!(bundle.finding.editions, [Edition::E2024]);
    assert_eq!(workspace.printed_by(&bundle), "true false expression");
}

/// Edition 2021 has fewer functions that differ, but only because `main` hides the others.
#[test]
fn a_bundle_that_differs_in_every_edition_stays_in_that_of_its_solver() {
    let main = r#"fn main() {
        let cell = std::cell::RefCell::new(old::is_free_in_else().then(old::size_of_item));
        if let Some(_) = *cell.borrow() {} else { print!("{}", cell.try_borrow_mut().is_ok()) };
    }"#;
    let workspace = Workspace::new("old.path = 'old'", main);
    workspace.add_library("old", "edition = '2021'", LIBRARY_OF_2021);

    let finding = workspace.bundle().finding;
    let functions = functions(&["old::is_free_in_else", "old::size_of_item"]);
    assert_eq!(finding.proof, Proof::EditionDiffers { functions });
    assert_eq!(finding.editions, [Edition::E2024]);
}

#[test]
fn a_solver_is_held_to_its_own_edition_too() {
    let main = r#"fn main() {
        let cell = std::cell::RefCell::new(None::<u8>);
        if let Some(_) = *cell.borrow() {} else { print!("{}", cell.try_borrow_mut().is_ok()) };
    }"#;
    let bundle = Workspace::new("", main).bundle();
    assert_eq!(bundle.finding.editions, [Edition::E2024]);
    assert_eq!(bundle.finding.unsafe_editions, [Edition::E2021]);
}

#[test]
fn code_that_compiles_only_at_home_gives_the_compilers_message() {
    let workspace = Workspace::new("", "fn main() { #[cfg(ONLINE_JUDGE)] undefined(); }");
    let Bundling::NotCompiled { compiler_message } = workspace.try_bundle(&plain_judge()).unwrap()
    else {
        panic!("it compiled");
    };
    assert!(compiler_message.contains("`undefined`"), "{compiler_message}");
}
