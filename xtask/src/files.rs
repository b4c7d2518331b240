//! Reading a little of a file, and writing all of one or nothing.

use anyhow::{Context, Result};
use camino::Utf8Path;
use fs_err::File;
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

/// Up to `length` bytes from `start`.
pub fn slice(path: &Utf8Path, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Enough of a file's start to show.
pub fn head(path: &Utf8Path) -> io::Result<Vec<u8>> {
    slice(path, 0, 4096)
}

/// Passes a file to `each` in pieces, for as long as that returns true; says whether it always did.
pub fn all_chunks(path: &Utf8Path, mut each: impl FnMut(&[u8]) -> bool) -> io::Result<bool> {
    let mut reader = BufReader::new(File::open(path)?);
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        if !each(chunk) {
            return Ok(false);
        }
        reader.consume(length);
    }
    Ok(true)
}

/// FNV-1a, which is the same on every platform and in every release.
pub fn digest(path: &Utf8Path) -> io::Result<u64> {
    let mut hasher = fnv::FnvHasher::default();
    all_chunks(path, |chunk| {
        hasher.write(chunk);
        true
    })?;
    Ok(hasher.finish())
}

pub enum Existing {
    Replace,
    Keep,
}

/// Writes beside `path` and renames, so that no reader and no crash meets half a file.
pub fn write(path: &Utf8Path, bytes: &[u8], existing: Existing) -> Result<()> {
    let write = || -> io::Result<_> {
        let folder = path.parent().unwrap_or(path);
        // Opened plainly, because a temporary file's own permissions are the owner's alone.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(bytes)?;
        Ok(match existing {
            Existing::Replace => file.persist(path)?,
            Existing::Keep => file.persist_noclobber(path)?,
        })
    };
    write().map(drop).with_context(|| format!("cannot write {path}"))
}

pub fn remove_if_present(path: &Utf8Path) -> io::Result<()> {
    match fs_err::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
