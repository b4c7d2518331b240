//! The files that an import wants written, and the writing of them.
//!
//! It must never overwrite a file. Two cases whose names differ only in upper and lower case are
//! one file on Windows and macOS, and one of them would be lost.

use crate::disk::{self, MAX_TEXT_BYTES};
use crate::kattis::Constants;
use anyhow::{Context, Result, ensure};
use camino::Utf8Path;
use judge::CaseFile;
use std::io::Write;

/// A file that is yet to be written.
#[derive(Clone, Debug)]
pub struct NewFile {
    /// Its path below the folder that it is meant for, with forward slashes.
    pub path: String,
    pub contents: FileContents,
}

/// Where the bytes of a new file come from.
#[derive(Clone, Debug)]
pub enum FileContents {
    Text(String),
    /// The bytes of this file, which may be stored in pieces.
    CopyOf(CaseFile),
    /// The same, with a package's constants filled in.
    FilledIn(CaseFile, Constants),
}

impl NewFile {
    pub fn with_text(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), contents: FileContents::Text(text.into()) }
    }

    pub(super) fn copy_of(path: String, original: CaseFile) -> Self {
        Self { path, contents: FileContents::CopyOf(original) }
    }

    /// Has a package's constants filled in when it is copied, unless it is too large to be a source.
    pub(super) fn fill_in(&mut self, constants: &Constants) {
        if let FileContents::CopyOf(original) = &self.contents
            && !constants.is_empty()
            && original.size().is_ok_and(|size| size <= MAX_TEXT_BYTES)
        {
            self.contents = FileContents::FilledIn(original.clone(), constants.clone());
        }
    }
}

/// Writes the files below `folder`, and calls `on_written` after each. None may exist yet.
///
/// After an error some of them are there, so write to a folder that can be thrown away.
pub fn write_files(folder: &Utf8Path, new_files: &[NewFile], on_written: impl Fn()) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    for new_file in new_files {
        let path = folder.join(&new_file.path);
        ensure!(!disk::exists(&path)?, "two files would both be {}", new_file.path);
        let mut file = files::create_new(&path)?;
        match &new_file.contents {
            FileContents::Text(text) => file.write_all(text.as_bytes())?,
            FileContents::CopyOf(original) => original.copy_to(&mut file)?,
            FileContents::FilledIn(original, constants) => {
                let filled = constants.fill_in(&fs_err::read(&original.path)?);
                file.write_all(&filled.with_context(|| format!("in {}", original.path))?)?;
            }
        }
        on_written();
    }
    Ok(())
}
