//! Replaces each `mod name;` by `mod name { ... }`, from the file that rustc would pick.
//!
//! The rules are rustc's, and they differ for a plain `mod` and one with `#[path]`:
//!
//! | Declared in | As | The file is |
//! |---|---|---|
//! | `src/lib.rs` | `mod a;` | `src/a/mod.rs`, or else `src/a.rs` |
//! | `src/a.rs` | `mod b;` | `src/a/b/mod.rs`, or else `src/a/b.rs` |
//! | `src/a.rs` | `#[path = "x.rs"] mod b;` | `src/x.rs` |
//! | `src/a.rs` | `mod inner { #[path = "x.rs"] mod b; }` | `src/a/inner/x.rs` |
//!
//! A `mod name;` inside a macro is replaced too. We cannot tell whether the macro will keep it, as
//! `cfg_if!` keeps only one of its branches. So if such a module cannot be bundled, its body
//! becomes a `compile_error!` with the reason, which does no harm in a branch that is off.

use super::conditions::{Conditions, Truth, arguments_of, string_value};
use crate::inputs::Inputs;
use crate::syntax::{Cursor, Edits, Outline, ScopeId, Source, attributes_before, cursors};
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::HashMap;
use syn::Meta;

/// Where the files of the modules that are declared at some place are looked for.
pub struct ModuleFolder {
    /// The folder of a plain `mod name;`.
    for_names: Utf8PathBuf,
    /// The folder from which a `#[path]` starts.
    for_path_attributes: Utf8PathBuf,
}

impl ModuleFolder {
    /// For a crate's root, a `mod.rs`, or a file that `#[path]` chose.
    pub fn beside(file: &Utf8Path) -> Self {
        Self::at(folder_of(file).to_owned())
    }

    fn at(folder: Utf8PathBuf) -> Self {
        Self { for_names: folder.clone(), for_path_attributes: folder }
    }
}

/// Gives the text of one file with all its modules, which are looked for in the folder.
type FlattenFile<'a> = dyn FnMut(&Utf8Path, ModuleFolder, &mut Inputs) -> Result<String> + 'a;

/// Adds the edits that bring in the modules of one file. Modules that `edits` deletes already are
/// left alone, since their files need not exist.
pub fn inline_modules(
    source: &Source,
    folder: ModuleFolder,
    conditions: Conditions,
    flatten_file: &mut FlattenFile,
    inputs: &mut Inputs,
    edits: &mut Edits,
) -> Result<()> {
    let outline = Outline::of(source.text, &source.tokens);
    let folders = HashMap::from([(Outline::ROOT, folder)]);
    let mut inliner = ModuleInliner {
        conditions,
        flatten_file,
        inputs,
        text: source.text,
        outline,
        folders,
        edits,
    };
    for cursor in cursors(&source.tokens) {
        // A macro may call one of its variables `$mod`.
        let is_keyword = cursor.token.text == "mod" && !cursor.comes_after(&["$"]);
        if is_keyword && !inliner.edits.covers(cursor.token.range.start) {
            inliner.inline_module(cursor)?;
        }
    }
    Ok(())
}

struct ModuleInliner<'a> {
    conditions: Conditions<'a>,
    flatten_file: &'a mut FlattenFile<'a>,
    inputs: &'a mut Inputs,
    text: &'a str,
    outline: Outline<'a>,
    /// The folder of the file's root, and of each module so far that has its body in this file.
    folders: HashMap<ScopeId, ModuleFolder>,
    edits: &'a mut Edits,
}

/// The file of a module, and where the files of its own modules are.
struct ModuleFile {
    path: Utf8PathBuf,
    folder: ModuleFolder,
}

impl ModuleFile {
    fn with_modules_beside(path: Utf8PathBuf) -> Self {
        Self { folder: ModuleFolder::beside(&path), path }
    }

    /// `a/mod.rs` or `a.rs`, for the folder `a`.
    fn for_folder(own_folder: Utf8PathBuf, inputs: &mut Inputs) -> Self {
        let mod_rs = own_folder.join("mod.rs");
        if inputs.look_for(&mod_rs) {
            return Self::with_modules_beside(mod_rs);
        }
        let path = own_folder.with_extension("rs");
        Self { folder: ModuleFolder { for_names: own_folder, ..ModuleFolder::beside(&path) }, path }
    }
}

impl ModuleInliner<'_> {
    /// The cursor is on the keyword `mod`.
    fn inline_module(&mut self, keyword: Cursor) -> Result<()> {
        let Some(name) = keyword.ahead(1) else { return Ok(()) };
        let Some(after_name) = name.ahead(1) else { return Ok(()) };
        if name.token.text == "$"
            && let Some(semicolon) = after_name.ahead(1)
            && semicolon.token.text == ";"
        {
            let reason = "a module whose name is a macro's variable cannot be bundled; \
                          write each `mod name;` outside the macro";
            self.edits.replace(semicolon.token.range.clone(), braced(&failure(reason)));
            return Ok(());
        }

        let own_folder = self.folder_around(keyword).for_names.join(name.token.name());
        if after_name.token.text == "{"
            && let Some(first_inside) = after_name.ahead(1)
            && first_inside.token.text != "}"
        {
            // The module has its body here already, but may declare others that do not.
            let folder = ModuleFolder::at(self.take_path_attribute(keyword)?.unwrap_or(own_folder));
            self.folders.insert(self.outline.scope_of(first_inside.token), folder);
        } else if after_name.token.text == ";" {
            let body = self.body_or_failure(keyword, own_folder)?;
            self.edits.replace(after_name.token.range.clone(), braced(&body));
        }
        Ok(())
    }

    fn body_or_failure(&mut self, keyword: Cursor, own_folder: Utf8PathBuf) -> Result<String> {
        let file = match self.take_path_attribute(keyword)? {
            Some(path) => ModuleFile::with_modules_beside(path),
            None => ModuleFile::for_folder(own_folder, self.inputs),
        };
        let is_in_macro = self.outline[self.outline.scope_of(keyword.token)].is_in_macro();
        let exists = self.inputs.look_for(&file.path);
        if !exists && (is_in_macro || self.may_be_ruled_out(keyword)) {
            return Ok(failure("the file of this module was not found when it was bundled"));
        }
        match (self.flatten_file)(&file.path, file.folder, self.inputs) {
            Err(error) if is_in_macro => Ok(failure(&error.root_cause().to_string())),
            flattened => flattened,
        }
    }

    /// Whether the module has a `cfg` that is not known to hold.
    fn may_be_ruled_out(&self, keyword: Cursor) -> bool {
        for attribute in attributes_before(keyword) {
            if attribute.name() == "cfg"
                && let Ok(condition) = attribute.parse(self.text)
                && self.conditions.evaluate(&condition) != Truth::True
            {
                return true;
            }
        }
        false
    }

    fn folder_around(&self, keyword: Cursor) -> &ModuleFolder {
        let mut scopes = self.outline.ancestors(self.outline.scope_of(keyword.token));
        scopes.find_map(|scope| self.folders.get(&scope)).expect("the root has a folder")
    }

    /// Deletes the module's `#[path]` or `#[cfg_attr(..., path)]`, and returns where it leads.
    fn take_path_attribute(&mut self, keyword: Cursor) -> Result<Option<Utf8PathBuf>> {
        for attribute in attributes_before(keyword) {
            // In a macro, an attribute such as `#[$meta]` does not parse. It names no path.
            let Ok(meta) = attribute.parse(self.text) else { continue };
            let Some(path) = path_named_by(&meta) else { continue };
            self.edits.delete(self.text, attribute.range.clone());

            let applies = if attribute.name() == "cfg_attr" {
                self.conditions.evaluate(&meta)
            } else {
                Truth::True
            };
            match applies {
                Truth::True => {
                    return Ok(Some(self.folder_around(keyword).for_path_attributes.join(path)));
                }
                Truth::False => {}
                Truth::Unknown => bail!(
                    "`mod {}` has a `cfg_attr` path that only the judge can decide; \
                     declare it twice, each with `cfg` and `path`",
                    keyword.ahead(1).unwrap_or(keyword).token.text
                ),
            }
        }
        Ok(None)
    }
}

/// The closing brace has a line of its own, because the body may end in a comment.
fn braced(body: &str) -> String {
    format!(" {{\n{}\n}}", body.trim_end())
}

/// The body of a module that must not be compiled.
fn failure(reason: &str) -> String {
    format!("compile_error!({reason:?});")
}

/// The `x.rs` of `path = "x.rs"` or of `cfg_attr(condition, path = "x.rs")`.
fn path_named_by(attribute: &Meta) -> Option<String> {
    match attribute {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            let arguments = arguments_of(list).ok()?;
            string_value(arguments.iter().find(|argument| argument.path().is_ident("path"))?)
        }
        _ if attribute.path().is_ident("path") => string_value(attribute),
        _ => None,
    }
}

pub fn folder_of(file: &Utf8Path) -> &Utf8Path {
    file.parent().unwrap_or(file)
}
