//! Writes the libraries' text without the items that are not kept.
//!
//! What remains keeps its form:
//!
//! ```text
//! use std::{fmt, io};                         use std::fmt;
//! fn spare() {}                               impl Shape for Square {
//! impl Shape for Square {                         fn area(&self) -> u32 { 1 }
//!     fn area(&self) -> u32 { 1 }                 fn name(&self) -> String { panic!() }
//!     fn name(&self) -> String {              }
//!         self.describe()
//!     }
//! }
//! ```

mod notices;
mod use_tree;

use super::tree::{EMPTY_BODY, ItemId, ItemKind, ItemTree, PerItem};
use std::ops::Range;

pub fn cut(tree: &ItemTree, kept: &PerItem<bool>) -> String {
    let libraries = &tree.bundle.libraries;
    let mut cutter = Cutter { tree, kept, output: String::new(), position: libraries.start };
    cutter.cut_children(tree.libraries_module());
    cutter.copy_up_to(libraries.end);

    // The bundle's own braces stand on lines of their own around this text.
    let code = notices::without_repeated_notices(cutter.output.trim());
    if code.is_empty() { String::new() } else { format!("{code}\n") }
}

/// Goes through the source once, from its start to its end.
struct Cutter<'a> {
    tree: &'a ItemTree<'a>,
    kept: &'a PerItem<bool>,
    /// The pruned text so far.
    output: String,
    /// The offset in the source up to which everything has been copied or cut.
    position: usize,
}

impl Cutter<'_> {
    fn cut_children(&mut self, parent: ItemId) {
        let tree = self.tree;
        for &id in &tree[parent].children {
            let item = &tree[id];
            match item.kind {
                ItemKind::Use if self.kept[id] => self.cut_imports(id),
                _ if self.kept[id] => self.cut_children(id),
                ItemKind::Body(_) => self.replace(&item.range, EMPTY_BODY),
                _ => self.remove(&item.range),
            }
        }
    }

    /// Rewrites a kept `use` without the imports that are not kept.
    fn cut_imports(&mut self, id: ItemId) {
        let item = &self.tree[id];
        let mut kept_leaves = Vec::new();
        for &import in &item.children {
            if self.kept[import] {
                kept_leaves.push(self.tree[import].range.clone());
            }
        }
        if kept_leaves.len() < item.children.len() {
            let text = &self.tree.bundle.text;
            let thinned = use_tree::with_only(text, self.tree.tokens_of(id), &kept_leaves);
            self.replace(&item.range, &thinned);
        }
    }

    fn copy_up_to(&mut self, offset: usize) {
        self.output.push_str(&self.tree.bundle.text[self.position..offset]);
        self.position = offset;
    }

    fn replace(&mut self, range: &Range<usize>, replacement: &str) {
        self.copy_up_to(range.start);
        self.output.push_str(replacement);
        self.position = range.end;
    }

    /// Leaves out an item, and the whitespace before it.
    fn remove(&mut self, item: &Range<usize>) {
        self.copy_up_to(item.start);
        self.output.truncate(self.output.trim_end().len());
        self.position = item.end;
    }
}
