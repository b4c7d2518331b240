//! Rewrites a crate so that it can live as a module of another crate, and still mean the same.
//!
//! In a bundle the solver is the crate, and a library `algo` is the module `crate::bundled::algo`.
//! Four things in Rust depend on where a crate's root is, and each would silently change:
//!
//! 1. `crate::` and `pub(crate)` would mean the solver (`paths`).
//! 2. A dependency's name is in scope in every module, but a module's name is not (`externs`).
//! 3. `#[macro_export]` puts a macro at the root, beside the solver's own names (`macros`).
//! 4. A macro's rules are read in the crate that calls it, and a bundle has only one (`macros`).
//!
//! Here is a library `algo`, which depends on another library, `util`:
//!
//! ```text
//! #![no_std]                              (deleted: only a root may say this)
//! pub(crate) const N: u8 = 1;             pub(self) const N: u8 = 1;
//! pub mod a {                             pub mod a {
//!     pub fn f() -> u8 {                      pub fn f() -> u8 {
//!         crate::N + util::g()                    super::N + util::g()
//!     }                                       }
//!                                             use crate::bundled::*;
//! }                                       }
//! #[macro_export]                         #[macro_export]
//! macro_rules! one {                      macro_rules! algo_one {
//!     () => { $crate::a::f() }                () => { $crate::bundled::algo::a::f() }
//! }                                       }
//!                                         use crate::bundled::*;
//!                                         pub use crate::algo_one as one;
//! ```
//!
//! The solver keeps its root, so it needs only the imports and the macros' new names. Those of its
//! root go below the marker, so that a solver of one file usually stays exactly as it was written.

mod externs;
mod imports;
mod macros;
mod paths;
mod source;
#[cfg(test)]
mod tests;

pub use externs::external_crates_in;
pub use imports::find_imports;
pub use macros::{Exports, shield_from_solver_macros};
pub use source::LIBRARIES_MODULE;

use crate::budget::ensure_wanted;
use crate::crates::{CrateCode, Library, LibraryId};
use crate::syntax::{Edits, cursors, inner_attributes, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use externs::{ExternPrelude, path_of_library};
use macros::{CrateMacros, MacroNamer};
use sandbox::Cancel;
use source::{CrateId, CrateSource};
use std::collections::BTreeSet;

/// Finds the public macros of each inlined library, as they will read in the bundle.
pub fn find_exports(libraries: &[Library], cancel: &Cancel) -> Result<Exports> {
    let mut exports = Exports::default();
    for (id, library) in libraries.iter().enumerate() {
        let Some(code) = library.code() else { continue };
        ensure_wanted(cancel)?;
        let tokens = tokenize(&code.text)?;
        let source = CrateSource::new(CrateId::Library(id), code, &tokens);
        let prelude = ExternPrelude::new(libraries, &source);

        // These edits are never applied to the library. They are made so that the rules of its
        // macros are recorded with their paths relocated, ready to be copied into another crate.
        let mut edits = Edits::default();
        rewrite_paths(libraries, &source, &prelude, &mut edits);
        prelude.import_into_modules(&BTreeSet::new(), &mut edits);
        exports.macros.insert(id, CrateMacros::public_part_of(&source, &prelude, &edits));
    }
    Ok(exports)
}

/// Relocates the crates of one bundle. It knows what each crate must know about the libraries.
pub struct Relocator<'a> {
    pub libraries: &'a [Library],
    pub exports: &'a Exports,
}

/// A crate's text in two parts, so that the bundle's marker can stand between those of the solver.
pub struct Relocated {
    /// The crate as it was written, except for what had to change.
    pub text: String,
    /// New items for its root, each on lines of its own.
    pub additions: String,
}

impl Relocator<'_> {
    pub fn relocate_solver(&self, code: &CrateCode) -> Result<Relocated> {
        self.relocate(CrateId::Solver, code)
    }

    /// The body of a library's module. `code` is that library's.
    pub fn relocate_library(&self, library: LibraryId, code: &CrateCode) -> Result<String> {
        let Relocated { text, additions } = self.relocate(CrateId::Library(library), code)?;
        Ok(format!("{text}\n{additions}"))
    }

    /// Gathers the edits for one crate, and applies them. The macros must come last, since a copy of
    /// a macro takes over the edits that have been made in its rules.
    fn relocate(&self, id: CrateId, code: &CrateCode) -> Result<Relocated> {
        let tokens = tokenize(&code.text)?;
        let source = CrateSource::new(id, code, &tokens);
        let prelude = ExternPrelude::new(self.libraries, &source);

        let mut edits = Edits::default();
        rewrite_paths(self.libraries, &source, &prelude, &mut edits);
        // A module needs the libraries in scope if it names one, or calls a macro that does.
        let macros_naming_crates =
            macros::names_that_lead_to_crates(&source, &prelude, self.exports);
        prelude.import_into_modules(&macros_naming_crates, &mut edits);

        let mut additions = String::new();
        match id {
            CrateId::Solver => additions += &prelude.root_imports(),
            CrateId::Library(_) => delete_root_attributes(&source, &mut edits),
        }
        let namer = MacroNamer::new(self.libraries, self.exports);
        additions += &macros::relocate(&source, &prelude, self.exports, &namer, &mut edits);
        Ok(Relocated { text: edits.apply(&code.text), additions })
    }
}

/// Rewrites every path that starts at a crate, be that this crate or another.
fn rewrite_paths(
    libraries: &[Library],
    source: &CrateSource,
    prelude: &ExternPrelude,
    edits: &mut Edits,
) {
    prelude.replace_extern_crates(edits);
    prelude.rewrite_imports_of_crates(edits);
    paths::rewrite_absolute_paths(source, prelude, edits);

    let CrateId::Library(id) = source.id else {
        return paths::rename_module_named_as_ours(source, edits);
    };
    let library = &libraries[id];
    let own_path = path_of_library(library);
    paths::rewrite_crate_keyword(source, &own_path, edits);
    paths::rewrite_own_name(source, &own_path, edits);
    if source.code.origin.edition == Edition::E2015 {
        paths::rewrite_paths_of_2015(source, prelude, &own_path, edits);
    }
}

/// Deletes attributes such as `#![no_std]`, which only a crate's root may have.
fn delete_root_attributes(source: &CrateSource, edits: &mut Edits) {
    for attribute in inner_attributes(cursors(source.tokens).next()) {
        let suits_a_module = matches!(attribute.name(), "allow" | "cfg");
        if !suits_a_module {
            edits.delete(&source.code.text, attribute.range);
        }
    }
}
