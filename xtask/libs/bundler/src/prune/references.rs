//! Reads a piece of code, and lists what it names.
//!
//! It reads tokens and not a syntax tree, so that the body of a macro is read like any other code.
//! Every word is taken for a possible name, and a path is followed one segment at a time:
//!
//! ```text
//! { use algo::sets::*; Dsu::new().merge(); println!("{LIMIT}") }
//! ```
//!
//! This names the items `algo`, `sets`, `Dsu` and `LIMIT`. It puts the names of `sets` in scope,
//! and it spells the members `new` and `merge`, of which we do not know whose they are.

use super::names::{Names, Resolution};
use super::tree::{ItemId, ItemKind, ItemTree};
use crate::syntax::{Cursor, Token, cursors, words_in};
use std::collections::HashMap;

/// What a piece of code names.
#[derive(Default)]
pub struct References<'a> {
    /// The items that it may name, with the modules and imports on the way to them.
    pub items: Vec<ItemId>,
    /// The words that follow a `.` or a `::`. Each may be the name of a method or of a constant.
    pub member_names: Vec<&'a str>,
    /// The modules from which a `use module::*;` inside the code imports.
    pub globbed_modules: Vec<ItemId>,
}

impl<'a> References<'a> {
    /// Reads code that stands in the module `scope`.
    pub fn of(
        tokens: &'a [Token<'a>],
        scope: ItemId,
        tree: &'a ItemTree,
        names: &'a Names,
    ) -> Self {
        let mut reader = ReferenceReader {
            tree,
            names,
            scope,
            references: Self::default(),
            path_modules: Vec::new(),
            open_braces: Vec::new(),
            local_modules: HashMap::new(),
            is_in_use: false,
        };
        for cursor in cursors(tokens) {
            if cursor.token.is_word {
                reader.read_word(cursor);
            } else {
                reader.read_punctuation_or_literal(cursor);
            }
        }
        reader.references
    }
}

enum Brace {
    /// The brace of `use a::{b, c}`, with the modules that `a` may mean.
    UseGroup(Vec<ItemId>),
    /// The brace of a block, a struct or the like.
    Other,
}

struct ReferenceReader<'a> {
    tree: &'a ItemTree<'a>,
    names: &'a Names<'a>,
    scope: ItemId,
    references: References<'a>,
    /// The modules that the path which is being read has led to so far.
    path_modules: Vec<ItemId>,
    open_braces: Vec<Brace>,
    /// The modules that a `use` inside the code has given a name. The item tree does not go into
    /// functions, so `names` does not know them.
    local_modules: HashMap<&'a str, Vec<ItemId>>,
    /// Whether we are between a `use` and its `;`.
    is_in_use: bool,
}

impl<'a> ReferenceReader<'a> {
    fn read_punctuation_or_literal(&mut self, cursor: Cursor) {
        match cursor.token.text {
            // The path may go on.
            ":" => return,
            ";" => self.is_in_use = false,
            "{" if cursor.comes_after_double_colon() => {
                self.open_braces.push(Brace::UseGroup(self.path_modules.clone()));
            }
            "{" => self.open_braces.push(Brace::Other),
            "}" => {
                self.open_braces.pop();
            }
            "*" if cursor.comes_after_double_colon() => {
                self.references.globbed_modules.extend(&self.path_modules);
            }
            other => {
                for name in format_arguments(other) {
                    let resolution = self.resolve_first_segment(name);
                    self.references.items.extend(resolution.items);
                }
            }
        }
        self.path_modules.clear();
    }

    fn read_word(&mut self, cursor: Cursor<'a>) {
        match cursor.token.text {
            // The word after `as` is a new name for the path before it.
            "as" if self.is_in_use => return,
            "use" => self.is_in_use = true,
            // These macros call a method without spelling it.
            "write" | "writeln" if cursor.comes_before(&["!"]) => {
                self.references.member_names.push("write_fmt");
            }
            _ => {}
        }
        let name = cursor.token.name();
        if cursor.comes_after_double_colon() || cursor.comes_after(&["."]) {
            self.references.member_names.push(name);
        }

        let resolution = self.resolve_word(cursor);
        if !self.is_variable_named_like_module(cursor, &resolution) {
            self.references.items.extend(resolution.items);
        }
        self.path_modules = resolution.modules;
        if self.is_in_use {
            self.remember_local_module(name);
        }
    }

    fn resolve_word(&self, cursor: Cursor) -> Resolution {
        let name = cursor.token.name();
        if self.is_in_use && cursor.comes_after(&["as"]) {
            return Resolution { items: Vec::new(), modules: self.path_modules.clone() };
        }
        if cursor.comes_after_double_colon() {
            return self.names.resolve_next_segment(&self.path_modules, name, self.scope);
        }
        if let Some(Brace::UseGroup(modules)) = self.open_braces.last() {
            return self.names.resolve_next_segment(modules, name, self.scope);
        }
        // A word after one dot is a field or a method. A word after two is the end of a range.
        if cursor.comes_after(&["."]) && !cursor.comes_after(&[".", "."]) {
            return Resolution::default();
        }
        self.resolve_first_segment(name)
    }

    /// Resolves a word among the names of the module, and those that the code itself has imported.
    fn resolve_first_segment(&self, name: &str) -> Resolution {
        let mut resolution = self.names.resolve_first_segment(name, self.scope);
        let globbed = &self.references.globbed_modules;
        resolution.extend(self.names.resolve_next_segment(globbed, name, self.scope));
        if let Some(modules) = self.local_modules.get(name) {
            resolution.modules.extend(modules);
        }
        resolution.without_repeats()
    }

    /// `let grid = ...` must not keep a module named `grid`. A module is only used in a path.
    fn is_variable_named_like_module(&self, cursor: Cursor, resolution: &Resolution) -> bool {
        if resolution.modules.is_empty() || self.is_in_use || cursor.comes_before_double_colon() {
            return false;
        }
        let is_module_or_import =
            |id: &ItemId| matches!(self.tree[*id].kind, ItemKind::Module | ItemKind::Import(_));
        resolution.items.iter().all(is_module_or_import)
    }

    /// Notes that `name`, a word of a `use`, stands for the modules that the path has led to.
    fn remember_local_module(&mut self, name: &'a str) {
        let Some(&module) = self.path_modules.first() else { return };
        // `use a::{self}` imports the name `a`.
        let name = if name == "self" { self.tree[module].name.as_deref() } else { Some(name) };
        if let Some(name) = name {
            self.local_modules.insert(name, self.path_modules.clone());
        }
    }
}

/// The words in a literal that `format!` may take for names, as in `"{NAME}"` and `"{:WIDTH$}"`.
fn format_arguments(literal: &str) -> Vec<&str> {
    let mut names = Vec::new();
    // A string has two quotes at least, and most tokens that come here are one character long.
    if literal.len() < 2 {
        return names;
    }
    for after_brace in literal.split('{').skip(1) {
        if let Some((placeholder, _)) = after_brace.split_once('}') {
            names.extend(words_in(placeholder));
        }
    }
    names
}
