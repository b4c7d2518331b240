//! Files as the judge needs them: a little of one, all of one or nothing, one that came in pieces.

use anyhow::{Context, Result, ensure};
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use fs_err::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use walkdir::{DirEntry, WalkDir};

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

/// A file that is not there yet, with the folders above it.
pub fn create(path: &Utf8Path) -> io::Result<File> {
    fs_err::create_dir_all(path.with_file_name(""))?;
    File::create_new(path)
}

pub fn remove_if_present(path: &Utf8Path) -> io::Result<()> {
    match fs_err::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// A small text file, however an editor or PowerShell encoded it.
pub fn read_text(path: &Utf8Path, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most_bytes, "{path} is larger than {} MiB", most_bytes >> 20);
    let text = match bytewise::utf16_order(&bytes) {
        Some(unit) => {
            String::from_utf16(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).ok()
        }
        None => String::from_utf8(bytes).ok(),
    };
    Ok(text
        .with_context(|| format!("{path} is neither UTF-8 nor UTF-16"))?
        .trim_start_matches('\u{FEFF}')
        .into())
}

/// With forward slashes on every system.
pub fn slashed(path: &Utf8Path) -> String {
    path.iter().collect::<Vec<_>>().join("/")
}

/// What a folder holds, in natural order and without litter. A missing folder holds nothing.
pub fn names_in(folder: &Utf8Path) -> io::Result<Vec<String>> {
    let entries = folder.read_dir().into_iter().flatten();
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !is_litter(name));
    alphanumeric_sort::sort_str_slice(&mut names);
    Ok(names)
}

/// Hidden files, and what editors and systems leave about.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.ends_with("Zone.Identifier")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// `1.in`, for a name like `1.in.part03`, with that number.
pub fn piece_of(name: &str) -> Option<(&str, u32)> {
    let (whole, number) = name.rsplit_once(".part")?;
    Some((whole, number.parse().ok().filter(|_| !number.starts_with('+'))?))
}

/// The file itself, or else the pieces that it was split into, in order.
pub fn pieces(path: &Utf8Path) -> io::Result<Vec<Utf8PathBuf>> {
    let names = if path.exists() { Vec::new() } else { names_in(&path.with_file_name(""))? };
    let own =
        names.iter().filter(|name| piece_of(name).map(|(whole, _)| whole) == path.file_name());
    let pieces = Vec::from_iter(own.map(|name| path.with_file_name(name)));
    Ok(if pieces.is_empty() { vec![path.into()] } else { pieces })
}

pub fn length(path: &Utf8Path) -> io::Result<u64> {
    pieces(path)?.iter().map(|piece| Ok(fs_err::metadata(piece)?.len())).sum()
}

/// Not `fs::copy`, which would keep a read-only source's permissions.
pub fn copy(path: &Utf8Path, to: &mut File) -> io::Result<()> {
    pieces(path)?
        .iter()
        .try_for_each(|piece| io::copy(File::open(piece)?.file_mut(), to.file_mut()).map(drop))
}

/// `path` itself, or else `whole`, made from its pieces.
pub fn joined(path: &Utf8Path, whole: Utf8PathBuf) -> io::Result<Utf8PathBuf> {
    if path.exists() {
        Ok(path.into())
    } else {
        copy(path, &mut File::create(&whole)?).map(|()| whole)
    }
}

/// The files at and below `path`, in order and without litter.
pub fn below(path: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !(is_litter(&entry.file_name().to_string_lossy())
                || entry.file_name() == "__pycache__")
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry = entry?;
        found.extend(
            entry
                .file_type()
                .is_file()
                .then(|| Utf8PathBuf::try_from(entry.into_path()))
                .transpose()?,
        );
    }
    Ok(found)
}

/// Without `.` and `..`, whatever links there are.
pub fn plain(path: &Utf8Path) -> Utf8PathBuf {
    let mut plain = Utf8PathBuf::new();
    for step in path.components() {
        match step {
            Utf8Component::ParentDir => _ = plain.pop(),
            Utf8Component::CurDir => {}
            step => plain.push(step),
        }
    }
    plain
}
