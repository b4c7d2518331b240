//! The signs in code that some part of a library is wanted.

use super::tree::{self, body, name, words};
use crate::bundle::relocate::exported_name;
use crate::source::{self, spells};
use anyhow::Result;
use std::collections::BTreeSet;
use syn::{Ident, ImplItem, Item, ItemImpl, ItemMod, TraitItem, UseTree, Visibility};

pub type Cues = BTreeSet<Cue>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Always,
    Word(String),
    /// As in `x.name()` or `X::name`, so that a mere variable does not keep a method.
    Member(String),
    /// As in `name::x` or in a `use`, so that a mere variable does not keep a module.
    Module(String),
    /// A word in the solver itself.
    SolverWord(String),
    /// A type can be used without being named, and then needs its traits all the same.
    UnnamedTypes,
}

/// Each cue that `code` gives, with its place.
pub fn given_by(code: &str) -> Result<Vec<(usize, Cue)>> {
    let (tokens, mut cues, mut in_import) = (source::tokens(code)?, Vec::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let mut give =
            |cue: fn(String) -> Cue| cues.push((token.range.start, cue(token.text.into())));
        give(Cue::Word);
        in_import = token.text == "use" || (in_import && token.text != ";");
        if in_import || spells(&tokens, index + 1, &[":", ":"]) {
            give(Cue::Module);
        }
        let is_call = |next| spells(&tokens, index.wrapping_sub(1), &[".", token.text, next]);
        if is_call("(") || is_call(":") || spells(&tokens, index.wrapping_sub(2), &[":", ":"]) {
            give(Cue::Member);
        }
    }
    Ok(cues)
}

/// The cues for a module that matters though its own name is never spelt.
pub fn for_effects(module: &ItemMod) -> Cues {
    let items = tree::descendants(body(module));
    let shares_macros = module.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"));
    let effects = |item: &&Item| match item {
        Item::Impl(block) => for_implementation(block, &items),
        Item::Macro(definition) if definition.ident.is_some() => {
            let visible = exported_name(definition).or(name(item).filter(|_| shares_macros));
            visible.map(Cue::Word).into_iter().collect()
        }
        // A macro may implement anything, unless it is plainly about the module's own types.
        Item::Macro(call) => {
            let definition = items
                .iter()
                .find(|item| name(item).is_some_and(|name| call.mac.path.is_ident(&name)));
            let spelt = definition.into_iter().chain([item]).flat_map(words).collect();
            if defines(&items, tree::is_type, &spelt) {
                Cues::new()
            } else {
                for_types(words(&call.mac.tokens))
            }
        }
        _ => Cues::new(),
    };
    items.iter().flat_map(effects).collect()
}

/// None, if it is about a type or trait among `neighbours`: using that names the module anyway.
fn for_implementation(block: &ItemImpl, neighbours: &[&Item]) -> Cues {
    let target = words(&block.self_ty);
    let implemented = block.trait_.as_ref().map(|(path, _)| words(path));
    match implemented {
        _ if defines(neighbours, tree::is_type, &target) => Cues::new(),
        None => block.items.iter().map(for_member).collect(),
        Some(words)
            if defines(
                neighbours,
                |item| tree::is_type(item) || matches!(item, Item::Trait(_)),
                &words,
            ) =>
        {
            Cues::new()
        }
        // The compiler misses any other trait that is needed, but not this one.
        Some(words) if words.contains("Drop") => [Cue::Always].into(),
        Some(_) => for_types(target),
    }
}

fn defines(items: &[&Item], is_kind: fn(&Item) -> bool, words: &BTreeSet<String>) -> bool {
    items.iter().any(|item| is_kind(item) && name(item).is_some_and(|name| words.contains(&name)))
}

fn for_types(types: BTreeSet<String>) -> Cues {
    types.into_iter().map(Cue::SolverWord).chain([Cue::UnnamedTypes]).collect()
}

/// The cues for a `pub use` below `parent`. A trait is used through its members.
pub fn for_export(import: &UseTree, parent: &str, all: &[&Item]) -> Cues {
    let named = |wanted: String| {
        all.iter().copied().filter(move |item| name(item).as_ref() == Some(&wanted))
    };
    let leaf = |original: &Ident, visible: &Ident| {
        let [original, visible] = [original, visible]
            .map(|name| if name == "self" { parent.into() } else { name.to_string() });
        named(original)
            .flat_map(tree::trait_members)
            .map(for_trait_member)
            .chain([Cue::Word(visible)])
            .collect()
    };
    match import {
        UseTree::Path(path) => for_export(&path.tree, &path.ident.to_string(), all),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|import| for_export(import, parent, all)).collect()
        }
        UseTree::Name(name) => leaf(&name.ident, &name.ident),
        UseTree::Rename(rename) => leaf(&rename.ident, &rename.rename),
        UseTree::Glob(_) => match named(parent.into()).next() {
            Some(Item::Mod(module)) => body(module).iter().flat_map(for_globbed).collect(),
            _ => [Cue::Always].into(),
        },
    }
}

fn for_globbed(item: &Item) -> Cues {
    match item {
        Item::Use(import) if matches!(import.vis, Visibility::Inherited) => Cues::new(),
        Item::Impl(_) => Cues::new(),
        _ => tree::trait_members(item)
            .iter()
            .map(for_trait_member)
            .chain([name(item).map_or(Cue::Always, Cue::Word)])
            .collect(),
    }
}

pub fn for_member(member: &ImplItem) -> Cue {
    match member {
        ImplItem::Fn(method) => Cue::Member(method.sig.ident.to_string()),
        ImplItem::Const(constant) => Cue::Member(constant.ident.to_string()),
        _ => Cue::Always,
    }
}

pub fn for_trait_member(member: &TraitItem) -> Cue {
    match member {
        TraitItem::Fn(method) => Cue::Member(method.sig.ident.to_string()),
        TraitItem::Const(constant) => Cue::Member(constant.ident.to_string()),
        TraitItem::Type(associated) => Cue::Member(associated.ident.to_string()),
        _ => Cue::Always,
    }
}
