//! Lays out a library's code so that it is small, and ready for pruning.
//!
//! Only the gaps between tokens change. Indentation and blank lines go, because judges count bytes.
//! Comments go too, except legal notices. Each item starts and ends a line, because the
//! compiler reports what is live by the line, and two items on one line could not be told apart.

use crate::syntax::{Cursor, Source, cursors, is_legal_notice, range_of};
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::HashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// `edition` is the one for which the library was written.
pub fn lay_out(library: &str, edition: Edition) -> Result<String> {
    let source = Source::parse(library)?;
    let mut item_edges = ItemEdges::default();
    item_edges.visit_file(&source.file);

    let mut output = String::new();
    // Many libraries start every file with the same notice, and one copy of it is enough.
    let mut opening_notice = None;
    let mut gap_start = 0;
    for cursor in cursors(&source.tokens) {
        let token = cursor.token;
        let gap = &library[gap_start..token.range.start];
        let holds_notice = gap.contains('/') && is_legal_notice(gap);
        if holds_notice && opening_notice != Some(gap.trim()) {
            if gap_start == 0 {
                opening_notice = Some(gap.trim());
            }
            push_notice(&mut output, gap);
        }

        let is_at_item_edge = item_edges.offsets.contains(&gap_start)
            || item_edges.offsets.contains(&token.range.start);
        if gap.contains('\n') || is_at_item_edge {
            output.push('\n');
        } else if !gap.is_empty() {
            output.push(' ');
        }

        output.push_str(spelling_in_any_edition(cursor, edition));
        gap_start = token.range.end;
    }

    let mut output = output.trim().to_owned();
    let closing_comments = library[gap_start..].trim();
    if is_legal_notice(closing_comments) {
        output.push('\n');
        output.push_str(closing_comments);
    }
    Ok(output)
}

/// Spells a token so that it means in the bundle's edition what it meant in the library's.
fn spelling_in_any_edition(cursor: Cursor<'_>, edition: Edition) -> &str {
    match cursor.token.text {
        "gen" if edition < Edition::E2024 => "r#gen",
        // Since edition 2021, a macro's `$name:pat` also takes `a | b`.
        "pat" if edition < Edition::E2021 && cursor.is_fragment_specifier() => "pat_param",
        text => text,
    }
}

/// Writes the comments of a gap without their indentation.
fn push_notice(output: &mut String, gap: &str) {
    output.push(if gap.starts_with('\n') { '\n' } else { ' ' });
    let lines: Vec<&str> = gap.trim().lines().map(str::trim).collect();
    output.push_str(&lines.join("\n"));
}

/// The offsets at which the items that pruning may cut start and end.
#[derive(Default)]
struct ItemEdges {
    offsets: HashSet<usize>,
}

impl ItemEdges {
    fn add(&mut self, item: &impl Spanned) {
        let range = range_of(item);
        self.offsets.extend([range.start, range.end]);
    }
}

impl Visit<'_> for ItemEdges {
    fn visit_item(&mut self, item: &syn::Item) {
        self.add(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.add(item);
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.add(item);
    }

    /// An item inside a function stays or goes with that function.
    fn visit_block(&mut self, _: &syn::Block) {}
}

#[cfg(test)]
mod tests {
    use super::lay_out;
    use cargo_metadata::Edition;

    #[test]
    fn each_item_gets_lines_of_its_own_except_inside_a_function() {
        let library = "struct S; impl S { fn a() { fn inner() {} } fn b() {} }";
        let expected = "struct S;\nimpl S {\nfn a() { fn inner() {} }\nfn b() {}\n}";
        assert_eq!(lay_out(library, Edition::E2024).unwrap(), expected);
    }

    #[test]
    fn indentation_comments_and_blank_lines_go() {
        let library = "fn f() {\n\n    // Why.\n    a(/* b */ \"  c\");\n\n\n\t    d();\n\n}\n";
        let expected = "fn f() {\na( \"  c\");\nd();\n}";
        assert_eq!(lay_out(library, Edition::E2024).unwrap(), expected);
    }

    #[test]
    fn legal_notices_stay_but_the_opening_one_is_not_repeated() {
        let library = "// Copyright Ada\nmod a {\n// Copyright Ada\nfn f() {}\n  // Licence: MIT\n\
                       fn g() {}\n}\n// SPDX: 0BSD\n";
        insta::assert_snapshot!(lay_out(library, Edition::E2024).unwrap(), @r"
        // Copyright Ada
        mod a {
        fn f() {}
        // Licence: MIT
        fn g() {}
        }
        // SPDX: 0BSD
        ");
    }

    #[test]
    fn a_pattern_fragment_keeps_the_meaning_of_its_edition() {
        let library = "m!($a:pat | $pat:ident, pat);";
        let expected = "m!($a:pat_param | $pat:ident, pat);";
        assert_eq!(lay_out(library, Edition::E2018).unwrap(), expected);
        assert_eq!(lay_out(library, Edition::E2021).unwrap(), library);
    }

    #[test]
    fn gen_is_escaped_in_a_library_of_an_older_edition() {
        assert_eq!(lay_out("fn gen() {}", Edition::E2021).unwrap(), "fn r#gen() {}");
    }
}
