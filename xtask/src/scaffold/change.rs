//! Changes to several files of a crate: all of them, or none.

use crate::files::{self, Existing};
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use fs_err as fs;
use std::collections::BTreeMap;

pub struct Change {
    folder: Utf8PathBuf,
    /// The new texts, by their paths below the folder.
    texts: BTreeMap<String, String>,
}

impl Change {
    pub fn new(folder: Utf8PathBuf) -> Self {
        Self { folder, texts: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub fn has(&self, path: &str) -> bool {
        self.texts.contains_key(path) || self.folder.join(path).exists()
    }

    pub fn write(&mut self, path: &str, text: String) {
        self.texts.insert(path.into(), text);
    }

    /// `edit` sees and writes LF, whatever the file has. It gives `None` if it finds no place.
    pub fn edit(&mut self, path: &str, edit: impl FnOnce(String) -> Option<String>) -> Result<()> {
        let before = self
            .texts
            .remove(path)
            .map_or_else(|| fs::read_to_string(self.folder.join(path)), Ok)?;
        let after = edit(before.replace("\r\n", "\n"))
            .with_context(|| format!("{path} is not laid out as usual"))?;
        self.write(path, if before.contains("\r\n") { after.replace('\n', "\r\n") } else { after });
        Ok(())
    }

    /// Adds a line to `[package.metadata.problem]`.
    pub fn set(&mut self, line: &str) -> Result<()> {
        let insert = |mut manifest: String| {
            let table = manifest.find("[package.metadata.problem]")?;
            let end = manifest[table..].find("\n[").map_or(manifest.len(), |length| table + length);
            manifest.insert_str(manifest[..end].trim_end().len(), &format!("\n{line}"));
            Some(manifest)
        };
        self.edit("Cargo.toml", insert).with_context(|| format!("set {line} by hand"))
    }

    /// Writes the files, and puts them back as they were if that or `check` fails.
    pub fn apply(self, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let mut written = Vec::new();
        // The manifest sorts first, and goes last: it must never name a file that is not there.
        let result = self.texts.iter().rev().try_for_each(|(path, text)| {
            let path = self.folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            let before = fs::read(&path).ok();
            files::write(&path, text.as_bytes(), Existing::Replace)
                .map(|()| written.push((path, before)))
        });
        result.and_then(|()| check()).or_else(|error| {
            for (path, before) in written.into_iter().rev() {
                match before {
                    Some(bytes) => files::write(&path, &bytes, Existing::Replace)?,
                    None => fs::remove_file(path)?,
                }
            }
            Err(error.context("nothing was added"))
        })
    }
}
