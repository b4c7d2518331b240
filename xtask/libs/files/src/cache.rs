//! Keeps what is slow to make, under a key that is a digest of all that it was made from.
//!
//! No result is ever looked up by a problem's name or by a source's date. So an entry cannot be
//! stale, and two problems that use the same libraries share the work.
//!
//! Whoever adds an entry must put everything that it depends on into its [`Key`].
//!
//! An entry gets its name only when it is complete, so several processes can share the folder.

use crate::list::names_in;
use crate::write::{IfExists, write_atomically};
use camino::{Utf8Path, Utf8PathBuf};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cmp::Reverse;
use std::fmt::Debug;
use std::io::Result;
use std::time::{Duration, SystemTime};

/// The most room that the cache may take. Beyond it, the entries that have gone unused the longest
/// are removed.
const MAX_BYTES: u64 = 512 << 20;

/// The most entries that the cache may have, however small they are. Each eviction lists them all.
const MAX_ENTRIES: usize = 1000;

/// An entry that was used this recently may still be in use by another process, and always stays.
const GRACE_PERIOD: Duration = Duration::from_secs(600);

/// Only about one call of [`Cache::store`] in this many looks for entries to remove. Looking is slow,
/// and the values are small and are stored after every save.
const STORES_PER_EVICTION: u64 = 32;

/// Each entry has a file of this name. Its date says when the entry was last used.
const STAMP_FILE: &str = "last-used";

const VALUE_FILE: &str = "value.json";

#[derive(Debug)]
pub struct Cache {
    folder: Utf8PathBuf,
    /// The digest of the programs that make the entries.
    tools: u64,
}

/// The name of an entry.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// What sort of thing the entry is, for whoever looks into the folder.
    kind: &'static str,
    digest: u64,
}

impl Key {
    /// The key of an entry that also depends on `text`.
    pub fn with_text(self, text: &str) -> Self {
        let digests = [self.digest, bytewise::digest_bytes(text.as_bytes())];
        Self {
            digest: bytewise::digest_bytes(digests.map(u64::to_le_bytes).as_flattened()),
            ..self
        }
    }

    /// The key of an entry that also depends on all that `{:?}` shows of a small value.
    pub fn with(self, value: impl Debug) -> Self {
        self.with_text(&format!("{value:?}"))
    }

    pub fn digest(self) -> u64 {
        self.digest
    }
}

impl Cache {
    /// `tools` describes the programs that make the entries. It becomes part of every key.
    pub fn open(folder: &Utf8Path, tools: &str) -> Result<Self> {
        fs_err::create_dir_all(folder)?;
        Ok(Self { folder: folder.to_owned(), tools: bytewise::digest_bytes(tools.as_bytes()) })
    }

    /// The folder in which entries are to be made, so that they can be moved into place.
    pub fn folder(&self) -> &Utf8Path {
        &self.folder
    }

    pub fn key(&self, kind: &'static str) -> Key {
        Key { kind, digest: self.tools }
    }

    /// The folder of an entry, if there is one.
    pub fn find(&self, key: Key) -> Option<Utf8PathBuf> {
        let entry = self.path_of(key);
        let is_there = fs_err::write(entry.join(STAMP_FILE), "used").is_ok();
        log::debug!("{entry:?} is {}", if is_there { "cached" } else { "not cached" });
        is_there.then_some(entry)
    }

    /// Makes a finished folder into an entry, and returns where it is now.
    pub fn adopt(&self, key: Key, finished: &Utf8Path) -> Result<Utf8PathBuf> {
        self.evict();
        let entry = self.path_of(key);
        fs_err::write(finished.join(STAMP_FILE), "used")?;
        // Another process may have been quicker, and then its entry is as good as ours.
        if let Err(error) = fs_err::rename(finished, &entry)
            && !entry.exists()
        {
            return Err(error);
        }
        Ok(entry)
    }

    /// A value that [`Cache::store`] has stored. One that cannot be read counts as missing.
    pub fn load<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let json = fs_err::read_to_string(self.find(key)?.join(VALUE_FILE)).ok()?;
        serde_json::from_str(&json).ok()
    }

    /// Stores a value, in place of any that has the same key.
    pub fn store(&self, key: Key, value: &impl Serialize) -> Result<()> {
        if key.digest.is_multiple_of(STORES_PER_EVICTION) {
            self.evict();
        }
        let entry = self.path_of(key);
        fs_err::create_dir_all(&entry)?;
        fs_err::write(entry.join(STAMP_FILE), "used")?;
        let json = serde_json::to_vec(value)?;
        write_atomically(&entry.join(VALUE_FILE), &json, IfExists::Replace)
    }

    fn path_of(&self, key: Key) -> Utf8PathBuf {
        self.folder.join(format!("{}-{:016x}", key.kind, key.digest))
    }

    /// Removes the entries that have gone unused the longest. A failure here only costs room.
    fn evict(&self) {
        let mut entries = Vec::new();
        for name in names_in(&self.folder).unwrap_or_default() {
            let entry = self.folder.join(name);
            let last_used = entry.join(STAMP_FILE).metadata().and_then(|stamp| stamp.modified());
            entries.push((last_used.unwrap_or(SystemTime::UNIX_EPOCH), entry));
        }
        entries.sort_by_key(|(last_used, _)| Reverse(*last_used));

        let mut total_bytes = 0;
        for (index, (last_used, entry)) in entries.iter().enumerate() {
            total_bytes += size_of_entry(entry);
            let is_surplus = index >= MAX_ENTRIES || total_bytes > MAX_BYTES;
            if is_surplus && last_used.elapsed().is_ok_and(|age| age > GRACE_PERIOD) {
                // It loses its name first, so that nobody finds half of it.
                let doomed = entry.with_extension("evicted");
                _ = fs_err::rename(entry, &doomed);
                _ = fs_err::remove_dir_all(doomed);
            }
        }
    }
}

/// The large files of an entry are the compiler's products, which stand at its top.
fn size_of_entry(entry: &Utf8Path) -> u64 {
    let Ok(listing) = entry.read_dir() else { return 0 };
    listing.flatten().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::{Cache, GRACE_PERIOD, MAX_BYTES, STAMP_FILE};
    use camino::Utf8Path;
    use std::fs::File;
    use std::time::SystemTime;

    #[test]
    fn a_value_is_found_only_under_all_that_it_was_made_from() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        let cache = Cache::open(folder, "1.89").unwrap();
        let key =
            |cache: &Cache, first, second| cache.key("test").with_text(first).with_text(second);

        cache.store(key(&cache, "a", "bc"), &7).unwrap();
        assert_eq!(cache.load(key(&cache, "a", "bc")), Some(7));
        assert_eq!(cache.load::<u8>(key(&cache, "ab", "c")), None);
        let newer = Cache::open(folder, "1.90").unwrap();
        assert_eq!(newer.load::<u8>(key(&newer, "a", "bc")), None);
    }

    #[test]
    fn only_old_entries_beyond_the_limit_are_evicted() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(Utf8Path::from_path(folder.path()).unwrap(), "1.89").unwrap();
        let key = |periods: u32| cache.key("test").with(periods);
        for periods in [0, 2, 3] {
            cache.store(key(periods), &periods).unwrap();
            let entry = cache.path_of(key(periods));
            File::create(entry.join("product")).unwrap().set_len(MAX_BYTES * 2 / 5).unwrap();
            let stamp = File::create(entry.join(STAMP_FILE)).unwrap();
            stamp.set_modified(SystemTime::now() - GRACE_PERIOD * periods).unwrap();
        }
        cache.evict();
        assert_eq!([0, 2, 3].map(|periods| cache.load(key(periods))), [Some(0), Some(2), None]);
    }
}
