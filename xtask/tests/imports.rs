//! No files import each other in a circle, so each can be read after those that it rests on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::{Item, UseTree, Visibility};

/// A module or an item, by its path from the crate's root.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    imports: Vec<ItemPath>,
    /// Where each name that it only passes on comes from.
    exports: BTreeMap<String, ItemPath>,
}

#[derive(Default)]
struct Crate {
    modules: BTreeMap<ItemPath, Module>,
}

impl Crate {
    fn read(sources: &Path) -> Self {
        let mut krate = Self::default();
        for entry in walkdir::WalkDir::new(sources) {
            let file = entry.unwrap().into_path();
            let relative = file.strip_prefix(sources).unwrap().with_extension("");
            let mut path: ItemPath = relative.iter().map(|it| it.display().to_string()).collect();
            if file.is_dir() || path.iter().any(|name| name == "tests") {
                continue;
            }
            path.pop_if(|name| name == "mod" || name == "lib");
            krate.add(path, &std::fs::read_to_string(file).unwrap());
        }
        krate
    }

    fn add(&mut self, path: ItemPath, source: &str) {
        let mut module = Module::default();
        for item in syn::parse_file(source).unwrap().items {
            let Item::Use(item) = item else { continue };
            for import in leaves(&item.tree, path.clone()) {
                if let Visibility::Inherited = item.vis {
                    module.imports.push(import);
                } else {
                    module.exports.insert(import.last().cloned().unwrap_or_default(), import);
                }
            }
        }
        self.modules.insert(path, module);
    }

    /// The module that defines an item. An item of another crate counts as the importer's own.
    fn home_of(&self, item: &[String]) -> ItemPath {
        let length = (0..=item.len()).rfind(|&length| self.modules.contains_key(&item[..length]));
        let (module, rest) = item.split_at(length.unwrap());
        match rest.first().and_then(|name| self.modules[module].exports.get(name)) {
            Some(origin) if origin != item => self.home_of(origin),
            _ => module.to_vec(),
        }
    }

    /// The modules that come back to themselves through their imports.
    fn modules_in_circles(&self) -> Vec<String> {
        let mut found = Vec::new();
        for start in self.modules.keys() {
            let mut reached = BTreeSet::new();
            let mut unvisited = vec![start.clone()];
            while let Some(module) = unvisited.pop() {
                for import in &self.modules[&module].imports {
                    let home = self.home_of(import);
                    if home != module && reached.insert(home.clone()) {
                        unvisited.push(home);
                    }
                }
            }
            if reached.contains(start) {
                found.push(start.join("::"));
            }
        }
        found
    }
}

/// The paths that a `use` names, where `prefix` is the module in which it stands.
fn leaves(tree: &UseTree, mut prefix: ItemPath) -> Vec<ItemPath> {
    let (name, rest) = match tree {
        UseTree::Group(group) => {
            return group.items.iter().flat_map(|item| leaves(item, prefix.clone())).collect();
        }
        UseTree::Glob(_) => return vec![prefix],
        UseTree::Path(path) => (&path.ident, Some(&path.tree)),
        UseTree::Name(name) => (&name.ident, None),
        UseTree::Rename(rename) => (&rename.ident, None),
    };
    match name.to_string().as_str() {
        "crate" => prefix.clear(),
        "super" => _ = prefix.pop(),
        "self" => {}
        name => prefix.push(name.to_owned()),
    }
    match rest {
        Some(rest) => leaves(rest, prefix),
        None => vec![prefix],
    }
}

#[test]
fn no_files_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut crates = vec![root.to_owned()];
    crates.extend(root.join("libs").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    let mut in_circles = Vec::new();
    for folder in crates {
        for module in Crate::read(&folder.join("src")).modules_in_circles() {
            in_circles.push(format!("{}::{module}", folder.file_name().unwrap().display()));
        }
    }
    assert_eq!(in_circles, [""; 0]);
}

#[test]
fn a_circle_is_found_though_it_goes_through_a_reexport() {
    let mut krate = Crate::default();
    krate.add(vec![], "pub use b::B;");
    krate.add(vec!["a".into()], "use crate::B; use std::io;");
    krate.add(vec!["b".into()], "use super::a::{self, A};");
    krate.add(vec!["c".into()], "use crate::a::A;");
    assert_eq!(krate.modules_in_circles(), ["a", "b"]);
}
