//! Divides a bundle into parts, each of which is kept or left out as a whole.

use crate::source::{Source, Token, range};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::ext::IdentExt;
use syn::{Ident, ImplItem, Item, TraitItem, UseTree, Visibility};

/// A place in the list of parts. The file itself is 0, and parents come before their children.
pub type Id = usize;

pub struct Part {
    pub kind: Kind,
    pub name: String,
    pub range: Range<usize>,
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module whose names its code uses.
    pub scope: Id,
    /// The module within which it can be named.
    pub visible_in: Id,
    /// Whether some line of it went into the program.
    pub is_live: bool,
}

#[derive(PartialEq)]
pub enum Kind {
    Module,
    Use,
    /// One leaf of a `use`, with its whole path. A glob's name is `*`.
    Import(Vec<String>),
    Type,
    Trait,
    Function,
    /// A constant, a static or an alias.
    Value,
    Macro {
        is_exported: bool,
    },
    /// A macro's call or an `extern` block, with the names that it seems to define.
    Call(BTreeSet<String>),
    /// Its name is its trait's, if it has one. The range is that trait and the type.
    Impl(Range<usize>),
    /// Of a trait or an impl.
    Member(Member),
    /// Whatever stays with its module.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Member {
    /// A function with a body, which only ever runs when the program does.
    Method,
    Constant,
    /// A type, a trait's bare signature, a macro's call or a `const fn`.
    Other,
}

pub fn survey(source: &Source, live_lines: &BTreeSet<usize>) -> Vec<Part> {
    let starts = [0].into_iter().chain(source.text.match_indices('\n').map(|(at, _)| at + 1));
    let live = (1..).zip(starts).filter(|(line, _)| live_lines.contains(line));
    let first_word =
        |at: usize| at + source.text[at..].len() - source.text[at..].trim_start().len();
    let mut survey =
        Survey { source, live: live.map(|(_, at)| first_word(at)).collect(), parts: Vec::new() };
    survey.add(Kind::Module, String::new(), 0..source.text.len(), 0, None);
    survey.items(&source.file.items, 0);
    survey.parts
}

struct Survey<'a> {
    source: &'a Source<'a>,
    /// Where each live line's code starts.
    live: BTreeSet<usize>,
    parts: Vec<Part>,
}

fn text(name: &Ident) -> String {
    name.unraw().to_string()
}

impl Survey<'_> {
    fn items(&mut self, items: &[Item], module: Id) {
        for item in items {
            let (kind, name, visibility) = match item {
                Item::Mod(item) => (Kind::Module, text(&item.ident), Some(&item.vis)),
                Item::Use(item) => (Kind::Use, String::new(), Some(&item.vis)),
                Item::Struct(item) => (Kind::Type, text(&item.ident), Some(&item.vis)),
                Item::Enum(item) => (Kind::Type, text(&item.ident), Some(&item.vis)),
                Item::Union(item) => (Kind::Type, text(&item.ident), Some(&item.vis)),
                Item::Trait(item) => (Kind::Trait, text(&item.ident), Some(&item.vis)),
                Item::Fn(item) => (Kind::Function, text(&item.sig.ident), Some(&item.vis)),
                Item::Const(item) => (Kind::Value, text(&item.ident), Some(&item.vis)),
                Item::Static(item) => (Kind::Value, text(&item.ident), Some(&item.vis)),
                Item::Type(item) => (Kind::Value, text(&item.ident), Some(&item.vis)),
                Item::Macro(syn::ItemMacro { ident: Some(name), attrs, .. }) => {
                    let is_exported =
                        attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
                    (Kind::Macro { is_exported }, text(name), None)
                }
                Item::Macro(call) => {
                    (Kind::Call(self.defined_by(&range(item))), last(&call.mac.path), None)
                }
                Item::ForeignMod(_) => {
                    (Kind::Call(self.defined_by(&range(item))), String::new(), None)
                }
                Item::Impl(item) => {
                    let (implemented, target) =
                        (item.trait_.as_ref().map(|(path, _)| path), range(&item.self_ty));
                    let start = implemented.map_or(target.start, |path| range(path).start);
                    (Kind::Impl(start..target.end), implemented.map(last).unwrap_or_default(), None)
                }
                _ => (Kind::Other, String::new(), None),
            };
            let id = self.add(kind, name, range(item), module, visibility);
            match item {
                Item::Mod(item) => {
                    self.items(item.content.as_ref().map_or(&[], |(_, items)| items), id)
                }
                Item::Use(item) => {
                    let start = Vec::from_iter(item.leading_colon.as_ref().map(|_| String::new()));
                    self.imports(&item.tree, &start, id, &item.vis);
                }
                Item::Impl(item) => {
                    item.items.iter().for_each(|member| self.impl_member(member, id))
                }
                Item::Trait(item) => {
                    item.items.iter().for_each(|member| self.trait_member(member, id))
                }
                _ => {}
            }
        }
    }

    fn impl_member(&mut self, member: &ImplItem, parent: Id) {
        let (kind, name) = match member {
            ImplItem::Fn(method) if method.sig.constness.is_none() => {
                (Member::Method, text(&method.sig.ident))
            }
            ImplItem::Fn(method) => (Member::Other, text(&method.sig.ident)),
            ImplItem::Const(constant) => (Member::Constant, text(&constant.ident)),
            _ => (Member::Other, String::new()),
        };
        self.add(Kind::Member(kind), name, range(member), parent, None);
    }

    fn trait_member(&mut self, member: &TraitItem, parent: Id) {
        let (kind, name) = match member {
            TraitItem::Fn(method) if method.default.is_some() => {
                (Member::Method, text(&method.sig.ident))
            }
            TraitItem::Fn(method) => (Member::Other, text(&method.sig.ident)),
            TraitItem::Const(constant) => (Member::Constant, text(&constant.ident)),
            _ => (Member::Other, String::new()),
        };
        self.add(Kind::Member(kind), name, range(member), parent, None);
    }

    fn imports(&mut self, tree: &UseTree, path: &[String], parent: Id, visibility: &Visibility) {
        let with = |name: &Ident| {
            Vec::from_iter(
                path.iter().cloned().chain((name != "self" || path.is_empty()).then(|| text(name))),
            )
        };
        let (path, name) = match tree {
            UseTree::Path(step) => {
                return self.imports(&step.tree, &with(&step.ident), parent, visibility);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.imports(tree, path, parent, visibility));
            }
            UseTree::Name(leaf) => (with(&leaf.ident), with(&leaf.ident).pop().unwrap_or_default()),
            UseTree::Rename(leaf) => (with(&leaf.ident), text(&leaf.rename)),
            UseTree::Glob(_) => (path.into(), "*".into()),
        };
        self.add(Kind::Import(path), name, range(tree), parent, Some(visibility));
    }

    /// The words that follow an item's keyword, in a call and in the macros that it leads to. If
    /// those take an item's name as an argument, then it is every word of the call.
    fn defined_by(&self, call: &Range<usize>) -> BTreeSet<String> {
        const KEYWORDS: [&str; 9] =
            ["struct", "enum", "trait", "type", "mod", "fn", "const", "static", "mut"];
        let (own, mut defined) = (self.source.tokens_in(call), BTreeSet::new());
        let (mut texts, mut done) = (vec![call], 0);
        while let Some(&text) = texts.get(done) {
            done += 1;
            let tokens = self.source.tokens_in(text);
            // What an impl holds has no name in the module.
            let mut depth_in_impl: Option<usize> = None;
            for (index, pair) in tokens.windows(2).enumerate() {
                depth_in_impl = match (depth_in_impl, pair[0].text) {
                    (None, "impl")
                        if index == 0
                            || ["{", "}", "(", "]", ";", "unsafe"]
                                .contains(&tokens[index - 1].text) =>
                    {
                        Some(0)
                    }
                    (Some(depth), "{") => Some(depth + 1),
                    (Some(depth), "}") => depth.checked_sub(1).filter(|&depth| depth > 0),
                    (same, _) => same,
                };
                if depth_in_impl.is_none() && KEYWORDS.contains(&pair[0].text) {
                    let names = if pair[1].text == "$" { &own[1..] } else { &pair[1..] };
                    defined.extend(names.iter().filter(|token| token.is_word).map(word));
                } else if pair[1].text == "!" {
                    let is_it = |part: &&Part| {
                        matches!(part.kind, Kind::Macro { .. }) && part.name == pair[0].text
                    };
                    let new = Vec::from_iter(
                        self.parts
                            .iter()
                            .filter(is_it)
                            .map(|part| &part.range)
                            .filter(|range| !texts.contains(range)),
                    );
                    texts.extend(new);
                }
            }
        }
        defined
    }

    fn add(
        &mut self,
        kind: Kind,
        name: String,
        range: Range<usize>,
        parent: Id,
        visibility: Option<&Visibility>,
    ) -> Id {
        let id = self.parts.len();
        let module_of = |id: Id| {
            self.parts
                .get(id)
                .map_or(0, |part| if part.kind == Kind::Module { id } else { part.scope })
        };
        let scope = module_of(parent);
        let visible_in = match visibility {
            Some(Visibility::Inherited) => scope,
            Some(Visibility::Restricted(to)) if to.path.is_ident("self") => scope,
            Some(Visibility::Restricted(to)) if to.path.is_ident("super") => {
                self.parts[scope].scope
            }
            Some(Visibility::Restricted(to)) => {
                let outwards = std::iter::successors(Some(scope), |&id| {
                    (id > 0).then(|| self.parts[id].scope)
                });
                outwards.filter(|&id| self.parts[id].name == last(&to.path)).last().unwrap_or(0)
            }
            _ => 0,
        };
        let is_live = self.live.range(range.clone()).next().is_some();
        self.parts.push(Part {
            kind,
            name,
            range,
            parent,
            children: Vec::new(),
            scope,
            visible_in,
            is_live,
        });
        self.parts[parent].children.extend((id > 0).then_some(id));
        id
    }
}

fn last(path: &syn::Path) -> String {
    path.segments.last().map(|segment| text(&segment.ident)).unwrap_or_default()
}

pub fn word(token: &Token) -> String {
    token.text.trim_start_matches("r#").into()
}
