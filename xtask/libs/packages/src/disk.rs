//! Asks what stands at a path, and fails if the system will not say.
//!
//! `Path::is_dir` and its kin answer "no" to every error. A package that we may not read would then
//! pass for one that has no validator, or no cases. So this library asks here instead.

use camino::Utf8Path;
use std::fs::FileType;
use std::io::{self, ErrorKind};

/// The most that is read of a browser's task, a package's settings or a source file.
pub(crate) const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Whether `path` is a file, or a link to one.
pub(crate) fn is_file(path: &Utf8Path) -> io::Result<bool> {
    Ok(file_type(path)?.is_some_and(|kind| kind.is_file()))
}

/// Whether `path` is a folder, or a link to one.
pub(crate) fn is_folder(path: &Utf8Path) -> io::Result<bool> {
    Ok(file_type(path)?.is_some_and(|kind| kind.is_dir()))
}

/// Whether anything stands at `path`. A link counts only if it leads somewhere.
pub(crate) fn exists(path: &Utf8Path) -> io::Result<bool> {
    Ok(file_type(path)?.is_some())
}

/// Reads a file of settings. One that was copied from a web page may have no-break spaces, which no
/// format takes for spaces.
pub(crate) fn read_settings(path: &Utf8Path) -> io::Result<String> {
    let text = bytewise::read_text(path, MAX_TEXT_BYTES)?;
    Ok(text.replace(['\u{A0}', '\u{2007}', '\u{202F}'], " "))
}

/// Whether the error says for certain that nothing is there. That includes a name that no file can
/// have, since many of the names that we look for come from a stranger's text.
pub(crate) fn means_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound
            | ErrorKind::NotADirectory
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
    )
}

fn file_type(path: &Utf8Path) -> io::Result<Option<FileType>> {
    match fs_err::metadata(path) {
        Ok(metadata) => Ok(Some(metadata.file_type())),
        Err(error) if means_absent(&error) => Ok(None),
        Err(error) => Err(error),
    }
}
