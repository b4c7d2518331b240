//! Relocation, from text to text. The integration tests check that such texts compile, and that
//! they print what their crates print.

use super::{Relocator, find_exports, shield_from_solver_macros};
use crate::assemble::{join_libraries, put_together, solver_part};
use crate::crates::{CrateCode, Dependency, InlinedCrate, Library, LibraryId, Origin, Supply};
use cargo_metadata::{Edition, PackageId};
use insta::assert_snapshot;
use sandbox::Cancel;

/// The library under test.
const ALGO: LibraryId = 0;
/// An inlined library that exports the macro `twice`.
const UTIL: LibraryId = 1;
/// A library that the judge provides.
const ITERTOOLS: LibraryId = 2;

fn code(text: &str, dependencies: &[(&str, LibraryId)]) -> CrateCode {
    let dependency = |&(name, library): &(&str, _)| Dependency { name: name.to_owned(), library };
    CrateCode {
        text: text.trim_start().to_owned(),
        dependencies: dependencies.iter().map(dependency).collect(),
        origin: Origin {
            crate_name: "algo".to_owned(),
            edition: Edition::E2024,
            ..Origin::default()
        },
        ..CrateCode::default()
    }
}

fn libraries(algo: CrateCode) -> Vec<Library> {
    let library = |name: &str, supply| Library {
        name: name.to_owned(),
        package_name: name.to_owned(),
        supply,
        shadows_judge_crate: false,
        compiled_files: Vec::new(),
        macro_crate: None,
    };
    let inlined = |code| {
        let credit = "// The credit.".to_owned();
        Supply::Inlined(Box::new(InlinedCrate { code, credit }))
    };
    let util = code("#[macro_export] macro_rules! twice { () => {} }", &[]);
    vec![
        library("algo", inlined(algo)),
        library("util", inlined(util)),
        library("itertools", Supply::ProvidedByJudge(PackageId { repr: "itertools".to_owned() })),
    ]
}

fn library_below(solver: &str, text: &str, dependencies: &[(&str, LibraryId)]) -> String {
    let libraries = libraries(code(text, dependencies));
    let exports = find_exports(&libraries, &Cancel::default()).unwrap();
    let relocator = Relocator { libraries: &libraries, exports: &exports };
    let relocated = relocator.relocate_library(ALGO, &code(text, dependencies)).unwrap();
    shield_from_solver_macros(&relocated, solver).unwrap()
}

fn library(text: &str, dependencies: &[(&str, LibraryId)]) -> String {
    library_below("fn main() {}", text, dependencies)
}

#[test]
fn crate_means_the_library_at_every_depth() {
    let text = r#"
pub(crate) use crate::a;
use crate as me;
mod a {
    pub(crate) use crate::a;
    mod b {
        pub(crate) use crate::a;
    }
}
macro_rules! m { () => { pub(crate) use $crate::a; } }
const TEXT: &str = "crate::a"; // crate::a
"#;
    assert_snapshot!(library(text, &[]), @r#"
    pub(self) use self::a;
    use crate::bundled::algo as me;
    mod a {
        pub(super) use super::a;
        mod b {
            pub(in crate::bundled::algo) use crate::bundled::algo::a;
        }
    }
    macro_rules! m { () => { pub(in crate::bundled::algo) use $crate::bundled::algo::a; } }
    const TEXT: &str = "crate::a"; // crate::a
    "#);
}

#[test]
fn only_the_modules_that_name_a_dependency_get_imports() {
    let text = "
mod names_one {
use util::f;
}
mod names_none { use std::fmt; }
";
    assert_snapshot!(library(text, &[("util", UTIL), ("itertools", ITERTOOLS)]), @r"
    mod names_one {
    use util::f;

    #[allow(unused)]
    use crate::bundled::*;
    }
    mod names_none { use std::fmt; }

    #[allow(unused)]
    use crate::bundled::*;
    ");
}

#[test]
fn a_renamed_dependency_is_imported_by_that_name_unless_a_module_has_it() {
    let text = "mod inner {\nmod helpers {}\n}";
    assert_snapshot!(library(text, &[("helpers", UTIL), ("tools", ITERTOOLS)]), @r"
    mod inner {
    mod helpers {}

    #[allow(unused)]
    use ::itertools as tools;
    }
    #[allow(unused)]
    use ::itertools as tools;

    #[allow(unused)]
    use crate::bundled::util as helpers;
    ");
}

#[test]
fn an_absolute_path_is_rewritten_and_a_later_segment_is_not() {
    let text = "
use ::util::f;
const A: ::util::T = other::util::A + <T>::util() + ::std::u8::MAX;
";
    assert_snapshot!(library(text, &[("util", UTIL)]), @r"
    use crate::bundled::util::f;
    const A: crate::bundled::util::T = other::util::A + <T>::util() + ::std::u8::MAX;

    #[allow(unused)]
    use crate::bundled::*;
    ");
}

#[test]
fn what_only_a_root_may_say_is_replaced() {
    let text = "
#![no_std]
#![allow(overflowing_literals)]
extern crate alloc;
extern crate self as me;
fn f() { ::alloc::vec![me::A]; }
";
    assert_snapshot!(library(text, &[]), @r"
    #![allow(overflowing_literals)]
    use ::std as alloc;
    use crate::bundled::algo as me;
    fn f() { ::std::vec![me::A]; }
    ");
}

#[test]
fn a_public_extern_crate_becomes_a_public_use() {
    let relocated = library("pub extern crate util as helpers;", &[("util", UTIL)]);
    assert!(relocated.starts_with("pub use crate::bundled::util as helpers;\n"), "{relocated}");
}

#[test]
fn a_dependency_is_exported_again_by_its_full_path() {
    let text = "
pub use helpers;
pub use {algo::{self, f}, algo as other};
";
    assert_snapshot!(library(text, &[("helpers", UTIL), ("algo", ALGO)]), @r"
    pub use crate::bundled::util as helpers;
    pub use {crate::bundled::algo::{self, f}, crate::bundled::algo as other};

    #[allow(unused)]
    use crate::bundled::*;
    ");
}

#[test]
fn a_library_is_imported_by_name_if_the_judge_links_a_namesake() {
    let mut libraries = libraries(code("", &[]));
    libraries[UTIL].shadows_judge_crate = true;
    let joined = join_libraries(&libraries, &Cancel::default()).unwrap();
    let solver = code("mod a {\nuse util::twice;\n}", &[("util", UTIL)]);
    assert_snapshot!(solver_part(&solver, &libraries, &joined, "// The marker.").unwrap(), @r"
    mod a {
    use util::twice;

    #[allow(unused)]
    use crate::bundled::util;
    }

    // The marker.
    #[allow(unused)]
    use crate::bundled::util;
    ");
}

#[test]
fn a_library_that_calls_its_own_macro_gets_a_copy_where_the_meaning_differs() {
    let text = "
#[macro_export] macro_rules! root { () => { crate::N } }
#[macro_export] macro_rules! outer { () => { $crate::root!() } }
#[macro_export] macro_rules! plain { () => { $crate::N } }
const SUM: u8 = root!() + outer!() + plain!() + root!();
";
    assert_snapshot!(library(text, &[]), @r"
    #[macro_export] macro_rules! algo_root { () => { crate::N } }
    #[macro_export] macro_rules! algo_outer { () => { $crate::bundled::algo::root!() } }
    #[macro_export] macro_rules! algo_plain { () => { $crate::bundled::algo::N } }
    const SUM: u8 = crate::root_for_algo_1!() + crate::outer_for_algo_2!() + crate::algo_plain!() + crate::root_for_algo_1!();

    #[macro_export]
    macro_rules! root_for_algo_1 { () => { crate::bundled::algo::N } }
    #[macro_export]
    macro_rules! outer_for_algo_2 { () => { crate::root_for_algo_1!() } }
    pub use crate::algo_root as root;
    pub use crate::algo_outer as outer;
    pub use crate::algo_plain as plain;
    ");
}

#[test]
fn a_macro_from_nowhere_else_is_taken_from_the_linked_crate_with_macro_use() {
    let text = "#[macro_use] extern crate itertools;\nfn f() { izip!(); vec![]; }";
    assert_snapshot!(library(text, &[("itertools", ITERTOOLS)]), @r"
    #[allow(unused)] use ::itertools;
    fn f() { ::itertools::izip!(); vec![]; }
    ");
}

#[test]
fn an_exported_macro_gets_a_new_name_and_is_exported_under_its_old_one() {
    let text = "
#[macro_export(local_inner_macros)]
macro_rules! add { ($add:ident!()) => { add!(); $add!(); $crate::add!(); } }
macro_rules! private { () => { let add = private!(); } }
mod sums { pub use add; pub use add as plus; }
";
    assert_snapshot!(library(text, &[]), @r"
    #[macro_export]
    macro_rules! algo_add { ($add:ident!()) => { $crate::bundled::algo::add!(); $add!(); $crate::bundled::algo::add!(); } }
    macro_rules! private { () => { let add = private!(); } }
    mod sums { pub use crate::algo_add as add; pub use crate::algo_add as plus; }

    pub use crate::algo_add as add;
    ");
}

#[test]
fn a_solvers_macro_does_not_capture_a_librarys_calls() {
    let solver = "macro_rules! vec { () => {} }
        macro_rules! own { () => {} }
        macro_rules! twice { () => {} }";
    let text = "
use other::twice;
macro_rules! own { () => {} }
fn f() { vec![]; std::vec![]; own!(); twice!(); assert!(true); }
";
    assert_snapshot!(library_below(solver, text, &[]), @r"
    use other::twice;
    macro_rules! own { () => {} }
    fn f() { ::std::vec![]; std::vec![]; own!(); self::twice!(); assert!(true); }
    ");
}

#[test]
fn a_solver_keeps_its_root_and_gets_its_imports_below_the_marker() {
    let solver = "
extern crate algo as mine;
extern crate itertools;
#[macro_use] extern crate util;
mod local {
pub(crate) fn f() { ::algo::f(); crate::main(); }
}
fn main() { twice!(); }
";
    let dependencies = [("algo", ALGO), ("util", UTIL), ("itertools", ITERTOOLS)];
    let libraries = libraries(code("pub fn f() {}", &[]));
    let joined = join_libraries(&libraries, &Cancel::default()).unwrap();
    let solver = solver_part(&code(solver, &dependencies), &libraries, &joined, "// The marker.");
    assert_snapshot!(put_together(&solver.unwrap(), &joined.text).unwrap(), @r"
    use crate::bundled::algo as mine;
    extern crate itertools;
    #[allow(unused)] use crate::bundled::util;
    mod local {
    pub(crate) fn f() { crate::bundled::algo::f(); crate::main(); }

    #[allow(unused)]
    use crate::bundled::*;

    #[allow(unused)]
    use crate::bundled::algo as mine;
    }
    fn main() { crate::util_twice!(); }

    // The marker.
    #[allow(unused)]
    use crate::bundled::*;
    #[allow(warnings)]
    mod bundled {
    pub mod algo {
    // The credit.
    pub fn f() {}
    }
    pub mod util {
    // The credit.
    #[macro_export] macro_rules! util_twice { () => {} }
    pub use crate::util_twice as twice;
    }
    }
    ");
}
