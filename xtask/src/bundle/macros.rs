//! Macros are scoped by the order of the text and at the crate's root, and a bundle changes both.

use super::crates::{Crate, Supply};
use crate::source::{self, Edits, Source, Token, spells};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

/// For each crate, the macros that it exports, and their names in the bundle.
pub type Exports = Vec<BTreeMap<String, String>>;

/// `#[macro_export]` lands at the root, where the solver's own `use` of the name would clash with
/// it. So such a macro gets a longer name, and its library exports it under the old one.
pub fn exports(crates: &[Crate]) -> Result<Exports> {
    let of = |(index, library): (usize, &Crate)| {
        let (mut exports, mut is_exported) = (BTreeMap::new(), false);
        let Supply::Inlined(text) = &library.supply else { return Ok(exports) };
        let tokens = if index > 0 && text.contains("macro_export") {
            source::tokens(text)?
        } else {
            Vec::new()
        };
        for (index, token) in tokens.iter().enumerate() {
            is_exported |= token.text == "macro_export";
            if is_defined(&tokens, index) && std::mem::take(&mut is_exported) && token.is_word {
                exports.insert(
                    token.text.into(),
                    format!("{}_{}", library.name, token.text.trim_start_matches("r#")),
                );
            }
        }
        Ok(exports)
    };
    crates.iter().enumerate().map(of).collect()
}

/// `visible` are the crates whose macros need no path, starting with the source's own. Returns the
/// lines that export those under their old names.
pub fn rename(source: &Source, visible: &[usize], exports: &Exports, edits: &mut Edits) -> String {
    let (tokens, own) = (&source.tokens, &exports[visible[0]]);
    for (index, token) in tokens.iter().enumerate() {
        let follows = |texts: &[&str]| spells(tokens, index.wrapping_sub(texts.len()), texts);
        if follows(&["macro_export", "("]) && !own.is_empty() {
            // `local_inner_macros` would look for them by their old names.
            edits.replace(tokens[index - 1].range.start..tokens[index + 1].range.end, "");
        }
        let Some(name) = visible.iter().find_map(|&place| exports[place].get(token.text)) else {
            continue;
        };
        let precedes = |text| spells(tokens, index + 1, &[text]);
        let renamed = if is_defined(tokens, index) && own.contains_key(token.text) {
            name.clone()
        } else if is_bare_call(tokens, index) || (follows(&["use"]) && precedes("as")) {
            format!("crate::{name}")
        } else if follows(&["use"]) && precedes(";") {
            format!("crate::{name} as {}", token.text)
        } else {
            continue;
        };
        edits.replace(token.range.clone(), renamed);
    }
    own.iter().map(|(old, new)| format!("\npub use crate::{new} as {old};")).collect()
}

pub fn defined_in<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    (0..tokens.len())
        .filter(|&index| is_defined(tokens, index))
        .map(|index| tokens[index].text)
        .collect()
}

/// The solver stands above the libraries, so its own `assert!` or `vec!` would become theirs.
pub fn escape_shadows(tokens: &[Token], shadowed: &BTreeSet<&str>, edits: &mut Edits) {
    let own = defined_in(tokens);
    for (index, token) in tokens.iter().enumerate() {
        if shadowed.contains(token.text) && !own.contains(token.text) && is_bare_call(tokens, index)
        {
            // By a path, a macro is whatever its module imports; with no import, it is std's.
            let imports = |other: usize| {
                tokens[other].text == token.text
                    && !spells(tokens, other + 1, &["!"])
                    && spells(tokens, other.wrapping_sub(1), &[":"])
            };
            let is_imported =
                (0..tokens.len()).any(|other| imports(other) && !spells(tokens, other + 1, &[":"]));
            edits.insert(token.range.start, if is_imported { "self::" } else { "::std::" });
        }
    }
}

fn is_defined(tokens: &[Token], index: usize) -> bool {
    spells(tokens, index.wrapping_sub(2), &["macro_rules", "!"])
}

fn is_bare_call(tokens: &[Token], index: usize) -> bool {
    ["(", "[", "{"].iter().any(|open| spells(tokens, index + 1, &["!", open]))
        && !spells(tokens, index.wrapping_sub(2), &[":", ":"])
        && !spells(tokens, index.wrapping_sub(1), &["$"])
}
