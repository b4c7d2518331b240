//! Leaves out the modules, types, functions and re-exports that a solver cannot reach.
//!
//! There is no type checker to ask, only names: a part is kept once code that is kept spells a name
//! that could mean it. So this errs towards keeping.

mod names;

use super::Keep;
use super::source::{self, Edits, range, spells};
use anyhow::Result;
use names::{ALWAYS, ANY_TYPE, Names, as_member, as_module, by_solver};
use std::ops::Range;
use syn::{Item, ItemImpl, ItemTrait, TraitItem, TraitItemFn, Type, UseTree, Visibility};

struct Part {
    range: Range<usize>,
    parent: Option<usize>,
    wanted_by: Names,
}

pub fn prune(libraries: &str, solver: &str, keep: Keep) -> Result<String> {
    let file = source::parse(libraries)?;
    let mut survey = Survey { all: names::descendants(&file.items), parts: Vec::new() };
    survey.items(&file.items, None);
    let parts = survey.parts;

    // Parents come before their children, so the last part that holds a place is the innermost.
    let mut spelt_in = vec![Vec::new(); parts.len()];
    for (place, name) in spellings(libraries)? {
        if let Some(index) = parts.iter().rposition(|part| part.range.contains(&place)) {
            spelt_in[index].push(name);
        }
    }

    let mut spelt: Names = spellings(solver)?.into_iter().map(|(_, name)| name).collect();
    spelt.extend(spelt.iter().map(by_solver).collect::<Names>());
    spelt.extend((keep != Keep::Named).then(|| ANY_TYPE.into()));
    // `write!` calls this method without spelling it.
    spelt.extend([ALWAYS.into(), as_member("write_fmt")]);
    let mut kept = vec![false; parts.len()];
    while let Some(index) = (0..parts.len()).find(|&index| {
        let Part { parent, wanted_by, .. } = &parts[index];
        !kept[index] && parent.is_none_or(|parent| kept[parent]) && !wanted_by.is_disjoint(&spelt)
    }) {
        kept[index] = true;
        spelt.extend(spelt_in[index].drain(..));
    }

    let mut edits = Edits::default();
    for (part, _) in parts.into_iter().zip(kept).filter(|(_, kept)| !kept) {
        edits.delete(libraries, part.range);
    }
    Ok(edits.apply(libraries))
}

/// Each name in `code`, with its place.
fn spellings(code: &str) -> Result<Vec<(usize, String)>> {
    let (tokens, mut names) = (source::tokens(code)?, Vec::new());
    let mut in_import = false;
    for (index, token) in tokens.iter().enumerate() {
        in_import = token.text == "use" || (in_import && token.text != ";");
        if in_import || spells(&tokens, index + 1, &[":", ":"]) {
            names.push((token.range.start, as_module(token.text)));
        }
        names.push((token.range.start, token.text.into()));
        let is_call = |next| spells(&tokens, index.wrapping_sub(1), &[".", token.text, next]);
        if is_call("(") || is_call(":") || spells(&tokens, index.wrapping_sub(2), &[":", ":"]) {
            names.push((token.range.start, as_member(token.text)));
        }
    }
    Ok(names)
}

struct Survey<'a> {
    all: Vec<&'a Item>,
    parts: Vec<Part>,
}

impl Survey<'_> {
    fn items(&mut self, items: &[Item], parent: Option<usize>) {
        for item in items {
            let name = names::name(item);
            match item {
                Item::Mod(module) => {
                    // A library that is never named can have no effect.
                    let effects = parent.map(|_| names::effects(module)).unwrap_or_default();
                    let module_part = self.add(
                        range(item),
                        parent,
                        effects.into_iter().chain(name.map(as_module)),
                    );
                    self.items(names::body(module), module_part);
                }
                Item::Impl(block) => self.implementation(block, parent),
                Item::Use(import) if !matches!(import.vis, Visibility::Inherited) => {
                    let import_part =
                        self.add(range(item), parent, names::exports(&import.tree, "", &self.all));
                    self.imports(&import.tree, "", import_part);
                }
                Item::Fn(_) | Item::Struct(_) | Item::Enum(_) => {
                    _ = self.add(range(item), parent, name)
                }
                _ => {}
            }
        }
    }

    fn implementation(&mut self, block: &ItemImpl, parent: Option<usize>) {
        let Type::Path(target) = &*block.self_ty else { return };
        let target = target.path.segments.last().map(|last| last.ident.to_string());
        let is_ours =
            self.all.iter().any(|item| names::is_type(item) && names::name(item) == target);
        let block_part =
            self.add(range(block), parent, [target.filter(|_| is_ours).unwrap_or(ALWAYS.into())]);
        let implemented = block.trait_.as_ref().and_then(|(path, _)| path.segments.last());
        let is_optional = |name: &String| match implemented {
            None => true,
            Some(implemented) => self.all.iter().any(|item| match item {
                Item::Trait(ours) if ours.ident == implemented.ident => {
                    provided(ours).any(|method| as_member(&method.sig.ident) == *name)
                }
                _ => false,
            }),
        };
        let members = block.items.iter().map(|member| (range(member), names::member_name(member)));
        for (range, name) in members.filter(|(_, name)| is_optional(name)).collect::<Vec<_>>() {
            self.add(range, block_part, [name]);
        }
    }

    /// Each name in the braces of a `pub use` is a part of its own, with its comma.
    fn imports(&mut self, tree: &UseTree, module: &str, parent: Option<usize>) {
        match tree {
            UseTree::Path(path) => self.imports(&path.tree, &path.ident.to_string(), parent),
            UseTree::Group(group) => {
                for pair in group.items.pairs() {
                    self.add(range(&pair), parent, names::exports(pair.value(), module, &self.all));
                }
            }
            _ => {}
        }
    }

    fn add(
        &mut self,
        range: Range<usize>,
        parent: Option<usize>,
        wanted_by: impl IntoIterator<Item = String>,
    ) -> Option<usize> {
        self.parts.push(Part { range, parent, wanted_by: wanted_by.into_iter().collect() });
        Some(self.parts.len() - 1)
    }
}

/// The methods that an implementation may leave out.
fn provided(definition: &ItemTrait) -> impl Iterator<Item = &TraitItemFn> {
    definition.items.iter().filter_map(|member| match member {
        TraitItem::Fn(method) if method.default.is_some() => Some(method),
        _ => None,
    })
}
