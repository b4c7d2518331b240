//! Knows which answers among the fixtures the jury has given, so that they can follow it when it is mended.
//!
//! Each such answer has its seal beside it: `stress/1f2e.ans` has `stress/.1f2e.jury`. That file is
//! hidden, so it is never taken for a case. An answer that is edited no longer fits its seal, and is the
//! user's from then on.

use crate::workspace::Seal;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::Transaction;

const MAX_SEAL_BYTES: u64 = 64;

/// Whether the jury has given the answer in this file, and nobody has edited it since.
pub fn has_written(answer: &Utf8Path) -> bool {
    let seal = bytewise::read_text(&seal_path(answer), MAX_SEAL_BYTES);
    seal.is_ok_and(|seal| Seal(seal.trim().to_owned()).fits_file(answer))
}

/// Records that the jury has given `bytes`, for the answer at this path.
pub fn seal_answer(transaction: &mut Transaction, answer: &Utf8Path, bytes: &[u8]) -> Result<()> {
    let Seal(seal) = Seal::of(bytes);
    Ok(transaction.write(&seal_path(answer), format!("{seal}\n").as_bytes())?)
}

pub fn seal_path(answer: &Utf8Path) -> Utf8PathBuf {
    answer.with_file_name(format!(".{}.jury", answer.file_stem().unwrap_or_default()))
}
