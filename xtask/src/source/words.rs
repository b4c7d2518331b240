//! Source as a tree and as tokens.

use anyhow::{Result, anyhow};
use proc_macro2::{Span, TokenStream, TokenTree};
use std::ops::Range;
use syn::spanned::Spanned;

pub struct Source<'a> {
    pub text: &'a str,
    pub file: syn::File,
    /// Flat, so that the insides of macros are seen like any other code.
    pub tokens: Vec<Token<'a>>,
}

/// A word, a literal, a doc comment or one mark.
pub struct Token<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub is_word: bool,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let stream = lex(text)?;
        let file = syn::parse2(stream.clone()).map_err(|error| invalid(error.span()))?;
        Ok(Self { text, file, tokens: flat(stream, text) })
    }

    pub fn tokens_in(&self, range: &Range<usize>) -> &[Token<'a>] {
        let index = |place| self.tokens.partition_point(|token| token.range.start < place);
        &self.tokens[index(range.start)..index(range.end)]
    }
}

pub fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    Ok(flat(lex(text)?, text))
}

fn lex(text: &str) -> Result<TokenStream> {
    text.parse().map_err(|error: proc_macro2::LexError| invalid(error.span()))
}

fn invalid(span: Span) -> anyhow::Error {
    anyhow!(
        "line {} is not valid Rust; `cargo xtask verify` shows the compiler's message",
        span.start().line
    )
}

fn flat(stream: TokenStream, text: &str) -> Vec<Token<'_>> {
    fn walk<'a>(stream: TokenStream, text: &'a str, tokens: &mut Vec<Token<'a>>) {
        let push = |tokens: &mut Vec<Token<'a>>, span: Span, is_word| {
            let range = span.byte_range();
            // A doc comment comes as several tokens, each within its place.
            if tokens.last().is_none_or(|last| last.range.end <= range.start) {
                tokens.push(Token { text: &text[range.clone()], range, is_word });
            }
        };
        for tree in stream {
            match tree {
                TokenTree::Group(group) => {
                    push(tokens, group.span_open(), false);
                    walk(group.stream(), text, tokens);
                    push(tokens, group.span_close(), false);
                }
                leaf => push(tokens, leaf.span(), matches!(leaf, TokenTree::Ident(_))),
            }
        }
    }
    let mut tokens = Vec::new();
    walk(stream, text, &mut tokens);
    tokens
}

impl Token<'_> {
    pub fn is_doc(&self) -> bool {
        self.text.len() > 1 && self.text.starts_with('/')
    }
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Whether the tokens from `index` on spell `texts`. An index that has wrapped below zero does not.
pub fn spells(tokens: &[Token], index: usize, texts: &[&str]) -> bool {
    let mut rest = tokens.get(index..).unwrap_or_default().iter();
    texts.iter().all(|text| rest.next().is_some_and(|token| token.text == *text))
}
