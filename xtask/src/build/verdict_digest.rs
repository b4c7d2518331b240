//! Sums up the files that a verdict depends on, so that a change to any of them shows.

use super::verdict_files::{Entry, VerdictFiles};
use crate::workspace::{LockFile, Workspace};
use files::Reading;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::SystemTime;

/// Raise this when a release fails what an earlier one passed, so that no verdict outlives that upgrade.
const RULES_VERSION: u64 = 1;

/// The state of some [`VerdictFiles`] at one time. A verdict holds for as long as this stays the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VerdictDigest {
    /// This stands for the files' paths and what they hold.
    pub contents: u64,
    /// This stands for the versions in `Cargo.lock`, which the first build may yet have to choose.
    pub dependencies: u64,
}

/// Takes digests for one moment. What several problems share, such as io-util, is read only once.
pub struct Digester<'a> {
    workspace: &'a Workspace,
    of_entries: HashMap<Entry, FilesDigest>,
    lock_file: OnceCell<LockFile>,
}

/// The contents of some files, and when the last of them was saved.
pub type FilesDigest = (u64, Option<SystemTime>);

impl<'a> Digester<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, of_entries: HashMap::new(), lock_file: OnceCell::new() }
    }

    /// Has an entry taken as it was read earlier.
    pub fn assume(&mut self, entry: &Entry, reading: &Reading) {
        self.of_entries.insert(entry.clone(), (reading.digest(), reading.last_modified()));
    }

    pub fn digest(&mut self, files: &VerdictFiles) -> VerdictDigest {
        let (contents, _) = self.digest_of_files(files);
        let dependencies = files.locked_package.as_ref().map(|it| self.digest_of_dependencies(it));
        VerdictDigest { contents, dependencies: dependencies.unwrap_or(0) }
    }

    pub fn digest_of_dependencies(&self, package: &str) -> u64 {
        let lock_file = self.lock_file.get_or_init(|| LockFile::read(&self.workspace.root));
        lock_file.digest_of_dependencies(package)
    }

    /// The date tells of a file that was changed and then changed back.
    pub fn digest_of_files(&mut self, files: &VerdictFiles) -> FilesDigest {
        // A sum does not depend on the order of the entries.
        let mut sum = RULES_VERSION;
        let mut last_save = None;
        for entry in files.entries() {
            if !self.of_entries.contains_key(entry) {
                self.assume(entry, &entry.read());
            }
            let (contents, saved_at) = self.of_entries[entry];
            sum = sum.wrapping_add(contents);
            last_save = last_save.max(saved_at);
        }
        (sum, last_save)
    }
}
