//! Finds the items that a solver needs, by following the code from the solver outwards.
//!
//! It starts from the roots: the solver's own items, every live item, and every item that acts
//! without being named. Then it repeats four steps until none of them finds anything new:
//!
//! 1. Read each newly kept item, and keep what it names.
//! 2. Keep the imports that put a kept trait in scope, since a method call does not name its trait.
//! 3. Keep the bodies that may run in a build other than ours, as `unseen` tells.
//! 4. Keep what no name leads to, such as methods and impls, where one of the `rules` asks for it.
//!
//! Every step only adds, so the order of the work makes no difference to the result.
//!
//! # Code that must merely compile
//!
//! What live code calls is live too, so the compiler has already told us which methods it needs.
//! But some kept functions are not live:
//!
//! ```text
//! impl Shape for Square {
//!     fn area(&self) -> u32 { self.side() * self.side() }      live
//!     fn name(&self) -> String { self.describe() }             not live, but `Shape` requires it
//! }
//! ```
//!
//! `name` never runs, so it is kept without its body, and `describe` can go. Where the body has to
//! stay, as that of a `const fn` does, some `describe` is needed and no live line says which. For
//! such code we fall back on names, and keep the methods called `describe` of every kept type.

mod analysis;
mod bounds;
mod call_rules;
mod conditions;
mod rules;
mod summary;
mod unseen;

pub use analysis::Analysis;
pub use conditions::has_conditional_code;

use super::names::Query;
use super::tree::{Impl, ItemId, ItemKind, ItemTree, MemberKind, PerItem};
use crate::syntax::Token;
use bounds::Bounds;
use conditions::has_root_attribute;
use std::collections::{BTreeSet, HashSet};
use unseen::UnseenCode;

/// What one error of the compiler quotes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QuotedNames {
    /// For "the trait bound `Grid: Clone` is not satisfied", they are `Grid` and `Clone`.
    pub names: BTreeSet<String>,
    /// Whether the compiler found every name in the code, and then found that the types do not fit.
    /// What is missing is then an impl or a method.
    pub is_about_types: bool,
}

impl QuotedNames {
    fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

/// How boldly to prune methods and impls.
#[derive(Clone, Copy)]
pub enum Strategy<'a> {
    /// Trust the live lines. Keep also what the compiler missed in earlier attempts.
    Live { errors: &'a [QuotedNames], dead_bodies: DeadBodies },
    /// Keep every impl for the kept types, every method whose name kept code spells, and the body
    /// of every kept function.
    Named,
}

/// What becomes of the body of a function that is kept but never runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeadBodies {
    Emptied,
    Kept,
}

/// Whether each item of the tree is to be kept.
pub fn needed_items(analysis: &Analysis, strategy: Strategy) -> PerItem<bool> {
    let tree = analysis.tree;
    let mut reach = Reach {
        tree,
        analysis,
        strategy,
        kept: PerItem::new(tree),
        unread: Vec::new(),
        bounds: Bounds::default(),
        unseen: UnseenCode::new(analysis),
        spelt_members: HashSet::new(),
        members_called_by_name: HashSet::new(),
        implemented_members: HashSet::new(),
        scopes: BTreeSet::new(),
        macro_uses: PerItem::new(tree),
        traits_looked_up: HashSet::new(),
    };
    for id in tree.ids() {
        if is_root(tree, id) {
            reach.keep(id);
        }
    }
    while !reach.unread.is_empty() {
        while let Some(id) = reach.unread.pop() {
            reach.read_item(id);
        }
        reach.keep_trait_imports();
        reach.keep_bodies_for_unseen_code();
        for id in tree.ids() {
            if !reach.kept[id] && reach.is_needed(id) {
                reach.keep(id);
            }
        }
    }
    reach.kept
}

fn is_root(tree: &ItemTree, id: ItemId) -> bool {
    if !tree.is_library_item(id) {
        return true;
    }
    let item = &tree[id];
    match item.kind {
        // These are kept through the item in them that is live, or the code that calls them.
        ItemKind::Module | ItemKind::Macro { .. } => false,
        // A body is kept with its function or its macro.
        ItemKind::Body(_) => false,
        ItemKind::Function | ItemKind::Value => {
            item.is_live || has_root_attribute(tree.head_of(id))
        }
        _ => item.is_live,
    }
}

/// How we learn which methods a piece of kept code calls.
#[derive(Clone, Copy, PartialEq)]
enum Calls {
    /// The code is live, so the methods that it calls are live too.
    AreLive,
    /// The code must merely compile, so any method of a name that it spells may be meant.
    AreKnownByName,
}

/// The state of one search: what is kept so far, and what has been learnt from reading it.
struct Reach<'a, 'tree> {
    tree: &'a ItemTree<'a>,
    analysis: &'a Analysis<'tree>,
    strategy: Strategy<'a>,
    kept: PerItem<bool>,
    /// The kept items whose code has not been read yet.
    unread: Vec<ItemId>,
    bounds: Bounds<'a>,
    unseen: UnseenCode<'a, 'tree>,
    /// The words that follow a `.` or a `::` in any kept code.
    spelt_members: HashSet<&'a str>,
    /// The same, but only from code whose calls are known by name.
    members_called_by_name: HashSet<&'a str>,
    /// The names of the kept members of trait impls, also of those in macros and in functions.
    implemented_members: HashSet<&'a str>,
    /// The modules whose names some kept code has in scope.
    scopes: BTreeSet<ItemId>,
    /// For each macro, the ways in which it has been read.
    macro_uses: PerItem<Vec<MacroUse>>,
    traits_looked_up: HashSet<(ItemId, Query<'a>)>,
}

/// All that a macro's meaning depends on at one call.
#[derive(Clone, Copy, PartialEq)]
struct MacroUse {
    scope: ItemId,
    calls: Calls,
}

impl<'a> Reach<'a, '_> {
    /// Keeps an item, and the impl and the modules around it.
    fn keep(&mut self, mut id: ItemId) {
        while !self.kept[id] {
            self.kept[id] = true;
            self.unread.push(id);
            id = self.tree[id].parent;
        }
    }

    fn keep_all(&mut self, ids: Vec<ItemId>) {
        for id in ids {
            self.keep(id);
        }
    }

    /// Keeps what a kept item's own code names. Its children are items of their own.
    fn read_item(&mut self, id: ItemId) {
        let tree = self.tree;
        let item = &tree[id];
        if let ItemKind::Impl(Impl { trait_name: Some(_), .. }) = tree[item.parent].kind
            && let Some(name) = &item.name
        {
            self.implemented_members.insert(name);
        }

        self.bounds.add_from(self.analysis, id);
        self.unseen.add_from(id);
        for &child in &item.children {
            if self.is_body_that_must_stay(child) {
                self.keep(child);
            }
        }

        match item.kind {
            // A macro is read at each call, since its words mean what they mean there.
            ItemKind::Module | ItemKind::Use | ItemKind::Macro { .. } => {}
            ItemKind::Import(_) => self.keep_all(self.analysis.names.import_target(id).items),
            ItemKind::Body(_) => self.read_body(id),
            ItemKind::Function | ItemKind::Member(MemberKind::RuntimeFunction) => {
                // A signature calls nothing.
                self.read_code(tree.head_of(id), item.scope, Calls::AreLive);
            }
            _ => self.read_code(tree.head_of(id), item.scope, Calls::AreKnownByName),
        }
    }

    fn is_body_that_must_stay(&self, id: ItemId) -> bool {
        let ItemKind::Body(body) = &self.tree[id].kind else { return false };
        let empties_dead_bodies =
            matches!(self.strategy, Strategy::Live { dead_bodies: DeadBodies::Emptied, .. });
        self.tree[id].is_live || !body.can_be_emptied || !empties_dead_bodies
    }

    fn read_body(&mut self, id: ItemId) {
        let tree = self.tree;
        let body = &tree[id];
        let tokens = tree.tokens_of(id);
        if let ItemKind::Macro { .. } = tree[body.parent].kind {
            // Its live lines may all come from one call of the macro, and say nothing of another.
            for macro_use in self.macro_uses[body.parent].clone() {
                self.read_code(tokens, macro_use.scope, Calls::AreKnownByName);
            }
        } else if body.is_live && matches!(self.strategy, Strategy::Live { .. }) {
            self.read_code(tokens, body.scope, Calls::AreLive);
            self.keep_bodies_of_functions_named_by(id);
        } else {
            self.read_code(tokens, body.scope, Calls::AreKnownByName);
        }
    }

    /// A function that live code names is dead only if a constant rules the call out, as in
    /// `if IS_32_BIT { slow_path() }`. That constant may have another value on the judge's machine.
    fn keep_bodies_of_functions_named_by(&mut self, live_body: ItemId) {
        for &named in self.analysis.named_items(live_body) {
            let function = &self.tree[named];
            if matches!(function.kind, ItemKind::Function) && !function.is_live {
                self.unseen.add_item(named);
            }
        }
    }

    fn read_code(&mut self, tokens: &'a [Token<'a>], scope: ItemId, mut calls: Calls) {
        if calls == Calls::AreLive && has_conditional_code(tokens) {
            calls = Calls::AreKnownByName;
        }
        let references = self.analysis.references(tokens, scope);
        self.spelt_members.extend(&references.member_names);
        if calls == Calls::AreKnownByName {
            self.members_called_by_name.extend(&references.member_names);
        }
        self.implemented_members.extend(methods_implemented_in(tokens));
        self.scopes.insert(scope);
        self.scopes.extend(references.globbed_modules);

        for id in references.items {
            self.keep(id);
            if let ItemKind::Macro { .. } = self.tree[id].kind {
                self.read_macro(id, MacroUse { scope, calls });
            }
        }
    }

    /// Reads a macro as it will be after pruning, that is without the bodies that are not kept.
    fn read_macro(&mut self, id: ItemId, macro_use: MacroUse) {
        if self.macro_uses[id].contains(&macro_use) {
            return;
        }
        self.macro_uses[id].push(macro_use);

        let tree = self.tree;
        self.implemented_members.extend(methods_implemented_in(tree.tokens_of(id)));
        for tokens in tree.tokens_around_children(id) {
            self.read_code(tokens, macro_use.scope, macro_use.calls);
        }
        for &body in &tree[id].children {
            if self.kept[body] {
                self.read_code(tree.tokens_of(body), macro_use.scope, Calls::AreKnownByName);
            }
        }
    }

    /// Follows the unseen code through what is kept, and keeps each body that it may run.
    fn keep_bodies_for_unseen_code(&mut self) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for id in self.tree.ids() {
                let item = &self.tree[id];
                let is_body = matches!(item.kind, ItemKind::Body(_));
                let is_in_bundle = self.kept[id] || (is_body && self.kept[item.parent]);
                if is_in_bundle && self.unseen.may_newly_run(id) {
                    self.unseen.add_item(id);
                    self.keep(id);
                    has_grown = true;
                }
            }
        }
    }

    /// Wherever kept code has a kept trait or a foreign trait in scope, it must stay in scope.
    fn keep_trait_imports(&mut self) {
        let queries = self.queries_for_kept_traits();
        for scope in self.scopes.clone() {
            for &query in &queries {
                let is_new = self.traits_looked_up.insert((scope, query));
                if is_new {
                    self.keep_all(self.analysis.names.look_up(query, scope, scope).items);
                }
            }
        }
    }

    fn queries_for_kept_traits(&self) -> Vec<Query<'a>> {
        let mut queries = vec![Query::ForeignTraits];
        for id in self.tree.ids() {
            if !self.kept[id] {
                continue;
            }
            match (&self.tree[id].kind, &self.tree[id].name) {
                (ItemKind::Trait, Some(name)) => queries.push(Query::Trait(name)),
                (ItemKind::MacroCall(call), _) if self.analysis.expansion_says(id, "trait") => {
                    queries.extend(call.defined_names.iter().map(|name| Query::Trait(name)));
                }
                _ => {}
            }
        }
        queries
    }
}

/// The functions in code that holds an impl which the item tree cannot see, in a macro or inside a
/// function. Each may implement a method of a trait, and then the trait must keep that method.
fn methods_implemented_in<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    if !tokens.iter().any(|token| token.text == "impl") {
        return Vec::new();
    }
    tokens.windows(2).filter(|pair| pair[0].text == "fn").map(|pair| pair[1].name()).collect()
}
