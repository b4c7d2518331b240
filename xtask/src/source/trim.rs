//! What a file can do without on a judge.

use super::conditions::Conditions;
use super::edits::Edits;
use super::includes::is_include;
use super::words::{Source, range, spells};
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::ops::Range;
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMacro};

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// It stays as it was written, but for its tests and for dead code that reads other files.
    Solver,
    /// With the solver's features, which decide the `cfg`s in exported macros.
    Library(&'a [String]),
}

pub fn gives_credit(text: &str) -> bool {
    let text = text.to_lowercase();
    ["copyright", "licen", "spdx"].iter().any(|word| text.contains(word))
}

pub fn trim(source: &Source, role: Role, conditions: Conditions) -> Edits {
    let has_conditions = source.tokens.iter().any(|token| ["cfg", "test"].contains(&token.text));
    let mut trim = Trim {
        source,
        role,
        conditions,
        has_conditions,
        edits: Edits::default(),
        exported: Vec::new(),
    };
    if trim.is_spare(&source.file.attrs, || 0..source.text.len()) {
        return trim.edits;
    }
    trim.visit_file(&source.file);
    let mut done = 0;
    for (body, features) in &trim.exported {
        conditions.spell_out_features(source.tokens_in(&(done..body.start)), &mut trim.edits);
        let callers = Conditions { features: Some(features), ..conditions };
        callers.spell_out_features(source.tokens_in(body), &mut trim.edits);
        done = body.end;
    }
    conditions.spell_out_features(source.tokens_in(&(done..source.text.len())), &mut trim.edits);
    trim.edits
}

struct Trim<'a> {
    source: &'a Source<'a>,
    role: Role<'a>,
    conditions: Conditions<'a>,
    /// Most files have none, and finding a node's attributes takes as long as printing it.
    has_conditions: bool,
    edits: Edits,
    /// The macros that other crates may call, with their callers' features.
    exported: Vec<(Range<usize>, &'a [String])>,
}

impl Trim<'_> {
    /// Deletes the node that has these attributes, if they rule it out and it may go.
    fn is_spare(&mut self, attributes: &[Attribute], place: impl Fn() -> Range<usize>) -> bool {
        let is_ruled_out = |conditions: Conditions| {
            let fails = |attribute: &Attribute| {
                attribute.path().is_ident("cfg") && conditions.holds(&attribute.meta) == Some(false)
            };
            attributes.iter().any(|attribute| attribute.path().is_ident("test") || fails(attribute))
        };
        let reads_a_file = || {
            let tokens = self.source.tokens_in(&place());
            let is_module =
                |index| spells(tokens, index, &["mod"]) && spells(tokens, index + 2, &[";"]);
            (0..tokens.len()).any(|index| is_include(tokens, index) || is_module(index))
        };
        let is_spare = is_ruled_out(self.conditions)
            && (matches!(self.role, Role::Library(_))
                || is_ruled_out(Conditions::default())
                || reads_a_file());
        if is_spare {
            self.edits.delete(self.source.text, place());
        }
        is_spare
    }

    fn drop_doc(&mut self, place: Range<usize>) {
        let text = &self.source.text[place.clone()];
        match text.get(..3) {
            Some("///" | "//!") if gives_credit(text) => {
                self.edits.replace(place, format!("//{}", &text[3..]))
            }
            Some("/**" | "/*!") if gives_credit(text) => {
                self.edits.replace(place, format!("/* {}", &text[3..]))
            }
            _ => self.edits.delete(self.source.text, place),
        }
    }
}

macro_rules! removable {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if !self.has_conditions || !self.is_spare(&leading(node), || range(node)) {
                visit::$method(self, node)
            }
        }
    )*};
}

impl Visit<'_> for Trim<'_> {
    removable!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt, visit_arm: Arm);

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let Role::Library(_) = self.role else { return };
        let (place, holds) = (range(attribute), self.conditions.holds(&attribute.meta));
        let name = attribute.path().segments[0].ident.to_string();
        let is_spare = match &*name {
            "doc" => return self.drop_doc(place),
            "warn" | "deny" | "forbid" | "diagnostic" | "rustfmt" | "must_use" => true,
            "allow" => self.source.text[place.clone()].contains("(clippy::"),
            "cfg" => holds == Some(true),
            "cfg_attr" => {
                holds == Some(false) || self.source.text[place.clone()].contains("(docsrs,")
            }
            _ => false,
        };
        if is_spare {
            self.edits.delete(self.source.text, place);
        }
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        visit::visit_item_macro(self, item);
        let (Role::Library(features), Some(_)) = (self.role, &item.ident) else { return };
        let body = item.mac.delimiter.span().join().byte_range();
        let docs = self.source.tokens_in(&body).iter().filter(|token| token.is_doc());
        docs.for_each(|token| self.drop_doc(token.range.clone()));
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
            self.exported.push((body, features));
        }
    }
}

/// The attributes that a node starts with.
fn leading(node: &impl ToTokens) -> Vec<Attribute> {
    let attributes = |input: ParseStream| {
        input
            .call(Attribute::parse_outer)
            .and_then(|found| input.parse::<TokenStream>().and(Ok(found)))
    };
    attributes.parse2(node.to_token_stream()).unwrap_or_default()
}
