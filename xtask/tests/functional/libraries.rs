//! Other people's crates in a bundle. These tests fetch two of them.

use crate::bundle::with_library;
use crate::pruning::printed_by_bundle;
use crate::scratch::Scratch;

fn using(name: &str, dependencies: &str, main: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.problem(name, "", "").write(format!("crates/{name}/src/main.rs"), main);
    scratch.edit(
        &format!("crates/{name}/Cargo.toml"),
        "[dependencies]",
        &format!("[dependencies]\n{dependencies}"),
    );
    scratch
}

#[test]
fn every_module_of_ac_library() {
    let scratch = using("acl", "ac-library-rs = '=0.2.0'", include_str!("programs/ac_library.rs"));
    scratch.write("xtask/judges.toml", "[codeforces]");
    let printed = printed_by_bundle(&scratch, "acl", "Proved: pruning");
    assert_eq!(printed.lines().count(), 12);
    assert!(scratch.read("out.rs").contains("// ac-library-rs 0.2.0, CC0-1.0"));
    assert_eq!(scratch.case("acl/a", "", printed).verdicts(), "AC");
}

#[test]
fn proconio_is_inlined_for_codeforces_and_linked_for_atcoder() {
    let main = "use proconio::input;\nfn main() { input! { a: i64, b: [i64] } println!(\"{}\", a + b[0]) }";
    let scratch = using("procon", "proconio = '=0.5.0'", main);
    scratch.case("procon/a", "1 1 2", "3");
    let inlined = scratch.xtask("bundle procon").expect(0, &["AC on 1 case"]).stdout;
    assert!(inlined.starts_with(main) && inlined.contains("Copyright") && inlined.len() < 32 << 10);
    assert!(
        scratch.xtask("bundle procon --judge atcoder").expect(0, &["AC on 1 case"]).stdout.len()
            < 200
    );
}

#[test]
fn a_procedural_macro_is_refused_only_if_it_is_needed() {
    let library = "pub use magic::*; pub fn one() -> u8 { 1 }";
    let scratch = with_library(
        "magical",
        "use lib::*; fn main() { println!(\"{}\", one()) }",
        "1",
        &[("lib.rs", library)],
    );
    let magic = "use proc_macro::TokenStream; #[proc_macro] pub fn two(_: TokenStream) -> TokenStream { \"1\".parse().unwrap() }";
    scratch.library("magic", "[lib]\nproc-macro = true", magic).depend("library", "magic", "");
    scratch.xtask("bundle magical").expect(0, &["AC on 1 case", "Proved: pruning"]);
    scratch.edit("crates/magical/src/main.rs", "one()", "two!()");
    scratch.xtask("bundle magical").expect(2, &["magic is a procedural macro"]);
}
