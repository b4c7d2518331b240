//! The names by which code elsewhere can want a module, an import or a method.

use crate::bundle::relocate::exported_name;
use quote::ToTokens;
use std::collections::BTreeSet;
use std::fmt::Display;
use syn::{ImplItem, Item, ItemImpl, ItemMod, TraitItem, UseTree, Visibility};

pub type Names = BTreeSet<String>;

/// A name that counts as spelt from the start.
pub const ALWAYS: &str = "";

/// Wants every module that implements a trait, since a type can be used without being named.
pub const ANY_TYPE: &str = "any type";

/// A name as spelt in `x.name()` or `X::name`, so that a mere variable does not keep a method.
pub fn as_member(name: impl Display) -> String {
    format!(".{name}")
}

/// A name as spelt in `name::x` or in a `use`, so that a mere variable does not keep a module.
pub fn as_module(name: impl Display) -> String {
    format!("{name}::")
}

/// A name as spelt by the solver itself.
pub fn by_solver(name: impl Display) -> String {
    format!("solver {name}")
}

pub fn is_type(item: &Item) -> bool {
    matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Union(_))
}

pub fn body(module: &ItemMod) -> &[Item] {
    module.content.as_ref().map_or(&[], |(_, items)| items)
}

pub fn descendants(items: &[Item]) -> Vec<&Item> {
    let mut all: Vec<_> = items.iter().collect();
    for item in items {
        if let Item::Mod(module) = item {
            all.extend(descendants(body(module)));
        }
    }
    all
}

/// The names by which a module can matter though its own is never spelt.
pub fn effects(module: &ItemMod) -> Names {
    let items = descendants(body(module));
    let names_where = |wanted: fn(&Item) -> bool| {
        items.iter().filter(|item| wanted(item)).filter_map(|item| name(item)).collect::<Names>()
    };
    let types = names_where(is_type);
    let traits = names_where(|item| matches!(item, Item::Trait(_)));
    let is_own = |block: &ItemImpl| {
        let implemented = block.trait_.as_ref().map(|(path, _)| words(path)).unwrap_or_default();
        !types.is_disjoint(&words(&block.self_ty))
            || !types.is_disjoint(&implemented)
            || !traits.is_disjoint(&implemented)
    };
    let for_types = |types: Names| types.iter().map(by_solver).chain([ANY_TYPE.into()]).collect();
    let effects_of = |item: &&Item| match item {
        Item::Impl(block) if is_own(block) => Names::new(),
        Item::Impl(block) if block.trait_.is_none() => {
            block.items.iter().map(member_name).collect()
        }
        Item::Impl(block) => for_types(words(&block.self_ty)),
        Item::Macro(definition) if definition.ident.is_some() => {
            let is_shared =
                module.attrs.iter().any(|attribute| attribute.path().is_ident("macro_use"));
            exported_name(definition).or(name(item).filter(|_| is_shared)).into_iter().collect()
        }
        // A macro may implement anything, unless it is plainly about the module's own types.
        Item::Macro(call) => {
            let definition = items
                .iter()
                .find(|item| name(item).is_some_and(|name| call.mac.path.is_ident(&name)));
            let is_own =
                definition.into_iter().chain([item]).any(|code| !types.is_disjoint(&words(code)));
            if is_own { Names::new() } else { for_types(words(&call.mac.tokens)) }
        }
        _ => Names::new(),
    };
    items.iter().flat_map(effects_of).collect()
}

/// The names that a `pub use` serves. A trait is used through its methods.
pub fn exports(tree: &UseTree, parent: &str, all: &[&Item]) -> Names {
    let named = |wanted: String| {
        all.iter().copied().filter(move |item| name(item).as_ref() == Some(&wanted))
    };
    let with_methods = |original: &syn::Ident, visible: &syn::Ident| {
        let [original, visible] = [original, visible]
            .map(|name| if name == "self" { parent.into() } else { name.to_string() });
        named(original).flat_map(trait_methods).chain([visible]).collect()
    };
    match tree {
        UseTree::Path(path) => exports(&path.tree, &path.ident.to_string(), all),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| exports(tree, parent, all)).collect()
        }
        UseTree::Name(leaf) => with_methods(&leaf.ident, &leaf.ident),
        UseTree::Rename(leaf) => with_methods(&leaf.ident, &leaf.rename),
        UseTree::Glob(_) => {
            let Some(Item::Mod(module)) = named(parent.into()).next() else {
                return [ALWAYS.into()].into();
            };
            let offered = |item: &Item| match item {
                Item::Use(import) if matches!(import.vis, Visibility::Inherited) => Names::new(),
                Item::Impl(_) => Names::new(),
                _ => trait_methods(item)
                    .into_iter()
                    .chain([name(item).unwrap_or(ALWAYS.into())])
                    .collect(),
            };
            body(module).iter().flat_map(offered).collect()
        }
    }
}

pub fn name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

pub fn member_name(member: &ImplItem) -> String {
    match member {
        ImplItem::Fn(method) => as_member(&method.sig.ident),
        ImplItem::Const(constant) => as_member(&constant.ident),
        _ => ALWAYS.into(),
    }
}

fn trait_methods(item: &Item) -> Names {
    let Item::Trait(definition) = item else { return Names::new() };
    let name = |member: &TraitItem| match member {
        TraitItem::Fn(method) => Some(as_member(&method.sig.ident)),
        TraitItem::Const(constant) => Some(as_member(&constant.ident)),
        _ => None,
    };
    definition.items.iter().filter_map(name).collect()
}

fn words(code: &impl ToTokens) -> Names {
    let text = code.to_token_stream().to_string();
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
