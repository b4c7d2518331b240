//! Rust source as a syntax tree, as a flat list of tokens, and as a text to edit.
//!
//! Every pass works in the same way: it finds places through the tree or the tokens, gathers
//! [`Edits`] by byte offsets, and applies them all at once. Nothing here knows what a bundle is.

mod attributes;
mod cursor;
mod edits;
mod items;
mod outline;
mod tokens;

pub use attributes::{AttributeTokens, attributes_before, inner_attributes, visibility_before};
pub use cursor::{Cursor, cursors};
pub use edits::Edits;
pub use items::{
    ImplHeader, ItemSyntax, len_up_to, len_up_to_body_or_semicolon, skip_inner_attributes,
    split_items,
};
pub use outline::{Outline, ScopeId, ScopeKind, is_name_in_macro_call};
pub use tokens::{
    Source, Token, inside, range_of_tokens, split_tree, token_trees, tokenize, tokens_in,
};

use std::ops::Range;
use syn::Attribute;
use syn::spanned::Spanned;

/// Whether the text has a `fn main` outside any module. A text that is not valid Rust has none.
pub fn defines_main(text: &str) -> bool {
    let Ok(file) = syn::parse_file(text) else { return false };
    file.items.iter().any(|item| matches!(item, syn::Item::Fn(item) if item.sig.ident == "main"))
}

/// Whether Rust takes this word as a name. A keyword is not one.
pub fn is_identifier(word: &str) -> bool {
    syn::parse_str::<syn::Ident>(word).is_ok()
}

/// The bytes of the source that a node covers, with its attributes and its doc comments.
pub fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// Whether one of the attributes is `#[name]`, with or without arguments.
pub fn has_attribute(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// The runs of letters, digits and underscores in a text that is not Rust, such as a message.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a comment speaks of a copyright or a licence. Most licences require such a notice to
/// stay with the code, so no pass may drop it.
pub fn is_legal_notice(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    ["copyright", "licen", "spdx"].iter().any(|word| comment.contains(word))
}

#[cfg(test)]
mod tests {
    use super::{defines_main, is_identifier};

    #[test]
    fn only_a_top_level_main_in_valid_rust_counts() {
        assert!(defines_main("use std::io;\npub fn main() {}"));
        assert!(!defines_main("// fn main() {}"));
        assert!(!defines_main("mod inner { fn main() {} }"));
        assert!(!defines_main("fn main() {"));
    }

    #[test]
    fn a_keyword_is_no_identifier() {
        assert!(is_identifier("two_sum"));
        assert!(!is_identifier("match"));
        assert!(!is_identifier("2sum"));
    }
}
