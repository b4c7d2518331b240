//! The judge's passes over every byte of a file.
//!
//! They are the only part of xtask that needs the optimiser, which would triple the build time of
//! the rest. So nothing public here is generic: it would be compiled with its caller.

#![deny(unsafe_code)]

mod clean;
mod compare;
mod diff;
mod digest;
mod tolerance;

pub use clean::{clean, is_clean, utf16_order};
pub use compare::{Comparison, Difference, Mode, identical, same_shape};
pub use diff::{Diff, Row, count_lines, diff};
pub use digest::{digest, digest_of};
pub use tolerance::Tolerance;

use camino::Utf8Path;
use fs_err::File;
use std::io::{self, BufRead, BufReader};

fn open(path: &Utf8Path) -> io::Result<BufReader<File>> {
    File::open(path).map(BufReader::new)
}

/// Passes a file to `each` in pieces, for as long as that returns true; says whether it always did.
fn all_chunks(path: &Utf8Path, mut each: impl FnMut(&[u8]) -> bool) -> io::Result<bool> {
    let mut reader = open(path)?;
    while let chunk @ [_, ..] = reader.fill_buf()? {
        let length = chunk.len();
        if !each(chunk) {
            return Ok(false);
        }
        reader.consume(length);
    }
    Ok(true)
}
