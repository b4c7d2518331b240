//! Small questions about syn's tree.

use quote::ToTokens;
use std::collections::BTreeSet;
use syn::{Item, ItemMod, TraitItem};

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

pub fn is_type(item: &Item) -> bool {
    matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Union(_))
}

pub fn trait_members(item: &Item) -> &[TraitItem] {
    if let Item::Trait(definition) = item { &definition.items } else { &[] }
}

pub fn words(code: &impl ToTokens) -> BTreeSet<String> {
    let text = code.to_token_stream().to_string();
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
