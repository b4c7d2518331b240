//! Rust source as tokens and as a tree, and edits at the places that these give.

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use syn::spanned::Spanned;

pub fn parse(source: &str) -> Result<syn::File> {
    syn::parse_str(source).map_err(|error| {
        anyhow!(
            "line {} is not valid Rust; `cargo xtask verify` shows the compiler's message",
            error.span().start().line
        )
    })
}

pub fn gives_credit(text: &str) -> bool {
    ["copyright", "licen"].iter().any(|word| text.to_lowercase().contains(word))
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// A word, a literal or one mark. A doc comment is several, each with its whole text.
pub struct Token<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

/// Flat, so that the insides of macros are seen like any other code.
pub fn tokens(source: &str) -> Result<Vec<Token<'_>>> {
    fn walk(stream: TokenStream, ranges: &mut Vec<Range<usize>>) {
        for tree in stream {
            match tree {
                TokenTree::Group(group) => {
                    ranges.push(group.span_open().byte_range());
                    walk(group.stream(), ranges);
                    ranges.push(group.span_close().byte_range());
                }
                leaf => ranges.push(leaf.span().byte_range()),
            }
        }
    }
    let mut ranges = Vec::new();
    walk(source.parse().map_err(|error| anyhow!("{error}"))?, &mut ranges);
    Ok(ranges
        .into_iter()
        .map(|range| Token { text: source.get(range.clone()).unwrap_or_default(), range })
        .collect())
}

/// Whether the tokens from `index` on spell `texts`.
pub fn spells(tokens: &[Token], index: usize, texts: &[&str]) -> bool {
    tokens.iter().skip(index).take(texts.len()).map(|token| &token.text).eq(texts)
}

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Takes the line too, if nothing else is on it.
    pub fn delete(&mut self, source: &str, range: Range<usize>) {
        let before = source[..range.start].trim_end_matches([' ', '\t']);
        let alone =
            (before.is_empty() || before.ends_with('\n')) && source[range.end..].starts_with('\n');
        self.replace(if alone { before.len()..range.end + 1 } else { range }, "");
    }

    /// An edit inside another is dropped.
    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (range, text) in self.0 {
            if range.start >= done {
                edited += &source[done..range.start];
                edited += &text;
                done = range.end;
            }
        }
        edited + &source[done..]
    }
}

/// Indents with tabs, and drops comment lines and spare blank lines. Judges count bytes.
pub fn compact(source: &str) -> Result<String> {
    let literals: Vec<_> =
        tokens(source)?.into_iter().filter(|token| token.text.contains('\n')).collect();
    let keeps_comments = gives_credit(source);
    let (mut compact, mut offset) = (String::new(), 0);
    for line in source.split_inclusive('\n') {
        let code = line.trim_start_matches("    ");
        let follows_a_gap =
            compact.is_empty() || compact.ends_with("\n\n") || compact.ends_with("{\n");
        let is_spare = code.trim().is_empty() && follows_a_gap;
        let is_comment = code.starts_with("//") && !code.contains("*/") && !keeps_comments;
        if literals.iter().any(|literal| literal.range.start < offset && offset < literal.range.end)
        {
            compact += line;
        } else if !is_spare && !is_comment {
            if code.starts_with('}') && compact.ends_with("\n\n") {
                compact.pop();
            }
            compact += &"\t".repeat((line.len() - code.len()) / 4);
            compact += code;
        }
        offset += line.len();
    }
    Ok(compact)
}
