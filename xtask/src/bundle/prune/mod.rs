//! Leaves out the modules, types, functions and re-exports that a solver cannot reach.
//!
//! There is no type checker to ask, only names: a part is kept once code that is kept spells a name
//! that could mean it. So this errs towards keeping.

mod cues;
mod tree;

use super::Keep;
use crate::source::{self, Edits, range};
use anyhow::Result;
use cues::{Cue, Cues};
use std::ops::Range;
use syn::{Item, ItemImpl, TraitItem, Type, UseTree, Visibility};

struct Part {
    range: Range<usize>,
    parent: Option<usize>,
    /// Any one of these.
    wanted_by: Cues,
}

pub fn prune(libraries: &str, solver: &str, keep: Keep) -> Result<String> {
    let file = source::parse(libraries)?;
    let mut survey = Survey { all: tree::descendants(&file.items), parts: Vec::new() };
    survey.items(&file.items, None);
    let parts = survey.parts;

    // Parents come before their children, so the last part that holds a place is the innermost.
    let mut given_by = vec![Vec::new(); parts.len()];
    for (place, cue) in cues::given_by(libraries)? {
        if let Some(index) = parts.iter().rposition(|part| part.range.contains(&place)) {
            given_by[index].push(cue);
        }
    }

    // `write!` calls this method without spelling it.
    let mut given = Cues::from([Cue::Always, Cue::Member("write_fmt".into())]);
    given.extend((keep != Keep::Named).then_some(Cue::UnnamedTypes));
    given.extend(cues::given_by(solver)?.into_iter().map(|(_, cue)| cue));
    given.extend(source::tokens(solver)?.iter().map(|token| Cue::SolverWord(token.text.into())));

    let mut kept = vec![false; parts.len()];
    while let Some(index) = (0..parts.len()).find(|&index| {
        let Part { parent, wanted_by, .. } = &parts[index];
        !kept[index] && parent.is_none_or(|parent| kept[parent]) && !wanted_by.is_disjoint(&given)
    }) {
        kept[index] = true;
        given.extend(given_by[index].drain(..));
    }

    let mut edits = Edits::default();
    for (part, _) in parts.into_iter().zip(kept).filter(|(_, kept)| !kept) {
        edits.delete(libraries, part.range);
    }
    Ok(edits.apply(libraries))
}

/// Divides the libraries into parts.
struct Survey<'a> {
    all: Vec<&'a Item>,
    parts: Vec<Part>,
}

impl Survey<'_> {
    fn items(&mut self, items: &[Item], parent: Option<usize>) {
        for item in items {
            let name = tree::name(item);
            match item {
                Item::Mod(module) => {
                    // A library that is never named can have no effect.
                    let effects = parent.map(|_| cues::for_effects(module)).unwrap_or_default();
                    let part = self.add(
                        range(item),
                        parent,
                        effects.into_iter().chain(name.map(Cue::Module)),
                    );
                    self.items(tree::body(module), part);
                }
                Item::Impl(block) => self.implementation(block, parent),
                Item::Use(import) if !matches!(import.vis, Visibility::Inherited) => {
                    let part = self.add(
                        range(item),
                        parent,
                        cues::for_export(&import.tree, "", &self.all),
                    );
                    self.exports(&import.tree, "", part);
                }
                Item::Fn(_) | Item::Struct(_) | Item::Enum(_) => {
                    _ = self.add(range(item), parent, name.map(Cue::Word))
                }
                _ => {}
            }
        }
    }

    fn implementation(&mut self, block: &ItemImpl, parent: Option<usize>) {
        let Type::Path(target) = &*block.self_ty else { return };
        let target = target.path.segments.last().map(|last| last.ident.to_string());
        let is_ours = self.all.iter().any(|item| tree::is_type(item) && tree::name(item) == target);
        let part = self.add(
            range(block),
            parent,
            [target.filter(|_| is_ours).map_or(Cue::Always, Cue::Word)],
        );

        // Of a trait's methods, only those that have a default can go.
        let implemented = block
            .trait_
            .as_ref()
            .and_then(|(path, _)| Some(path.segments.last()?.ident.to_string()));
        let members = self
            .all
            .iter()
            .filter(|item| tree::name(item) == implemented)
            .flat_map(|item| tree::trait_members(item));
        let has_default = |member: &&TraitItem| matches!(member, TraitItem::Fn(method) if method.default.is_some());
        let optional: Cues = members.filter(has_default).map(cues::for_trait_member).collect();
        for member in &block.items {
            let cue = cues::for_member(member);
            if implemented.is_none() || optional.contains(&cue) {
                self.add(range(member), part, [cue]);
            }
        }
    }

    /// Each name in the braces of a `pub use` is a part of its own, with its comma.
    fn exports(&mut self, import: &UseTree, module: &str, parent: Option<usize>) {
        match import {
            UseTree::Path(path) => self.exports(&path.tree, &path.ident.to_string(), parent),
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    self.add(
                        range(&pair),
                        parent,
                        cues::for_export(pair.value(), module, &self.all),
                    );
                }
            }
            _ => {}
        }
    }

    fn add(
        &mut self,
        range: Range<usize>,
        parent: Option<usize>,
        wanted_by: impl IntoIterator<Item = Cue>,
    ) -> Option<usize> {
        self.parts.push(Part { range, parent, wanted_by: wanted_by.into_iter().collect() });
        Some(self.parts.len() - 1)
    }
}
