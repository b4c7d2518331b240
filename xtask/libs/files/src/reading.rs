//! The one answer to "have these files changed?". Builds, remembered verdicts, watch and the bundler all ask here.
//!
//! A mistake here is a false pass, so a file counts by its contents. Its date of modification must not vouch
//! for it, since `mv` and unzip can make that anything. The one exception is a case that is too large to read at
//! every command.

use crate::list::files_below;
use camino::{Utf8Path, Utf8PathBuf};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fmt;
use std::fs::Metadata;
use std::time::SystemTime;

const MAX_READ_CASE_BYTES: u64 = 256 << 10;

/// Some files, each as it was when it was first asked for. They need not exist: making one is a change too.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reading {
    /// The paths are kept as text, which is far quicker to hash.
    states: HashMap<String, FileState>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FileState {
    /// It is `None` for a file that is missing, and 0 for one that cannot be read.
    pub digest: Option<u64>,
    pub dates: Option<Dates>,
}

/// What can be known of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dates {
    size: u64,
    modified: Option<SystemTime>,
    /// When the system last saw it change, which a user cannot set. Not every system records that.
    pub changed: Option<(i64, i64)>,
}

impl Reading {
    /// Reads the file, unless this reading has it already. Hundreds of programs share io-util's sources.
    pub fn state_of(&mut self, path: &Utf8Path) -> FileState {
        if let Some(state) = self.get(path) {
            return state;
        }
        *self.states.entry(path.to_string()).or_insert(FileState::read(path, u64::MAX))
    }

    /// As [`Reading::state_of`], for a case. A large one goes by its size and its dates.
    pub fn add_case(&mut self, path: &Utf8Path) {
        self.states.insert(path.to_string(), FileState::read(path, MAX_READ_CASE_BYTES));
    }

    /// Notes what the caller has read from a file. The first text stays, so that a change in between shows.
    pub fn add_bytes(&mut self, path: &Utf8Path, bytes: &[u8]) {
        let state =
            FileState { digest: Some(bytewise::digest_bytes(bytes)), dates: Dates::of(path) };
        self.states.entry(path.to_string()).or_insert(state);
    }

    pub fn get(&self, path: &Utf8Path) -> Option<FileState> {
        self.states.get(path.as_str()).copied()
    }

    pub fn paths(&self) -> impl Iterator<Item = Utf8PathBuf> {
        self.states.keys().map(Utf8PathBuf::from)
    }

    /// This reading, less the files at or below `path`.
    pub fn without(&self, path: &Utf8Path) -> Self {
        let mut rest = self.clone();
        rest.states.retain(|file, _| !Utf8Path::new(file).starts_with(path));
        rest
    }

    /// Adds the files of a later reading. Where both have a file, the later state is kept.
    pub fn update(&mut self, later: Self) {
        self.states.extend(later.states);
    }

    /// Reads every file again, and returns whether each holds what it did.
    pub fn has_same_text(&self) -> bool {
        self.states
            .iter()
            .all(|(path, state)| FileState::read(path.as_ref(), u64::MAX).digest == state.digest)
    }

    /// Whether it has exactly these files, with the dates that they have now. If not, they must be read again.
    pub fn has_dates_of(&self, paths: &[Utf8PathBuf]) -> bool {
        let fits =
            |path: &Utf8PathBuf| self.get(path).is_some_and(|state| state.dates == Dates::of(path));
        paths.len() == self.states.len() && paths.iter().all(fits)
    }

    /// When the last of its files was saved, by their own word.
    pub fn last_modified(&self) -> Option<SystemTime> {
        self.states.values().filter_map(|state| state.dates?.modified).max()
    }

    /// One number for the paths and the contents of its files. A file that is missing adds nothing.
    pub fn digest(&self) -> u64 {
        // A sum does not depend on the order of the files.
        let mut sum: u64 = 0;
        for (path, state) in &self.states {
            let Some(digest) = state.digest else { continue };
            // The path comes last, so that the whole digest depends on each digit of the file's.
            sum = sum.wrapping_add(bytewise::digest_bytes(format!("{digest:x} {path}").as_bytes()));
        }
        sum
    }
}

/// The bundler's cache finds its entries by this text, so it must not depend on any date or on any order.
impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Reading({:016x})", self.digest())
    }
}

impl FileState {
    /// A file of more than `max_bytes` is not read, and goes by its size and its dates.
    fn read(path: &Utf8Path, max_bytes: u64) -> Self {
        let Some(metadata) = metadata_of(path) else { return Self { digest: None, dates: None } };
        let dates = Dates::from(&metadata);
        let digest_of = |file: &Utf8Path| bytewise::digest_file(file).unwrap_or(0);
        let digest = if metadata.len() > max_bytes {
            bytewise::digest_bytes(format!("{dates:?}").as_bytes())
        } else if metadata.is_file() {
            digest_of(path)
        } else if metadata.is_dir() {
            // A build script may name a whole folder as its input.
            let files = files_below(path).unwrap_or_default();
            files.iter().map(|file| digest_of(file)).fold(0, u64::wrapping_add)
        } else {
            // Reading a pipe could wait for ever.
            0
        };
        Self { digest: Some(digest), dates: Some(dates) }
    }
}

impl Dates {
    fn of(path: &Utf8Path) -> Option<Self> {
        metadata_of(path).as_ref().map(Self::from)
    }
}

impl From<&Metadata> for Dates {
    fn from(file: &Metadata) -> Self {
        Self { size: file.len(), modified: file.modified().ok(), changed: last_change(file) }
    }
}

/// Returns `None` for a file that is missing. A link to nothing is not.
fn metadata_of(path: &Utf8Path) -> Option<Metadata> {
    path.metadata().or_else(|_| path.symlink_metadata()).ok()
}

#[cfg(unix)]
fn last_change(file: &Metadata) -> Option<(i64, i64)> {
    use std::os::unix::fs::MetadataExt;
    Some((file.ctime(), file.ctime_nsec()))
}

/// Stable Rust does not give that time here.
#[cfg(not(unix))]
fn last_change(_: &Metadata) -> Option<(i64, i64)> {
    None
}

#[cfg(test)]
mod tests {
    use super::Reading;
    use camino::Utf8Path;

    #[test]
    fn a_reading_holds_until_a_file_is_changed_removed_or_made() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("main.rs");
        let read = || {
            let mut reading = Reading::default();
            reading.state_of(&path);
            reading
        };

        let missing = read();
        fs_err::write(&path, "1").unwrap();
        assert!(!missing.has_same_text());

        let first = read();
        assert!(first.has_same_text());
        fs_err::write(&path, "2").unwrap();
        assert!(!first.has_same_text());

        let second = read();
        fs_err::remove_file(&path).unwrap();
        assert!(!second.has_same_text());
    }
}
