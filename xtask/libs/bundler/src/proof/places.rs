//! Hides the text that only names a place, so that the proof does not take it for a difference.
//!
//! `line!()` is 7 in a library's file and 412 in the bundle, and in IR it is a number like any
//! other. So both sides are compiled with one more crate, whose macros take the place of std's:
//!
//! ```text
//! #[macro_use] extern crate placeless; fn main() { eprintln!("{}", line!()) }      prints 0
//! ```
//!
//! A crate's own `line!`, or one that it imports, hides ours just as it hides std's. So a path that
//! leads to std's, as in `use std::dbg;` or `use std::*;`, has to be redirected.

use crate::rustc::{Compilation, CompiledLibrary, CompilerFailure, Product, Rustc, Unit};
use crate::syntax::{
    Cursor, Edits, Token, cursors, is_identifier, range_of_tokens, skip_inner_attributes, tokenize,
};
use anyhow::{Result, bail};
use cargo_metadata::Edition;

pub const PLACELESS_CRATE: &str = "placeless";

const PLACE_MACROS: [&str; 5] = ["file", "line", "column", "module_path", "dbg"];

const PLACELESS_SOURCE: &str = r#"
#[macro_export] macro_rules! file { () => { "" } }
#[macro_export] macro_rules! line { () => { 0_u32 } }
#[macro_export] macro_rules! column { () => { 0_u32 } }
#[macro_export] macro_rules! module_path { () => { "" } }
#[macro_export] macro_rules! dbg {
    ($($value:expr),* $(,)?) => {
        ($(match $value {
            shown => {
                ::std::eprintln!("{:#?}", &shown);
                shown
            }
        }),*)
    };
}
// A private import hides the same name of a glob, and so keeps it from being exported.
pub mod without_places {
    pub mod core { pub use ::core::*; use crate::{column, file, line, module_path}; }
    pub mod std { pub use ::std::*; use crate::{column, dbg, file, line, module_path}; }
}
// The module `panics` sends its calls to these.
#[macro_export] macro_rules! panic_2021 { ($($all:tt)*) => { ::core::panic!($($all)*) } }
#[macro_export] macro_rules! unreachable_2021 { ($($all:tt)*) => { ::core::unreachable!($($all)*) } }
#[macro_export] macro_rules! assert_2021 { ($($all:tt)*) => { ::core::assert!($($all)*) } }
"#;

/// Compiles the crate of those macros, unless it is in the cache.
pub fn compile_placeless(rustc: &Rustc) -> Result<CompiledLibrary> {
    let unit = Unit {
        name: PLACELESS_CRATE.to_owned(),
        root: "placeless.rs".into(),
        edition: Edition::E2024,
        product: Product::LibraryIr,
        flags: Vec::new(),
    };
    match rustc.compile_once(rustc.key("placeless", &unit), &unit, PLACELESS_SOURCE)? {
        Compilation::Succeeded(folder) => CompiledLibrary::at(folder, &unit),
        Compilation::Failed(errors) => {
            bail!(CompilerFailure(format!("rustc writes no IR\n{}", errors.rendered())))
        }
    }
}

/// A bundle with its places hidden. Returns `None` if it names no place.
pub fn hide_places_in_bundle(bundle: &str) -> Result<Option<String>> {
    if !may_name_places(bundle) {
        return Ok(None);
    }
    let tokens = tokenize(bundle)?;
    if !cursors(&tokens).any(|cursor| is_place_macro(cursor) || renames_place_macro(cursor)) {
        return Ok(None);
    }
    let mut edits = Edits::default();
    import_placeless(&tokens, &mut edits);
    redirect_paths(&tokens, &mut edits);
    Ok(Some(edits.apply(bundle)))
}

/// A quick test, which spares most texts from being split into tokens.
fn may_name_places(text: &str) -> bool {
    let is_called_or_renamed =
        |name: &&str| text.contains(&format!("{name}!")) || text.contains(&format!("{name} as "));
    PLACE_MACROS.iter().any(is_called_or_renamed)
}

/// Adds the import to a crate's root. It comes before every item, so that any other
/// `#[macro_use] extern crate` takes precedence over it.
pub fn import_placeless(root: &[Token], edits: &mut Edits) {
    let inner_attributes = &root[..root.len() - skip_inner_attributes(root).len()];
    // The line break ends any `//!` comment.
    let import = format!("\n#[macro_use] extern crate {PLACELESS_CRATE};");
    edits.insert(range_of_tokens(inner_attributes).end, import);
}

/// Redirects each path that leads to one of std's place macros:
///
/// ```text
/// std::line!()                 placeless::line!()
/// use std::{dbg, io};          use {placeless::dbg, std::io};
/// use std::*;                  use placeless::without_places::std::*;
/// ```
///
/// The import at the root only serves a bare name that nothing else defines. A path would still
/// reach std's macro, and after `use std::*;` a bare name would mean both and be an error.
pub fn redirect_paths(tokens: &[Token], edits: &mut Edits) {
    let may_be_place_macro =
        |name: &Cursor| name.token.text == "*" || PLACE_MACROS.contains(&name.token.text);
    for cursor in cursors(tokens) {
        let names = names_taken_from_std(cursor);
        let root = cursor.token.text;
        let is_own_module = |other: Cursor| other.token.text == root && other.comes_after(&["mod"]);
        if !names.iter().any(may_be_place_macro) || cursors(tokens).any(is_own_module) {
            continue;
        }

        // The `std::` goes, and each name gets a whole path of its own.
        let last_colon = cursor.ahead(2).expect("the names follow two colons");
        edits.replace(last_colon.range_with_previous(2), "");
        for name in names {
            let path = match name.token.text {
                "self" => root.to_owned(),
                "*" => format!("{PLACELESS_CRATE}::without_places::{root}::*"),
                text if PLACE_MACROS.contains(&text) => format!("{PLACELESS_CRATE}::{text}"),
                text => format!("{root}::{text}"),
            };
            edits.replace(name.token.range.clone(), path);
        }
    }
}

/// The `a` of `std::a::b`, or the `a` and the `*` of `std::{a::b, *}`, if the cursor is on the
/// `std` or the `core` with which a path starts.
fn names_taken_from_std(root: Cursor) -> Vec<Cursor> {
    if !matches!(root.token.text, "std" | "core")
        || !root.comes_before_double_colon()
        || follows_path_segment(root)
    {
        return Vec::new();
    }
    let Some(first) = root.ahead(3) else { return Vec::new() };
    if first.token.text != "{" {
        return vec![first];
    }
    let mut names = Vec::new();
    let mut next = first.ahead(1);
    while let Some(cursor) = next
        && !cursor.is_closing_bracket()
    {
        // The `*` of a macro's `$($name),*` is no glob.
        if cursor.token.text == "$" {
            return Vec::new();
        }
        if cursor.comes_after(&["{"]) || cursor.comes_after(&[","]) {
            names.push(cursor);
        }
        next = cursor.ahead(cursor.token.tree_len);
    }
    names
}

/// Whether this is the `b` of `a::b`, and not that of `use ::b`.
fn follows_path_segment(cursor: Cursor) -> bool {
    let Some(before_colons) = cursor.back(3) else { return false };
    let word = before_colons.token.text;
    cursor.comes_after_double_colon()
        && (is_identifier(word) || matches!(word, "crate" | "self" | "super"))
}

fn is_place_macro(cursor: Cursor) -> bool {
    PLACE_MACROS.contains(&cursor.token.text) && cursor.is_macro_call()
}

/// Whether the cursor is on the `std` of `use std::dbg as show;`, after which no call says `dbg`.
fn renames_place_macro(cursor: Cursor) -> bool {
    let is_renamed =
        |name: &Cursor| PLACE_MACROS.contains(&name.token.text) && name.comes_before(&["as"]);
    names_taken_from_std(cursor).iter().any(is_renamed)
}

#[cfg(test)]
mod tests {
    use super::hide_places_in_bundle;

    #[test]
    fn the_import_follows_the_inner_attributes_and_paths_are_redirected() {
        let bundle =
            "#![allow(a[b])]\n//! Doc.\n/// Item.\nfn f() { ::std::line!(); my::line!(); }";
        insta::assert_snapshot!(hide_places_in_bundle(bundle).unwrap().unwrap(), @r"
        #![allow(a[b])]
        //! Doc.
        #[macro_use] extern crate placeless;
        /// Item.
        fn f() { ::placeless::line!(); my::line!(); }
        ");
    }

    #[test]
    fn only_an_import_that_may_bring_in_a_place_macro_is_redirected() {
        let hide = |import| hide_places_in_bundle(&format!("{import} line!();")).unwrap().unwrap();
        for (import, redirected) in [
            ("use std::*;", "use placeless::without_places::std::*;"),
            ("use ::std::{self, io::*, dbg};", "use ::{std, std::io::*, placeless::dbg};"),
        ] {
            assert!(hide(import).contains(redirected), "{import}");
        }
        for import in [
            "use std::{io::*, fmt::{self, *}};",
            "use crate::core::*;",
            "mod core {} use core::*;",
            "use std::{$($name),*};",
        ] {
            assert!(hide(import).contains(import), "{import}");
        }
        assert!(hide_places_in_bundle("use std::dbg as show;").unwrap().is_some());
    }

    #[test]
    fn a_bundle_that_names_no_place_is_left_alone() {
        assert_eq!(hide_places_in_bundle("fn f() { read_line!(); \"line!()\"; }").unwrap(), None);
    }
}
