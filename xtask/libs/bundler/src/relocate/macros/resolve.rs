//! Says which macro a call means, as rustc does.
//!
//! A bare name is looked for in this order:
//!
//! 1. Among the `macro_rules!` that are in textual scope.
//! 2. Among the imports of the blocks around the call, and then of its module.
//! 3. Among the macros of the `#[macro_use] extern crate` items, of which the last one wins.
//!
//! No macro is ever expanded, so a name that only an expansion would bring is not found. A call of
//! it is left as it was written, and if that changes its meaning, the proof says so.

use super::definitions::{Definition, TextualScopes};
use super::search::{Namespace, Place, Search, Tables};
use super::table::{Binding, CrateMacros, Exports, MacroId, Rules, Target, id_of};
use super::template::{WrittenPath, defined_macros, is_std_macro};
use crate::relocate::externs::KnownCrate;
use crate::relocate::source::{CrateId, CrateSource};
use crate::syntax::ScopeId;
use std::collections::HashSet;

/// The place of a call in the crate that is being relocated. The calls in the rules of the macro
/// that is called there are resolved at that same place.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub scope: ScopeId,
    pub offset: usize,
}

/// The macro that a call means.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Callee {
    pub id: MacroId,
    /// Whether the call could miss it in the bundle. There an exported macro has another name,
    /// `#[macro_use] extern crate` is gone, and a solver's macro may clash with a library's import.
    pub needs_new_path: bool,
}

pub struct MacroResolver<'a> {
    pub source: &'a CrateSource<'a>,
    tables: Tables<'a>,
    definitions: &'a [Definition<'a>],
    textual_scopes: TextualScopes<'a>,
    /// Every name that the crate defines a macro by, in the rules of other macros too.
    defined_names: HashSet<&'a str>,
}

impl<'a> MacroResolver<'a> {
    pub fn new(
        source: &'a CrateSource<'a>,
        own: &'a CrateMacros,
        exports: &'a Exports,
        definitions: &'a [Definition<'a>],
    ) -> Self {
        let textual_scopes = TextualScopes::new(definitions);
        let defined_names = defined_macros(source.tokens);
        let tables = Tables { own_id: source.id, own, exports };
        Self { source, tables, definitions, textual_scopes, defined_names }
    }

    /// `author` is the crate in whose text the path is written. The result is `None` for a macro
    /// of std, and for any that we cannot see.
    pub fn resolve(&self, path: &WrittenPath, author: CrateId, site: CallSite) -> Option<Callee> {
        let place = Place { krate: self.source.id, scope: site.scope };
        let mut search = Search::new(self.tables);
        let Some(name) = path.bare_name() else {
            let id = search.follow(path, author, place, Namespace::Macros)?.into_macro()?;
            return Some(Callee { id, needs_new_path: false });
        };

        if let Some(callee) = self.in_textual_scope(name, site.offset) {
            return Some(callee);
        }
        let is_library = self.source.id != CrateId::Solver;
        if let Some(found) = search.look_around(place, name, Namespace::Macros) {
            let id = found.into_macro()?;
            let needs_new_path = is_library && matches!(id, MacroId::Exported { .. });
            return Some(Callee { id, needs_new_path });
        }
        if self.is_imported_from_elsewhere(name, place) {
            return None;
        }
        let id = search
            .among_macro_uses(place.krate, name)
            .or_else(|| self.linked_macro(name))
            .or_else(|| self.contested_std_macro(self.source.id, name))?;
        Some(Callee { id, needs_new_path: true })
    }

    /// The macro of std by this name, if a library has a private namesake. Its calls of the former
    /// get a path, so that `shield` can take each bare call there for one of the latter.
    pub fn contested_std_macro(&self, krate: CrateId, name: &str) -> Option<MacroId> {
        if krate == CrateId::Solver || !self.tables.table(krate)?.std_namesakes.contains(name) {
            return None;
        }
        Some(MacroId::Linked { crate_name: "std".to_owned(), name: name.to_owned() })
    }

    /// The macro that `use name;` imports, if only textual scope or `#[macro_use]` brings it there.
    pub fn resolve_lone_import(&self, name: &str, offset: usize) -> Option<Callee> {
        if let Some(callee) = self.in_textual_scope(name, offset) {
            return Some(callee);
        }
        let mut search = Search::new(self.tables);
        Some(Callee { id: search.among_macro_uses(self.source.id, name)?, needs_new_path: true })
    }

    /// The definitions of a macro.
    pub fn rules_of(&self, id: &MacroId) -> &'a [Rules] {
        let rules = match id {
            MacroId::Exported { library, name } => self
                .tables
                .table(CrateId::Library(*library))
                .and_then(|table| table.exported.get(name)),
            MacroId::Local(index) => return std::slice::from_ref(&self.tables.own.local[index]),
            MacroId::Linked { .. } => None,
        };
        rules.map_or(&[], Vec::as_slice)
    }

    fn in_textual_scope(&self, name: &str, offset: usize) -> Option<Callee> {
        let id = id_of(self.source, self.definitions, self.textual_scopes.find(name, offset)?);
        let needs_new_path = matches!(id, MacroId::Exported { .. });
        Some(Callee { id, needs_new_path })
    }

    /// Whether a macro of std is imported by name, as in `use std::dbg;`. Any other import from a
    /// crate that we cannot see is taken for a function, as `use std::cmp::max;` is one.
    fn is_imported_from_elsewhere(&self, name: &str, place: Place) -> bool {
        is_std_macro(name)
            && self.tables.lexical_scopes(place).iter().any(|&scope| {
                let bindings = self.tables.names(scope).and_then(|names| names.bindings.get(name));
                bindings.is_some_and(|bindings| bindings.iter().any(is_import_from_std))
            })
    }

    /// We cannot list the macros of a linked crate. So a name that can come from nowhere else is
    /// taken to be from the last such crate with `#[macro_use]`.
    fn linked_macro(&self, name: &str) -> Option<MacroId> {
        if is_std_macro(name) || self.defined_names.contains(name) {
            return None;
        }
        for macro_use in self.tables.own.macro_uses.iter().rev() {
            if let KnownCrate::Linked(crate_name) = &macro_use.from
                && crate_name != "std"
                && macro_use.may_bring(name)
                && !self.source.imports.iter().any(|import| import.name() == Some(name))
            {
                return Some(MacroId::Linked { crate_name: crate_name.clone(), name: name.into() });
            }
        }
        None
    }
}

fn is_import_from_std(binding: &Binding) -> bool {
    let Target::Import(path) = &binding.target else { return false };
    matches!(path.segments.as_slice(), [start, _] if matches!(&**start, "std" | "core" | "alloc"))
}
