//! Deletes from one file what a judge does not need: tests, code that `cfg` rules out, and a
//! library's docs and lints.
//!
//! Trimming needs no proof, because it must delete only what the judge's compiler would ignore.
//! Code that is merely unused is left to `prune`.

use super::conditions::{Conditions, Truth};
use crate::syntax::{Edits, Source, has_attribute, is_legal_notice, range_of};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Arm, Attribute, ImplItem, Item, ItemMacro, Stmt, TraitItem};

/// Whose code is being flattened, which decides how much of it may go.
#[derive(Clone, Copy, PartialEq)]
pub enum CrateKind {
    /// A solver stays as it was written. It loses only its tests, and what `cfg` rules out.
    Solver,
    /// A library also loses its docs and its lints.
    Library,
}

/// The edits that trim a file, and that spell out the cfgs which are decided.
pub fn trim(source: &Source, kind: CrateKind, conditions: Conditions) -> Edits {
    let mut trimmer = Trimmer {
        source,
        kind,
        conditions,
        open_nodes: Vec::new(),
        exported_macro_bodies: Vec::new(),
        edits: Edits::default(),
    };

    if is_ruled_out(&source.file.attrs, conditions) {
        trimmer.edits.delete(source.text, 0..source.text.len());
    } else {
        trimmer.visit_file(&source.file);
        trimmer.spell_out_options();
    }
    trimmer.edits
}

struct Trimmer<'a> {
    source: &'a Source<'a>,
    kind: CrateKind,
    conditions: Conditions<'a>,
    /// The items, statements and match arms around the place that is being visited.
    open_nodes: Vec<&'a dyn ToTokens>,
    /// The bodies of a library's `#[macro_export]` macros, in the order of the text.
    exported_macro_bodies: Vec<Range<usize>>,
    edits: Edits,
}

impl<'a> Trimmer<'a> {
    fn visit_node<Node: ToTokens>(&mut self, node: &'a Node, visit: fn(&mut Self, &'a Node)) {
        self.open_nodes.push(node);
        visit(self, node);
        self.open_nodes.pop();
    }

    /// Deletes the innermost open node, if its own attributes rule it out.
    ///
    /// Finding those takes as long as printing the node. So this is asked only after an attribute
    /// that rules something out, which may yet be a mere part of the node, such as a field.
    fn delete_node_if_ruled_out(&mut self) {
        let Some(node) = self.open_nodes.last() else { return };
        if is_ruled_out(&leading_attributes(node), self.conditions) {
            self.edits.delete(self.source.text, range_of(node));
        }
    }

    /// Whether an attribute makes no difference to the program on the judge, and may go.
    fn is_needless(&self, attribute: &Attribute, text: &str) -> bool {
        let name = attribute.path().segments[0].ident.to_string();
        match name.as_str() {
            "cfg" => self.conditions.evaluate(&attribute.meta) == Truth::True,
            "cfg_attr" if self.conditions.evaluate(&attribute.meta) == Truth::False => true,
            _ if self.kind == CrateKind::Solver => false,
            "cfg_attr" => text.contains("(docsrs,"),
            "warn" | "deny" | "forbid" | "diagnostic" | "rustfmt" | "must_use" => true,
            // Any other `allow` may be all that keeps a lint from being an error.
            "allow" => text.contains("(clippy::"),
            _ => false,
        }
    }

    /// Deletes a doc comment, or makes it a plain comment if it is a legal notice.
    fn remove_doc(&mut self, range: Range<usize>) {
        let doc = &self.source.text[range.clone()];
        match doc.split_at_checked("///".len()) {
            Some(("///" | "//!", rest)) if is_legal_notice(doc) => {
                self.edits.replace(range, format!("//{rest}"));
            }
            Some(("/**" | "/*!", rest)) if is_legal_notice(doc) => {
                self.edits.replace(range, format!("/* {rest}"));
            }
            _ => self.edits.delete(self.source.text, range),
        }
    }

    /// Spells out the options that are decided. A feature that an exported macro asks about is one
    /// of the crate that calls it, and so is left to `relocate`.
    fn spell_out_options(&mut self) {
        self.conditions.spell_out_flag_options(&self.source.tokens, &mut self.edits);
        let mut own_code_start = 0;
        for body in &self.exported_macro_bodies {
            let own_code = self.source.tokens_in(&(own_code_start..body.start));
            self.conditions.spell_out_cargo_options(own_code, &mut self.edits);
            own_code_start = body.end;
        }
        let own_code = self.source.tokens_in(&(own_code_start..self.source.text.len()));
        self.conditions.spell_out_cargo_options(own_code, &mut self.edits);
    }
}

impl<'a> Visit<'a> for Trimmer<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        self.visit_node(item, visit::visit_item);
    }

    fn visit_impl_item(&mut self, item: &'a ImplItem) {
        self.visit_node(item, visit::visit_impl_item);
    }

    fn visit_trait_item(&mut self, item: &'a TraitItem) {
        self.visit_node(item, visit::visit_trait_item);
    }

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.visit_node(statement, visit::visit_stmt);
    }

    fn visit_arm(&mut self, arm: &'a Arm) {
        self.visit_node(arm, visit::visit_arm);
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        if self.edits.covers(attribute.pound_token.span.byte_range().start) {
            return;
        }
        if is_ruled_out(std::slice::from_ref(attribute), self.conditions) {
            self.delete_node_if_ruled_out();
        }
        let range = range_of(attribute);
        if self.kind == CrateKind::Library && attribute.path().is_ident("doc") {
            self.remove_doc(range);
        } else if self.is_needless(attribute, &self.source.text[range.clone()]) {
            self.edits.delete(self.source.text, range);
        }
    }

    fn visit_item_macro(&mut self, item: &'a ItemMacro) {
        visit::visit_item_macro(self, item);
        let is_definition = item.ident.is_some();
        if !is_definition || self.kind == CrateKind::Solver {
            return;
        }
        // syn does not parse the body of a macro, so `visit_attribute` never meets the docs there.
        let body = item.mac.delimiter.span().join().byte_range();
        for token in self.source.tokens_in(&body) {
            if token.is_doc_comment() {
                self.remove_doc(token.range.clone());
            }
        }
        if has_attribute(&item.attrs, "macro_export") {
            self.exported_macro_bodies.push(body);
        }
    }
}

/// Whether these attributes surely keep their node from being compiled under `conditions`.
fn is_ruled_out(attributes: &[Attribute], conditions: Conditions) -> bool {
    let is_false_cfg = |attribute: &Attribute| {
        attribute.path().is_ident("cfg") && conditions.evaluate(&attribute.meta) == Truth::False
    };
    has_attribute(attributes, "test") || attributes.iter().any(is_false_cfg)
}

/// The attributes with which a node starts. syn has no accessor that serves every kind of item and
/// expression, so we print the node and parse the start of that.
fn leading_attributes(node: &impl ToTokens) -> Vec<Attribute> {
    let parser = |input: ParseStream| {
        let attributes = input.call(Attribute::parse_outer)?;
        let _rest: TokenStream = input.parse()?;
        Ok(attributes)
    };
    parser.parse2(node.to_token_stream()).unwrap_or_default()
}
