//! Reads a crate of procedural macros, and makes the stand-in that takes its place in a bundle.
//!
//! A judge cannot run such a crate, so `expand` replaces each call in the solver by its output. But
//! the imports are still there, and only rustc can say where each leads: `use algo::Show;` may
//! bring in a derive macro, a trait, or both. So the crate is inlined like any other library, as a
//! module that has a harmless macro under each of its names:
//!
//! ```text
//! #[proc_macro_attribute]
//! pub fn fastout(..) -> TokenStream {..}      ->      pub use ::std::compile_error as fastout;
//! ```

use super::{Library, LibraryId, Supply, depends_on};
use crate::syntax::{Token, cursors, tokenize, words_in};
use anyhow::{Result, ensure};
use quote::ToTokens;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;
use syn::{Attribute, Item, ItemFn};

#[derive(Serialize, Deserialize)]
pub struct MacroCrate {
    /// All its files, flattened.
    pub text: String,
    pub macros: Vec<ProceduralMacro>,
    /// The flags that link its own dependencies, as cargo compiled them.
    pub link_flags: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ProceduralMacro {
    pub name: String,
    pub kind: MacroKind,
    /// Its name, and each that an `as` gives it. Code may call it by any of these.
    pub known_names: BTreeSet<String>,
    /// Where the body of its function is in the crate's text, with the braces.
    pub body: Range<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum MacroKind {
    Attribute,
    Derive { helper_attributes: Vec<String> },
    FunctionLike,
}

impl MacroCrate {
    pub fn parse(text: String, link_flags: Vec<String>) -> Result<Self> {
        let mut macros = Vec::new();
        for item in syn::parse_file(&text)?.items {
            if let Item::Fn(function) = item {
                macros.extend(macro_defined_by(&function));
            }
        }
        let marked_count = ["#[proc_macro]", "#[proc_macro_attribute]", "#[proc_macro_derive("]
            .map(|marker| text.lines().filter(|line| line.trim().starts_with(marker)).count());
        ensure!(macros.len() >= marked_count.iter().sum(), "another macro defines its macros");
        Ok(Self { text, macros, link_flags })
    }

    /// The text of the library that takes its place.
    pub fn stand_in(&self) -> String {
        let mut text = String::new();
        for ProceduralMacro { name, .. } in &self.macros {
            text.push_str(&format!("pub use ::std::compile_error as {name};\n"));
        }
        text
    }
}

impl ProceduralMacro {
    /// Learns the names that these tokens give it, and says whether any was new.
    pub fn learn_names(&mut self, tokens: &[Token]) -> bool {
        let known_count = self.known_names.len();
        for window in tokens.windows(3) {
            if window[1].text == "as" && self.known_names.contains(window[0].text) {
                self.known_names.insert(window[2].text.to_owned());
            }
        }
        self.known_names.len() > known_count
    }

    /// Whether these tokens seem to call it. They may mean another macro of the same name.
    pub fn may_be_called_in(&self, tokens: &[Token]) -> bool {
        // How many square brackets are open within an attribute. Zero means outside any attribute.
        let mut depth = 0;
        for cursor in cursors(tokens) {
            let text = cursor.token.text;
            if text == "[" && (depth > 0 || cursor.comes_after(&["#"])) {
                depth += 1;
            } else if text == "]" && depth > 0 {
                depth -= 1;
            } else if self.known_names.contains(text) {
                let is_call = match self.kind {
                    MacroKind::Attribute | MacroKind::Derive { .. } => depth > 0,
                    MacroKind::FunctionLike => cursor.is_macro_call(),
                };
                if is_call {
                    return true;
                }
            }
        }
        false
    }
}

/// Tells each macro the names that the libraries give it, and gives up the stand-in of any crate
/// whose macros a library calls. That library's text compiles only with the real crate, and it is
/// then for pruning to remove every use of it.
pub fn find_calls_in_libraries(libraries: &mut [Library]) -> Result<()> {
    for id in 0..libraries.len() {
        let Some(mut macro_crate) = libraries[id].macro_crate.take() else { continue };
        let caller = first_caller(&mut macro_crate, id, libraries)?;
        let library = &mut libraries[id];
        if let Some(caller) = caller {
            let reason = format!(
                "{} is a procedural macro that the library {caller} calls, and it can be expanded \
                 only if the solver alone calls it; in {caller}, write out the code that it makes",
                library.package_name
            );
            library.supply = Supply::Unsupported { reason };
            library.shadows_judge_crate = false;
        } else {
            library.macro_crate = Some(macro_crate);
        }
    }
    Ok(())
}

/// The package of a library that calls one of these macros, by any of the names that they learn.
fn first_caller(
    macro_crate: &mut MacroCrate,
    id: LibraryId,
    libraries: &[Library],
) -> Result<Option<String>> {
    let mut users = Vec::new();
    for library in libraries {
        if let Some(code) = library.code()
            && depends_on(code, id, libraries)
        {
            users.push((&library.package_name, tokenize(&code.text)?));
        }
    }
    for definition in &mut macro_crate.macros {
        let mut has_learnt = true;
        while has_learnt {
            has_learnt = false;
            for (package_name, tokens) in &users {
                has_learnt |= definition.learn_names(tokens);
                if definition.may_be_called_in(tokens) {
                    return Ok(Some(package_name.to_string()));
                }
            }
        }
    }
    Ok(None)
}

fn macro_defined_by(function: &ItemFn) -> Option<ProceduralMacro> {
    for attribute in &function.attrs {
        let mut name = function.sig.ident.to_string();
        let kind = if attribute.path().is_ident("proc_macro_attribute") {
            MacroKind::Attribute
        } else if attribute.path().is_ident("proc_macro") {
            MacroKind::FunctionLike
        } else if attribute.path().is_ident("proc_macro_derive") {
            // The arguments are `Name`, or `Name, attributes(first, second)`.
            let mut words = words_of_arguments(attribute).into_iter();
            name = words.next()?;
            MacroKind::Derive { helper_attributes: words.skip(1).collect() }
        } else {
            continue;
        };
        let known_names = BTreeSet::from([name.clone()]);
        let body = function.block.brace_token.span.join().byte_range();
        return Some(ProceduralMacro { name, kind, known_names, body });
    }
    None
}

fn words_of_arguments(attribute: &Attribute) -> Vec<String> {
    let text = attribute.meta.to_token_stream().to_string();
    words_in(&text).skip(1).map(String::from).collect()
}
