//! Compiles the solver with macros that write down each of their calls.
//!
//! In the copy of a macro crate, the body of each macro is handed to the code of `recorder.rs`:
//!
//! ```text
//! #[proc_macro_attribute]
//! pub fn fastout(attribute: TokenStream, item: TokenStream) -> TokenStream {
//!     crate::bundler_recorder::record("fastout", move || { ... })
//! }
//! ```

use crate::crates::{CrateCode, Library, MacroCrate};
use crate::proof::{self, Subject};
use crate::rustc::{Compilation, CompiledLibrary, Product, Unit};
use crate::syntax::Edits;
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;

const RECORDER_SOURCE: &str = include_str!("recorder.rs");
const RECORDER_MODULE: &str = "bundler_recorder";
const SOLVER_FILE: &str = "flattened_solver.rs";
const CALLS_FILE: &str = "macro_calls.jsonl";

/// One run of one macro.
#[derive(PartialEq, Deserialize)]
pub struct MacroCall {
    /// The name that the macro's crate has in the bundle.
    pub library: String,
    pub name: String,
    /// Where it was called, unless that is outside the solver.
    pub place: Option<Place>,
    pub output: Vec<OutputToken>,
}

/// A word, a literal, a bracket or one character of punctuation.
#[derive(PartialEq, Deserialize)]
pub struct OutputToken {
    pub text: String,
    /// Whether it forms one operator or lifetime with the next token.
    pub is_joint: bool,
    /// A token that the macro passed on has its own place. One that the macro made up mostly has
    /// the place of the call.
    pub place: Option<Place>,
}

/// A part of the solver's flattened text.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Place {
    pub start: Position,
    pub end: Position,
}

/// Both are counted from 1, and a column is a character.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Every call that rustc makes while it compiles the solver, in the order in which it makes them.
pub fn record_calls(subject: Subject) -> Result<Compilation<Vec<MacroCall>>> {
    let mut copies = BTreeMap::new();
    for (id, library) in subject.libraries.all.iter().enumerate() {
        if let Some(macro_crate) = &library.macro_crate
            && let Some(code) = library.code()
        {
            copies.insert(id, compile_recording_copy(subject, library, code, macro_crate)?);
        }
    }
    let origin = &subject.solver.origin;
    let unit = Unit {
        name: origin.crate_name.clone(),
        root: SOLVER_FILE.into(),
        edition: origin.edition,
        product: Product::CheckOnly,
        flags: proof::solver_flags_with(subject, copies)?,
    };

    let mut workbench = subject.rustc.workbench()?;
    workbench.write(&unit.root, subject.solver.text.as_bytes())?;
    workbench.write(CALLS_FILE.into(), b"")?;
    if let Compilation::Failed(errors) = subject.rustc.compile(&unit, &mut workbench)? {
        return Ok(Compilation::Failed(errors));
    }
    let mut calls = Vec::new();
    for line in fs_err::read_to_string(workbench.folder.join(CALLS_FILE))?.lines() {
        calls.push(serde_json::from_str(line)?);
    }
    Ok(Compilation::Succeeded(calls))
}

/// Compiles the copy of one macro crate, unless it is in the cache.
fn compile_recording_copy(
    subject: Subject,
    library: &Library,
    code: &CrateCode,
    macro_crate: &MacroCrate,
) -> Result<CompiledLibrary> {
    let rustc = subject.rustc;
    let mut flags = macro_crate.link_flags.clone();
    flags.extend(code.origin.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
    // Two versions of one crate must not be taken for each other.
    flags.extend([format!("-Cmetadata={}", library.name), "--cap-lints=allow".to_owned()]);
    let unit = Unit {
        name: code.origin.crate_name.clone(),
        root: "macros.rs".into(),
        edition: code.origin.edition,
        product: Product::ProceduralMacros,
        flags,
    };
    // Cargo compiles the crate again if one of its dependencies changes, and so must we.
    let key =
        rustc.key("macros", &unit).with_text(&macro_crate.text).with(library.linked_version()?);
    match rustc.compile_once(key, &unit, &recording_text(&library.name, macro_crate))? {
        Compilation::Succeeded(folder) => CompiledLibrary::at(folder, &unit),
        Compilation::Failed(errors) => bail!(
            "{} is a procedural macro that cannot be expanded, since plain rustc does not compile \
             it; write out the code that it makes\n{}",
            library.package_name,
            errors.rendered()
        ),
    }
}

fn recording_text(library_name: &str, macro_crate: &MacroCrate) -> String {
    let mut edits = Edits::default();
    for definition in &macro_crate.macros {
        let opening =
            format!("{{ crate::{RECORDER_MODULE}::record({:?}, move || ", definition.name);
        edits.insert(definition.body.start, opening);
        edits.insert(definition.body.end, ") }");
    }
    let text = edits.apply(&macro_crate.text);
    format!(
        "{text}
        mod {RECORDER_MODULE} {{
            const LIBRARY: &str = {library_name:?};
            const SOLVER_FILE: &str = {SOLVER_FILE:?};
            const CALLS_FILE: &str = {CALLS_FILE:?};
            {RECORDER_SOURCE}
        }}"
    )
}
