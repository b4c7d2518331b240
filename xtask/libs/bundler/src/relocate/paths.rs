//! Points the paths that start at a crate's root at what they meant before the crate moved.
//!
//! This works on tokens, so it reaches into macros, and never into strings or comments.

use super::externs::ExternPrelude;
use super::imports::starts_absolute_path;
use super::source::{CrateSource, LIBRARIES_MODULE};
use crate::syntax::{Cursor, Edits, Outline, cursors};

/// The words with which a path starts in the same place in every edition.
const UNMISTAKABLE_STARTS: [&str; 5] = ["self", "super", "crate", "std", "core"];

/// Rewrites `::algo::f()` as `crate::bundled::algo::f()`. No import can help such a path, since a
/// leading `::` looks only among real crates.
pub fn rewrite_absolute_paths(source: &CrateSource, prelude: &ExternPrelude, edits: &mut Edits) {
    for cursor in cursors(source.tokens) {
        if cursor.token.is_word
            && starts_absolute_path(cursor)
            && let Some(path) = prelude.path_of(cursor.token.text)
        {
            edits.replace(cursor.range_with_previous(2), path);
        }
    }
}

/// Rewrites `::algo::f()` in the macros of `algo` itself, which spell it so for their callers.
pub fn rewrite_own_name(source: &CrateSource, own_path: &str, edits: &mut Edits) {
    for cursor in cursors(source.tokens) {
        if cursor.token.text == source.code.origin.crate_name
            && starts_absolute_path(cursor)
            && source.outline[source.scope_of(cursor)].macro_rules.is_some()
        {
            edits.replace(cursor.range_with_previous(2), own_path);
        }
    }
}

/// Renames a solver's own `mod bundled`, which would clash with the module of the libraries. A solver
/// has one if it started as a copy of an earlier bundle.
pub fn rename_module_named_as_ours(source: &CrateSource, edits: &mut Edits) {
    let is_namesake = |cursor: &Cursor| cursor.token.text == LIBRARIES_MODULE;
    let is_declaration = |cursor: &Cursor| cursor.comes_after(&["mod"]);
    let mut declarations = cursors(source.tokens).filter(is_namesake).filter(is_declaration);
    if !declarations.any(|cursor| source.scope_of(cursor) == Outline::ROOT) {
        return;
    }
    for cursor in cursors(source.tokens).filter(is_namesake) {
        let is_imported = source.imports.iter().any(|import| {
            import.segments.last().is_some_and(|last| last.range == cursor.token.range)
        });
        if is_declaration(&cursor) || cursor.comes_before_double_colon() || is_imported {
            edits.replace(cursor.token.range.clone(), format!("own_{LIBRARIES_MODULE}"));
        }
    }
}

/// In edition 2015, `use a::b;` and `::a::b` start at the crate's root. This makes them say so.
pub fn rewrite_paths_of_2015(
    source: &CrateSource,
    prelude: &ExternPrelude,
    own_path: &str,
    edits: &mut Edits,
) {
    let is_own_item =
        |name: &str| !UNMISTAKABLE_STARTS.contains(&name) && !prelude.crates.contains_key(name);
    for import in &source.imports {
        if let Some(first) = import.segments.first()
            && !import.is_absolute
            && is_own_item(first.text)
        {
            edits.replace(first.range.clone(), format!("{own_path}::{}", first.text));
        }
    }
    for cursor in cursors(source.tokens) {
        let name = cursor.token.text;
        if cursor.token.is_word && starts_absolute_path(cursor) && is_own_item(name) {
            edits.replace(cursor.range_with_previous(2), format!("{own_path}::{name}"));
        }
    }
}

/// Rewrites each `crate` in a library to mean the library's module, in the shortest way that works:
///
/// | Where it stands | `crate::f` | `pub(crate)` |
/// |---|---|---|
/// | at the library's root | `self::f` | `pub(self)` |
/// | one module down | `super::f` | `pub(super)` |
/// | deeper, or in a macro | `crate::bundled::algo::f` | `pub(in crate::bundled::algo)` |
///
/// Privacy matters to the meaning. If a `pub(crate)` method became visible to the solver, it would
/// take precedence over a method of the same name in one of the solver's traits.
pub fn rewrite_crate_keyword(source: &CrateSource, own_path: &str, edits: &mut Edits) {
    for cursor in cursors(source.tokens) {
        if cursor.token.text != "crate" || cursor.comes_after(&["extern"]) {
            continue;
        }
        let is_visibility = is_whole_visibility(cursor);
        // `use crate as name;` needs the full path, because `use super as name;` does not compile.
        let may_be_relative = is_visibility || cursor.comes_before_double_colon();
        let replacement = match source.outline[source.scope_of(cursor)].depth {
            Some(0) if may_be_relative => "self".to_owned(),
            Some(1) if may_be_relative => "super".to_owned(),
            _ if is_visibility => format!("in {own_path}"),
            _ => own_path.to_owned(),
        };
        edits.replace(cursor.token.range.clone(), replacement);
    }
}

/// Whether this is the `crate` of `pub(crate)`.
pub fn is_whole_visibility(keyword: Cursor) -> bool {
    keyword.comes_after(&["pub", "("]) && keyword.comes_before(&[")"])
}
