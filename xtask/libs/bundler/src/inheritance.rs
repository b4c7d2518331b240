//! Says whether a crate's verdicts hold for its bundle, which then need not be judged itself.
//!
//! Compiling a bundle with the optimiser takes as long as all the rest of its making. So that is
//! saved where the proof covers everything on which an answer can depend. In any doubt it is not.

use crate::crates::{Library, Supply};
use crate::proof::{Finding, Proof, Subject};
use crate::syntax::{cursors, tokenize};
use anyhow::Result;

/// The macros whose value the proof hides, or that cargo may answer in another way than a judge.
const UNPROVED_MACROS: [&str; 5] = ["file", "line", "column", "module_path", "option_env"];

/// The tokens by which a program can learn something that the proof leaves out.
const UNPROVED_TOKENS: [&str; 15] = [
    // The paths of types. `PhantomData` prints one in its `Debug`.
    "type_name",
    "type_name_of_val",
    "PhantomData",
    "TypeId",
    "type_id",
    // The place and the message of a panic.
    "Location",
    "set_hook",
    "catch_unwind",
    "Backtrace",
    // The name of the executable.
    "current_exe",
    "args",
    "args_os",
    // A profile of cargo's decides `cfg(panic = "abort")`.
    "\"abort\"",
    "\"unwind\"",
    // What undefined behaviour does is up to the optimiser, which sees more of a single file.
    "unsafe",
];

/// Our own library has some of those tokens, and lets none of them decide what is printed.
const TRUSTED_LIBRARY: &str = "io_util";

pub fn inherits_verdicts(subject: Subject, source: &str, finding: &Finding) -> Result<bool> {
    // We have not read the judge's crates, and a procedural macro may have read anything.
    let is_unread = |library: &Library| {
        matches!(library.supply, Supply::ProvidedByJudge(_)) || library.macro_crate.is_some()
    };
    Ok(finding.proof == Proof::Proved
        && subject.rustc.request.is_built_as_on_judge
        && !subject.libraries.all.iter().any(is_unread)
        && !may_depend_on_what_is_not_proved(source)?)
}

fn may_depend_on_what_is_not_proved(source: &str) -> Result<bool> {
    let tokens = tokenize(source)?;
    let mut end_of_trusted_library = 0;
    for (index, cursor) in cursors(&tokens).enumerate() {
        if cursor.comes_after(&["pub", "mod", TRUSTED_LIBRARY]) {
            end_of_trusted_library = index + cursor.token.tree_len;
        }
        let text = cursor.token.text;
        // `line` is also a common name for a variable, and `use std::line as at;` hides its call.
        let is_macro = cursor.is_macro_call() || cursor.comes_before(&["as"]);
        let is_unproved =
            UNPROVED_TOKENS.contains(&text) || (is_macro && UNPROVED_MACROS.contains(&text));
        if is_unproved && index >= end_of_trusted_library {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::may_depend_on_what_is_not_proved;

    #[test]
    fn only_what_can_see_a_place_or_the_optimiser_counts_and_not_in_our_own_library() {
        for (source, may_depend) in [
            ("let line = output.line(file);", false),
            ("pub mod io_util { unsafe { line!() } }", false),
            ("pub mod io_util {} unsafe {}", true),
            ("if line!() > 9 {}", true),
            ("use std::module_path as path;", true),
            ("std::any::type_name::<u8>()", true),
            ("cfg!(panic = \"abort\")", true),
        ] {
            assert_eq!(may_depend_on_what_is_not_proved(source).unwrap(), may_depend, "{source}");
        }
    }
}
