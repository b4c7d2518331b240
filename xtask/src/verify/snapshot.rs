//! What a solver printed on a case that it passed, pinned in insta's format.
//!
//! insta reads them, and `cargo insta review` takes the pending files. The writing is ours,
//! because insta's own is not atomic.

use crate::files::{self, Existing};
use crate::text;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use insta::Snapshot;

const HEADER: &str = "---\nsource: fixtures/verify.rs\ndescription: fixture format 1\n---\n";

/// Longer output is pinned by its start and a digest, so that a change is never a huge diff.
const MOST_LINES: usize = 100;

pub enum Status {
    Matches,
    Missing,
    /// With the first line that differs, as it was and as it is.
    Changed([String; 2]),
    /// It was missing or changed, and has been accepted.
    Written,
}

/// One stream of a run. Each line is framed, because insta ignores blanks at the edges.
pub fn frame(label: &str, path: &Utf8Path) -> Result<String> {
    let (head, length) = (files::head(path)?, fs_err::metadata(path)?.len());
    let lines: Vec<_> = head.split_inclusive(|&byte| byte == b'\n').take(MOST_LINES).collect();
    let mut framed = format!("{label}:\n");
    for line in &lines {
        framed += &match line.strip_suffix(b"\n") {
            Some(line) => format!("|{}|\n", text::escape(line)),
            None => format!("|{}| (no line break)\n", text::escape(line)),
        };
    }
    if (lines.concat().len() as u64) < length {
        framed += &format!("... {length} bytes in all, FNV-1a {:016x}\n", bytewise::digest(path)?);
    }
    Ok(framed)
}

/// Compares `contents` with the snapshot at `path`. A difference is left pending for review.
pub fn check(path: &Utf8Path, contents: &str) -> Result<Status> {
    let status = compare(path, contents);
    match status {
        Status::Matches => discard_pending(path)?,
        _ => save(&pending(path), contents)?,
    }
    Ok(status)
}

pub fn accept(path: &Utf8Path, contents: &str) -> Result<Status> {
    discard_pending(path)?;
    match compare(path, contents) {
        Status::Matches => Ok(Status::Matches),
        _ => save(path, contents).map(|()| Status::Written),
    }
}

/// A case that fails leaves nothing to accept.
pub fn discard_pending(path: &Utf8Path) -> Result<()> {
    let pending = pending(path);
    // Asked first, so that a read-only checkout can be verified.
    if pending.exists() {
        files::remove_if_present(&pending)?;
    }
    Ok(())
}

fn compare(path: &Utf8Path, contents: &str) -> Status {
    let stored = match Snapshot::from_file(path.as_std_path()) {
        Ok(stored) => stored,
        Err(_) if !path.exists() => return Status::Missing,
        Err(error) => {
            return Status::Changed([format!("(unreadable: {error})"), "(output)".into()]);
        }
    };
    let stored = stored.as_text().map(ToString::to_string).unwrap_or_default();
    if stored.trim() == contents.trim() {
        return Status::Matches;
    }
    let same = stored.lines().zip(contents.lines()).take_while(|(old, new)| old == new).count();
    let line =
        |all: &str| text::excerpt(all.lines().nth(same).unwrap_or("(nothing)").as_bytes(), 1);
    Status::Changed([line(&stored), line(contents)])
}

fn save(path: &Utf8Path, contents: &str) -> Result<()> {
    files::write(path, format!("{HEADER}{contents}").as_bytes(), Existing::Replace)
}

fn pending(path: &Utf8Path) -> Utf8PathBuf {
    path.with_extension("snap.new")
}
