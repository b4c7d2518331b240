//! FNV-1a, which is the same on every platform and in every release.

use crate::all_chunks;
use camino::Utf8Path;
use fnv::FnvHasher;
use std::hash::Hasher;
use std::io;

pub fn digest(path: &Utf8Path) -> io::Result<u64> {
    let mut hasher = FnvHasher::default();
    all_chunks(path, |chunk| {
        hasher.write(chunk);
        true
    })?;
    Ok(hasher.finish())
}

pub fn digest_of(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}
