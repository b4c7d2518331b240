//! Changes several files of one crate: all of them, or none.
//!
//! The new texts are gathered in memory first, so that most failures come before any write.

use super::manifest::Manifest;
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use files::IfExists;
use std::collections::BTreeMap;

const MANIFEST: &str = "Cargo.toml";

/// Some files of a crate, as they are to be.
pub struct CrateChange {
    folder: Utf8PathBuf,
    /// The new texts, by their paths below the folder.
    texts: BTreeMap<String, String>,
}

/// What a file held before it was written.
struct Backup {
    path: Utf8PathBuf,
    /// This is `None` if there was no such file.
    bytes: Option<Vec<u8>>,
}

impl CrateChange {
    pub fn new(folder: Utf8PathBuf) -> Self {
        Self { folder, texts: BTreeMap::new() }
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
    pub fn apply(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut backups = Vec::new();
        let Err(error) = self.write_all(&mut backups).and_then(|()| check()) else { return Ok(()) };
        for Backup { path, bytes } in backups.into_iter().rev() {
            match bytes {
                Some(bytes) => files::write_atomically(&path, &bytes, IfExists::Replace)?,
                None => fs_err::remove_file(path)?,
            }
        }
        Err(error.context("nothing was added"))
    }

    /// `backups` gets an entry for each file that has been written, even if a later one fails.
    fn write_all(&self, backups: &mut Vec<Backup>) -> Result<()> {
        // The manifest goes last, so that it never names a file which is not there yet.
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|(path, _)| *path == MANIFEST);
        for (path, text) in texts {
            let path = self.folder.join(path);
            // If the file is a link, we write where it leads, or the link would be cut.
            let path = path.canonicalize_utf8().unwrap_or(path);
            let bytes = if path.exists() { Some(fs_err::read(&path)?) } else { None };
            fs_err::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            files::write_atomically(&path, text.as_bytes(), IfExists::Replace)?;
            backups.push(Backup { path, bytes });
        }
        Ok(())
    }
}
