//! All that decides which macro a name means in one crate: its macros, its modules, its imports and
//! its `#[macro_use] extern crate` items.
//!
//! The public part of each library's table is cached, so the solver can be relocated without
//! reading the libraries again.

use super::definitions::{Definition, TextualScopes, find_definitions};
use super::template::{Export, Piece, TemplateReader, WrittenPath, is_std_macro};
use crate::crates::LibraryId;
use crate::relocate::externs::{ExternPrelude, KnownCrate};
use crate::relocate::imports::Import;
use crate::relocate::source::{CrateId, CrateSource};
use crate::syntax::{Edits, Outline, ScopeId, ScopeKind, attributes_before, visibility_before};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MacroId {
    /// A library's `#[macro_export]` macro, which gets a new name.
    Exported { library: LibraryId, name: String },
    /// Any other macro of the crate that is being relocated, by the index of its definition.
    Local(usize),
    /// A macro of a crate that the judge links. We cannot see its rules.
    Linked { crate_name: String, name: String },
}

/// One definition of a macro. An exported macro may have several, each under its own `cfg`.
#[derive(Serialize, Deserialize)]
pub struct Rules {
    /// The `#[cfg]` attributes of the definition and of the modules around it, each on a line.
    pub conditions: String,
    pub pieces: Vec<Piece>,
    /// Every word in the rules.
    pub words: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Visibility {
    Private,
    /// As with `pub(crate)` and `pub(super)`.
    Restricted,
    Public,
}

/// What a name is bound to.
#[derive(Serialize, Deserialize)]
pub enum Target {
    Module(ScopeId),
    Macro(MacroId),
    /// Whatever this path means in the scope of the binding.
    Import(WrittenPath),
}

#[derive(Serialize, Deserialize)]
pub struct Binding {
    pub target: Target,
    pub visibility: Visibility,
}

/// The names of one module or block.
#[derive(Serialize, Deserialize)]
pub struct ScopeNames {
    pub parent: Option<ScopeId>,
    pub is_module: bool,
    pub bindings: BTreeMap<String, Vec<Binding>>,
    pub globs: Vec<Binding>,
}

/// One `#[macro_use] extern crate`.
#[derive(Serialize, Deserialize)]
pub struct MacroUse {
    pub from: KnownCrate,
    /// The names in `#[macro_use(a, b)]`.
    pub only: Option<Vec<String>>,
}

impl MacroUse {
    pub fn may_bring(&self, name: &str) -> bool {
        self.only.as_ref().is_none_or(|names| names.iter().any(|listed| listed == name))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct CrateMacros {
    /// The definitions of each [`MacroId::Exported`], by its name.
    pub exported: BTreeMap<String, Vec<Rules>>,
    /// The rules of each [`MacroId::Local`].
    pub local: BTreeMap<usize, Rules>,
    /// The names of those of them that are also the names of macros of std.
    pub std_namesakes: BTreeSet<String>,
    pub scopes: BTreeMap<ScopeId, ScopeNames>,
    /// The inlined libraries, by the names that this crate has for them.
    pub libraries: BTreeMap<String, LibraryId>,
    /// In the order of the text.
    pub macro_uses: Vec<MacroUse>,
}

/// What each library offers to the crates that use it. It is found once and cached, since finding
/// it takes a pass over all the libraries' code.
#[derive(Default, Serialize, Deserialize)]
pub struct Exports {
    /// The public macros of each inlined library.
    pub macros: BTreeMap<LibraryId, CrateMacros>,
}

/// The definitions that the judge will not surely skip.
pub fn live_definitions<'a>(source: &CrateSource<'a>) -> Vec<Definition<'a>> {
    let mut definitions = find_definitions(&source.outline);
    definitions.retain(|definition| {
        let keywords = definition.enclosing_keywords(&source.outline);
        !keywords.into_iter().any(|keyword| source.is_ruled_out(keyword))
    });
    definitions
}

/// The macro that the definition with this index defines.
pub fn id_of(source: &CrateSource, definitions: &[Definition], index: usize) -> MacroId {
    let definition = &definitions[index];
    match source.id {
        CrateId::Library(library) if definition.export(&source.outline) != Export::None => {
            MacroId::Exported { library, name: definition.name.name().to_owned() }
        }
        _ => MacroId::Local(index),
    }
}

impl CrateMacros {
    /// `edits` are those that relocate the crate's paths.
    pub fn new(
        source: &CrateSource,
        prelude: &ExternPrelude,
        definitions: &[Definition],
        edits: &Edits,
    ) -> Self {
        let mut table = Self::default();
        table.add_scopes(&source.outline);
        table.add_crates(source, prelude);
        for (index, definition) in definitions.iter().enumerate() {
            let id = id_of(source, definitions, index);
            let export = match id {
                MacroId::Exported { .. } => definition.export(&source.outline),
                _ => Export::None,
            };
            let reader = TemplateReader { source, edits, own_path: &prelude.own_path(), export };
            table.add_macro(&reader, definition, id);
        }

        let textual_scopes = TextualScopes::new(definitions);
        for import in &source.imports {
            if source.is_ruled_out(import.keyword) {
                continue;
            }
            let mut target = Target::Import(path_of(import));
            // `use m;` gives a path to a macro that was only in textual scope.
            if let Some(name) = import.lone_segment()
                && let Some(index) = textual_scopes.find(name.name(), name.range.start)
            {
                target = Target::Macro(id_of(source, definitions, index));
            }
            let binding = Binding { target, visibility: visibility_of(import) };
            table.bind(source.scope_of(import.keyword), import.name(), binding);
        }
        table
    }

    /// The table of a library, without what no other crate can reach.
    pub fn public_part_of(source: &CrateSource, prelude: &ExternPrelude, edits: &Edits) -> Self {
        let mut table = Self::new(source, prelude, &live_definitions(source), edits);
        table.local.clear();
        table.scopes.retain(|_, names| names.is_module);
        for names in table.scopes.values_mut() {
            names.globs.retain(|glob| glob.visibility == Visibility::Public);
            for bindings in names.bindings.values_mut() {
                bindings.retain(|binding| binding.visibility == Visibility::Public);
            }
            names.bindings.retain(|_, bindings| !bindings.is_empty());
        }
        table
    }

    fn add_scopes(&mut self, outline: &Outline) {
        for id in outline.ids() {
            let scope = &outline[id];
            let names = ScopeNames {
                parent: scope.parent,
                is_module: scope.is_module(),
                bindings: BTreeMap::new(),
                globs: Vec::new(),
            };
            self.scopes.insert(id, names);
            if let (ScopeKind::Module(_), Some(parent), Some(name)) =
                (scope.kind, scope.parent, scope.name())
            {
                let module = Binding { target: Target::Module(id), visibility: Visibility::Public };
                self.bind(parent, Some(name.name()), module);
            }
        }
    }

    fn add_crates(&mut self, source: &CrateSource, prelude: &ExternPrelude) {
        for (name, known) in &prelude.crates {
            if let KnownCrate::Inlined(library) = known {
                self.libraries.insert(name.clone(), *library);
            }
        }
        for item in &source.extern_crates {
            if !prelude.must_replace(item) || source.is_ruled_out(item.keyword) {
                continue;
            }
            let segments = vec![item.name().to_owned()];
            let target = Target::Import(WrittenPath { is_absolute: true, segments });
            let binding = Binding { target, visibility: Visibility::Public };
            self.bind(source.scope_of(item.keyword), Some(item.name()), binding);

            for attribute in attributes_before(item.keyword) {
                if attribute.name() == "macro_use" {
                    let names: Vec<String> =
                        attribute.argument_words().into_iter().map(str::to_owned).collect();
                    let only = if names.is_empty() { None } else { Some(names) };
                    self.macro_uses.push(MacroUse { from: prelude.crate_named_by(item), only });
                }
            }
        }
    }

    fn add_macro(&mut self, reader: &TemplateReader, definition: &Definition, id: MacroId) {
        let name = definition.name.name();
        let rules = read_rules(reader, definition);
        if let MacroId::Local(index) = id {
            self.local.insert(index, rules);
            if is_std_macro(name) {
                self.std_namesakes.insert(name.to_owned());
            }
        } else {
            self.exported.entry(name.to_owned()).or_default().push(rules);
        }
        if definition.export(&reader.source.outline) != Export::None {
            let binding = Binding { target: Target::Macro(id), visibility: Visibility::Public };
            self.bind(Outline::ROOT, Some(name), binding);
        }
    }

    /// A binding with no name is a glob.
    fn bind(&mut self, scope: ScopeId, name: Option<&str>, binding: Binding) {
        let names = self.scopes.get_mut(&scope).expect("a scope is added before its names");
        match name {
            Some(name) => names.bindings.entry(name.to_owned()).or_default().push(binding),
            None => names.globs.push(binding),
        }
    }
}

fn read_rules(reader: &TemplateReader, definition: &Definition) -> Rules {
    let source = reader.source;
    let mut conditions = String::new();
    for keyword in definition.enclosing_keywords(&source.outline) {
        for attribute in attributes_before(keyword) {
            if attribute.name() == "cfg" {
                conditions += &source.code.text[attribute.range];
                conditions.push('\n');
            }
        }
    }

    let range = &source.outline[definition.rules].range;
    let words = source.tokens_in(range).iter().filter(|token| token.is_word);
    let words = words.map(|token| token.text.to_owned()).collect();
    Rules { conditions, pieces: reader.read(range), words }
}

fn path_of(import: &Import) -> WrittenPath {
    let segments = import.segments.iter().map(|segment| segment.name().to_owned()).collect();
    WrittenPath { is_absolute: import.is_absolute, segments }
}

fn visibility_of(import: &Import) -> Visibility {
    match visibility_before(import.keyword) {
        None => Visibility::Private,
        Some(keyword) if keyword.comes_before(&["("]) => Visibility::Restricted,
        Some(_) => Visibility::Public,
    }
}
