//! Sums up the files that a verdict depends on, so that a change to any of them shows.
//!
//! A date alone must not vouch for a source or an ordinary case, since `mv` and unzip can make it
//! anything. Only a file that is too large to read at every command goes by its size and its dates.

use super::verdict_files::{Entry, VerdictFiles};
use crate::workspace::{LockFile, Workspace};
use camino::Utf8Path;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::HashMap;

/// Raise this when a release fails what an earlier one passed, so that no verdict outlives that upgrade.
const RULES_VERSION: u64 = 1;

const MAX_READ_BYTES: u64 = 256 << 10;

/// The state of some [`VerdictFiles`] at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VerdictDigest {
    /// This stands for the files' paths and what they hold.
    pub contents: u64,
    /// This stands for the versions in `Cargo.lock`, which the first build may yet have to choose.
    pub dependencies: u64,
    /// This stands for the files' dates. It tells of a save that has changed nothing.
    #[serde(skip)]
    pub dates: u64,
}

impl VerdictDigest {
    /// Whether a verdict that was reached in one of the two states holds in the other.
    pub fn gives_same_verdicts(self, other: Self) -> bool {
        self.contents == other.contents && self.dependencies == other.dependencies
    }
}

/// Takes digests for one moment. What several problems share, such as io-util, is read only once.
pub struct Digester<'a> {
    workspace: &'a Workspace,
    of_entries: HashMap<Entry, VerdictDigest>,
    lock_file: OnceCell<LockFile>,
}

impl<'a> Digester<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, of_entries: HashMap::new(), lock_file: OnceCell::new() }
    }

    /// A digester that takes these entries as they were read earlier.
    pub fn knowing(workspace: &'a Workspace, of_entries: HashMap<Entry, VerdictDigest>) -> Self {
        Self { of_entries, ..Self::new(workspace) }
    }

    pub fn digest(&mut self, files: &VerdictFiles) -> VerdictDigest {
        let mut digest = self.digest_without_dependencies(files);
        if let Some(package) = &files.locked_package {
            digest.dependencies = self.digest_of_dependencies(package);
        }
        digest
    }

    pub fn digest_of_dependencies(&self, package: &str) -> u64 {
        self.lock_file
            .get_or_init(|| LockFile::read(&self.workspace.root))
            .digest_of_dependencies(package)
    }

    /// This is quicker, since a large `Cargo.lock` is slow to read.
    pub fn digest_without_dependencies(&mut self, files: &VerdictFiles) -> VerdictDigest {
        // A sum does not depend on the order of the entries.
        let mut sum = VerdictDigest { contents: RULES_VERSION, ..VerdictDigest::default() };
        for entry in files.entries() {
            let part = match self.of_entries.get(entry) {
                Some(&part) => part,
                None => *self.of_entries.entry(entry.clone()).or_insert(digest_entry(entry)),
            };
            sum.add(part);
        }
        sum
    }
}

impl VerdictDigest {
    fn add(&mut self, part: Self) {
        self.contents = self.contents.wrapping_add(part.contents);
        self.dates = self.dates.wrapping_add(part.dates);
    }
}

pub fn digest_entry(entry: &Entry) -> VerdictDigest {
    let mut sum = VerdictDigest::default();
    for path in entry.paths() {
        sum.add(digest_file(&path));
    }
    sum
}

/// A file that is missing adds nothing, but a link to nothing does.
fn digest_file(path: &Utf8Path) -> VerdictDigest {
    let Ok(metadata) = path.metadata().or_else(|_| path.symlink_metadata()) else {
        return VerdictDigest::default();
    };
    let modified = metadata.modified().ok();
    let state = if metadata.is_file() && metadata.len() <= MAX_READ_BYTES {
        format!("{:x}", bytewise::digest_file(path).unwrap_or(0))
    } else {
        let changed = sandbox::platform::last_status_change(&metadata);
        format!("{} {modified:?} {changed:?}", metadata.len())
    };
    // The path comes last, so that the whole digest depends on each digit of the state.
    VerdictDigest {
        contents: bytewise::digest_bytes(format!("{state} {path}").as_bytes()),
        dates: bytewise::digest_bytes(format!("{modified:?} {path}").as_bytes()),
        dependencies: 0,
    }
}
