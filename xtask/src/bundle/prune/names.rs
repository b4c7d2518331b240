//! Which parts a name means in a module, and the imports by which it gets there.
//!
//! It knows no types and no namespaces, and takes every meaning that a name may have.

use super::survey::{Id, Kind, Part};
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The name under which a module holds what may be in use though no code spells it: a foreign trait,
/// or a glob of unknown contents. Before a trait's name, it finds that trait, however it is renamed.
pub const UNSPELT: &str = "+";

/// std's modules that hold no trait with methods.
const TRAITLESS: [&str; 10] =
    ["collections", "num", "char", "cell", "rc", "sync", "marker", "mem", "time", "path"];

#[derive(Default)]
pub struct Names {
    /// By name, and then by module.
    bound: HashMap<String, HashMap<Id, Vec<Id>>>,
    globs: HashMap<Id, Vec<Id>>,
    macros: HashMap<String, Vec<Id>>,
    targets: RefCell<HashMap<Id, Found>>,
}

#[derive(Clone, Default)]
pub struct Found {
    /// What is meant, and all on the way there.
    pub parts: Vec<Id>,
    /// The modules among what is meant.
    pub modules: Vec<Id>,
}

impl Found {
    pub fn add(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.modules.extend(other.modules);
    }
}

impl Names {
    pub fn new(parts: &[Part], barred: &[&str]) -> Self {
        let mut names = Self::default();
        for (id, part) in parts.iter().enumerate().skip(1) {
            let own = match &part.kind {
                Kind::Import(_) if part.name == "*" => {
                    names.globs.entry(part.scope).or_default().push(id);
                    Vec::new()
                }
                Kind::Import(path) => {
                    vec![part.name.clone(), format!("{UNSPELT}{}", path[path.len() - 1])]
                }
                Kind::Trait => vec![part.name.clone(), format!("{UNSPELT}{}", part.name)],
                Kind::Call(defined) => defined
                    .iter()
                    .flat_map(|name| [name.clone(), format!("{UNSPELT}{name}")])
                    .collect(),
                Kind::Macro { is_exported } => {
                    names.macros.entry(part.name.clone()).or_default().push(id);
                    names.bind(part.name.clone(), if *is_exported { 0 } else { part.scope }, id);
                    Vec::new()
                }
                Kind::Module | Kind::Type | Kind::Function | Kind::Value => vec![part.name.clone()],
                _ => Vec::new(),
            };
            own.into_iter().for_each(|name| names.bind(name, part.scope, id));
        }
        for (id, part) in parts.iter().enumerate() {
            let Kind::Import(path) = &part.kind else { continue };
            let target = names.target(parts, id);
            let is_ours = |&id: &Id| !matches!(parts[id].kind, Kind::Import(_) | Kind::Module);
            let may_be_a_trait = path[path.len() - 1].starts_with(char::is_uppercase)
                && !path.iter().any(|name| TRAITLESS.contains(&&**name))
                && !target.parts.iter().any(is_ours);
            let is_barred = path.iter().take(2).any(|name| barred.contains(&&**name));
            if target.modules.is_empty() && (part.name == "*" || may_be_a_trait) && !is_barred {
                names.bind(UNSPELT.into(), part.scope, id);
            }
        }
        names
    }

    fn bind(&mut self, name: String, module: Id, id: Id) {
        self.bound.entry(name).or_default().entry(module).or_default().push(id);
    }

    /// A path's first word, in code that stands in `scope`.
    pub fn first(&self, parts: &[Part], scope: Id, name: &str) -> Found {
        let mut found = self.next(parts, &[scope], name, scope);
        // A macro is in scope below its definition, in whatever module.
        let macros = self.macros.get(name).into_iter().flatten();
        let above = Vec::from_iter(
            macros.clone().filter(|&&id| encloses(parts, parts[id].scope, &parts[scope].range)),
        );
        found.parts.extend(if above.is_empty() { macros.collect() } else { above });
        found
    }

    /// A later word of a path, which has led to `modules`.
    pub fn next(&self, parts: &[Part], modules: &[Id], name: &str, scope: Id) -> Found {
        let mut found = Found::default();
        for &module in modules {
            match name {
                "crate" => found.modules.push(0),
                "self" => found.modules.push(module),
                "super" => found.modules.push(parts[module].scope),
                _ => {
                    let Some(bound) = self.bound.get(name) else { break };
                    let search =
                        Search { names: self, parts, bound, is_unspelt: name.starts_with(UNSPELT) };
                    found.add(search.within(
                        module,
                        parts[scope].range.clone(),
                        &mut HashSet::new(),
                    ));
                }
            }
        }
        found
    }

    /// What an import brings in.
    pub fn target(&self, parts: &[Part], import: Id) -> Found {
        let (Kind::Import(path), scope) = (&parts[import].kind, parts[import].scope) else {
            return Found::default();
        };
        if let Some(known) = self.targets.borrow().get(&import) {
            return known.clone();
        }
        // An import that leads back to itself finds nothing there.
        self.targets.borrow_mut().insert(import, Found::default());
        let mut found = Found { parts: Vec::new(), modules: vec![scope] };
        for (index, name) in path.iter().enumerate() {
            let is_last = index + 1 == path.len() && parts[import].name != "*";
            let own = found
                .modules
                .iter()
                .filter_map(|module| self.bound.get(name)?.get(module))
                .flatten();
            let modules = Vec::from_iter(own.copied().filter(|&id| parts[id].kind == Kind::Module));
            let step = match index {
                // No glob need be searched for a module that is right there.
                _ if !is_last && !modules.is_empty() => Found { parts: modules.clone(), modules },
                0 => self.first(parts, scope, name),
                _ => self.next(parts, &found.modules, name, scope),
            };
            found.parts.extend(step.parts);
            found.modules = step.modules;
        }
        self.targets.borrow_mut().insert(import, found.clone());
        found
    }
}

fn encloses(parts: &[Part], module: Id, place: &Range<usize>) -> bool {
    parts[module].range.start <= place.start && place.end <= parts[module].range.end
}

/// For one name.
struct Search<'a> {
    names: &'a Names,
    parts: &'a [Part],
    bound: &'a HashMap<Id, Vec<Id>>,
    is_unspelt: bool,
}

impl Search<'_> {
    /// `askers` spans the module that asks and those whose globs led here: all must see the part.
    fn within(&self, module: Id, askers: Range<usize>, seen: &mut HashSet<Id>) -> Found {
        let (parts, mut found) = (self.parts, Found::default());
        let is_visible = |id: &&Id| encloses(parts, parts[**id].visible_in, &askers);
        if !seen.insert(module) {
            return found;
        }
        let mut is_shadowed = false;
        for &id in self.bound.get(&module).into_iter().flatten().filter(is_visible) {
            found.parts.push(id);
            found.modules.extend((parts[id].kind == Kind::Module).then_some(id));
            found.add(self.names.target(parts, id));
            is_shadowed |=
                matches!(parts[id].kind, Kind::Type | Kind::Trait | Kind::Function | Kind::Value);
        }
        let globs = self.names.globs.get(&module).into_iter().flatten().filter(is_visible);
        let own = &parts[module].range;
        for &glob in globs.filter(|_| self.is_unspelt || !is_shadowed) {
            let target = self.names.target(parts, glob);
            for &source in &target.modules {
                let inner =
                    self.within(source, askers.start.min(own.start)..askers.end.max(own.end), seen);
                if !inner.parts.is_empty() {
                    found.parts.extend(target.parts.iter().chain([&glob]));
                    found.add(inner);
                }
            }
        }
        found
    }
}
