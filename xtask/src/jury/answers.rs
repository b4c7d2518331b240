//! Knows which answers among the fixtures a juror has given, so that they can follow it when it is mended.
//!
//! Each such answer has a record beside it: `stress/1f2e.ans` has `stress/.1f2e.jury`. That file is
//! hidden, so it is never taken for a case. Once the answer or its input is edited, the answer is the user's.

use super::failure::Juror;
use crate::workspace::Seal;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::Transaction;
use serde::{Deserialize, Serialize};

const MAX_RECORD_BYTES: u64 = 256;

#[derive(Serialize, Deserialize)]
struct Record {
    /// Only the same juror may revise the answer. A new brute force may well be the solver that it refuted.
    by: Juror,
    /// The record may outlive its case, as after `rm 1.*`, and many inputs have the answer `YES`.
    input: Seal,
    answer: Seal,
}

/// The juror that has given the answer in this file, if nobody has edited the case since.
pub fn author_of(answer: &Utf8Path) -> Option<Juror> {
    let text = bytewise::read_text(&seal_path(answer), MAX_RECORD_BYTES).ok()?;
    let record: Record = serde_json::from_str(&text).ok()?;
    let is_unedited =
        record.answer.fits_file(answer) && record.input.fits_file(&answer.with_extension("in"));
    is_unedited.then_some(record.by)
}

/// Records that `juror` has given `answer` to `input`, for the answer at `path`.
pub fn seal_answer(
    transaction: &mut Transaction,
    path: &Utf8Path,
    juror: Juror,
    input: &[u8],
    answer: &[u8],
) -> Result<()> {
    let record = Record { by: juror, input: Seal::of(input), answer: Seal::of(answer) };
    let line = serde_json::to_string(&record)? + "\n";
    Ok(transaction.write(&seal_path(path), line.as_bytes())?)
}

pub fn seal_path(answer: &Utf8Path) -> Utf8PathBuf {
    answer.with_file_name(format!(".{}.jury", answer.file_stem().unwrap_or_default()))
}
