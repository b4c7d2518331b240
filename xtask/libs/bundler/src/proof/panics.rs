//! Makes the `panic!` calls of a 2015 or 2018 crate compile as they do in the bundle's newer
//! edition, so that the proof sees no difference there.
//!
//! Before edition 2021, `panic!("text")` hands its message over in another way. The program panics
//! with the same message at the same moment, but the IR is not the same. So in the copy of such a
//! crate, the call goes through a macro of a newer edition:
//!
//! ```text
//! assert!(n > 0, "empty")        ->        placeless::assert_2021!(n > 0, "empty")
//! ```

use super::places::PLACELESS_CRATE;
use crate::crates::{CrateCode, Library, depends_on};
use crate::syntax::{Cursor, Edits, Token, cursors, words_in};

const PANIC_MACROS: [&str; 3] = ["panic", "unreachable", "assert"];

/// The panic macros that surely mean std's in this crate. If it or a library below it defines an
/// `assert!` of its own, a call may mean that one, and must stay as it is.
pub fn standard_panic_macros(code: &CrateCode, libraries: &[Library]) -> Vec<&'static str> {
    let mut names = PANIC_MACROS.to_vec();
    let mut texts = vec![&code.text];
    for (id, library) in libraries.iter().enumerate() {
        if depends_on(code, id, libraries) {
            texts.extend(library.code().map(|below| &below.text));
        }
    }
    for text in texts {
        for after_keyword in text.split("macro_rules").skip(1) {
            let defined = words_in(after_keyword).next();
            names.retain(|&name| Some(name) != defined);
        }
    }
    names
}

/// Redirects the calls of `macros`, which are among the [`standard_panic_macros`].
pub fn redirect_panics(tokens: &[Token], macros: &[&str], edits: &mut Edits) {
    for cursor in cursors(tokens) {
        let name = cursor.token.text;
        let is_plain_call = cursor.is_macro_call()
            && !cursor.comes_after_double_colon()
            && !cursor.comes_after(&["$"]);
        if macros.contains(&name) && is_plain_call && means_the_same_in_2021(cursor) {
            edits.replace(cursor.token.range.clone(), format!("{PLACELESS_CRATE}::{name}_2021"));
        }
    }
}

/// Edition 2021 refuses `panic!(value)`, and takes a lone `"{n}"` for a format where older editions
/// print it as it stands. So the message must be a literal, with arguments or else without braces.
fn means_the_same_in_2021(macro_name: Cursor) -> bool {
    // The `!` and the opening bracket come first.
    let Some(first_argument) = macro_name.ahead(3) else { return false };
    if first_argument.is_closing_bracket() {
        return true;
    }
    let message = match macro_name.token.text {
        "assert" => string_after_condition(first_argument),
        _ => Some(first_argument),
    };
    let Some(message) = message else { return false };
    let Some(next) = message.ahead(1) else { return false };

    let is_followed_by_comma = next.token.text == ",";
    let is_literal =
        message.token.text.starts_with('"') && (is_followed_by_comma || next.is_closing_bracket());
    let has_arguments =
        is_followed_by_comma && !next.ahead(1).is_some_and(Cursor::is_closing_bracket);
    is_literal && (has_arguments || !message.token.text.contains(['{', '}']))
}

/// The first string that follows a comma. The first comma itself may belong to the condition, as
/// in `assert!(f::<A, B>(), "text")`.
fn string_after_condition(mut cursor: Cursor) -> Option<Cursor> {
    while !cursor.is_closing_bracket() {
        if cursor.comes_after(&[","]) && cursor.token.text.starts_with('"') {
            return Some(cursor);
        }
        cursor = cursor.ahead(cursor.token.tree_len)?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::{PANIC_MACROS, redirect_panics, standard_panic_macros};
    use crate::crates::CrateCode;
    use crate::syntax::{Edits, tokenize};

    #[test]
    fn only_a_call_that_edition_2021_reads_alike_is_redirected() {
        for (call, is_redirected) in [
            ("panic!()", true),
            ("panic!(\"text\",)", true),
            ("unreachable!(\"{}\", value)", true),
            ("assert!(f(a, \"{\"), \"text\")", true),
            ("assert!(\"{\" == f::<A, B>(), \"text\")", true),
            ("assert!(\"ok\" == a, \"bad {n}\")", false),
            ("panic!(\"text\".len())", false),
            ("panic!(value)", false),
            ("panic!(\"{}\")", false),
            ("assert!(a == \"text\", value)", false),
            ("other::panic!(\"text\")", false),
        ] {
            let mut edits = Edits::default();
            redirect_panics(&tokenize(call).unwrap(), &PANIC_MACROS, &mut edits);
            assert_eq!(edits.apply(call).contains("_2021!"), is_redirected, "{call}");
        }
    }

    #[test]
    fn a_macro_that_the_crate_defines_is_not_taken_for_that_of_std() {
        let text = "macro_rules! assert { () => { panic!() } }".to_owned();
        let code = CrateCode { text, ..CrateCode::default() };
        assert_eq!(standard_panic_macros(&code, &[]), ["panic", "unreachable"]);
    }
}
