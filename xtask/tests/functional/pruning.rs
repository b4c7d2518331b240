//! A pruned bundle is the program that was tested, on any input.

use crate::bundle::{bundled, with_library};
use crate::scratch::Scratch;

#[test]
fn unused_modules_are_left_out_and_too_large_is_a_failure() {
    let module = |n| {
        format!(
            "pub mod m{n} {{ pub const DATA: &str = \"{}\"; pub fn size() -> usize {{ DATA.len() }} }}\n",
            "x".repeat(8192)
        )
    };
    let library: String = (0..10).map(module).collect();
    let main = "fn main() { println!(\"{}\", lib::m3::size()) }";
    let scratch = with_library("bulky-lib", main, "8192", &[("lib.rs", &library)]);
    assert!(bundled(&scratch, "bulky-lib").len() < 9000);
    scratch.edit(
        "crates/bulky-lib/src/main.rs",
        "fn main",
        "use lib::*; const ALL: [&str; 8] = [m0::DATA, m1::DATA, m2::DATA, m4::DATA, m5::DATA, m6::DATA, m7::DATA, m8::DATA]; fn main",
    );
    assert_eq!(
        scratch.xtask("bundle bulky-lib").expect(1, &["bytes (72.", "at most 64 KiB"]).stdout,
        ""
    );
}

#[test]
fn modules_that_are_used_without_being_named_are_kept() {
    let library = "pub struct Wide(pub u8);
        mod methods { impl crate::Wide { pub fn double(self) -> Self { Self(2 * self.0) } } }
        mod shown { impl std::fmt::Display for crate::Wide { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { self.0.fmt(f) } } }
        mod ext { pub trait Ext { fn wide(self) -> crate::Wide; } impl Ext for u8 { fn wide(self) -> crate::Wide { crate::Wide(self) } } }
        mod unwanted { #[derive(Clone)] pub struct Spare; impl Copy for Spare {} }
        pub use ext::*;
        pub use unwanted::Spare;";
    let main = "use lib::*; fn main() { println!(\"{}\", 2.wide().double()) }";
    assert!(
        !bundled(&with_library("unnamed", main, "4", &[("lib.rs", library)]), "unnamed")
            .contains("Spare")
    );
}

#[test]
fn drop_and_credit_are_kept() {
    let library = "//! Copyright the library's makers.\n//! Other docs.
        pub mod log { pub struct Lines; pub fn lines() -> Lines { Lines } }
        mod last { impl Drop for crate::log::Lines { fn drop(&mut self) { println!(\"1\") } } }";
    let scratch =
        with_library("dropped", "fn main() { lib::log::lines(); }", "1", &[("lib.rs", library)]);
    assert!(bundled(&scratch, "dropped").contains("// Copyright the library's makers."));
    std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
    let unjudged = scratch.xtask("bundle dropped").stdout;
    assert!(unjudged.contains("impl Drop") && !unjudged.contains("Other docs"));
    scratch
        .write("fixtures/dropped/a.ans", "")
        .xtask("bundle dropped")
        .expect(1, &["JE", "has no input"]);
}

/// Each is a module of a library, an expression that uses it, and what that prints. None is named
/// by the solver where it matters.
const TRICKS: [(&str, &str, &str); 9] = [
    (
        "pub struct Digit(pub i64); impl std::ops::Deref for Digit { type Target = i64; fn deref(&self) -> &i64 { &self.0 } }
        pub fn n(n: i64) -> Digit { Digit(n) }
        mod shown { impl std::fmt::Display for super::Digit { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { (self.0 % 10).fmt(f) } } }",
        "n(15).to_string()",
        "5",
    ),
    (
        "pub trait Ends { fn end(&self, x: u8) -> u8 { x } } pub struct S; impl Ends for S { fn end(&self, x: u8) -> u8 { x + 1 } }
        #[macro_export] macro_rules! call { ($on:expr, $method:ident, $x:expr) => { $on.$method($x) } }",
        "call!(S, end, 1)",
        "2",
    ),
    (
        "use std::alloc::{GlobalAlloc, Layout, System}; use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
        static USED: AtomicBool = AtomicBool::new(false); pub fn used() -> bool { USED.load(Relaxed) }
        mod heap { use super::*; struct Noting; #[global_allocator] static HEAP: Noting = Noting;
        unsafe impl GlobalAlloc for Noting { unsafe fn alloc(&self, l: Layout) -> *mut u8 { USED.store(true, Relaxed); unsafe { System.alloc(l) } }
        unsafe fn dealloc(&self, p: *mut u8, l: Layout) { unsafe { System.dealloc(p, l) } } } }",
        "{ std::hint::black_box(Box::new(1)); used() }",
        "true",
    ),
    (
        "pub trait Twice { fn twice(&self) -> String; } mod all { impl<T: ToString> super::Twice for T { fn twice(&self) -> String { self.to_string().repeat(2) } } }",
        "4.twice()",
        "44",
    ),
    (
        "pub struct Loud; pub fn loud() -> Loud { Loud } mod last { impl Drop for super::Loud { fn drop(&mut self) { print!(\"!\") } } }",
        "{ loud(); 0 }",
        "!0",
    ),
    ("mod values { pub const ANSWER: u8 = 4; pub const SPARE: u8 = 5; } pub use values::*;", "format!(\"{ANSWER}\")", "4"),
    (
        "macro_rules! unit { ($name:ident = $n:expr) => { pub struct $name; impl From<$name> for u8 { fn from(_: $name) -> u8 { $n } } } }
        unit!(Three = 3); unit!(Spare = 4);",
        "u8::from(Three)",
        "3",
    ),
    (
        "pub enum Way { Up, Down } pub use Way::*; pub use std::fmt::Write as _;
        impl std::ops::Neg for Way { type Output = u8; fn neg(self) -> u8 { self as u8 } }",
        "{ let mut text = String::new(); write!(text, \"{}\", -Down).unwrap(); text }",
        "1",
    ),
    (
        "pub struct Ranked(pub u8); impl PartialEq for Ranked { fn eq(&self, _: &Self) -> bool { true } } impl Eq for Ranked {}
        pub fn needs<T: Eq + Default>(_: T) -> u8 { 6 } impl Default for Ranked { fn default() -> Self { Self(0) } }",
        "needs(Ranked(1))",
        "6",
    ),
];

/// What the bundle prints under bare rustc. It was made with no case to judge it on.
pub fn printed_by_bundle(scratch: &Scratch, name: &str, summary: &str) -> String {
    scratch.xtask(&format!("bundle {name} -o out.rs")).expect(0, &["only compiled", summary]);
    let mut rustc = std::process::Command::new("rustc");
    assert!(
        rustc
            .args(["out.rs", "--edition=2024"])
            .current_dir(&scratch.root)
            .status()
            .unwrap()
            .success()
    );
    String::from_utf8(std::process::Command::new(scratch.root.join("out")).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn libraries_of_tricky_parts_print_the_same_from_crate_and_bundle() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..4 {
        let (name, mut tricks) = (format!("tricky-{round}"), TRICKS);
        random.shuffle(&mut tricks);
        let wrapped = |(index, (module, ..)): (usize, &(&str, _, _))| match random.bool() {
            true => format!("mod m{index} {{ {module} }} pub use m{index}::*;\n"),
            false => format!(
                "pub mod m{index} {{ use crate::*; mod inner {{ {module} }} pub use inner::*; }} pub use m{index}::*;\n"
            ),
        };
        let library = "#![allow(unused)]\n".to_owned()
            + &String::from_iter(tricks.iter().enumerate().map(wrapped));
        let used = &tricks[..if round == 0 { tricks.len() } else { 3 }];
        let prints = String::from_iter(
            used.iter().map(|trick| format!("println!(\"{{}}\", {});\n", trick.1)),
        );
        let answer = String::from_iter(used.iter().map(|trick| format!("{}\n", trick.2)));
        let scratch = with_library(
            &name,
            &format!("use lib::*; fn main() {{ {prints} }}"),
            &answer,
            &[("lib.rs", &library)],
        );
        assert_eq!(scratch.verdicts(), "AC");
        std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
        assert_eq!(printed_by_bundle(&scratch, &name, "Proved: pruning"), answer);
        assert!(!scratch.read("out.rs").contains("SPARE"));
    }
}

/// The impl has no live line, and the program compiles without it, but then calls the other `kind`.
#[test]
fn the_proof_catches_a_pruning_that_changes_the_program() {
    let library = "pub trait Special { fn never(&self); }
        impl Special for u8 { fn never(&self) {} }
        pub struct Probe<T>(pub T);
        impl<T: Special> Probe<T> { pub fn kind(&self) -> &str { \"special\" } }
        pub trait Plain { fn kind(&self) -> &str { \"plain\" } }
        impl<T> Plain for Probe<T> {}
        pub fn spare() {}";
    let main =
        "use lib::*; fn main() { println!(\"{} {}\", Probe(1_u8).kind(), Probe('c').kind()) }";
    let scratch = with_library("planted", main, "", &[("lib.rs", library)]);
    std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
    assert_eq!(printed_by_bundle(&scratch, "planted", "a lighter pruning"), "special plain\n");
    assert!(!scratch.read("out.rs").contains("spare"));
}
