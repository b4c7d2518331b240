//! Splits a list of tokens into items, and each item into its parts.
//!
//! syn does this too, but it also parses every expression, and without optimisation that takes
//! seconds for a large library. Here a function's body is passed over in one step. Nothing is
//! checked, so this is only for text that is known to be valid Rust.

use super::tokens::{Token, split_tree, token_trees};

/// The words that may stand between an item's visibility and its keyword.
const QUALIFIERS: [&str; 6] = ["default", "const", "async", "unsafe", "auto", "extern"];

/// The items that end with a `;` even if they hold braces, as `const A: P = P { x: 0 };` does.
const KEYWORDS_OF_ITEMS_WITH_SEMICOLON: [&str; 4] = ["use", "const", "static", "type"];

/// One item of a module, or one member of a trait or an impl.
///
/// ```text
/// #[inline]   pub(crate)  const unsafe  fn       half(n: u8) -> u8 { n / 2 }
/// attributes  visibility  qualifiers    keyword  rest
/// ```
#[derive(Clone, Copy)]
pub struct ItemSyntax<'a> {
    /// The whole item.
    pub tokens: &'a [Token<'a>],
    /// The attributes and the doc comments.
    pub attributes: &'a [Token<'a>],
    pub visibility: &'a [Token<'a>],
    pub qualifiers: &'a [Token<'a>],
    /// An `extern` block has none, and neither has a macro call or a `macro_rules!`.
    pub keyword: Option<&'a str>,
    pub rest: &'a [Token<'a>],
}

/// The items of a file, or of what stands between the braces of a module, a trait or an impl.
pub fn split_items<'a>(tokens: &'a [Token<'a>]) -> Vec<ItemSyntax<'a>> {
    let mut items = Vec::new();
    let mut unread = skip_inner_attributes(tokens);
    while !unread.is_empty() {
        let item = ItemSyntax::first_of(unread);
        unread = &unread[item.tokens.len()..];
        items.push(item);
    }
    items
}

impl<'a> ItemSyntax<'a> {
    fn first_of(tokens: &'a [Token<'a>]) -> Self {
        let (attributes, unread) = tokens.split_at(attributes_len(tokens));
        let (visibility, unread) = unread.split_at(visibility_len(unread));
        let (qualifiers, mut unread) = unread.split_at(qualifiers_len(unread));
        let mut keyword = None;
        if starts_with_keyword(unread) {
            keyword = Some(unread[0].text);
            unread = &unread[1..];
        }

        let rest_len = match keyword {
            Some(keyword) if KEYWORDS_OF_ITEMS_WITH_SEMICOLON.contains(&keyword) => {
                len_up_to(unread, &[";"])
            }
            Some(_) => len_up_to_body_or_semicolon(unread),
            None => len_up_to(unread, &[";", "{"]),
        };
        let len = tokens.len() - unread.len() + rest_len;
        let rest = &unread[..rest_len];
        Self { tokens: &tokens[..len], attributes, visibility, qualifiers, keyword, rest }
    }

    /// The word after the keyword, which for most kinds of item is its name.
    pub fn name(&self) -> Option<&'a str> {
        let word = self.rest.iter().find(|token| token.text != "mut")?;
        if word.is_word { Some(word.name()) } else { None }
    }

    /// The braces that end the item, with all that they hold.
    pub fn body(&self) -> Option<&'a [Token<'a>]> {
        token_trees(self.rest).last().filter(|tree| tree[0].text == "{")
    }

    pub fn is_const(&self) -> bool {
        self.qualifiers.iter().any(|token| token.text == "const")
    }
}

/// The tokens after the `#![...]` attributes and the `//!` comments with which a crate or a module starts.
pub fn skip_inner_attributes<'a>(mut tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    loop {
        tokens = match tokens {
            [hash, bang, rest @ ..] if hash.text == "#" && bang.text == "!" => split_tree(rest).1,
            [doc, rest @ ..] if doc.text.starts_with("//!") || doc.text.starts_with("/*!") => rest,
            _ => return tokens,
        };
    }
}

fn attributes_len(tokens: &[Token]) -> usize {
    let mut len = 0;
    loop {
        len += match &tokens[len..] {
            [hash, brackets, ..] if hash.text == "#" => 1 + brackets.tree_len,
            [doc, ..] if doc.is_doc_comment() => 1,
            _ => return len,
        };
    }
}

fn visibility_len(tokens: &[Token]) -> usize {
    match tokens {
        [word, next, ..] if word.text == "pub" && next.text == "(" => 1 + next.tree_len,
        [word, ..] if word.text == "pub" => 1,
        _ => 0,
    }
}

fn qualifiers_len(tokens: &[Token]) -> usize {
    let mut len = 0;
    while let [word, next, ..] = &tokens[len..] {
        let is_abi = word.text.ends_with('"');
        // In `const N: u8` the same word is a keyword, and in `default!()` it names a macro.
        let is_qualifier = match word.text {
            "const" => matches!(next.text, "fn" | "async" | "unsafe" | "extern"),
            text => QUALIFIERS.contains(&text) && !matches!(next.text, "!" | ":"),
        };
        if !is_abi && !is_qualifier {
            break;
        }
        len += 1;
    }
    len
}

/// Whether the first word is a keyword, and not the start of a macro's path.
fn starts_with_keyword(tokens: &[Token]) -> bool {
    let [word, next, ..] = tokens else { return false };
    matches!(word.text, "use" | "impl") || (word.is_word && !matches!(next.text, "!" | ":"))
}

/// How many tokens there are up to the end of the first tree that starts with one of `ends`.
pub fn len_up_to(tokens: &[Token], ends: &[&str]) -> usize {
    let mut len = 0;
    while let Some(token) = tokens.get(len) {
        len += token.tree_len;
        if ends.contains(&token.text) {
            break;
        }
    }
    len
}

/// How many tokens there are up to the end of a function, a struct, an impl or the like. Braces
/// that are part of a type, as in `Grid<{ N + 1 }>` or `matrix! { u8 }`, do not end it.
pub fn len_up_to_body_or_semicolon(tokens: &[Token]) -> usize {
    let mut len = 0;
    while let Some(token) = tokens.get(len) {
        let before = &tokens[..len];
        len += token.tree_len;
        if token.text == ";" {
            break;
        }
        if token.text == "{" {
            let is_argument = tokens.get(len).is_some_and(|next| matches!(next.text, ">" | ","));
            let is_macro_call =
                matches!(before, [.., name, bang] if name.is_word && bang.text == "!");
            if !is_argument && !is_macro_call {
                break;
            }
        }
    }
    len
}

/// The parts of `impl<T> Trait<T> for Type where ...`.
pub struct ImplHeader<'a> {
    /// `Trait<T> for Type`, or only `Type` if the impl is inherent.
    pub tokens: &'a [Token<'a>],
    /// `Trait`, with any path before it. An inherent impl has none.
    pub trait_path: Option<&'a [Token<'a>]>,
}

impl<'a> ImplHeader<'a> {
    /// `rest` starts after the word `impl`, and may go on beyond the header.
    pub fn of(rest: &'a [Token<'a>]) -> Self {
        let mut start = 0;
        let mut end = 0;
        let mut trait_arguments = None;
        let mut trait_path = None;
        let mut open_angles = 0;
        while let Some(token) = rest.get(end) {
            let is_arrow = end > 0 && rest[end - 1].text == "-";
            match token.text {
                "where" | "{" if open_angles == 0 => break,
                // In `dyn for<'a> Fn(&'a u8)` the word belongs to the type.
                "for" if open_angles == 0 && end > start && rest[end - 1].text != "dyn" => {
                    trait_path.get_or_insert(&rest[start..trait_arguments.unwrap_or(end)]);
                }
                "<" => {
                    if open_angles == 0 && end > 0 {
                        trait_arguments.get_or_insert(end);
                    }
                    open_angles += 1;
                }
                ">" if !is_arrow => {
                    open_angles -= 1;
                    let closes_generics = open_angles == 0 && start == 0 && rest[0].text == "<";
                    if closes_generics {
                        start = end + 1;
                    }
                }
                _ => {}
            }
            end += token.tree_len;
        }
        Self { tokens: &rest[start..end], trait_path }
    }

    pub fn trait_name(&self) -> Option<&'a str> {
        Some(self.trait_path?.last()?.name())
    }
}

#[cfg(test)]
mod tests {
    use super::{ImplHeader, split_items};
    use crate::syntax::{Token, range_of_tokens, tokenize};

    #[test]
    fn every_kind_of_item_is_found_with_its_keyword() {
        let items = [
            ("/// Doc.\n#[inline] pub(crate) const unsafe extern \"C\" fn f() -> ! {}", Some("fn")),
            ("fn g() -> Grid<{ 1 }, { 2 }> where matrix! { u8 }: Copy {}", Some("fn")),
            ("const A: P = P { x: 0 };", Some("const")),
            ("struct Pair(u8, [u8; 2]) where u8: Copy;", Some("struct")),
            ("use ::std::{fmt, io};", Some("use")),
            ("unsafe impl ::std::marker::Send for P {}", Some("impl")),
            ("union U { a: u8 }", Some("union")),
            ("extern crate core;", Some("crate")),
            ("unsafe extern \"C\" {}", None),
            ("macro_rules! m { () => {} }", None),
            ("default!();", None),
            ("::union::m! {}", None),
        ];
        let text = format!("//! Doc.\n#![allow(unused)] {}", items.map(|item| item.0).join(" "));
        let tokens = tokenize(&text).unwrap();
        let mut found = Vec::new();
        for item in split_items(&tokens) {
            found.push((&text[range_of_tokens(item.tokens)], item.keyword));
        }
        assert_eq!(found, items);
    }

    #[test]
    fn an_impls_header_is_found_between_its_generics_and_its_bounds() {
        for (text, header, trait_path) in [
            ("Grid {}", "Grid", None),
            ("<F: Fn() -> u8> Grid<F> where F: for<'a> Copy {}", "Grid<F>", None),
            ("dyn for<'a> Show<'a> {}", "dyn for<'a> Show<'a>", None),
            ("<T> ops::Add<T> for Grid<{ 1 }> {}", "ops::Add<T> for Grid<{ 1 }>", Some("ops::Add")),
            ("Show for for<'a> fn(&'a u8) {}", "Show for for<'a> fn(&'a u8)", Some("Show")),
        ] {
            let tokens = tokenize(text).unwrap();
            let found = ImplHeader::of(&tokens);
            let text_of = |tokens: &[Token]| &text[range_of_tokens(tokens)];
            assert_eq!(text_of(found.tokens), header);
            assert_eq!(found.trait_path.map(text_of), trait_path);
        }
    }
}
