//! Follows a path through modules, imports and globs, into other crates too.
//!
//! This is the part of rustc's name resolution that can lead to a macro. It knows modules and
//! macros, and finds nothing where a path leads to anything else.

use super::table::{Binding, CrateMacros, Exports, MacroId, ScopeNames, Target, Visibility};
use super::template::{DEFINING_CRATE, WrittenPath};
use crate::relocate::externs::KnownCrate;
use crate::relocate::source::CrateId;
use crate::syntax::{Outline, ScopeId};
use std::collections::HashMap;

/// What one crate can see: the whole of its own table, and the public part of each other.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub own_id: CrateId,
    pub own: &'a CrateMacros,
    pub exports: &'a Exports,
}

impl<'a> Tables<'a> {
    pub fn table(&self, krate: CrateId) -> Option<&'a CrateMacros> {
        match krate {
            CrateId::Library(library) if krate != self.own_id => self.exports.macros.get(&library),
            _ => Some(self.own),
        }
    }

    pub fn names(&self, place: Place) -> Option<&'a ScopeNames> {
        self.table(place.krate)?.scopes.get(&place.scope)
    }

    fn parent(&self, place: Place) -> Option<Place> {
        Some(Place { scope: self.names(place)?.parent?, ..place })
    }

    /// The scopes whose names code can use without a path: its blocks, and last its module.
    pub fn lexical_scopes(&self, innermost: Place) -> Vec<Place> {
        let mut scopes = Vec::new();
        for place in std::iter::successors(Some(innermost), |&inner| self.parent(inner)) {
            scopes.push(place);
            if self.names(place).is_some_and(|names| names.is_module) {
                break;
            }
        }
        scopes
    }

    fn module_around(&self, place: Place) -> Option<Place> {
        self.lexical_scopes(place).pop()
    }

    fn encloses(&self, outer: Place, inner: Place) -> bool {
        std::iter::successors(Some(inner), |&place| self.parent(place)).any(|place| place == outer)
    }
}

/// A module or a block of some crate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub krate: CrateId,
    pub scope: ScopeId,
}

impl Place {
    fn root_of(krate: CrateId) -> Self {
        Self { krate, scope: Outline::ROOT }
    }
}

/// A module and a macro may have the same name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Modules,
    Macros,
}

#[derive(Clone)]
pub enum Found {
    Module(Place),
    Macro(MacroId),
}

impl Found {
    fn into_module(self) -> Option<Place> {
        if let Self::Module(place) = self { Some(place) } else { None }
    }

    pub fn into_macro(self) -> Option<MacroId> {
        if let Self::Macro(id) = self { Some(id) } else { None }
    }
}

/// A name that is looked for in one scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Question<'a> {
    place: Place,
    name: &'a str,
    namespace: Namespace,
    sees_private: bool,
}

/// The resolution of one path.
pub struct Search<'a> {
    tables: Tables<'a>,
    /// Imports may form a cycle, so a question that is still open counts as having no answer.
    answers: HashMap<Question<'a>, Option<Found>>,
}

impl<'a> Search<'a> {
    pub fn new(tables: Tables<'a>) -> Self {
        Self { tables, answers: HashMap::new() }
    }

    /// What a path means at `from`. `author` is the crate in whose text it is written.
    pub fn follow(
        &mut self,
        path: &'a WrittenPath,
        author: CrateId,
        from: Place,
        namespace: Namespace,
    ) -> Option<Found> {
        let mut found: Option<Found> = None;
        for (index, name) in path.segments.iter().enumerate() {
            let is_last = index + 1 == path.segments.len();
            let namespace = if is_last { namespace } else { Namespace::Modules };
            found = Some(match found {
                Some(found) => self.next_segment(found.into_module()?, name, namespace)?,
                None if path.is_absolute => self.library_named(author, name, namespace)?,
                None => self.first_segment(name, author, from, namespace)?,
            });
        }
        found
    }

    fn first_segment(
        &mut self,
        name: &'a str,
        author: CrateId,
        from: Place,
        namespace: Namespace,
    ) -> Option<Found> {
        match name {
            DEFINING_CRATE => return Some(Found::Module(Place::root_of(author))),
            "crate" => return Some(Found::Module(Place::root_of(from.krate))),
            "self" => return self.tables.module_around(from).map(Found::Module),
            "super" => return self.next_segment(self.tables.module_around(from)?, name, namespace),
            _ => {}
        }
        if let Some(found) = self.look_around(from, name, namespace) {
            return Some(found);
        }
        match namespace {
            Namespace::Modules => self.library_named(from.krate, name, namespace),
            Namespace::Macros => self.among_macro_uses(from.krate, name).map(Found::Macro),
        }
    }

    fn next_segment(&mut self, place: Place, name: &'a str, namespace: Namespace) -> Option<Found> {
        if name == "super" {
            return self.tables.module_around(self.tables.parent(place)?).map(Found::Module);
        }
        self.ask(Question { place, name, namespace, sees_private: true })
    }

    fn library_named(&self, user: CrateId, name: &str, namespace: Namespace) -> Option<Found> {
        if namespace == Namespace::Macros {
            return None;
        }
        let library = *self.tables.table(user)?.libraries.get(name)?;
        Some(Found::Module(Place::root_of(CrateId::Library(library))))
    }

    /// Looks for a name in the blocks around a place, and then in its module.
    pub fn look_around(
        &mut self,
        from: Place,
        name: &'a str,
        namespace: Namespace,
    ) -> Option<Found> {
        for place in self.tables.lexical_scopes(from) {
            if let Some(found) = self.ask(Question { place, name, namespace, sees_private: true }) {
                return Some(found);
            }
        }
        None
    }

    /// Looks for a macro in the libraries that `user` declares with `#[macro_use]`.
    pub fn among_macro_uses(&mut self, user: CrateId, name: &'a str) -> Option<MacroId> {
        for macro_use in self.tables.table(user)?.macro_uses.iter().rev() {
            if let KnownCrate::Inlined(library) = macro_use.from
                && macro_use.may_bring(name)
                && let root = Place::root_of(CrateId::Library(library))
                && let Some(found) = self.next_segment(root, name, Namespace::Macros)
            {
                return found.into_macro();
            }
        }
        None
    }

    fn ask(&mut self, question: Question<'a>) -> Option<Found> {
        if let Some(answer) = self.answers.get(&question) {
            return answer.clone();
        }
        self.answers.insert(question, None);
        let answer = self.among_bindings(question).or_else(|| self.behind_globs(question));
        self.answers.insert(question, answer.clone());
        answer
    }

    fn among_bindings(&mut self, question: Question<'a>) -> Option<Found> {
        let bindings = self.tables.names(question.place)?.bindings.get(question.name)?;
        for binding in bindings {
            if (question.sees_private || binding.visibility != Visibility::Private)
                && let Some(found) = self.target_of(binding, question.place, question.namespace)
            {
                return Some(found);
            }
        }
        None
    }

    fn behind_globs(&mut self, question: Question<'a>) -> Option<Found> {
        for glob in &self.tables.names(question.place)?.globs {
            if !question.sees_private && glob.visibility == Visibility::Private {
                continue;
            }
            let target = self.target_of(glob, question.place, Namespace::Modules);
            let Some(Found::Module(module)) = target else { continue };
            let sees_private = self.tables.encloses(module, question.place);
            if let Some(found) = self.ask(Question { place: module, sees_private, ..question }) {
                return Some(found);
            }
        }
        None
    }

    fn target_of(&mut self, binding: &'a Binding, at: Place, wanted: Namespace) -> Option<Found> {
        match (&binding.target, wanted) {
            (Target::Import(path), _) => self.follow(path, at.krate, at, wanted),
            (Target::Module(scope), Namespace::Modules) => {
                Some(Found::Module(Place { scope: *scope, ..at }))
            }
            (Target::Macro(id), Namespace::Macros) => Some(Found::Macro(id.clone())),
            _ => None,
        }
    }
}
