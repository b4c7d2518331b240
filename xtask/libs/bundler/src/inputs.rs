//! The files that went into a crate's text, each with a digest of what it held when it was read.
//!
//! A file can be saved at any moment. So whoever needs it a second time, be it the cache or the
//! proof, must ask here whether it is still the file that was bundled.

use anyhow::{Context, Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use files::Reading;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    kinds: BTreeMap<Utf8PathBuf, InputKind>,
    /// This also has the files that were looked for and not found. The text would be another with one of them.
    reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputKind {
    /// A crate's root, or one of its modules.
    Code,
    /// Anything else, such as the file of an `include_str!`.
    Data,
}

impl Inputs {
    /// Reads a file of Rust as rustc does.
    pub fn read_code(&mut self, path: &Utf8Path) -> Result<String> {
        let bytes = self.read(path, InputKind::Code)?;
        decode_as_rustc_does(bytes).with_context(|| format!("cannot read {path}"))
    }

    pub fn read_data(&mut self, path: &Utf8Path) -> Result<Vec<u8>> {
        self.read(path, InputKind::Data)
    }

    /// Whether there is such a file. If not, its later creation counts as a change.
    pub fn look_for(&mut self, path: &Utf8Path) -> bool {
        let exists = path.exists();
        if !exists {
            self.reading.state_of(path);
        }
        exists
    }

    pub fn files(&self) -> impl Iterator<Item = (&Utf8Path, InputKind)> {
        self.kinds.iter().map(|(path, kind)| (path.as_path(), *kind))
    }

    /// What one of the files held when it was first read. It is an error if that has changed.
    pub fn read_again(&self, path: &Utf8Path) -> Result<Vec<u8>> {
        let bytes = fs_err::read(path)?;
        let is_same =
            self.reading.get(path).and_then(|it| it.digest) == Some(bytewise::digest_bytes(&bytes));
        ensure!(is_same, "{path} was saved while it was being bundled; try again");
        Ok(bytes)
    }

    pub fn are_unchanged(&self) -> bool {
        self.reading.has_same_text()
    }

    fn read(&mut self, path: &Utf8Path, kind: InputKind) -> Result<Vec<u8>> {
        // A module inside a macro may fail here, and the crate is still bundled and cached.
        self.look_for(path);
        let bytes = fs_err::read(path)?;
        self.reading.add_bytes(path, &bytes);
        self.kinds.entry(path.to_owned()).or_insert(kind);
        Ok(bytes)
    }
}

/// rustc drops a byte order mark, passes over a first line such as `#!/usr/bin/env cargo`, and reads
/// CRLF as LF even inside a string literal.
pub fn decode_as_rustc_does(bytes: Vec<u8>) -> Result<String> {
    let mut text = String::from_utf8(bytes)?.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.insert_str(0, "//");
    }
    Ok(text)
}
