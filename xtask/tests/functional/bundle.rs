//! `bundle`.

use crate::scratch::{DOUBLE, Scratch};

/// A problem that must print `answer`, with a library that it knows as `lib`.
fn with_library(name: &str, main: &str, answer: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch
        .problem(name, "", "")
        .case(&format!("{name}/a"), "", answer)
        .write(format!("crates/{name}/src/main.rs"), main);
    let dependency =
        format!("[dependencies]\nlib = {{ package = '{name}-lib', path = '../library' }}");
    scratch.edit(&format!("crates/{name}/Cargo.toml"), "[dependencies]", &dependency);
    let manifest = format!(
        "[package]\nname = '{name}-lib'\nedition = '2024'\n[dependencies]\nio-util.workspace = true\n"
    );
    scratch.write("crates/library/Cargo.toml", manifest);
    for (path, source) in files {
        scratch.write(format!("crates/library/src/{path}"), source);
    }
    scratch
}

/// Cargo's build and the bundle must agree, with nothing kept for want of a better idea.
#[track_caller]
fn bundled(scratch: &Scratch, name: &str) -> String {
    scratch.xtask("verify --accept").expect(0, &[]);
    let ran = scratch.xtask(&format!("bundle {name}")).expect(0, &["AC on", "2021 or 2024"]);
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn the_three_bundles_are_small_and_clean_with_the_solver_on_top() {
    for problem in ["join-k", "rbs-game", "coin-games"] {
        let (scratch, name) = (Scratch::new(), format!("bundled-{problem}"));
        scratch
            .borrow(problem, &name)
            .xtask(&format!("bundle {name} -o out.rs"))
            .expect(0, &["AC on", "2021 or 2024"]);
        let bundle = scratch.read("out.rs");
        let solver = scratch.read(&format!("crates/{name}/src/main.rs"));
        let (top, libraries) = bundle.split_once("// Bundled by").unwrap();
        assert!(solver.split("mod bits;").all(|part| top.contains(part)));
        assert!(bundle.len() < 40 << 10, "{problem}: {} bytes", bundle.len());
        assert!(
            ["///", "//!", "#[test]", "mod grid"]
                .iter()
                .all(|unwanted| !libraries.contains(unwanted))
        );
        let mut rustc = std::process::Command::new("rustc");
        let arguments = ["out.rs", "--edition=2021", "--emit=metadata", "-Dwarnings"];
        assert!(rustc.args(arguments).current_dir(&scratch.root).status().unwrap().success());
    }
}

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
    let scratch = with_library("b1", main, "[1, 2, 3, 4, 5]", &files);
    let local = "//! Docs.\nuse lib::{a, c};\npub fn all() -> [u8; 5] { [a::b::N, c::N, a::d::N, a::inner::e::N, ::lib::r#type::N] }";
    scratch.write("crates/b1/src/local.rs", local);
    assert!(!bundled(&scratch, "b1").contains("= 0;"));
}

#[test]
fn crate_paths_are_moved_and_strings_are_not() {
    let main = "use lib::{self as mine, text};\r\nfn main() { println!(\"{} {} {}\", text!(), lib::text!(twice), mine::text::own()) }";
    let text = "pub const TEXT: &str = \"é crate:: //\r\n    $crate::x\";\r\n\
        #[macro_export]\r\nmacro_rules! text { () => { $crate::text::TEXT }; (twice) => { $crate::text!().len() * 2 } }\r\n\
        pub fn own() -> usize { assert!(crate::text::TEXT == text!()); io_util::Scanner::from(\"7\").count().unwrap() }";
    let answer = "é crate:: // $crate::x 54 7";
    let scratch = with_library(
        "b2",
        main,
        answer,
        &[("lib.rs", "\u{FEFF}pub mod text;\r\n"), ("text.rs", text)],
    );
    assert!(bundled(&scratch, "b2").contains("\"é crate:: //\n    $crate::x\""));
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
    let bundle = bundled(&with_library("b3", main, "6", &[("lib.rs", library)]), "b3");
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
    let scratch =
        with_library("b4", main, "\"\\ [34, 92]", &[("lib.rs", library), ("data.txt", "\"\\")]);
    assert!(!bundled(&scratch, "b4").contains("include_"));
    scratch
        .write("crates/library/src/lib.rs", "const A: &str = env!(\"CARGO\");")
        .xtask("bundle b4")
        .expect(2, &["lib.rs", "`env!`"]);
    scratch
        .write("crates/library/build.rs", "")
        .xtask("bundle b4")
        .expect(2, &["b4-lib has a build script"]);
    scratch.edit("crates/b4/Cargo.toml", "[dependencies]", "[dependencies]\nanyhow = '1'");
    scratch.xtask("bundle b4").expect(2, &["b4 depends on anyhow"]);
}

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
    let scratch = with_library("b5", main, "8192", &[("lib.rs", &library)]);
    assert!(bundled(&scratch, "b5").len() < 9000);
    scratch.edit(
        "crates/b5/src/main.rs",
        "fn main",
        "use lib::{m0, m1, m2, m4, m5, m6, m7, m8}; fn main",
    );
    assert_eq!(scratch.xtask("bundle b5").expect(1, &["bytes (72.", "at most 64 KiB"]).stdout, "");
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
fn a_name_that_pruning_cannot_see_keeps_the_library_whole() {
    let library = "mod values { pub const ANSWER: u8 = 4; } pub use values::*;";
    let scratch = with_library(
        "hidden",
        "use lib::*; fn main() { println!(\"{ANSWER}\") }",
        "4",
        &[("lib.rs", library)],
    );
    scratch.xtask("bundle hidden").expect(0, &["kept whole", "AC on 1 case"]);
}

#[test]
fn only_a_bundle_that_passes_is_written_and_never_over_other_work() {
    let scratch = Scratch::new();
    scratch
        .problem("checked", "", DOUBLE)
        .xtask("bundle checked -o out.rs")
        .expect(0, &["only compiled"]);
    scratch
        .case("checked/a", "1\n", "2\n")
        .xtask("bundle checked -o out.rs")
        .expect(0, &["AC on 1 case"]);
    scratch.xtask("bundle checked -o crates/checked/src/main.rs").expect(2, &["is no bundle"]);
    let good = scratch.read("out.rs");
    scratch.edit("crates/checked/src/main.rs", "2 *", "(2 + cfg!(ONLINE_JUDGE) as usize) *");
    scratch
        .xtask("bundle checked -o out.rs")
        .expect(1, &["WA: the bundle fails a", "Nothing was written"]);
    scratch.edit("crates/checked/src/main.rs", "count", "cuont");
    scratch.xtask("bundle checked -o out.rs").expect(1, &["CE", "cuont"]);
    assert_eq!(scratch.read("out.rs"), good);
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
