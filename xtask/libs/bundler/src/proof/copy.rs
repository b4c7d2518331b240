//! Copies a crate's own files to a workbench, so that it can be compiled as cargo compiles it.
//!
//! The copy has the files that were bundled, whatever has been saved since. It is the standard that
//! the bundle is held to, so it must change as little as it can:
//!
//! - Places are hidden, as they are in the bundle (`places`).
//! - A crate of an old edition panics as a newer one does (`panics`).
//! - The root loads the linked crates, as the bundle does (`linked`).
//! - `#[doc = include_str!("../README.md")]` loses its file, which was not bundled.
//! - `gen` becomes `r#gen`, if an older crate is to be compiled in edition 2024.

use super::linked::LinkedCrates;
use super::panics::{redirect_panics, standard_panic_macros};
use super::places::{import_placeless, redirect_paths};
use crate::crates::{CrateCode, Library, Origin};
use crate::inputs::{InputKind, decode_as_rustc_does};
use crate::rustc::Workbench;
use crate::syntax::{Cursor, Edits, cursors, tokenize};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Edition;
use std::collections::BTreeMap;

/// The folder of the workbench that holds the copy, apart from the compiler's products.
const COPY_FOLDER: &str = "source";

/// A crate's files, and where each goes in a copy.
pub struct CrateCopy<'a> {
    origin: &'a Origin,
    /// The deepest folder that no path of the crate leads out of. The copy starts there.
    top: Utf8PathBuf,
    /// The panic macros whose calls are redirected, if the copy is compiled in an old edition.
    old_panic_macros: Vec<&'static str>,
    /// The items by which its root loads the linked crates.
    linked_imports: String,
}

impl<'a> CrateCopy<'a> {
    pub fn of(code: &'a CrateCode, libraries: &[Library]) -> Self {
        let origin = &code.origin;
        let mut top = files::normalize(&origin.root_file.with_file_name(""));
        for folder in folders_on_the_way(origin) {
            while !folder.starts_with(&top) && top.pop() {}
        }
        let mut old_panic_macros = Vec::new();
        if origin.edition < Edition::E2021 {
            old_panic_macros = standard_panic_macros(code, libraries);
        }
        let linked_imports = LinkedCrates::among(libraries).imports;
        Self { origin, top, old_panic_macros, linked_imports }
    }

    /// The crate's root file, inside the workbench.
    pub fn root(&self) -> Utf8PathBuf {
        self.place_of(&self.origin.root_file).unwrap_or_default()
    }

    /// Writes the copy, to be compiled in `edition`.
    pub fn write(&self, workbench: &Workbench, edition: Edition) -> Result<()> {
        // The system resolves `a/../b.rs` only if the folder `a` is there.
        for folder in
            folders_on_the_way(self.origin).iter().filter_map(|folder| self.place_of(folder))
        {
            fs_err::create_dir_all(workbench.folder.join(folder))?;
        }
        // Two spellings of one path must give one file.
        let mut contents_by_place = BTreeMap::new();
        for (path, kind) in self.origin.inputs.files() {
            let Some(place) = self.place_of(path) else { continue };
            let mut contents = self.origin.inputs.read_again(path)?;
            if kind == InputKind::Code {
                contents = self.adapt(path, &decode_as_rustc_does(contents)?, edition).into_bytes();
            }
            contents_by_place.insert(place, contents);
        }
        for (place, contents) in contents_by_place {
            workbench.write(&place, &contents)?;
        }
        Ok(())
    }

    /// Returns `None` for a file that the crate names by an absolute path, and reads where it is.
    fn place_of(&self, path: &Utf8Path) -> Option<Utf8PathBuf> {
        let path = files::normalize(path);
        Some(Utf8Path::new(COPY_FOLDER).join(path.strip_prefix(&self.top).ok()?))
    }

    fn adapt(&self, path: &Utf8Path, text: &str, edition: Edition) -> String {
        let is_root = path == self.origin.root_file;
        let escapes_gen = self.origin.edition < Edition::E2024 && edition >= Edition::E2024;
        let has_old_panics = edition < Edition::E2021;
        // A file that is not valid Rust can only be a module that the judge's cfgs leave out.
        let Ok(tokens) = tokenize(text) else { return text.to_owned() };

        let mut edits = Edits::default();
        if is_root {
            import_placeless(&tokens, &mut edits);
            edits.insert(text.len(), &self.linked_imports);
        }
        redirect_paths(&tokens, &mut edits);
        if has_old_panics {
            redirect_panics(&tokens, &self.old_panic_macros, &mut edits);
        }
        for cursor in cursors(&tokens) {
            if escapes_gen && cursor.token.text == "gen" {
                edits.replace(cursor.token.range.clone(), "r#gen");
            } else if let Some(end) = end_of_computed_doc(cursor) {
                edits.replace(cursor.token.range.start..end, "\"\"");
            }
        }
        edits.apply(text)
    }
}

/// Every folder that rustc passes through on its way from the root's folder to one of the files.
fn folders_on_the_way(origin: &Origin) -> Vec<Utf8PathBuf> {
    let start = origin.root_file.with_file_name("");
    let mut folders = Vec::new();
    for (path, _) in origin.inputs.files() {
        let on_the_way = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&start));
        folders.extend(on_the_way.map(files::normalize));
    }
    folders.sort();
    folders.dedup();
    folders
}

/// If the cursor is on the macro of `#[doc = macro!(...)]`, the offset at which that call ends.
fn end_of_computed_doc(cursor: Cursor) -> Option<usize> {
    let is_in_attribute =
        cursor.comes_after(&["[", "doc", "="]) || cursor.comes_after(&[",", "doc", "="]);
    if !is_in_attribute
        || !matches!(cursor.token.text, "include_str" | "concat")
        || !cursor.is_macro_call()
    {
        return None;
    }
    let closing = cursor.ahead(2)?.matching_bracket()?;
    // `format!("{doc}", doc = concat!(..))` is no attribute, and ends in another way.
    let ends_attribute = closing.comes_before(&["]"]) || closing.comes_before(&[")", "]"]);
    ends_attribute.then_some(closing.token.range.end)
}
