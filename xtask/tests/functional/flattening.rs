//! A bundle's crates mean what they meant apart.

use crate::bundle::{bundled, with_library};

#[test]
fn modules_come_from_the_files_that_rustc_would_pick() {
    let main = "mod local; fn main() { println!(\"{:?}\", local::all()) }";
    let files = [
        ("lib.rs", "pub mod a; pub mod r#type; #[path = \"far/c.rs\"] pub mod c;"),
        (
            "a.rs",
            "pub mod b; #[path = \"beside.rs\"] pub mod d; pub mod inner { #[path = \"x.rs\"] pub mod e; }",
        ),
        ("b.rs", "pub const N: u8 = 0;"),
        ("a/b.rs", "pub const N: u8 = 1;"),
        ("far/c.rs", "mod near; pub use near::N;"),
        ("far/near.rs", "pub const N: u8 = 2;"),
        ("beside.rs", "pub const N: u8 = 3;"),
        ("a/inner/x.rs", "pub const N: u8 = 4;"),
        ("type/mod.rs", "pub const N: u8 = 5; // no line break follows"),
    ];
    let scratch = with_library("picked", main, "[1, 2, 3, 4, 5]", &files);
    let local = "//! Docs.\nuse lib::{a, c};\npub fn all() -> [u8; 5] { [a::b::N, c::N, a::d::N, a::inner::e::N, ::lib::r#type::N] }";
    scratch.write("crates/picked/src/local.rs", local);
    assert!(!bundled(&scratch, "picked").contains("= 0;"));
}

#[test]
fn crate_paths_are_moved_and_strings_are_not() {
    let main = "use lib::{self as mine, text};\r\nfn main() { println!(\"{} {} {}\", text!(), lib::text!(twice), mine::text::own()) }";
    let text = "pub const TEXT: &str = \"é crate:: //\r\n    $crate::x\";\r\n\
        #[macro_export]\r\nmacro_rules! text { () => { $crate::text::TEXT }; (twice) => { $crate::text!().len() * 2 } }\r\n\
        pub fn own() -> usize { assert!(crate::text::TEXT == text!()); io_util::Scanner::from(\"7\").count().unwrap() }";
    let answer = "é crate:: // $crate::x 54 7";
    let scratch = with_library(
        "rerooted",
        main,
        answer,
        &[("lib.rs", "\u{FEFF}pub mod text;\r\n"), ("text.rs", text)],
    );
    assert!(bundled(&scratch, "rerooted").contains("\"é crate:: //\n    $crate::x\""));
}

#[test]
fn tests_are_dropped_and_other_conditions_kept() {
    let library = "#[cfg(test)] mod tests { use insta::assert_snapshot; }
        #[cfg(all(test, unix))] mod absent;
        #[cfg(not(test))] pub fn one() -> u8 { 1 }
        #[cfg(unix)] pub fn two() -> u8 { 2 }
        #[cfg(windows)] pub fn two() -> u8 { 2 }
        #[cfg(any(test, not(test)))] pub fn three() -> u8 { 3 }";
    let main = "fn main() { println!(\"{}\", lib::one() + lib::two() + lib::three()) }";
    let bundle = bundled(&with_library("untested", main, "6", &[("lib.rs", library)]), "untested");
    assert!(
        !bundle.contains("insta")
            && bundle.contains("cfg(unix)")
            && bundle.contains("cfg(windows)")
    );
}

#[test]
fn includes_are_inlined_and_the_rest_is_refused_by_name() {
    let library = r#"pub fn data() -> String { format!("{} {:?}", include_str!("data.txt"), std::include_bytes!("data.txt",)) }"#;
    let main = "fn main() { println!(\"{}\", lib::data()) }";
    let scratch = with_library(
        "included",
        main,
        "\"\\ [34, 92]",
        &[("lib.rs", library), ("data.txt", "\"\\")],
    );
    assert!(!bundled(&scratch, "included").contains("include_"));
    scratch
        .write("crates/library/src/lib.rs", "const A: &str = env!(\"CARGO\");")
        .xtask("bundle included")
        .expect(2, &["lib.rs", "`env!`"]);
    scratch
        .write("crates/library/src/lib.rs", library)
        .write("crates/library/build.rs", "fn main() {}")
        .xtask("bundle included")
        .expect(2, &["included-lib has a build script"]);
}

#[test]
fn what_was_private_to_a_library_stays_so() {
    let library = "pub struct S; impl S { pub(crate) fn number(&self) -> u8 { 1 } }
        pub mod a { pub mod b { impl crate::S { pub(crate) fn deep(&self) -> u8 { 1 } } } }
        pub fn own() -> u8 { S.number() + S.deep() }";
    let main = "trait Mine { fn number(&self) -> u8 { 7 } fn deep(&self) -> u8 { 8 } } impl Mine for lib::S {}
        fn main() { println!(\"{} {} {}\", lib::S.number(), lib::S.deep(), lib::own()) }";
    bundled(&with_library("private", main, "7 8 2", &[("lib.rs", library)]), "private");
}

#[test]
fn a_library_of_an_older_edition_joins_a_solver_of_the_newest() {
    let library = "pub fn gen() -> u8 { [(1, &2)].iter().map(|(_, &x)| x).sum() }";
    let main = "fn main() { if let n = lib::r#gen() && n > 0 { println!(\"{n}\") } }";
    let scratch = with_library("aged", main, "2", &[("lib.rs", library)]);
    scratch.edit("crates/library/Cargo.toml", "2024", "2021");
    scratch
        .xtask("bundle aged")
        .expect(0, &["for edition 2024 on", "AC on 1 case", "Proved: pruning"]);
}

#[test]
fn no_std_extern_crates_and_macros_that_are_exported_twice() {
    let library = "#![no_std]\nextern crate alloc;\nextern crate self as me;
        pub mod list { pub fn one() -> alloc::vec::Vec<u8> { ::alloc::vec![me::sums::add!(1, 0)] } }
        pub mod sums { #[macro_export] macro_rules! add { ($a:expr, $b:expr) => { $a + $b } } pub use add; }";
    let main = "#[macro_use] extern crate lib; mod m { pub const N: u8 = add!(1, 2); }
        fn main() { println!(\"{:?} {} {}\", lib::list::one(), lib::sums::add!(1, 1), m::N) }";
    bundled(&with_library("bare-metal", main, "[1] 2 3", &[("lib.rs", library)]), "bare-metal");
}

#[test]
fn a_solvers_macro_does_not_become_the_librarys() {
    let main = "#[allow(unused)] macro_rules! vec { ($n:expr) => { Vec::from([9]) } }\nfn main() { println!(\"{:?}\", lib::one()) }";
    let library = "pub fn one() -> Vec<u8> { vec![1] }";
    bundled(&with_library("shadowed", main, "[1]", &[("lib.rs", library)]), "shadowed");
}

#[test]
fn what_only_compiles_at_home_is_left_out() {
    let main = "fn main() {\n#[cfg(not(ONLINE_JUDGE))]\neprintln!(env!(\"CARGO\"));\nlib::f() }";
    let library = "pub fn f() {\n#[cfg(not(ONLINE_JUDGE))]\neprintln!(env!(\"CARGO\")); }";
    assert!(
        !bundled(&with_library("homely", main, "", &[("lib.rs", library)]), "homely")
            .contains("env!")
    );
}

#[test]
fn features_are_those_that_were_chosen() {
    let library = r#"#[cfg(feature = "on")] pub const A: u8 = 1; #[cfg(feature = "off")] mod absent;
        pub fn b() -> bool { cfg!(all(feature = "on", not(feature = "off"))) }
        #[macro_export] macro_rules! theirs { () => { cfg!(feature = "on") } }"#;
    let main = "#![allow(unexpected_cfgs)] fn main() { println!(\"{} {} {}\", lib::A, lib::b(), lib::theirs!()) }";
    let scratch = with_library("chosen", main, "1 true false", &[("lib.rs", library)]);
    let manifest = "[lib]\ncrate-type = ['rlib']\n[features]\ndefault = ['off']\non = []\noff = []\n[dependencies]";
    scratch.edit("crates/library/Cargo.toml", "[dependencies]", manifest);
    scratch.edit(
        "crates/chosen/Cargo.toml",
        "library'",
        "library', default-features = false, features = ['on']",
    );
    bundled(&scratch, "chosen");
}
