//! Recognises the code that one build may leave out and another may run.

use crate::flatten::is_of_target;
use crate::syntax::{Token, split_tree};

/// The attributes by which an item has an effect though no code names it.
const ROOT_ATTRIBUTES: [&str; 6] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section", "panic_handler"];

/// Finds both `#[no_mangle]` and `#[unsafe(no_mangle)]`.
pub fn has_root_attribute(tokens: &[Token]) -> bool {
    let is_root_word = |token: &Token| token.is_word && ROOT_ATTRIBUTES.contains(&token.text);
    attributes_in(tokens).iter().any(|attribute| attribute.iter().any(is_root_word))
}

/// Whether the code has a `#[cfg(...)]` or a `cfg!(...)` whose value may differ on another machine.
pub fn has_open_condition(tokens: &[Token]) -> bool {
    let conditions = arguments_after(tokens, |word| word == "cfg");
    conditions.iter().any(|condition| condition.iter().any(|token| is_of_target(token.text)))
}

/// The arguments of each `debug_assert!`, `debug_assert_eq!` and `debug_assert_ne!`.
pub fn debug_assertions<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    arguments_after(tokens, |word| word.starts_with("debug_assert"))
}

/// Whether some of this code may be compiled only on another machine, or only without `-O`.
pub fn has_conditional_code(tokens: &[Token]) -> bool {
    has_open_condition(tokens) || !debug_assertions(tokens).is_empty()
}

fn attributes_in<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    arguments_after(tokens, |text| text == "#")
}

/// The brackets that follow each token for which `is_wanted` holds, with or without a `!` between.
fn arguments_after<'a>(
    mut tokens: &'a [Token<'a>],
    is_wanted: fn(&str) -> bool,
) -> Vec<&'a [Token<'a>]> {
    let mut arguments = Vec::new();
    while let [token, rest @ ..] = tokens {
        tokens = rest;
        if !is_wanted(token.text) {
            continue;
        }
        let (tree, _) = match rest {
            [bang, after_bang @ ..] if bang.text == "!" => split_tree(after_bang),
            _ => split_tree(rest),
        };
        if tree.len() > 1 {
            arguments.push(tree);
        }
    }
    arguments
}
