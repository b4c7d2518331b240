//! Lets a crate live on as a module of another.

use super::HOME;
use crate::source::{self, Edits, Token, range, spells};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{AttrStyle, Attribute, Item, ItemMacro, ItemMod};

/// Drops doc comments, and the attributes that only a crate's root may have or that ask for docs.
pub fn without_docs(library: &str) -> Result<String> {
    struct Docs<'a>(&'a str, Edits);

    impl Visit<'_> for Docs<'_> {
        fn visit_attribute(&mut self, attribute: &Attribute) {
            let text = &self.0[range(attribute)];
            if text.starts_with("//") && source::gives_credit(text) {
                self.1.replace(range(attribute), format!("//{}", &text[3..]));
            } else if text.starts_with("#[diagnostic::")
                || ["doc", "warn", "deny", "forbid"]
                    .iter()
                    .any(|name| attribute.path().is_ident(name))
            {
                self.1.delete(self.0, range(attribute));
            }
        }
    }

    let (file, mut docs) = (source::parse(library)?, Docs(library, Edits::default()));
    docs.visit_file(&file);
    for attribute in file
        .attrs
        .iter()
        .filter(|attribute| !["allow", "doc"].iter().any(|name| attribute.path().is_ident(name)))
    {
        docs.1.delete(library, range(attribute));
    }
    // The tree does not reach into macros.
    for token in source::tokens(library)?
        .into_iter()
        .filter(|token| token.text.starts_with("///") && !source::gives_credit(token.text))
    {
        docs.1.delete(library, token.range);
    }
    Ok(docs.1.apply(library))
}

/// Points `crate::` and `$crate::` at each library's module, and moves its exported macros there.
///
/// `#[macro_export]` always lands at the root, where the solver's own `use` of the name would clash
/// with it. So the macro gets a longer name, and its library exports it under the old one.
pub fn reroot(libraries: &str) -> Result<String> {
    let (tokens, mut edits) = (source::tokens(libraries)?, Edits::default());
    for item in &source::parse(libraries)?.items {
        let Item::Mod(library) = item else { continue };
        let (name, extent) = (&library.ident, range(library));
        let macros = exported_macros(library);
        for (index, token) in
            tokens.iter().enumerate().filter(|(_, token)| extent.contains(&token.range.start))
        {
            let after = |texts: [&str; 2]| index >= 2 && spells(&tokens, index - 2, &texts);
            if spells(&tokens, index, &["crate", ":", ":"]) {
                edits.insert(token.range.end, format!("::{HOME}::{name}"));
            } else if macros.contains(token.text) && after(["macro_rules", "!"]) {
                edits.insert(token.range.start, format!("{name}_"));
            } else if macros.contains(token.text) && is_call(&tokens, index) && !after([":", ":"]) {
                edits.insert(token.range.start, format!("crate::{name}_"));
            }
        }
        for exported in macros {
            edits.insert(
                extent.end - 1,
                format!("pub use crate::{name}_{exported} as {exported};\n"),
            );
        }
    }
    Ok(edits.apply(libraries))
}

fn is_call(tokens: &[Token], index: usize) -> bool {
    ["(", "[", "{"].iter().any(|bracket| spells(tokens, index + 1, &["!", bracket]))
}

pub fn exported_name(definition: &ItemMacro) -> Option<String> {
    let is_exported =
        definition.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"));
    definition.ident.as_ref().filter(|_| is_exported).map(ToString::to_string)
}

fn exported_macros(library: &ItemMod) -> BTreeSet<String> {
    struct Macros(BTreeSet<String>);

    impl Visit<'_> for Macros {
        fn visit_item_macro(&mut self, definition: &ItemMacro) {
            self.0.extend(exported_name(definition));
        }
    }

    let mut macros = Macros(BTreeSet::new());
    macros.visit_item_mod(library);
    macros.0
}

/// A crate's name is in scope everywhere, and a module's is not: imports it where it is used.
pub fn import_libraries(code: &str, names: &[&str]) -> Result<String> {
    let mut imports = Imports {
        tokens: source::tokens(code)?,
        names,
        edits: Edits::default(),
        extern_crate: None,
    };
    imports.visit_file(&source::parse(code)?);
    let name = imports.extern_crate.unwrap_or_default();
    ensure!(
        name.is_empty(),
        "`extern crate {name}` cannot be bundled; write `use {name}::...` instead"
    );
    Ok(imports.edits.apply(code))
}

struct Imports<'a> {
    tokens: Vec<Token<'a>>,
    names: &'a [&'a str],
    edits: Edits,
    extern_crate: Option<String>,
}

impl Imports<'_> {
    /// `::io_util` can only mean a crate.
    fn mend_leading_colons(&mut self, colons: Option<&syn::token::PathSep>) {
        let Some(colons) = colons.map(range) else { return };
        let next = self.tokens.iter().find(|token| token.range.start >= colons.end);
        if next.is_some_and(|token| self.names.contains(&token.text)) {
            self.edits.insert(colons.start, format!("crate::{HOME}"));
        }
    }
}

impl Visit<'_> for Imports<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        visit::visit_item_mod(self, module);
        let Some((braces, _)) = &module.content else { return };
        let body = braces.span.join().byte_range();
        let starts_path = |three: &[Token]| {
            self.names.contains(&three[2].text)
                && body.contains(&three[2].range.start)
                && !spells(three, 0, &[":", ":"])
        };
        if self.tokens.windows(3).any(starts_path) {
            let inner = module
                .attrs
                .iter()
                .filter(|attribute| matches!(attribute.style, AttrStyle::Inner(_)));
            let at = inner.map(|attribute| range(attribute).end).max().unwrap_or(body.start + 1);
            self.edits.insert(at, format!("\n#[allow(unused)]\nuse crate::{HOME}::*;"));
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mend_leading_colons(path.leading_colon.as_ref());
        visit::visit_path(self, path);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.mend_leading_colons(item.leading_colon.as_ref());
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if self.names.iter().any(|name| item.ident == name) {
            self.extern_crate = Some(item.ident.to_string());
        }
    }
}
