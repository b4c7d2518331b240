//! Handles the macros that read from the machine on which they are compiled.
//!
//! A judge has none of our files or variables. `include_str!("a.txt")` and `include_bytes!` become
//! literals. `include!` and `env!` are refused, because a bundle with them would compile only here.

use super::conditions::Conditions;
use crate::inputs::Inputs;
use crate::syntax::{Cursor, Edits, Source, cursors, len_up_to};
use anyhow::{Result, bail};
use camino::Utf8Path;
use proc_macro2::Literal;
use std::fmt;
use syn::LitStr;

/// The error for a call that cannot be replaced. It displays with advice for the code's author.
#[derive(Debug)]
pub struct NeedsThisMachine {
    pub macro_name: String,
}

impl fmt::Display for NeedsThisMachine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.macro_name;
        let (missing, advice) = match name.as_str() {
            "env" => ("cargo's variables", "write the value in its place, or use `option_env!`"),
            "include" => {
                ("your files", "make the file a module, with `#[path = \"...\"] mod name;`")
            }
            _ => ("your files", "give it a plain string as its path, and the file will be inlined"),
        };
        write!(
            formatter,
            "this `{name}!` would not work on a judge, which has none of {missing}; {advice}"
        )
    }
}

impl std::error::Error for NeedsThisMachine {}

/// Whether this is the name in a call of one of these macros.
fn reads_build_machine(cursor: Cursor) -> bool {
    matches!(cursor.token.text, "include_str" | "include_bytes" | "include" | "env")
        && cursor.is_macro_call()
}

/// Replaces each call by the contents of its file, which is looked for from `folder`. Calls in
/// code that `edits` deletes already, or that `conditions` rule out, are left alone.
pub fn inline_includes(
    source: &Source,
    conditions: Conditions,
    folder: &Utf8Path,
    inputs: &mut Inputs,
    edits: &mut Edits,
) -> Result<()> {
    // Trimming deletes only whole items and statements, and none inside a macro.
    let mut end_of_ruled_out_code = 0;
    for (index, cursor) in cursors(&source.tokens).enumerate() {
        let starts_after_attribute = cursor.comes_after(&["]"]) && cursor.token.text != "#";
        if starts_after_attribute && conditions.rules_out(cursor, source.text) {
            let len = len_up_to(&source.tokens[index..], &[";", ",", "{", "$", "}", ")", "]"]);
            end_of_ruled_out_code = end_of_ruled_out_code.max(index + len);
        }
        let is_compiled = index >= end_of_ruled_out_code && !edits.covers(cursor.token.range.start);
        if !reads_build_machine(cursor) || !is_compiled {
            continue;
        }
        let name = cursor.token.text;
        let (contents, end) = match (name, PathArgument::of_call(cursor)) {
            ("include_str", Some(argument)) => {
                let text = String::from_utf8(inputs.read_data(&folder.join(argument.path))?)?;
                (Literal::string(&text), argument.call_end)
            }
            ("include_bytes", Some(argument)) => {
                let bytes = inputs.read_data(&folder.join(argument.path))?;
                (Literal::byte_string(&bytes), argument.call_end)
            }
            _ => bail!(NeedsThisMachine { macro_name: name.to_owned() }),
        };
        edits.replace(start_of_call(cursor)..end, contents.to_string());
    }
    Ok(())
}

/// The argument of a call, where that is a string literal and not something like `concat!(...)`.
struct PathArgument {
    path: String,
    /// The offset after the call's closing bracket.
    call_end: usize,
}

impl PathArgument {
    fn of_call(macro_name: Cursor) -> Option<Self> {
        let opening_bracket = macro_name.ahead(2)?;
        let argument = opening_bracket.ahead(1)?;
        let literal: LitStr = syn::parse_str(argument.token.text).ok()?;
        let has_trailing_comma = argument.comes_before(&[","]);
        let closing_bracket = argument.ahead(if has_trailing_comma { 2 } else { 1 })?;
        Some(Self { path: literal.value(), call_end: closing_bracket.token.range.end })
    }
}

/// The offset at which a call starts, with any `std::` or `::core::` before the macro's name.
fn start_of_call(macro_name: Cursor) -> usize {
    let mut first = macro_name;
    while first.comes_after_double_colon()
        && let Some(double_colon) = first.back(2)
    {
        first = match double_colon.back(1) {
            Some(segment) if matches!(segment.token.text, "std" | "core") => segment,
            _ => double_colon,
        };
    }
    first.token.range.start
}
