//! Lets a crate live on as a module of another, and mean the same.

use super::HOME;
use super::crates::{Crate, Supply};
use super::macros::{self, Exports};
use crate::source::{Edits, Source, Token, range, spells};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Item, ItemExternCrate, ItemMod};

/// For crate number `index`, whose text this is. `shadowed` are the solver's own macros.
pub fn relocate(
    text: &str,
    crates: &[Crate],
    index: usize,
    exports: &Exports,
    shadowed: &BTreeSet<&str>,
) -> Result<String> {
    let (source, own) = (Source::parse(text)?, &crates[index]);
    let home = (index > 0).then(|| path_to(own));
    let externs =
        own.externs.iter().map(|(name, place)| (name.clone(), path_to(&crates[*place]))).collect();
    let mut mover = Mover {
        source: &source,
        externs,
        edits: Edits::default(),
        modules: Vec::new(),
        macros: Vec::new(),
    };

    let mut visible = vec![index];
    for item in &source.file.items {
        let Item::ExternCrate(item) = item else { continue };
        let used = own.externs.iter().find(|(name, _)| item.ident == name).map(|(_, place)| *place);
        visible.extend(
            used.filter(|_| {
                item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"))
            }),
        );
        if home.is_some()
            || used.is_some_and(|place| matches!(crates[place].supply, Supply::Inlined(_)))
        {
            mover.extern_crate(item, home.as_deref());
        }
    }
    mover.visit_file(&source.file);
    mover.mend_paths(home.as_deref());
    if home.is_some() {
        // Only a crate's root may have the others.
        for attribute in source.file.attrs.iter().filter(|attribute| {
            !["allow", "cfg"].iter().any(|name| attribute.path().is_ident(name))
        }) {
            mover.edits.delete(text, range(attribute));
        }
        mover.import_crates(0..text.len(), &source.file.items);
        macros::escape_shadows(&source.tokens, shadowed, &mut mover.edits);
    }
    let appendix = macros::rename(&source, &visible, exports, &mut mover.edits);
    Ok(mover.edits.apply(text) + &appendix)
}

fn path_to(used: &Crate) -> String {
    match used.supply {
        Supply::Inlined(_) => format!("crate::{HOME}::{}", used.name),
        _ => format!("::{}", used.name),
    }
}

/// What brings into a module the crates that `names` are, each by its path in the bundle.
fn imports<'a>(externs: impl IntoIterator<Item = (&'a String, &'a String)>) -> BTreeSet<String> {
    let import = |(name, path): (&String, &String)| match path.strip_suffix(&format!("::{name}")) {
        Some("") => None,
        Some(_) if *path == format!("crate::{HOME}::{name}") => {
            Some(format!("use crate::{HOME}::*;"))
        }
        _ => Some(format!("use {path} as {name};")),
    };
    externs.into_iter().filter_map(import).collect()
}

/// The solver's root gets its imports below the solver, which stays as it was written.
pub fn solvers_imports(crates: &[Crate]) -> String {
    let externs = BTreeMap::from_iter(
        crates[0].externs.iter().map(|(name, place)| (name.clone(), path_to(&crates[*place]))),
    );
    imports(&externs).iter().map(|import| format!("#[allow(unused)]\n{import}\n")).collect()
}

struct Mover<'a> {
    source: &'a Source<'a>,
    /// The path in the bundle, for each name that meant a crate.
    externs: BTreeMap<String, String>,
    edits: Edits,
    modules: Vec<Range<usize>>,
    /// What a macro writes may land at any depth.
    macros: Vec<Range<usize>>,
}

impl Mover<'_> {
    /// Only at a true root does it put a name in scope everywhere, so it becomes a `use`.
    fn extern_crate(&mut self, item: &ItemExternCrate, home: Option<&str>) {
        let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name).to_string();
        let path = match &*item.ident.to_string() {
            "self" => home.unwrap_or("crate").into(),
            // std has all that the other two have, by the same paths.
            "alloc" | "core" | "std" => "::std".into(),
            other => self.externs.get(other).cloned().unwrap_or(format!("::{other}")),
        };
        let is_public = matches!(item.vis, syn::Visibility::Public(_));
        let is_renamed = item.rename.is_some() && home.is_none();
        let import = format!("{}use {path} as {name};", if is_public { "pub " } else { "" });
        self.edits
            .replace(range(item), if is_public || is_renamed { import } else { String::new() });
        self.externs.insert(name, path);
    }

    /// A crate's name is in scope everywhere, and a module's is not.
    fn import_crates(&mut self, body: Range<usize>, items: &[Item]) {
        let is_named =
            self.source.tokens_in(&body).iter().any(|token| self.externs.contains_key(token.text));
        let is_own = |name: &str| {
            items.iter().any(|item| match item {
                Item::Mod(module) => module.ident == name,
                Item::ExternCrate(used) => matches!(used.vis, syn::Visibility::Public(_)),
                _ => false,
            })
        };
        for import in imports(self.externs.iter().filter(|(name, _)| is_named && !is_own(name))) {
            self.edits.insert(body.end, format!("\n#[allow(unused)]\n{import}\n"));
        }
    }

    /// Points `::name`, `crate::` and `pub(crate)` at what they meant. `home` is a library's module.
    fn mend_paths(&mut self, home: Option<&str>) {
        let tokens = &self.source.tokens;
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word) {
            let follows = |texts: &[&str]| spells(tokens, index.wrapping_sub(texts.len()), texts);
            if let Some(path) = self.externs.get(token.text).filter(|_| follows(&[":", ":"])) {
                // No blank parts a path's segments, while one always follows a keyword.
                let start = tokens[index - 2].range.start;
                let continues = |before: &Token| {
                    before.range.end == start && (before.is_word || before.text == ">")
                };
                if !tokens.get(index.wrapping_sub(3)).is_some_and(continues) {
                    self.edits.replace(start..token.range.end, path);
                }
            }
            let Some(home) = home.filter(|_| token.text == "crate" && !follows(&["extern"])) else {
                continue;
            };
            let holds = |ranges: &[Range<usize>]| {
                ranges.iter().filter(|range| range.contains(&token.range.start)).count()
            };
            let path = match (holds(&self.macros), holds(&self.modules)) {
                (0, 0) => "self",
                (0, 1) => "super",
                _ => home,
            };
            let is_visibility = follows(&["pub", "("]) && spells(tokens, index + 1, &[")"]);
            self.edits.replace(
                token.range.clone(),
                match path {
                    _ if is_visibility && path == home => format!("in {home}"),
                    _ if is_visibility || spells(tokens, index + 1, &[":", ":"]) => path.into(),
                    _ => home.into(),
                },
            );
        }
    }
}

impl Visit<'_> for Mover<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if let Some((braces, items)) = &module.content {
            let body = braces.span.open().byte_range().end..braces.span.close().byte_range().start;
            self.import_crates(body.clone(), items);
            self.modules.push(body);
        }
        visit::visit_item_mod(self, module);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.macros.push(call.delimiter.span().join().byte_range());
    }
}
