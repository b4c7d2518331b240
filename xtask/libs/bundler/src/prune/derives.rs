//! Takes from the libraries' types what they derive through a crate that is not in the bundle.
//!
//! A solver that uses a `Point` and never serialises it must not need serde:
//!
//! ```text
//! #[derive(Clone, Serialize)]             #[derive(Clone, )]
//! #[serde(default)]               ->
//! pub struct Point;                       pub struct Point;
//! ```
//!
//! This is a guess like the rest of pruning. If such an impl is needed, no text compiles.

use crate::relocate::find_imports;
use crate::syntax::{Cursor, Edits, cursors, tokenize};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

/// Every line keeps its number, since the live lines were found in the text as it was.
pub fn without_derives_from(absent_crates: &[&str], text: &str) -> Result<String> {
    if absent_crates.is_empty() {
        return Ok(text.to_owned());
    }
    let tokens = tokenize(text)?;
    let mut absent_names: HashSet<&str> = absent_crates.iter().copied().collect();
    for import in find_imports(&tokens) {
        if import.segments.first().is_some_and(|first| absent_crates.contains(&first.text)) {
            absent_names.extend(import.name());
        }
    }

    let mut edits = Edits::default();
    let mut blank = |range: Range<usize>| {
        edits.replace(range.clone(), "\n".repeat(text[range].matches('\n').count()));
    };
    for cursor in cursors(&tokens) {
        if cursor.token.text == "(" && cursor.comes_after(&["derive"]) {
            for entry in entries_of(cursor) {
                let first_word = text[entry.clone()].split([':', ',']).find(|it| !it.is_empty());
                if first_word.is_some_and(|word| absent_names.contains(word.trim())) {
                    blank(entry);
                }
            }
        } else if cursor.comes_after(&["#"])
            && cursor.ahead(1).is_some_and(|name| absent_crates.contains(&name.token.text))
            && cursor.ahead(2).is_some_and(|arguments| arguments.token.text == "(")
            && let Some(closing_bracket) = cursor.matching_bracket()
        {
            // By custom, the attribute that steers a derive is named for its crate.
            blank(cursor.range_with_previous(1).start..closing_bracket.token.range.end);
        }
    }
    Ok(edits.apply(text))
}

/// The bytes of each path in the list that this bracket opens, with the comma after it.
fn entries_of(bracket: Cursor) -> Vec<Range<usize>> {
    let mut entries: Vec<Range<usize>> = Vec::new();
    for cursor in (1..bracket.token.tree_len - 1).filter_map(|count| bracket.ahead(count)) {
        match entries.last_mut() {
            Some(entry) if !cursor.comes_after(&[","]) => entry.end = cursor.token.range.end,
            _ => entries.push(cursor.token.range.clone()),
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::without_derives_from;

    #[test]
    fn only_what_an_absent_crate_derives_goes_and_no_line_moves() {
        let text = "use serde::Serialize as Save;
            #[derive(Save, Clone, ::serde::Deserialize, other::Show)] #[serde(\nrename = \"p\")] struct P;";
        let expected = "use serde::Serialize as Save;
            #[derive( Clone,  other::Show)] \n struct P;";
        assert_eq!(without_derives_from(&["serde"], text).unwrap(), expected);
    }
}
