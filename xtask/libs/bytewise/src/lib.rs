//! The passes that read every byte of a file: cleaning, comparing and digesting.
//!
//! They are the only part of xtask that needs the optimiser, which would triple the build time of
//! the rest. So nothing public here may be generic: a generic function is compiled with its caller,
//! and would lose the optimiser.
//!
//! Files are streamed, because a test can be hundreds of megabytes long. The results are facts
//! about bytes. Turning them into a verdict or a message is the caller's job.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations, missing_docs)]

mod clean;
mod compare;
mod diff;
mod digest;
mod likeness;
mod text;
mod tolerance;
mod units;

pub use clean::{InvisibleCharacters, clean, has_invisible_characters, is_clean};
pub use compare::{CompareMode, Comparison, Difference, are_identical, have_same_token_count};
pub use diff::{DiffRow, LineDiff, count_lines, diff_lines, number_of_token_in_line};
pub use digest::{digest_bytes, digest_file};
pub use likeness::{have_same_lines, have_same_tokens, largest_error};
pub use text::read_text;
pub use tolerance::Tolerance;

use camino::Utf8Path;
use fs_err::File;
use std::io::{self, BufReader};

/// Opens a file for streaming. Every error from the reader names the file.
fn open(path: &Utf8Path) -> io::Result<BufReader<File>> {
    Ok(BufReader::new(File::open(path)?))
}

fn common_prefix_length(first: &[u8], second: &[u8]) -> usize {
    first.iter().zip(second).take_while(|(left, right)| left == right).count()
}

fn count_line_breaks(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

#[cfg(test)]
mod tests;
