//! Records what a solver printed on a case that it passed, in insta's format.
//!
//! A snapshot shows when a change to the solver changes its output. It must never decide a verdict:
//! only a run that has passed reaches its snapshot, so accepting one cannot make a wrong answer pass.
//!
//! insta reads the files, and `cargo insta review` takes the pending ones. The writing is ours,
//! because insta's is not atomic.

use crate::ui::text;
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use files::IfExists;
use judge::{Case, Expected, Judgement, Rules, SolverRun};
use std::env;
use std::io::Write;

const HEADER: &str = "---\nsource: fixtures/verify.rs\ndescription: fixture format 1\n---\n";

// Longer output is recorded as its start and a digest, so that a change is never a huge diff. Stored
// snapshots depend on both of these numbers.
const MAX_LINES: usize = 100;
const MAX_BYTES: u64 = 4096;

/// What came of holding an output to its snapshot.
pub struct SnapshotCheck {
    pub status: SnapshotStatus,
    /// The status stands even if the fixture folder could not be written, and this says why.
    pub write_error: Option<anyhow::Error>,
}

pub enum SnapshotStatus {
    Matches,
    Missing,
    /// It is missing, and the problem does not require it.
    NotRequired,
    /// The first line that differs, as it was and as it is. It is `None` past the end of a text.
    Changed {
        was: Option<String>,
        now: Option<String>,
    },
    /// The file is there, and insta gave this reason for not reading it.
    Unreadable(String),
    /// It was missing or different, and has been written.
    Written,
}

/// What becomes of output that differs from its snapshot, or has none.
#[derive(Clone, Copy)]
pub struct SnapshotPolicy {
    if_missing: Update,
    if_changed: Update,
    /// Whether such a verify still passes. `cargo insta test` wants that, and reviews afterwards.
    pub forgives_differences: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Update {
    Write,
    /// Write it beside the snapshot as `.snap.new`, for `cargo insta review`.
    LeavePending,
    Nothing,
}

impl SnapshotPolicy {
    /// Record every output that passes.
    pub const ACCEPT: Self =
        Self { if_missing: Update::Write, if_changed: Update::Write, forgives_differences: false };

    /// Compare, and neither write nor fail.
    pub const LOOK_ONLY: Self = Self {
        if_missing: Update::Nothing,
        if_changed: Update::Nothing,
        forgives_differences: true,
    };

    /// The policy that insta's own environment variables ask for.
    pub fn from_environment() -> Result<Self> {
        let update = env::var("INSTA_UPDATE").unwrap_or_default();
        let (if_missing, if_changed) = match update.as_str() {
            "" | "auto" if is_in_ci() => (Update::Nothing, Update::Nothing),
            "" | "auto" | "new" => (Update::LeavePending, Update::LeavePending),
            "always" | "1" | "force" => (Update::Write, Update::Write),
            "unseen" => (Update::Write, Update::LeavePending),
            "no" => (Update::Nothing, Update::Nothing),
            other => {
                bail!(
                    "INSTA_UPDATE is `{other}`; insta knows auto, always, unseen, new, no and force"
                )
            }
        };
        let forgives_differences = env::var("INSTA_FORCE_PASS").is_ok_and(|value| value == "1");
        Ok(Self { if_missing, if_changed, forgives_differences })
    }
}

/// This is the test that insta makes.
fn is_in_ci() -> bool {
    match env::var("CI") {
        Ok(value) => !["", "0", "false"].contains(&value.as_str()),
        Err(_) => env::var("TF_BUILD").is_ok(),
    }
}

/// The run whose output a case's snapshot records, or `None` if it should have no snapshot.
pub fn run_to_record<'a>(
    case: &Case,
    rules: &Rules,
    judgement: &'a Judgement,
) -> Option<&'a SolverRun> {
    // Where many outputs are right, recording one would only forbid the others.
    let many_are_right = rules.has_referee() && case.expected != Expected::InvalidInput;
    if !judgement.is_accepted() || many_are_right {
        return None;
    }
    judgement.solver_run.as_ref()
}

/// The text of a case's snapshot.
fn contents_for(case: &Case, run: &SolverRun) -> Result<String> {
    let mut contents = frame("stdout", &run.output_files.stdout)?;
    if case.expected == Expected::InvalidInput {
        contents += &frame("stderr", &run.output_files.stderr)?;
    }
    Ok(contents)
}

/// One stream of a run. Each line stands between bars, because insta ignores blanks at the edges.
fn frame(label: &str, path: &Utf8Path) -> Result<String> {
    let start = files::read_start(path, MAX_BYTES)?;
    let mut framed = format!("{label}:\n");
    let mut shown_bytes = 0;
    for line in start.split_inclusive(|&byte| byte == b'\n').take(MAX_LINES) {
        framed += &match line.strip_suffix(b"\n") {
            Some(line) => format!("|{}|\n", text::escape(line)),
            None => format!("|{}| (no line break)\n", text::escape(line)),
        };
        shown_bytes += line.len() as u64;
    }
    let size = fs_err::metadata(path)?.len();
    if shown_bytes < size {
        let digest = bytewise::digest_file(path)?;
        framed += &format!("... {size} bytes in all, FNV-1a {digest:016x}\n");
    }
    Ok(framed)
}

/// Compares a run with the snapshot at `path`, and writes what the policy asks for.
pub fn check(
    path: &Utf8Path,
    case: &Case,
    run: &SolverRun,
    policy: SnapshotPolicy,
    is_required: bool,
) -> Result<SnapshotCheck> {
    if !is_required && policy.if_missing != Update::Write && !path.exists() {
        return Ok(SnapshotCheck { status: SnapshotStatus::NotRequired, write_error: None });
    }
    let contents = &contents_for(case, run)?;
    let mut status = compare(path, contents);
    let update = match status {
        SnapshotStatus::Matches => {
            return Ok(SnapshotCheck { status, write_error: discard_pending(path).err() });
        }
        SnapshotStatus::Missing => policy.if_missing,
        _ => policy.if_changed,
    };
    let mut written = match update {
        Update::Nothing => Ok(()),
        Update::LeavePending => save(&pending_path(path), contents),
        Update::Write => save(path, contents),
    };
    if update == Update::Write && written.is_ok() {
        status = SnapshotStatus::Written;
        written = discard_pending(path);
    }
    Ok(SnapshotCheck { status, write_error: written.err() })
}

/// Tells `cargo insta test --unreferenced delete` that a snapshot is in use, if that is running.
pub fn mark_as_used(path: &Utf8Path) -> Result<()> {
    if let Some(list) = env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE") {
        let mut list = fs_err::File::options().append(true).create(true).open(list)?;
        // One write for the whole line, since other workers append too.
        list.write_all(format!("{path}\n").as_bytes())?;
    }
    Ok(())
}

/// Removes the `.snap.new` beside a snapshot.
pub fn discard_pending(path: &Utf8Path) -> Result<()> {
    let pending = pending_path(path);
    // We look first, so that a read-only checkout can be verified.
    if pending.exists() {
        files::remove_if_present(&pending)?;
    }
    Ok(())
}

fn compare(path: &Utf8Path, contents: &str) -> SnapshotStatus {
    let stored = match insta::Snapshot::from_file(path.as_std_path()) {
        Ok(snapshot) => snapshot.as_text().map(ToString::to_string).unwrap_or_default(),
        Err(_) if !path.exists() => return SnapshotStatus::Missing,
        Err(error) => return SnapshotStatus::Unreadable(error.to_string()),
    };
    if stored.trim() == contents.trim() {
        return SnapshotStatus::Matches;
    }
    let same_lines =
        stored.lines().zip(contents.lines()).take_while(|(was, now)| was == now).count();
    SnapshotStatus::Changed {
        was: stored.lines().nth(same_lines).map(String::from),
        now: contents.lines().nth(same_lines).map(String::from),
    }
}

fn save(path: &Utf8Path, contents: &str) -> Result<()> {
    Ok(files::write_atomically(path, format!("{HEADER}{contents}").as_bytes(), IfExists::Replace)?)
}

fn pending_path(path: &Utf8Path) -> Utf8PathBuf {
    path.with_extension("snap.new")
}
