//! Library code as judges count it: small, and still readable.

use crate::source::{Source, gives_credit, range};
use anyhow::Result;
use std::collections::HashSet;
use syn::visit::{self, Visit};

/// Indents with tabs, gives each item lines of its own, and drops every comment but a notice.
///
/// A notice that the crate's root has is not repeated.
pub fn lay_out(library: &str, is_old_edition: bool) -> Result<String> {
    let source = Source::parse(library)?;
    let mut edges = Edges::default();
    edges.visit_file(&source.file);
    let (mut text, mut done, mut first_notice) = (String::new(), 0, None);
    for token in &source.tokens {
        let gap = &library[done..token.range.start];
        let (comments, indent) = gap.rsplit_once('\n').unwrap_or((gap, ""));
        if gap.contains('/') && gives_credit(gap) && first_notice != Some(gap.trim()) {
            first_notice = first_notice.or((done == 0).then_some(gap.trim()));
            text += if gap.starts_with('\n') || done == 0 { "\n" } else { " " };
            text += &gap.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
        }
        if gap.contains('\n') || edges.0.contains(&done) || edges.0.contains(&token.range.start) {
            let parts_items = comments.split('\n').skip(1).any(|line| line.trim().is_empty())
                && gap.contains('\n');
            text += if parts_items && !text.ends_with('{') && token.text != "}" {
                "\n\n"
            } else {
                "\n"
            };
            let width: usize =
                indent.chars().map_while(|c| " \t".find(c)).map(|kind| [1, 4][kind]).sum();
            text += &"\t".repeat(width / 4);
        } else if !gap.is_empty() {
            text.push(' ');
        }
        text += if is_old_edition && token.text == "gen" { "r#gen" } else { token.text };
        done = token.range.end;
    }
    let rest = library[done..].trim();
    Ok(format!("{}\n{}", text.trim(), if gives_credit(rest) { rest } else { "" }).trim_end().into())
}

/// Where items start and end. Liveness is known by the line, and pruning takes whole lines.
#[derive(Default)]
struct Edges(HashSet<usize>);

impl Edges {
    fn add(&mut self, place: std::ops::Range<usize>) {
        self.0.extend([place.start, place.end]);
    }
}

impl Visit<'_> for Edges {
    fn visit_item(&mut self, item: &syn::Item) {
        self.add(range(item));
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.add(range(item));
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.add(range(item));
    }

    fn visit_block(&mut self, _: &syn::Block) {}
}
