//! The house rules of xtask's source. The floors are the groups of `mod` lines in `main.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use syn::UseTree;
use syn::visit::{self, Visit};

/// Each file's text, by its module's path. `main.rs` has the empty one.
type Sources = BTreeMap<Vec<String>, String>;

/// Words that only some top modules may use.
const RESERVED: [(&[&str], &[&str]); 3] = [
    (&["clap::"], &["commands"]),
    (&["print!(", "println!(", "dbg!(", "console::", "indicatif::"], &["report"]),
    (&["(windows", "(unix", "target_os", "std::os::", "unsafe {"], &["platform"]),
];

fn sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let source = |path: &Path| {
        let module = path.strip_prefix(&root).unwrap().with_extension("");
        let names = module.iter().map(|name| name.to_str().unwrap().to_owned());
        let text = std::fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().into();
        (names.filter(|name| name != "mod" && name != "main").collect(), code)
    };
    paths.filter(|path| path.extension() == Some("rs".as_ref())).map(|path| source(&path)).collect()
}

/// Every path in `use` items and in code.
#[derive(Default)]
struct Paths {
    stem: Vec<String>,
    found: Vec<Vec<String>>,
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        let depth = self.stem.len();
        match tree {
            UseTree::Path(path) => self.stem.push(path.ident.to_string()),
            UseTree::Name(name) => self.stem.push(name.ident.to_string()),
            UseTree::Rename(rename) => self.stem.push(rename.ident.to_string()),
            _ => {}
        }
        self.found.push(self.stem.clone());
        visit::visit_use_tree(self, tree);
        self.stem.truncate(depth);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.found.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// Which module imports which, at the level where the two are siblings.
fn imports(sources: &Sources) -> BTreeSet<(Vec<String>, Vec<String>)> {
    let mut imports = BTreeSet::new();
    for (module, text) in sources {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(text).unwrap());
        for path in paths.found {
            let target = match path.iter().take_while(|name| *name == "super").count() {
                0 if path.first().is_some_and(|name| name == "crate") => path[1..].to_vec(),
                0 => continue,
                ups => [&module[..module.len() - ups], &path[ups..]].concat(),
            };
            let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
            if let (Some(from), Some(to)) = (module.get(..=shared), target.get(..=shared))
                && sources.contains_key(to)
            {
                imports.insert((from.to_vec(), to.to_vec()));
            }
        }
    }
    imports
}

fn faults(sources: &Sources) -> Vec<String> {
    let floors: Vec<_> = sources[&vec![]].split("\n\n").collect();
    let floor = |top: &str| floors.iter().position(|floor| floor.contains(&format!("mod {top};")));
    let (imports, mut faults) = (imports(sources), Vec::new());
    for (from, to) in &imports {
        let (name, other) = (from.join("::"), to.join("::"));
        if floor(&to[0]) < floor(&from[0]) {
            faults.push(format!("{name} imports {other}, from a floor above"));
        }
        let mut reached = BTreeSet::from([to]);
        while let Some((_, next)) =
            imports.iter().find(|(a, b)| reached.contains(a) && !reached.contains(b))
        {
            reached.insert(next);
        }
        if reached.contains(from) {
            faults.push(format!("{name} imports {other}, in a circle"));
        }
    }
    for ((module, text), (words, owners)) in
        sources.iter().flat_map(|source| RESERVED.map(|rule| (source, rule)))
    {
        if !module.first().is_some_and(|top| owners.contains(&top.as_str())) {
            let used = words.iter().filter(|word| text.contains(*word));
            faults.extend(used.map(|word| format!("{} uses {word}", module.join("::"))));
        }
    }
    faults
}

#[test]
fn the_source_keeps_the_rules() {
    assert_eq!(faults(&sources()), [""; 0]);
}

#[test]
fn a_planted_fault_is_found() {
    for (module, code, fault) in [
        (
            "judge::pool",
            "use crate::{files, verify::Tally};",
            "judge imports verify, from a floor above",
        ),
        (
            "text",
            "fn f() { crate::report::terminal::note(1) }",
            "text imports report, from a floor above",
        ),
        ("workspace", "use super::build;", "workspace imports build, in a circle"),
        (
            "sandbox::dialogue",
            "use super::launcher::FLAG;",
            "sandbox::dialogue imports sandbox::launcher, in a circle",
        ),
        ("verify", "fn f() { eprintln!() }", "verify uses println!("),
        ("text", "const A: bool = cfg!(windows);", "text uses (windows"),
    ] {
        let mut sources = sources();
        *sources.get_mut(&Vec::from_iter(module.split("::").map(String::from))).unwrap() += code;
        assert!(faults(&sources).contains(&fault.into()), "{fault}");
    }
}
