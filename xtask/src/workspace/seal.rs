//! Says whether a file is still as we wrote it. No other file may ever be replaced or removed.
//!
//! Whoever writes a bundle, a sample from the browser or a jury's answer keeps its seal somewhere, and
//! asks here before touching that file again.

use camino::Utf8Path;
use serde::{Deserialize, Serialize};

/// The digest of a text as we wrote it, in hexadecimal. Fixtures store these, so the form is fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seal(pub String);

impl Seal {
    pub fn of(bytes: &[u8]) -> Self {
        Self(format!("{:016x}", bytewise::digest_bytes(bytes)))
    }

    /// Whether this is the text that was sealed. Git on Windows may have changed its line ends, which is
    /// no edit.
    pub fn fits(&self, bytes: &[u8]) -> bool {
        let with_lf = || String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        *self == Self::of(bytes) || *self == Self::of(with_lf().as_bytes())
    }

    /// Whether the file at `path` holds the text that was sealed.
    pub fn fits_file(&self, path: &Utf8Path) -> bool {
        // Reading a pipe or a device could wait for ever.
        path.is_file() && fs_err::read(path).is_ok_and(|bytes| self.fits(&bytes))
    }
}
