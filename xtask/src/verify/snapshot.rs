//! What a solver printed on a case that it passed, pinned in insta's format.
//!
//! insta reads them, and `cargo insta review` takes the pending files. The writing is ours,
//! because insta's own is not atomic.

use crate::files::{self, Existing};
use crate::text;
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use insta::Snapshot;
use std::env;
use std::io::Write;

const HEADER: &str = "---\nsource: fixtures/verify.rs\ndescription: fixture format 1\n---\n";

/// Longer output is pinned by its start and a digest, so that a change is never a huge diff.
const MOST_LINES: usize = 100;

pub enum Status {
    Matches,
    Missing,
    /// It is missing, and the problem does not require it.
    Spared,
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

/// What becomes of output that is not yet pinned.
#[derive(Clone, Copy)]
pub struct Policy {
    missing: Update,
    changed: Update,
    /// `cargo insta test` wants such a run to pass, and reviews the snapshots afterwards.
    pub forgives: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Update {
    Write,
    LeavePending,
    Nothing,
}

impl Policy {
    pub const ACCEPT: Self =
        Self { missing: Update::Write, changed: Update::Write, forgives: false };

    pub const LOOK: Self =
        Self { missing: Update::Nothing, changed: Update::Nothing, forgives: true };

    /// As insta's own variables say.
    pub fn from_environment() -> Result<Self> {
        let variable = |name| env::var(name).unwrap_or_default();
        let is_ci = env::var("CI")
            .map_or(env::var("TF_BUILD").is_ok(), |ci| !["", "0", "false"].contains(&&*ci));
        let [missing, changed] = match &*variable("INSTA_UPDATE") {
            "" | "auto" if is_ci => [Update::Nothing; 2],
            "" | "auto" | "new" => [Update::LeavePending; 2],
            "always" | "1" | "force" => [Update::Write; 2],
            "unseen" => [Update::Write, Update::LeavePending],
            "no" => [Update::Nothing; 2],
            other => bail!(
                "INSTA_UPDATE is `{other}`; insta knows auto, always, unseen, new, no and force"
            ),
        };
        Ok(Self { missing, changed, forgives: variable("INSTA_FORCE_PASS") == "1" })
    }
}

/// Compares `contents` with the snapshot at `path`. The status stands even if writing fails.
pub fn check(
    path: &Utf8Path,
    contents: &str,
    policy: Policy,
    is_required: bool,
) -> (Status, Result<()>) {
    let status = compare(path, contents);
    let update = match status {
        Status::Matches => return (status, discard_pending(path)),
        Status::Missing if !is_required && policy.missing != Update::Write => {
            return (Status::Spared, Ok(()));
        }
        Status::Missing => policy.missing,
        _ => policy.changed,
    };
    match update {
        Update::Nothing => (status, Ok(())),
        Update::LeavePending => (status, save(&pending(path), contents)),
        Update::Write => match save(path, contents) {
            Ok(()) => (Status::Written, discard_pending(path)),
            failure => (status, failure),
        },
    }
}

/// `cargo insta test --unreferenced delete` removes the snapshots that no test has named.
pub fn mark_as_used(path: &Utf8Path) -> Result<()> {
    if let Some(list) = env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE") {
        fs_err::File::options()
            .append(true)
            .create(true)
            .open(list)?
            .write_all(format!("{path}\n").as_bytes())?;
    }
    Ok(())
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
