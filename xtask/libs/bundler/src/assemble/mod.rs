//! Writes the whole bundle: the solver on top, and below it each library as a module.
//!
//! ```text
//! fn main() { algo::solve() }         the solver, as it was written
//!
//! // The caller's marker.
//! #[allow(unused)]
//! use crate::bundled::*;              makes `algo` mean something again
//! #[allow(warnings)]
//! mod bundled {
//! pub mod algo {
//! // algo 1.2.0, MIT                  the credit
//! pub fn solve() {}                   the library, relocated and laid out
//! }
//! }
//! ```
//!
//! The two parts are made apart, because the libraries' part serves many saves and many solvers.
//! Nothing is left out here for being unused.

mod layout;

use crate::budget::ensure_wanted;
use crate::crates::{CrateCode, Library, Supply};
use crate::relocate::{
    Exports, LIBRARIES_MODULE, Relocator, find_exports, shield_from_solver_macros,
};
use crate::syntax::{Edits, cursors, inner_attributes, tokenize, tokens_in};
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use sandbox::Cancel;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

/// The lower part of a bundle, before it is pruned.
#[derive(Serialize, Deserialize)]
pub struct JoinedLibraries {
    /// One `pub mod` for each inlined library, without the module that is to stand around them.
    pub text: String,
    exports: Exports,
}

pub fn join_libraries(libraries: &[Library], cancel: &Cancel) -> Result<JoinedLibraries> {
    let exports = find_exports(libraries, cancel)?;
    let relocator = Relocator { libraries, exports: &exports };

    let mut text = String::new();
    for (id, library) in libraries.iter().enumerate() {
        let Supply::Inlined(inlined) = &library.supply else { continue };
        let cannot_bundle = || format!("cannot bundle {}", library.package_name);
        ensure_wanted(cancel)?;
        let relocated =
            relocator.relocate_library(id, &inlined.code).with_context(cannot_bundle)?;
        ensure_wanted(cancel)?;
        let code =
            layout::lay_out(&relocated, inlined.code.origin.edition).with_context(cannot_bundle)?;
        writeln!(text, "pub mod {} {{\n{}\n{code}\n}}", library.name, inlined.credit)?;
    }
    Ok(JoinedLibraries { text, exports })
}

/// The upper part of a bundle: the solver, the marker and the imports of the libraries.
pub fn solver_part(
    solver: &CrateCode,
    libraries: &[Library],
    joined: &JoinedLibraries,
    marker: &str,
) -> Result<String> {
    let relocator = Relocator { libraries, exports: &joined.exports };
    let cannot_bundle = || format!("cannot bundle {}", solver.origin.crate_name);
    let relocated = relocator.relocate_solver(solver).with_context(cannot_bundle)?;
    let mut text = relocated.text;
    if solver.origin.edition < Edition::E2024 {
        text = with_gen_escaped(&text)?;
    }
    if !joined.text.is_empty() {
        text = with_lints_as_warnings(&text)?;
    }
    Ok(format!("{}\n\n{marker}\n{}", text.trim_end(), relocated.additions))
}

/// Edition 2024 reserves the word `gen`, which older solvers have in every call of `rng.gen()`.
fn with_gen_escaped(solver: &str) -> Result<String> {
    let mut edits = Edits::default();
    for token in tokenize(solver)?.iter().filter(|token| token.text == "gen") {
        edits.insert(token.range.start, "r#");
    }
    Ok(edits.apply(solver))
}

/// Turns the solver's `#![deny(...)]` and `#![forbid(...)]` into `#![warn(...)]`. In a bundle they
/// would reach the libraries and the code of their macros, and no `allow` can lift a `forbid`.
fn with_lints_as_warnings(solver: &str) -> Result<String> {
    if !solver.contains("deny") && !solver.contains("forbid") {
        return Ok(solver.to_owned());
    }
    let tokens = tokenize(solver)?;
    let mut edits = Edits::default();
    for attribute in inner_attributes(cursors(&tokens).next()) {
        // The level may also stand inside a `cfg_attr`.
        for cursor in cursors(tokens_in(&tokens, &attribute.range)) {
            if matches!(cursor.token.text, "deny" | "forbid") && cursor.comes_before(&["("]) {
                edits.replace(cursor.token.range.clone(), "warn");
            }
        }
    }
    Ok(edits.apply(solver))
}

/// A whole bundle. `libraries` is the text of [`JoinedLibraries`], or what pruning has left of it.
pub fn put_together(solver_part: &str, libraries: &str) -> Result<String> {
    if libraries.is_empty() && !solver_part.contains(&format!("crate::{LIBRARIES_MODULE}")) {
        return Ok(solver_part.to_owned());
    }
    let libraries = shield_from_solver_macros(libraries, solver_part)?;
    Ok(format!("{solver_part}#[allow(warnings)]\nmod {LIBRARIES_MODULE} {{\n{libraries}}}\n"))
}
