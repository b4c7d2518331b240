//! Keeps the names of a crate's dependencies in scope, now that they are modules.
//!
//! rustc puts each dependency's name in scope in every module of a crate, and calls that set of
//! names the extern prelude. A bundle has no such thing for an inlined library, so each module that
//! mentions a dependency gets `use` items in its place:
//!
//! | The dependency | The import |
//! |---|---|
//! | is inlined under its own name | `use crate::bundled::*;` |
//! | is inlined, and the manifest renames it | `use crate::bundled::algo as lib;` |
//! | is inlined, and the judge links a namesake | `use crate::bundled::proconio;` |
//! | is linked by the judge | none |
//! | is linked by the judge, and renamed | `use ::itertools as tools;` |
//!
//! The first is a glob because a module's own items take precedence over a glob, just as they do
//! over the extern prelude. A plain `use` would clash with them. But rustc will not choose between
//! a glob and a real crate, which is why the third is no glob.

use super::imports::{Ending, ExternCrate, Import, starts_absolute_path};
use super::source::{CrateId, CrateSource, LIBRARIES_MODULE};
use crate::crates::{CrateCode, Library, LibraryId, Supply};
use crate::syntax::{
    Cursor, Edits, Outline, ScopeId, ScopeKind, attributes_before, cursors, tokenize,
    visibility_before,
};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// A crate that another crate has a name for.
#[derive(Clone, Serialize, Deserialize)]
pub enum KnownCrate {
    Inlined(LibraryId),
    /// A real crate of this name, such as `std` or one that the judge provides.
    Linked(String),
}

/// The names that one crate has for other crates, and where each of those is in the bundle.
pub struct ExternPrelude<'a> {
    libraries: &'a [Library],
    source: &'a CrateSource<'a>,
    pub crates: BTreeMap<String, KnownCrate>,
    /// The names of crates that a scope binds by itself, so that it must not import them as well.
    taken_names: HashSet<(ScopeId, &'a str)>,
    /// The modules that pass a crate's name to a macro, which may write `pub use $name;`. Nothing can
    /// be exported through a private import.
    exporting_modules: HashSet<ScopeId>,
}

/// The path of an inlined library, which works from any module.
pub fn path_of_library(library: &Library) -> String {
    format!("crate::{LIBRARIES_MODULE}::{}", library.name)
}

impl<'a> ExternPrelude<'a> {
    /// The names that the crate's manifest gives, and those of the `extern crate`s at its root.
    pub fn new(libraries: &'a [Library], source: &'a CrateSource<'a>) -> Self {
        let crates = BTreeMap::new();
        let mut prelude = Self {
            libraries,
            source,
            crates,
            taken_names: taken_names(source),
            exporting_modules: HashSet::new(),
        };
        for dependency in &source.code.dependencies {
            let library = &libraries[dependency.library];
            let known = match library.supply {
                Supply::Inlined(_) => KnownCrate::Inlined(dependency.library),
                _ => KnownCrate::Linked(library.name.clone()),
            };
            prelude.crates.insert(dependency.name.clone(), known);
        }
        for item in &source.extern_crates {
            // Any other crate is not there, so its item must have a `cfg` that does not hold.
            let name = item.crate_name.name();
            let exists = prelude.crates.contains_key(name)
                || matches!(name, "self" | "alloc" | "core" | "std");
            if exists
                && source.scope_of(item.keyword) == Outline::ROOT
                && item.name() != "_"
                && prelude.must_replace(item)
            {
                prelude.crates.insert(item.name().to_owned(), prelude.crate_named_by(item));
            }
        }
        for cursor in cursors(source.tokens) {
            if prelude.crates.contains_key(cursor.token.text)
                && !cursor.comes_before_double_colon()
                && let scope = &source.outline[source.scope_of(cursor)]
                && matches!(scope.kind, ScopeKind::MacroArguments)
            {
                prelude.exporting_modules.extend(scope.parent);
            }
        }
        prelude
    }

    /// The path, from any module, of the crate that goes by this name.
    pub fn path_of(&self, name: &str) -> Option<String> {
        Some(self.path_to(self.crates.get(name)?))
    }

    /// The path, from any module, of the crate whose prelude this is.
    pub fn own_path(&self) -> String {
        match self.source.id {
            CrateId::Solver => "crate".to_owned(),
            CrateId::Library(library) => path_of_library(&self.libraries[library]),
        }
    }

    fn path_to(&self, known: &KnownCrate) -> String {
        match known {
            KnownCrate::Inlined(library) => path_of_library(&self.libraries[*library]),
            KnownCrate::Linked(name) => format!("::{name}"),
        }
    }

    fn name_in_bundle<'name>(&'name self, known: &'name KnownCrate) -> &'name str {
        match known {
            KnownCrate::Inlined(library) => &self.libraries[*library].name,
            KnownCrate::Linked(name) => name,
        }
    }

    pub fn crate_named_by(&self, item: &ExternCrate) -> KnownCrate {
        let name = item.crate_name.name();
        if let (CrateId::Library(library), "self") = (self.source.id, name) {
            return KnownCrate::Inlined(library);
        }
        if matches!(name, "alloc" | "core" | "std") {
            // std has all that the other two have, by the same paths, and needs no `extern crate`.
            return KnownCrate::Linked("std".to_owned());
        }
        self.crates.get(name).cloned().unwrap_or_else(|| KnownCrate::Linked(name.to_owned()))
    }

    /// The solver is still a root, so its `extern crate` of a real crate still works.
    pub fn must_replace(&self, item: &ExternCrate) -> bool {
        self.source.id != CrateId::Solver
            || matches!(self.crate_named_by(item), KnownCrate::Inlined(_))
    }

    /// Turns `extern crate algo;` into `use crate::bundled::algo;`.
    pub fn replace_extern_crates(&self, edits: &mut Edits) {
        for item in &self.source.extern_crates {
            if !self.must_replace(item) {
                continue;
            }
            for attribute in attributes_before(item.keyword) {
                if attribute.name() == "macro_use" {
                    edits.replace(attribute.range, "#[allow(unused)]");
                }
            }
            let known = self.crate_named_by(item);
            let mut replacement = format!("use {}", self.path_to(&known));
            if item.new_name.is_none() && self.name_in_bundle(&known) != item.name() {
                replacement += &format!(" as {}", item.crate_name.text);
            }
            edits.replace(item.keyword.token.range.start..item.crate_name.range.end, replacement);
        }
    }

    /// Turns `pub use algo;` into `pub use crate::bundled::algo;`. The import that stands in for
    /// the extern prelude is private, so nothing can be exported through it.
    pub fn rewrite_imports_of_crates(&self, edits: &mut Edits) {
        for import in &self.source.imports {
            let Some(segment) = import.lone_segment() else { continue };
            let Some(known) = self.crates.get(segment.name()) else { continue };
            if !import.is_absolute {
                if self.is_private_and_renamed(import) || self.is_hidden(import, segment.name()) {
                    continue;
                }
                edits.replace(segment.range.clone(), self.path_to(known));
            }
            if let Ending::Plain(last) = import.ending
                && self.name_in_bundle(known) != segment.name()
            {
                edits.insert(last.range.end, format!(" as {}", segment.text));
            }
        }
    }

    /// Whether it is like `use algo as lib;`, which works as it stands.
    fn is_private_and_renamed(&self, import: &Import) -> bool {
        visibility_before(import.keyword).is_none() && matches!(import.ending, Ending::Renamed(_))
    }

    /// Whether the import's own scope gives the crate's `name` to something else, such as a module.
    fn is_hidden(&self, import: &Import, name: &str) -> bool {
        let scope = self.source.scope_of(import.keyword);
        let imports_the_crate = |other: &Import| {
            self.source.scope_of(other.keyword) == scope
                && other.name() == Some(name)
                && other.lone_segment().is_some_and(|segment| segment.name() == name)
        };
        self.taken_names.contains(&(scope, name))
            && !self.source.imports.iter().any(imports_the_crate)
    }

    /// Adds the imports at the end of each module that has one of `telltale_words`, except the
    /// solver's root. The name of a crate is always such a word.
    pub fn import_into_modules(&self, telltale_words: &BTreeSet<&str>, edits: &mut Edits) {
        let outline = &self.source.outline;
        let mut modules = BTreeSet::new();
        for token in self.source.tokens {
            if self.crates.contains_key(token.text) || telltale_words.contains(token.text) {
                let scopes = outline.ancestors(outline.scope_of(token));
                modules.extend(scopes.filter(|&scope| outline[scope].is_module()));
            }
        }
        if self.source.id == CrateId::Solver {
            modules.remove(&Outline::ROOT);
        }
        for module in modules {
            for import in self.imports_for(module) {
                edits.insert(outline[module].range.end, format!("\n#[allow(unused)]\n{import}\n"));
            }
        }
    }

    /// The imports of the solver's root, as lines that can stand anywhere in it.
    pub fn root_imports(&self) -> String {
        let mut lines = String::new();
        for import in self.imports_for(Outline::ROOT) {
            lines.push_str(&format!("#[allow(unused)]\n{import}\n"));
        }
        lines
    }

    fn imports_for(&self, module: ScopeId) -> BTreeSet<String> {
        let mut imports = BTreeSet::new();
        for (name, known) in &self.crates {
            let is_renamed = self.name_in_bundle(known) != name;
            let is_taken = self.taken_names.contains(&(module, name));
            let path = self.path_to(known);
            let import = match known {
                KnownCrate::Inlined(library)
                    if !is_renamed && !self.libraries[*library].shadows_judge_crate =>
                {
                    let visibility =
                        if self.exporting_modules.contains(&module) { "pub " } else { "" };
                    format!("{visibility}use crate::{LIBRARIES_MODULE}::*;")
                }
                _ if is_taken => continue,
                _ if is_renamed => format!("use {path} as {name};"),
                KnownCrate::Inlined(_) => format!("use {path};"),
                KnownCrate::Linked(_) => continue,
            };
            imports.insert(import);
        }
        imports
    }
}

/// Those of `names` at which a path of the program starts that means an external crate, and not a
/// module or an import of its own that has the same name.
pub fn external_crates_in<'a>(text: &str, names: &[&'a str]) -> Result<Vec<&'a str>> {
    let mut used: Vec<&str> = names.iter().copied().filter(|name| text.contains(name)).collect();
    if !used.is_empty() {
        let code = CrateCode { text: text.to_owned(), ..CrateCode::default() };
        let tokens = tokenize(text)?;
        let source = CrateSource::new(CrateId::Solver, &code, &tokens);
        used.retain(|name| uses_external_crate(&source, name));
    }
    Ok(used)
}

fn uses_external_crate(source: &CrateSource, name: &str) -> bool {
    let imports_crate = |import: &Import| import.lone_segment().is_some_and(|it| it.name() == name);
    if source.imports.iter().any(imports_crate)
        || source.extern_crates.iter().any(|item| item.crate_name.name() == name)
    {
        return true;
    }

    let taken_names = taken_names(source);
    let is_hidden = |cursor: Cursor| {
        for scope in source.outline.ancestors(source.scope_of(cursor)) {
            let is_taken = taken_names.contains(&(scope, name));
            if is_taken || source.outline[scope].is_module() {
                return is_taken;
            }
        }
        false
    };
    cursors(source.tokens).any(|cursor| {
        let is_module = cursor.token.name() == name
            && cursor.comes_before_double_colon()
            && !cursor.comes_before(&[":", ":", "<"]);
        let starts_relative_path = !cursor.comes_after_double_colon();
        is_module && (starts_absolute_path(cursor) || (starts_relative_path && !is_hidden(cursor)))
    })
}

/// The names that each scope gives to a module, a crate or an import.
fn taken_names<'a>(source: &CrateSource<'a>) -> HashSet<(ScopeId, &'a str)> {
    let mut names = HashSet::new();
    for id in source.outline.ids() {
        let scope = &source.outline[id];
        if let (ScopeKind::Module(_), Some(parent), Some(name)) =
            (scope.kind, scope.parent, scope.name())
        {
            names.insert((parent, name.name()));
        }
    }
    for item in &source.extern_crates {
        if !source.is_ruled_out(item.keyword) {
            names.insert((source.scope_of(item.keyword), item.name()));
        }
    }
    for import in &source.imports {
        let Some(name) = import.name() else { continue };
        // `use maplit::maplit;` needs the crate's name, and brings a macro, which does not hide it.
        let is_from_namesake = import.segments.len() > 1 && import.segments[0].name() == name;
        if !is_from_namesake && !source.is_ruled_out(import.keyword) {
            names.insert((source.scope_of(import.keyword), name));
        }
    }
    names
}
