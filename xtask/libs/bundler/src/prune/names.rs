//! Says which items a name may mean in a module, and by which imports it gets there.
//!
//! This is a small and generous form of rustc's name resolution. It knows modules, imports, globs
//! and privacy. It knows no types, no local variables and no namespaces, so it returns every
//! meaning that a name may have.
//!
//! The imports on the way are part of the answer, because the code compiles only if they stay too:
//!
//! ```text
//! mod sets { pub struct Dsu; }
//! mod prelude { pub use crate::sets::Dsu; }
//! use prelude::*;
//! ```
//!
//! Here `Dsu` at the root resolves to five items: the glob, `prelude`, its import, `sets` and the
//! struct. A name from outside the bundle, such as `Vec`, resolves to none.

use super::tree::{Import, ItemId, ItemKind, ItemTree};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The modules of std that hold no trait with methods. An import from one of these can go as soon
/// as no code spells its name.
const STD_MODULES_WITHOUT_TRAITS: [&str; 10] =
    ["collections", "num", "char", "cell", "rc", "sync", "marker", "mem", "time", "path"];

/// What to look for in a module.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Query<'a> {
    /// Whatever goes by this name there.
    Name(&'a str),
    /// The trait that was defined with this name, whatever it is called there. Its methods can be
    /// called even after `use Trait as _`, or when another item hides its name.
    Trait(&'a str),
    /// The imports from outside the bundle that may bring a trait into scope, such as
    /// `use std::io::Write` or `use std::io::prelude::*`. Code uses those without spelling them.
    ForeignTraits,
}

/// What a name or a path may mean.
#[derive(Clone, Default)]
pub struct Resolution {
    /// The items that are meant, and every module and import on the way to them.
    pub items: Vec<ItemId>,
    /// The modules that are meant, in which a longer path would go on.
    pub modules: Vec<ItemId>,
}

impl Resolution {
    pub fn extend(&mut self, other: Self) {
        self.items.extend(other.items);
        self.modules.extend(other.modules);
    }

    /// A resolution that another one builds on must pass through here. Otherwise an item that is
    /// reached in two ways is listed twice, and the lists double with each import on the way.
    pub fn without_repeats(mut self) -> Self {
        for ids in [&mut self.items, &mut self.modules] {
            ids.sort_unstable();
            ids.dedup();
        }
        self
    }
}

/// For each module, some of the items that stand in it.
type ItemsByModule = HashMap<ItemId, Vec<ItemId>>;

pub struct Names<'a> {
    tree: &'a ItemTree<'a>,
    /// The items that answer each query directly, without a glob.
    bindings: HashMap<Query<'a>, ItemsByModule>,
    globs: ItemsByModule,
    /// Every `macro_rules!`, by its name.
    macros: HashMap<&'a str, Vec<ItemId>>,
    /// What each import leads to. Imports lead through each other, so this fills up on demand.
    import_targets: RefCell<HashMap<ItemId, Resolution>>,
}

impl<'a> Names<'a> {
    pub fn new(tree: &'a ItemTree<'a>, unsupported_crates: &[&str]) -> Self {
        let mut names = Self {
            tree,
            bindings: HashMap::new(),
            globs: HashMap::new(),
            macros: HashMap::new(),
            import_targets: RefCell::default(),
        };
        for id in tree.ids() {
            names.declare(id);
        }
        // Only now that every name is declared can we tell which imports lead out of the bundle.
        for id in tree.ids() {
            if let ItemKind::Import(import) = &tree[id].kind
                && names.may_import_foreign_trait(id, import)
                && !is_from_any(import, unsupported_crates)
            {
                names.bind(Query::ForeignTraits, tree[id].scope, id);
            }
        }
        names
    }

    fn declare(&mut self, id: ItemId) {
        let item = &self.tree[id];
        let module = item.scope;
        match (&item.kind, item.name.as_deref()) {
            (ItemKind::Import(import), _) if import.is_glob => {
                self.globs.entry(module).or_default().push(id);
            }
            (ItemKind::Import(import), Some(name)) => {
                self.bind(Query::Name(name), module, id);
                if let Some(original_name) = import.path.last() {
                    self.bind(Query::Trait(original_name), module, id);
                }
            }
            (ItemKind::Trait, Some(name)) => {
                self.bind(Query::Name(name), module, id);
                self.bind(Query::Trait(name), module, id);
            }
            (ItemKind::MacroCall(call), _) => {
                if !call.imported_modules.is_empty() {
                    self.globs.entry(module).or_default().push(id);
                }
                for name in &call.defined_names {
                    self.bind(Query::Name(name), module, id);
                    self.bind(Query::Trait(name), module, id);
                }
            }
            (ItemKind::Macro { is_exported }, Some(name)) => {
                self.macros.entry(name).or_default().push(id);
                self.bind(Query::Name(name), if *is_exported { ItemId::ROOT } else { module }, id);
            }
            (
                ItemKind::Module | ItemKind::Type | ItemKind::Function | ItemKind::Value,
                Some(name),
            ) => self.bind(Query::Name(name), module, id),
            _ => {}
        }
    }

    fn bind(&mut self, query: Query<'a>, module: ItemId, id: ItemId) {
        self.bindings.entry(query).or_default().entry(module).or_default().push(id);
    }

    /// We cannot see into other crates, so any glob of theirs and any capitalised name may be one.
    fn may_import_foreign_trait(&self, id: ItemId, import: &Import) -> bool {
        let target = self.import_target(id);
        if !target.modules.is_empty() {
            return false;
        }
        if import.is_glob {
            return true;
        }
        let is_capitalised =
            import.path.last().is_some_and(|name| name.starts_with(char::is_uppercase));
        let is_from_module_without_traits = import
            .path
            .iter()
            .any(|segment| STD_MODULES_WITHOUT_TRAITS.contains(&segment.as_str()));
        let is_defined_in_bundle = target
            .items
            .iter()
            .any(|&item| !matches!(self.tree[item].kind, ItemKind::Import(_) | ItemKind::Module));
        is_capitalised && !is_from_module_without_traits && !is_defined_in_bundle
    }

    /// Resolves a word that stands alone or starts a path, in code of the module `scope`.
    pub fn resolve_first_segment(&self, name: &str, scope: ItemId) -> Resolution {
        let mut resolution = self.resolve_next_segment(&[scope], name, scope);
        let Some(macros) = self.macros.get(name) else { return resolution };

        // A macro needs no import. We prefer those of the modules around this one. If there is
        // none, `#[macro_use]` may have brought it from anywhere.
        let is_around =
            |id: &ItemId| self.tree.encloses(self.tree[*id].scope, &self.tree[scope].range);
        if macros.iter().any(is_around) {
            resolution.items.extend(macros.iter().copied().filter(is_around));
        } else {
            resolution.items.extend(macros);
        }
        resolution
    }

    /// Resolves the next word of a path that has led to `modules`, in code of the module `scope`.
    pub fn resolve_next_segment(
        &self,
        modules: &[ItemId],
        name: &str,
        scope: ItemId,
    ) -> Resolution {
        let mut resolution = Resolution::default();
        for &module in modules {
            match name {
                "crate" => resolution.modules.push(ItemId::ROOT),
                "self" => resolution.modules.push(module),
                "super" => resolution.modules.push(self.tree[module].scope),
                _ => resolution.extend(self.look_up(Query::Name(name), module, scope)),
            }
        }
        resolution.without_repeats()
    }

    /// Answers a query in `module` and behind its globs, as far as code of `scope` can see.
    pub fn look_up(&self, query: Query, module: ItemId, scope: ItemId) -> Resolution {
        let Some(bindings) = self.bindings.get(&query) else { return Resolution::default() };
        let mut search = Search { names: self, query, bindings, visited: HashSet::new() };
        search.search_module(module, &self.tree[scope].range)
    }

    /// What an import leads to. For a glob, that is the module whose names it imports, and so it is
    /// for a macro call that writes globs.
    pub fn import_target(&self, id: ItemId) -> Resolution {
        if let Some(target) = self.import_targets.borrow().get(&id) {
            return target.clone();
        }
        // An import can lead back to itself, as `use log::log;` does. It must find nothing there.
        self.import_targets.borrow_mut().insert(id, Resolution::default());
        let scope = self.tree[id].scope;
        let mut target = Resolution::default();
        match &self.tree[id].kind {
            ItemKind::Import(import) => target = self.resolve_import(import, scope),
            ItemKind::MacroCall(call) => {
                for name in &call.imported_modules {
                    target.extend(self.resolve_first_segment(name, scope));
                }
            }
            _ => {}
        }
        let target = target.without_repeats();
        self.import_targets.borrow_mut().insert(id, target.clone());
        target
    }

    fn resolve_import(&self, import: &Import, scope: ItemId) -> Resolution {
        if import.is_absolute {
            return Resolution::default();
        }
        let mut target = Resolution { items: Vec::new(), modules: vec![scope] };
        for (index, name) in import.path.iter().enumerate() {
            let must_be_module = import.is_glob || index + 1 < import.path.len();
            let submodules = self.submodules_named(name, &target.modules);
            let step = if must_be_module && !submodules.is_empty() {
                // The module is right there, so no glob needs to be searched for it.
                Resolution { items: submodules.clone(), modules: submodules }
            } else if index == 0 {
                self.resolve_first_segment(name, scope)
            } else {
                self.resolve_next_segment(&target.modules, name, scope)
            };
            target.items.extend(step.items);
            target.modules = step.modules;
        }
        target
    }

    fn submodules_named(&self, name: &str, modules: &[ItemId]) -> Vec<ItemId> {
        let mut submodules = Vec::new();
        let Some(bindings) = self.bindings.get(&Query::Name(name)) else { return submodules };
        for &module in modules {
            for &id in items_in(bindings, module) {
                if let ItemKind::Module = self.tree[id].kind {
                    submodules.push(id);
                }
            }
        }
        submodules
    }
}

/// Whether an import's path starts like `name::`, `::name::` or `self::name::` for one of `crates`.
fn is_from_any(import: &Import, crates: &[&str]) -> bool {
    let leading_segments = if import.is_absolute { 1 } else { 2 };
    import.path.iter().take(leading_segments).any(|segment| crates.contains(&segment.as_str()))
}

fn items_in(items: &ItemsByModule, module: ItemId) -> &[ItemId] {
    items.get(&module).map_or(&[], Vec::as_slice)
}

/// One query on its way through a module and the modules behind its globs.
struct Search<'a> {
    names: &'a Names<'a>,
    query: Query<'a>,
    /// The direct answers to the query, in every module.
    bindings: &'a ItemsByModule,
    /// Globs may form a cycle, as `pub use inner::*` and `use super::*` do.
    visited: HashSet<ItemId>,
}

impl Search<'_> {
    /// `viewers` is the range that spans the asking module and each module whose glob led here. A
    /// glob passes on only what its own module can see, so all of them must be able to see an item.
    fn search_module(&mut self, module: ItemId, viewers: &Range<usize>) -> Resolution {
        let mut resolution = Resolution::default();
        if !self.visited.insert(module) {
            return resolution;
        }
        let tree = self.names.tree;

        let mut is_defined_here = false;
        for &id in items_in(self.bindings, module) {
            if !tree.encloses(tree[id].visible_in, viewers) {
                continue;
            }
            resolution.items.push(id);
            match tree[id].kind {
                ItemKind::Module => resolution.modules.push(id),
                ItemKind::Import(_) => resolution.extend(self.names.import_target(id)),
                ItemKind::Type | ItemKind::Trait | ItemKind::Function | ItemKind::Value => {
                    is_defined_here = true;
                }
                _ => {}
            }
        }

        // A definition hides a name that a glob brings, but a hidden trait is still in scope.
        let hides_globs = is_defined_here && matches!(self.query, Query::Name(_));
        if !hides_globs {
            resolution.extend(self.search_globs(module, viewers));
        }
        resolution
    }

    fn search_globs(&mut self, module: ItemId, viewers: &Range<usize>) -> Resolution {
        let tree = self.names.tree;
        let module_range = &tree[module].range;
        let wider_viewers =
            viewers.start.min(module_range.start)..viewers.end.max(module_range.end);

        let mut resolution = Resolution::default();
        for &glob in items_in(&self.names.globs, module) {
            if !tree.encloses(tree[glob].visible_in, viewers) {
                continue;
            }
            let target = self.names.import_target(glob);
            for &globbed_module in &target.modules {
                let found = self.search_module(globbed_module, &wider_viewers);
                if !found.items.is_empty() {
                    resolution.items.push(glob);
                    resolution.items.extend(&target.items);
                    resolution.extend(found);
                }
            }
        }
        resolution
    }
}
