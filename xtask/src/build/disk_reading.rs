//! The state of some source files at one time, to be compared with their state at another.
//!
//! A file's date of modification is no part of that state, since `mv` and unzip can make it anything.

use camino::{Utf8Path, Utf8PathBuf};
use std::collections::HashMap;
use std::time::Duration;

/// Some files, each as it was when it was first asked for. Hundreds of programs share io-util's
/// sources, and those are read only once.
#[derive(Clone, Default)]
pub struct DiskReading {
    /// The paths are kept as text, which is far quicker to hash.
    states: HashMap<String, FileState>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct FileState {
    /// The digest of the contents. It is 0 for a file that cannot be read.
    pub digest: u64,
    /// When the system last saw it change, which a user cannot set. Not every system records that.
    pub changed_at: Option<Duration>,
}

impl DiskReading {
    /// Reads the file, unless this reading has it already.
    pub fn state_of(&mut self, path: &Utf8Path) -> FileState {
        if let Some(state) = self.get(path) {
            return state;
        }
        let state = FileState::read(path);
        self.states.insert(path.to_string(), state);
        state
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
        let digest_now = |path: &str| FileState::read(Utf8Path::new(path)).digest;
        self.states.iter().all(|(path, state)| digest_now(path) == state.digest)
    }
}

impl FileState {
    fn read(path: &Utf8Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self { digest: 0, changed_at: None } };
        let digest_of = |file: &Utf8Path| bytewise::digest_file(file).unwrap_or(0);
        let digest = if metadata.is_dir() {
            // A build script may name a whole folder as its input.
            let files = files::files_below(path).unwrap_or_default();
            files.iter().map(|file| digest_of(file)).fold(0, u64::wrapping_add)
        } else {
            digest_of(path)
        };
        Self { digest, changed_at: sandbox::platform::last_status_change(&metadata) }
    }
}

#[cfg(test)]
mod tests {
    use super::DiskReading;
    use camino::Utf8Path;

    #[test]
    fn a_reading_holds_until_a_file_is_changed_removed_or_made() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("main.rs");
        let read = || {
            let mut reading = DiskReading::default();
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
