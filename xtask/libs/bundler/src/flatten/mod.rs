//! Joins the files of one crate into one text that needs no other file.
//!
//! Each file is trimmed of what a judge does not need (`trim`), has its `include_str!` calls
//! replaced by literals (`includes`), and gets the text of its modules put in place (`modules`).
//! Trimming comes first, because code that is deleted may name files that do not exist:
//!
//! ```text
//! #[cfg(test)]                        mod graph {
//! mod tests;                  ->      pub struct Graph;
//! mod graph;                          }
//! ```
//!
//! The result is still a crate of its own, and means what the files meant. Making it a module of
//! another crate is the job of `relocate`.

mod conditions;
mod includes;
mod modules;
mod options;
#[cfg(test)]
mod tests;
mod trim;

pub use conditions::{ALWAYS, Conditions, JUDGED_BUILD_CFG, QUICK_BUILD_CFG, is_of_target};
pub use includes::NeedsThisMachine;
pub use options::{CfgOption, cfg_options};
pub use trim::CrateKind;

use crate::budget::ensure_wanted;
use crate::inputs::Inputs;
use crate::syntax::Source;
use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use modules::{ModuleFolder, folder_of};
use sandbox::Cancel;

/// A crate's files as one text, for a judge on which `conditions` hold.
///
/// Every file must be read through `inputs`. The cache learns from them when the text is out of
/// date, and the proof compiles a copy of exactly those files.
pub fn flatten(
    root_file: &Utf8Path,
    kind: CrateKind,
    conditions: Conditions,
    inputs: &mut Inputs,
    cancel: &Cancel,
) -> Result<String> {
    let mut flattener = Flattener { kind, conditions, cancel, open_files: Vec::new() };
    flattener.flatten_file(root_file, ModuleFolder::beside(root_file), inputs)
}

struct Flattener<'a> {
    kind: CrateKind,
    conditions: Conditions<'a>,
    cancel: &'a Cancel,
    /// The files from the crate's root down to the current one. With `#[path]`, a file can name
    /// one of them as its module, and flattening would never end.
    open_files: Vec<Utf8PathBuf>,
}

impl Flattener<'_> {
    /// One file with all its modules, which are looked for in `module_folder`.
    fn flatten_file(
        &mut self,
        path: &Utf8Path,
        module_folder: ModuleFolder,
        inputs: &mut Inputs,
    ) -> Result<String> {
        ensure_wanted(self.cancel)?;
        let text = inputs.read_code(path)?;
        let real_path = path.canonicalize_utf8()?;
        ensure!(!self.open_files.contains(&real_path), "{path} is a module of itself");

        let cannot_bundle = || format!("cannot bundle {path}");
        let source = Source::parse(&text).with_context(cannot_bundle)?;
        let mut edits = trim::trim(&source, self.kind, self.conditions);
        includes::inline_includes(&source, self.conditions, folder_of(path), inputs, &mut edits)
            .with_context(cannot_bundle)?;

        self.open_files.push(real_path);
        let conditions = self.conditions;
        let flatten_file = &mut |path: &Utf8Path, folder, inputs: &mut Inputs| {
            self.flatten_file(path, folder, inputs)
        };
        let inlined = modules::inline_modules(
            &source,
            module_folder,
            conditions,
            flatten_file,
            inputs,
            &mut edits,
        );
        self.open_files.pop();
        inlined?;
        Ok(edits.apply(&text))
    }
}
