//! Builds the item tree from the tokens of a bundle and the compiler's list of live lines.

use super::defined_names::fill_in_defined_names;
use super::functions::{Function, functions_in_macro};
use super::imports::leaves_of;
use super::live_lines::{LiveLines, LiveRanges};
use super::{Body, Impl, Item, ItemId, ItemKind, ItemTree, MacroCall, MemberKind, WholeBundle};
use crate::syntax::{
    ImplHeader, ItemSyntax, Token, inside, range_of_tokens, split_items, token_trees, tokenize,
};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

impl<'a> ItemTree<'a> {
    pub fn parse(bundle: &'a WholeBundle, live_lines: &LiveLines) -> Result<Self> {
        let text = &bundle.text;
        let tokens = tokenize(text)?;
        let root = Item {
            kind: ItemKind::Module,
            name: None,
            range: 0..text.len(),
            parent: ItemId::ROOT,
            children: Vec::new(),
            scope: ItemId::ROOT,
            visible_in: ItemId::ROOT,
            is_live: true,
        };
        let live_ranges = LiveRanges::new(bundle, live_lines);
        let mut builder = TreeBuilder { live_ranges, items: vec![root] };
        for item in split_items(&tokens) {
            builder.add_item(&item, ItemId::ROOT);
        }

        let mut items = builder.items;
        fill_in_defined_names(&mut items, &tokens);
        Ok(Self { bundle, tokens, items })
    }
}

struct TreeBuilder {
    live_ranges: LiveRanges,
    items: Vec<Item>,
}

/// What the syntax of an item says about it, wherever it stands.
struct Declaration<'a> {
    kind: ItemKind,
    name: Option<&'a str>,
    /// `None` where visibility plays no part in finding the item, as for an impl or a method.
    visibility: Option<&'a [Token<'a>]>,
}

impl TreeBuilder {
    fn add_item(&mut self, item: &ItemSyntax, module: ItemId) {
        let id = self.add(declaration_of(item), range_of_tokens(item.tokens), module);
        let contents = item.body().map_or(&[][..], inside);
        match self.item(id).kind {
            ItemKind::Module => {
                for child in split_items(contents) {
                    self.add_item(&child, id);
                }
            }
            ItemKind::Use => self.add_imports(item, id),
            ItemKind::Function => self.add_body_of(item, None, id),
            ItemKind::Trait => self.add_members(contents, None, id),
            ItemKind::Impl(_) => {
                self.add_members(contents, ImplHeader::of(item.rest).trait_path, id);
            }
            ItemKind::Macro { .. } => {
                let rules = token_trees(item.rest).find(|tree| tree.len() > 1).unwrap_or_default();
                for function in functions_in_macro(inside(rules)) {
                    self.add_body(&function, id);
                }
            }
            _ => {}
        }
    }

    fn add_imports(&mut self, item: &ItemSyntax, parent: ItemId) {
        for leaf in leaves_of(item.rest) {
            let kind = ItemKind::Import(leaf.import);
            let import =
                Declaration { kind, name: leaf.name.as_deref(), visibility: Some(item.visibility) };
            self.add(import, leaf.range, parent);
        }
    }

    fn add_members(&mut self, members: &[Token], trait_path: Option<&[Token]>, parent: ItemId) {
        for member in split_items(members) {
            let id =
                self.add(declaration_of_member(&member), range_of_tokens(member.tokens), parent);
            if member.keyword == Some("fn") {
                self.add_body_of(&member, trait_path, id);
            }
        }
    }

    fn add_body_of(&mut self, function: &ItemSyntax, trait_path: Option<&[Token]>, parent: ItemId) {
        let Some(body) = function.body() else { return };
        let signature = &function.rest[..function.rest.len() - body.len()];
        let is_const = function.is_const();
        // Outside a macro, flattening has deleted each function that is ruled out.
        let function = Function { signature, body, is_const, is_ruled_out: false, trait_path };
        self.add_body(&function, parent);
    }

    fn add_body(&mut self, function: &Function, parent: ItemId) {
        let kind = ItemKind::Body(Body {
            can_be_emptied: function.can_be_emptied(),
            is_ruled_out: function.is_ruled_out,
            trait_path: function.trait_path.map(range_of_tokens),
        });
        let declaration = Declaration { kind, name: function.name(), visibility: None };
        let id = self.add(declaration, range_of_tokens(function.body), parent);
        // The compiler may credit all of a function's code to the line of its name.
        self.items[id.0].is_live |= self.live_ranges.overlap(&range_of_tokens(function.signature));
    }

    fn add(&mut self, declaration: Declaration, range: Range<usize>, parent: ItemId) -> ItemId {
        let id = ItemId(self.items.len());
        let scope = match self.item(parent).kind {
            ItemKind::Module => parent,
            _ => self.item(parent).scope,
        };
        self.items.push(Item {
            kind: declaration.kind,
            name: declaration.name.map(String::from),
            is_live: self.live_ranges.overlap(&range),
            range,
            parent,
            children: Vec::new(),
            scope,
            visible_in: self.visible_in(declaration.visibility, scope),
        });
        self.items[parent.0].children.push(id);
        id
    }

    /// The outermost module that sees an item of `scope` with this visibility.
    fn visible_in(&self, visibility: Option<&[Token]>, scope: ItemId) -> ItemId {
        match visibility {
            Some([]) => scope,
            Some([_pub, _open, word, _close]) if word.text == "self" => scope,
            Some([_pub, _open, word, _close]) if word.text == "super" => self.item(scope).scope,
            Some([_pub, .., last_segment, _close]) => {
                self.outermost_module_named(last_segment.name(), scope).unwrap_or(ItemId::ROOT)
            }
            _ => ItemId::ROOT,
        }
    }

    /// `pub(in a::b)` must name a module around the item, so its last segment nearly identifies it.
    /// Of two such modules we take the outer one, because seeing too much only keeps too much.
    fn outermost_module_named(&self, name: &str, innermost: ItemId) -> Option<ItemId> {
        let mut outermost = None;
        let mut module = innermost;
        while module != ItemId::ROOT {
            if self.item(module).name.as_deref() == Some(name) {
                outermost = Some(module);
            }
            module = self.item(module).scope;
        }
        outermost
    }

    fn item(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

fn declaration_of<'a>(item: &ItemSyntax<'a>) -> Declaration<'a> {
    let named = |kind| Declaration { kind, name: item.name(), visibility: Some(item.visibility) };
    let unnamed = |kind| Declaration { kind, name: None, visibility: None };
    match (item.keyword, item.rest) {
        (Some("mod"), _) => named(ItemKind::Module),
        (Some("struct" | "enum" | "union"), _) => named(ItemKind::Type),
        (Some("trait"), _) => named(ItemKind::Trait),
        (Some("const" | "static" | "type"), _) => named(ItemKind::Value),
        (Some("fn"), _) => named(ItemKind::Function),
        (Some("impl"), rest) => unnamed(ItemKind::Impl(describe_impl(rest))),
        (Some("use"), _) => unnamed(ItemKind::Use),
        (Some(_), _) => unnamed(ItemKind::Other),
        (None, [first, _bang, name, ..]) if first.text == "macro_rules" => {
            let is_exported = item.attributes.iter().any(|token| token.text == "macro_export");
            let kind = ItemKind::Macro { is_exported };
            Declaration { kind, name: Some(name.name()), visibility: None }
        }
        (None, call) => unnamed(ItemKind::MacroCall(describe_macro_call(call))),
    }
}

fn declaration_of_member<'a>(member: &ItemSyntax<'a>) -> Declaration<'a> {
    let (kind, name) = match member.keyword {
        Some("fn") if member.body().is_some() && !member.is_const() => {
            (MemberKind::RuntimeFunction, member.name())
        }
        Some("fn") => (MemberKind::Other, member.name()),
        Some("const") => (MemberKind::Constant, member.name()),
        _ => (MemberKind::Other, None),
    };
    Declaration { kind: ItemKind::Member(kind), name, visibility: None }
}

fn describe_impl(rest: &[Token]) -> Impl {
    let header = ImplHeader::of(rest);
    Impl {
        trait_name: header.trait_name().map(String::from),
        header: range_of_tokens(header.tokens),
    }
}

fn describe_macro_call(call: &[Token]) -> MacroCall {
    let path = call.iter().take_while(|token| token.is_word || token.text == ":");
    let macro_name = path.last().map(|segment| segment.name().to_owned());
    MacroCall { macro_name, defined_names: BTreeSet::new(), imported_modules: Vec::new() }
}
