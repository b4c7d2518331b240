//! Keeps each macro call meaning what it meant before the crates were joined.
//!
//! Macros do not follow the rules of modules, and a bundle disturbs them in three ways.
//!
//! **Exported macros land at the root.** `#[macro_export] macro_rules! input` in the library
//! `reader` would define `crate::input`, and the solver's `use reader::input;` would clash with it.
//! So the macro is renamed `reader_input`, and the library's module exports it under its old name.
//! Paths and imports then work unchanged. A call that found it through textual scope or through
//! `#[macro_use] extern crate` is rewritten, and `resolve` says which calls those are.
//!
//! **A macro's rules are read where it is called.** `crate::`, a `cfg` and the name of another
//! macro all mean what they mean there, and a bundle has only one crate. `template` finds such
//! places, and `calls` copies a macro for the callers that need it to say something else.
//!
//! **A macro is in scope in all the text below it,** and the solver stands on top (`shield`).

mod calls;
mod definitions;
mod naming;
mod resolve;
mod search;
mod shield;
mod table;
mod template;

pub use naming::MacroNamer;
pub use shield::shield_from_solver_macros;
pub use table::{CrateMacros, Exports};

use super::externs::ExternPrelude;
use super::imports::Ending;
use super::source::{CrateId, CrateSource};
use crate::syntax::{Edits, cursors};
use calls::CallWriter;
use definitions::{Definition, find_definitions};
use resolve::{CallSite, MacroResolver};
use std::collections::{BTreeSet, HashMap};
use table::{MacroId, id_of, live_definitions};
use template::{Call, Export};

/// Adds the edits for a crate's macros and their calls, and returns the items that its root needs
/// besides. `edits` must hold those for the crate's paths already.
pub fn relocate(
    source: &CrateSource,
    prelude: &ExternPrelude,
    exports: &Exports,
    namer: &MacroNamer,
    edits: &mut Edits,
) -> String {
    let definitions = live_definitions(source);
    let table = CrateMacros::new(source, prelude, &definitions, edits);
    let resolver = MacroResolver::new(source, &table, exports, &definitions);
    let mut writer = CallWriter::new(&resolver, namer, &definitions);

    rewrite_calls(source, &mut writer, edits);
    rewrite_lone_imports(&resolver, namer, edits);

    let mut reexports = String::new();
    // How many definitions of each macro have been written.
    let mut written_counts: HashMap<MacroId, usize> = HashMap::new();
    for (index, definition) in definitions.iter().enumerate() {
        let id = id_of(source, &definitions, index);
        let written_count = written_counts.entry(id.clone()).or_default();
        let rules = &resolver.rules_of(&id)[*written_count];
        *written_count += 1;
        let range = source.outline[definition.rules].range.clone();
        edits.replace(range, writer.usual_rules(&id, rules));

        if let Some(new_name) = namer.new_name(&id) {
            rename_definition(source, definition, new_name, edits);
            let old_name = definition.name.text;
            reexports += &format!("{}pub use crate::{new_name} as {old_name};\n", rules.conditions);
        }
    }
    writer.copies + &reexports
}

/// Rewrites the calls outside the rules of macros. Those inside are holes in a template.
fn rewrite_calls(source: &CrateSource, writer: &mut CallWriter, edits: &mut Edits) {
    for cursor in cursors(source.tokens) {
        let Some(call) = Call::ending_at(cursor) else { continue };
        let site = CallSite { scope: source.scope_of(cursor), offset: call.range.start };
        if source.outline[site.scope].macro_rules.is_none()
            && let Some(new_path) = writer.new_path(&call.path, site)
        {
            edits.replace(call.range, new_path);
        }
    }
}

/// Turns `pub use input;` into `pub use crate::reader_input as input;`.
fn rewrite_lone_imports(resolver: &MacroResolver, namer: &MacroNamer, edits: &mut Edits) {
    for import in &resolver.source.imports {
        if let Some(name) = import.lone_segment()
            && !edits.covers(name.range.start)
            && let Some(callee) = resolver.resolve_lone_import(name.name(), name.range.start)
            && callee.needs_new_path
            && let Some(path) = namer.path_to(&callee.id)
        {
            let replacement = match import.ending {
                Ending::Plain(_) => format!("{path} as {}", name.text),
                _ => path,
            };
            edits.replace(name.range.clone(), replacement);
        }
    }
}

fn rename_definition(
    source: &CrateSource,
    definition: &Definition,
    new_name: &str,
    edits: &mut Edits,
) {
    edits.replace(definition.name.range.clone(), new_name);
    // The option is spelt out in the rules now. rustc would look for its macros at the root.
    if definition.export(&source.outline) == Export::LocalInnerMacros
        && let Some(attribute) = definition.export_attribute(&source.outline)
    {
        edits.replace(attribute.range, "#[macro_export]");
    }
}

/// The names of the macros whose rules mention one of this crate's dependencies, be it through
/// another macro. A module that calls one needs that dependency in scope, though it never names it.
pub fn names_that_lead_to_crates<'a>(
    source: &CrateSource<'a>,
    prelude: &ExternPrelude,
    exports: &'a Exports,
) -> BTreeSet<&'a str> {
    let mut words_by_macro: Vec<(&str, Vec<&str>)> = Vec::new();
    for definition in find_definitions(&source.outline) {
        let tokens = source.tokens_in(&source.outline[definition.rules].range);
        words_by_macro
            .push((definition.name.text, tokens.iter().map(|token| token.text).collect()));
    }
    for (&library, table) in &exports.macros {
        if source.id == CrateId::Library(library) {
            continue;
        }
        for (name, definitions) in &table.exported {
            let words = definitions.iter().flat_map(|rules| &rules.words);
            words_by_macro.push((name, words.map(String::as_str).collect()));
        }
    }

    let mut names = BTreeSet::new();
    loop {
        let known_count = names.len();
        for (name, words) in &words_by_macro {
            if words.iter().any(|word| prelude.crates.contains_key(*word) || names.contains(word)) {
                names.insert(*name);
            }
        }
        if names.len() == known_count {
            return names;
        }
    }
}
