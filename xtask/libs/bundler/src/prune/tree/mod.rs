//! A bundle as a tree of items, each of which pruning keeps or cuts as a whole.
//!
//! The tree goes below Rust's items in three places. An impl or a trait has its members as
//! children, and a `use` has one child for each name that it imports. A function has its body as a
//! child, and a macro has the bodies of the functions that it writes. It never goes into a body.
//!
//! ```text
//! mod graph {                      Module "graph"
//!     use std::{fmt, io::*};         Use
//!                                      Import "fmt"
//!                                      Import (a glob)
//!     impl Clone for Graph {         Impl (of the trait `Clone`)
//!         fn clone(&self) -> Self      Member "clone"
//!         { ... }                        Body "clone"
//!     }
//! }
//! ```
//!
//! The tree only records what the text says. It decides nothing.

mod build;
mod defined_names;
mod functions;
mod imports;
mod live_lines;

pub use functions::EMPTY_BODY;
pub use live_lines::LiveLines;

use crate::relocate::LIBRARIES_MODULE;
use crate::syntax::{Token, cursors, tokens_in};
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut, Range};

/// A solver with all of its libraries below it, as one text in which their paths resolve.
pub struct WholeBundle {
    pub text: String,
    /// Where the libraries' own text stands in it.
    pub libraries: Range<usize>,
}

impl WholeBundle {
    pub fn new(solver: &str, libraries: &str) -> Self {
        let top = format!("{solver}\nmod {LIBRARIES_MODULE} {{\n");
        let text = format!("{top}{libraries}}}");
        Self { text, libraries: top.len()..top.len() + libraries.len() }
    }
}

pub struct ItemTree<'a> {
    pub bundle: &'a WholeBundle,
    tokens: Vec<Token<'a>>,
    /// In the order of the text, so a parent comes before its children.
    items: Vec<Item>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(usize);

impl ItemId {
    /// The whole file, as a module. It is its own parent and its own scope.
    pub const ROOT: Self = Self(0);
}

pub struct Item {
    pub kind: ItemKind,
    /// The name that it defines or imports, without any `r#`. An impl or a glob has none, for
    /// example. Neither has an associated type, since we never look for one by its name.
    pub name: Option<String>,
    pub range: Range<usize>,
    pub parent: ItemId,
    pub children: Vec<ItemId>,
    /// The nearest module around it, whose names its code uses.
    pub scope: ItemId,
    /// The outermost module from which it can be named.
    pub visible_in: ItemId,
    /// Whether the compiler generated code for some line of it.
    pub is_live: bool,
}

pub enum ItemKind {
    Module,
    /// A whole `use` item.
    Use,
    /// One name or one glob of a `use`.
    Import(Import),
    /// A struct, an enum or a union.
    Type,
    Trait,
    Function,
    /// A constant, a static or a type alias.
    Value,
    /// A `macro_rules!` definition.
    Macro {
        is_exported: bool,
    },
    MacroCall(MacroCall),
    Impl(Impl),
    /// A child of a trait or of an impl.
    Member(MemberKind),
    /// The braces of a function, with all that they hold. It has the name of that function.
    Body(Body),
    /// Whatever we do not look into, such as an `extern crate`.
    Other,
}

#[derive(Clone)]
pub struct Import {
    /// The segments of its path, without the `*` of a glob.
    pub path: Vec<String>,
    /// Whether the path starts with `::`, and so leads to a crate outside the bundle.
    pub is_absolute: bool,
    pub is_glob: bool,
}

/// A macro call that stands among items. An `extern` block is treated as one, since it too defines
/// several names and cannot be divided.
pub struct MacroCall {
    /// The name of the macro. An `extern` block has none.
    pub macro_name: Option<String>,
    /// The names that it seems to define.
    pub defined_names: BTreeSet<String>,
    /// The words that it may pass to a `use $name::*;`.
    pub imported_modules: Vec<String>,
}

pub struct Impl {
    /// The last segment of the trait's path. An inherent impl has none.
    pub trait_name: Option<String>,
    /// The `Trait for Type` of `impl<T> Trait for Type where ...`.
    pub header: Range<usize>,
}

pub struct Body {
    /// Whether [`EMPTY_BODY`] may take its place, if the function is never called.
    pub can_be_emptied: bool,
    /// Whether the function has a `cfg` that holds in no build, so that nothing can call it.
    pub is_ruled_out: bool,
    /// The `Trait` of `impl Trait for Type`, if the function stands in such an impl.
    pub trait_path: Option<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MemberKind {
    /// A function that has a body and is not `const`. It can run only when the program does, so it
    /// is live if it is used.
    RuntimeFunction,
    Constant,
    /// An associated type, a trait's function with no body, a `const fn` or a macro call.
    Other,
}

impl<'a> ItemTree<'a> {
    /// Every item, parents before their children.
    pub fn ids(&self) -> impl Iterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId)
    }

    pub fn tokens_of(&self, id: ItemId) -> &[Token<'a>] {
        self.tokens_in(&self[id].range)
    }

    pub fn tokens_in(&self, range: &Range<usize>) -> &[Token<'a>] {
        tokens_in(&self.tokens, range)
    }

    /// An item's tokens up to its first child: a function's signature, or an impl's header.
    pub fn head_of(&self, id: ItemId) -> &[Token<'a>] {
        let item = &self[id];
        let end = item.children.first().map_or(item.range.end, |&child| self[child].range.start);
        self.tokens_in(&(item.range.start..end))
    }

    /// The runs of an item's tokens that stand before, between and after its children.
    pub fn tokens_around_children(&self, id: ItemId) -> Vec<&[Token<'a>]> {
        let mut runs = Vec::new();
        let mut start = self[id].range.start;
        for &child in &self[id].children {
            runs.push(self.tokens_in(&(start..self[child].range.start)));
            start = self[child].range.end;
        }
        runs.push(self.tokens_in(&(start..self[id].range.end)));
        runs
    }

    /// Whether an impl or a function has generic parameters, or an argument of an `impl Trait`.
    pub fn is_generic(&self, id: ItemId) -> bool {
        let mut head = cursors(self.head_of(id));
        match self[id].kind {
            ItemKind::Impl(_) => {
                head.any(|word| word.token.text == "impl" && word.comes_before(&["<"]))
            }
            _ => head.any(|word| {
                word.token.text == "impl"
                    || (word.comes_after(&["fn"]) && word.comes_before(&["<"]))
            }),
        }
    }

    /// The module that holds the libraries.
    pub fn libraries_module(&self) -> ItemId {
        *self[ItemId::ROOT].children.last().expect("a whole bundle ends with that module")
    }

    /// The module of the library in which an item stands, or the root for an item of the solver.
    pub fn crate_of(&self, mut id: ItemId) -> ItemId {
        let libraries_module = self.libraries_module();
        while id != ItemId::ROOT && self[id].parent != libraries_module {
            id = self[id].parent;
        }
        id
    }

    /// Whether an item stands inside the module of the libraries. Only those may be cut.
    pub fn is_library_item(&self, id: ItemId) -> bool {
        self[id].range.start >= self.bundle.libraries.start
    }

    /// Whether all of `range` lies within an item.
    pub fn encloses(&self, id: ItemId, range: &Range<usize>) -> bool {
        let outer = &self[id].range;
        outer.start <= range.start && range.end <= outer.end
    }
}

impl Index<ItemId> for ItemTree<'_> {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

/// One value for each item of a tree.
pub struct PerItem<T> {
    values: Vec<T>,
}

impl<T: Default> PerItem<T> {
    pub fn new(tree: &ItemTree) -> Self {
        Self { values: tree.ids().map(|_| T::default()).collect() }
    }
}

impl<T> IndexMut<ItemId> for PerItem<T> {
    fn index_mut(&mut self, id: ItemId) -> &mut T {
        &mut self.values[id.0]
    }
}

impl<T> Index<ItemId> for PerItem<T> {
    type Output = T;

    fn index(&self, id: ItemId) -> &T {
        &self.values[id.0]
    }
}
