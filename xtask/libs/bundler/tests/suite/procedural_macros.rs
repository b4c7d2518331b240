//! The solver's calls of procedural macros are replaced by their output, and the proof checks that.

use crate::workspace::{Workspace, plain_judge};
use xtask_bundler::Proof;

const MACROS: &str = r##"
use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

fn code(text: &str) -> TokenStream { text.parse().unwrap() }

/// Adds its argument to the function's result.
#[proc_macro_attribute]
pub fn plus(amount: TokenStream, function: TokenStream) -> TokenStream {
    let mut trees: Vec<TokenTree> = function.into_iter().collect();
    let body = TokenStream::from(trees.pop().unwrap());
    let sum = TokenStream::from_iter([code("let result ="), body, code("; result +"), amount]);
    trees.push(Group::new(Delimiter::Brace, sum).into());
    trees.into_iter().collect()
}

#[proc_macro_attribute]
pub fn plus_one(_: TokenStream, function: TokenStream) -> TokenStream { plus(code("1"), function) }

#[proc_macro_attribute]
pub fn named(_: TokenStream, item: TokenStream) -> TokenStream {
    TokenStream::from_iter([code("#[derive(Clone, ::algo::Named)]"), item])
}

#[proc_macro_derive(Named, attributes(note))]
pub fn derive_named(item: TokenStream) -> TokenStream {
    let name = item.into_iter().skip_while(|tree| tree.to_string() != "struct").nth(1).unwrap();
    code(&format!("impl ::algo::Named for {name} {{ const NAME: &'static str = \"{name}\"; }}"))
}

#[proc_macro]
pub fn doubled(value: TokenStream) -> TokenStream {
    TokenStream::from_iter([value.clone(), code("+"), value])
}

#[proc_macro]
pub fn constant(name: TokenStream) -> TokenStream { code(&format!("const {name}: u32 = 7;")) }

/// Its `x` is not the caller's.
#[proc_macro]
pub fn hygienic(value: TokenStream) -> TokenStream {
    let x = TokenTree::from(Ident::new("x", Span::mixed_site())).into();
    let block = TokenStream::from_iter([code("let"), x, code("= 1;"), value]);
    TokenTree::from(Group::new(Delimiter::Brace, block)).into()
}
"##;

/// A solver that depends on the crate `magic` of those macros, and on a library that does too.
fn workspace_with_macros(main: &str, library: &str) -> Workspace {
    let workspace = Workspace::new("algo.path = 'algo'\nmagic.path = 'magic'", main);
    workspace.add_library("magic", "edition = '2021'\n[lib]\nproc-macro = true", MACROS);
    let manifest = "edition = '2024'\n[dependencies]\nmagic.path = '../magic'";
    workspace.add_library("algo", manifest, library);
    workspace
}

#[test]
fn calls_in_the_solver_are_expanded_or_else_refused() {
    let library = "pub use magic::{Named, plus as add};
        pub trait Named { const NAME: &'static str; }";
    let main = r#"use algo::{Named, add};
use magic::{doubled, plus_one as next};
mod shapes;

magic::constant!(SEVEN);

// A comment above.
#[inline]
#[add(100)]
#[next]
fn outer() -> u32 {
    // A comment within, é.
    #[magic::plus(10)]
    fn inner() -> u32 { SEVEN }
    inner()  *  doubled!(1)
}

#[derive(Named, Clone)]
#[note]
struct Point(#[note] u8);

fn main() {
    print!("{} {} {}", outer(), Point::NAME, shapes::Line::NAME);
}
"#;
    let workspace = workspace_with_macros(main, library);
    workspace.write("src/shapes.rs", "#[cfg_attr(all(), magic::named)]\npub struct Line;\n");

    let bundle = workspace.bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(workspace.printed_by(&bundle), "135 Point Line");
    let expanded =
        bundle.source.find("const SEVEN").unwrap()..bundle.source.find("fn main").unwrap();
    insta::assert_snapshot!(bundle.source[expanded].trim_end(), @r#"
    const SEVEN: u32 = 7;

    // A comment above.
    #[inline]
    fn outer() -> u32 {
        let result = {
            let result = {
        // A comment within, é.
        fn inner() -> u32 {
            let result = { SEVEN };
            result + 10
        }
        inner()  *  (1 + 1)
    };
            result + 100
        };
        result + 1
    }

    #[derive(Clone)]
    struct Point(u8);
    impl crate::bundled::algo::Named for Point {
        const NAME: &'static str = "Point";
    }
    "#);

    let captures = r#"fn main() { let x = 2; print!("{}", magic::hygienic!(x)) }"#;
    workspace.write("src/main.rs", captures);
    assert!(matches!(workspace.bundle().finding.proof, Proof::Differs { .. }));

    let in_rules = "macro_rules! define { ($name:ident) => { magic::constant!($name); } }
        define!(A); define!(B); fn main() {}";
    workspace.write("src/main.rs", in_rules);
    let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
    assert!(error.starts_with("magic is a procedural macro, and its `constant` cannot"), "{error}");
}

#[test]
fn a_macro_that_a_library_calls_is_refused_only_if_it_is_needed() {
    let library = "pub use magic::*;
        pub fn plain() -> u8 { 1 }
        #[magic::plus(1)] pub fn fancy() -> u8 { 1 }";
    let workspace = workspace_with_macros(r#"fn main() { print!("{}", algo::plain()) }"#, library);
    assert_eq!(workspace.bundle().finding.proof, Proof::Proved);

    for main in [
        "fn main() { algo::fancy(); }",
        "use algo::plus; #[plus(1)] fn f() -> u8 { 1 } fn main() { f(); }",
    ] {
        workspace.write("src/main.rs", main);
        let error = workspace.try_bundle(&plain_judge()).unwrap_err().to_string();
        assert!(
            error.starts_with("magic is a procedural macro that the library algo calls"),
            "{error}"
        );
    }
}

#[test]
fn macros_that_are_imported_and_never_called_are_not_compiled_again() {
    let main = r#"use algo::{plain, plus}; fn main() { print!("{}", plain()) }"#;
    let workspace = workspace_with_macros(main, "pub use magic::*; pub fn plain() -> u8 { 1 }");
    assert_eq!(workspace.bundle().finding.proof, Proof::Proved);

    let cached = files::names_in(&workspace.path().join("target/bundler")).unwrap();
    assert!(!cached.iter().any(|entry| entry.starts_with("macros-")), "{cached:?}");
}

#[test]
fn a_macro_that_reads_a_file_is_asked_each_time_and_its_bundle_is_judged_itself() {
    let main = r#"fn main() { print!("{}", magic::table!()) }"#;
    let workspace = Workspace::new("magic.path = 'magic'", main);
    let macros = format!(
        "#[proc_macro] pub fn table(_: proc_macro::TokenStream) -> proc_macro::TokenStream {{
            std::fs::read_to_string({:?}).unwrap().parse().unwrap()
        }}",
        workspace.path().join("table.txt")
    );
    workspace.add_library("magic", "edition = '2021'\n[lib]\nproc-macro = true", &macros);
    for number in ["1234", "5678"] {
        workspace.write("table.txt", number);
        let bundle = workspace.bundle();
        assert!(bundle.source.contains(number), "{}", bundle.source);
        assert!(bundle.executable.is_some());
        assert_eq!(bundle.finding.proof, Proof::Proved);
    }
}
