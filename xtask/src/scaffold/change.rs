//! Changes several files of one crate: all of them, or none.
//!
//! The new texts are gathered in memory first, so that most failures come before any write.

use super::manifest::Manifest;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use files::Transaction;
use std::collections::BTreeMap;

const MANIFEST: &str = "Cargo.toml";

/// Some files of a crate, as they are to be.
pub struct CrateChange {
    folder: Utf8PathBuf,
    /// The new texts, by their paths below the folder.
    texts: BTreeMap<String, String>,
    /// Two commands that edited one manifest at once would each write back what it had read.
    _lock: fs_err::File,
}

impl CrateChange {
    /// Waits until no other command is changing a crate. Whatever the change rests on is read after this.
    pub fn new(workspace: &Workspace, folder: &Utf8Path) -> Result<Self> {
        let lock = fs_err::File::create(workspace.create_state_folder()?.join("edit.lock"))?;
        // A file system that has no locks must not keep the user from editing.
        _ = lock.file().lock();
        Ok(Self { folder: folder.to_owned(), texts: BTreeMap::new(), _lock: lock })
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Whether the crate has this file, or will have it.
    pub fn has(&self, path: &str) -> bool {
        self.texts.contains_key(path) || self.folder.join(path).exists()
    }

    pub fn write(&mut self, path: &str, text: String) {
        self.texts.insert(path.to_owned(), text);
    }

    /// Edits a file's text. `edit` sees and writes LF, and a file that had CRLF keeps that.
    pub fn edit(&mut self, path: &str, edit: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let before = match self.texts.remove(path) {
            Some(text) => text,
            None => fs_err::read_to_string(self.folder.join(path))?,
        };
        let mut after =
            edit(&before.replace("\r\n", "\n")).context(format!("cannot edit {path}"))?;
        if before.contains("\r\n") {
            after = after.replace('\n', "\r\n");
        }
        self.write(path, after);
        Ok(())
    }

    pub fn edit_manifest(&mut self, edit: impl FnOnce(&mut Manifest) -> Result<()>) -> Result<()> {
        self.edit(MANIFEST, |text| {
            let mut manifest = Manifest::parse(text)?;
            edit(&mut manifest)?;
            Ok(manifest.to_string())
        })
    }

    /// Writes the files, and puts them back as they were if that or `check` fails.
    pub fn apply(&self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        // The manifest goes last, so that it never names a file which is not there yet.
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|(path, _)| *path == MANIFEST);
        let written = Transaction::run(|transaction| {
            for (path, text) in texts {
                transaction.write(&self.folder.join(path), text.as_bytes())?;
            }
            check()
        });
        written.context("nothing was added")
    }
}
