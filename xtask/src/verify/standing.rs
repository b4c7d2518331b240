//! What is remembered of a problem between commands: its last verdict, and its file to submit.
//!
//! Each record holds a digest of the files that its verdict depends on, and counts only while that
//! still fits. A file to submit must never outlive its record, or the user would paste an old solver.

use super::task::{Task, TaskResult};
use crate::build::{Digester, VerdictDigest, VerdictFiles, flags_in_environment};
use crate::workspace::Workspace;
use anyhow::Result;
use bundler::Edition;
use camino::Utf8PathBuf;
use files::IfExists;
use judge::{Judgement, Verdict};
use serde::{Deserialize, Serialize};
use std::time::{Duration, SystemTime};

/// How a problem stood when it was last judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub digest: VerdictDigest,
    /// The user's `RUSTFLAGS`, which may change a verdict as a file does.
    #[serde(default)]
    pub rustflags: Option<Vec<String>>,
    pub score: Score,
    pub file: Option<BundleFile>,
    pub judged_at: SystemTime,
}

/// The verdicts on one solver, summed up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub passed: usize,
    /// How many cases have only kept the limits, with no answer to check.
    pub ran: usize,
    /// The time of the slowest among those two kinds.
    pub slowest: Duration,
    pub first_failure: Option<FailedCase>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedCase {
    pub verdict: Verdict,
    /// This is `None` for a fault of the whole problem, such as a compile error.
    pub case: Option<String>,
}

/// A bundle that watch has written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BundleFile {
    pub kind: FileKind,
    pub editions: Vec<Edition>,
    /// This tells it from a file that the user has put in its place.
    pub digest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FileKind {
    /// Every case has passed.
    Green,
    /// The solver compiles, but it fails a case or has none.
    Unchecked,
}

impl Score {
    pub fn is_green(&self) -> bool {
        self.first_failure.is_none()
    }

    pub fn verdict(&self) -> Verdict {
        self.first_failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }

    pub fn add(&mut self, task: &Task, result: &TaskResult) {
        match result.verdict() {
            Verdict::Accepted => self.passed += 1,
            Verdict::Ran => self.ran += 1,
            verdict => {
                // A program that does not compile is no more about one case than about another.
                let case = result.judgement().and(task.case_name()).map(String::from);
                self.first_failure.get_or_insert(FailedCase { verdict, case });
                return;
            }
        }
        let usage = result.judgement().and_then(Judgement::usage).unwrap_or_default();
        self.slowest = self.slowest.max(usage.time());
    }
}

impl FileKind {
    const ALL: [Self; 2] = [Self::Green, Self::Unchecked];

    /// These paths are a released interface, and do not follow `CARGO_TARGET_DIR`.
    pub fn path(self, workspace: &Workspace, problem: &str) -> Utf8PathBuf {
        self.folder(workspace).join(format!("{problem}.rs"))
    }

    fn folder(self, workspace: &Workspace) -> Utf8PathBuf {
        workspace.root.join(match self {
            Self::Green => "target/submit",
            Self::Unchecked => "target/unchecked",
        })
    }
}

impl Standing {
    pub fn new(digest: VerdictDigest, score: Score) -> Self {
        Self {
            digest,
            rustflags: flags_in_environment(),
            score,
            file: None,
            judged_at: SystemTime::now(),
        }
    }

    /// A problem's record, which may be out of date. One that cannot be read counts as missing.
    pub fn load(workspace: &Workspace, problem: &str) -> Option<Self> {
        serde_json::from_slice(&fs_err::read(record_path(workspace, problem)).ok()?).ok()
    }

    pub fn save(&self, workspace: &Workspace, problem: &str) -> Result<()> {
        let path = record_path(workspace, problem);
        fs_err::create_dir_all(path.with_file_name(""))?;
        Ok(files::write_atomically(&path, &serde_json::to_vec(self)?, IfExists::Replace)?)
    }

    /// Saves this, unless the old record says the same. That one may have a file, which then stays.
    pub fn save_if_news(&self, workspace: &Workspace, problem: &str) -> Result<()> {
        if let Some(old) = Self::load(workspace, problem) {
            if old.digest.gives_same_verdicts(self.digest)
                && old.rustflags == self.rustflags
                && old.score.verdict() == self.score.verdict()
            {
                return Ok(());
            }
            if old.read_file(workspace, problem).is_some() {
                withdraw_files(workspace, problem)?;
            }
        }
        self.save(workspace, problem)
    }

    /// Writes a problem's file to submit, and returns its path.
    pub fn hand_over(
        &mut self,
        workspace: &Workspace,
        problem: &str,
        file: BundleFile,
        source: &str,
    ) -> Result<Utf8PathBuf> {
        let path = file.kind.path(workspace, problem);
        withdraw_files(workspace, problem)?;
        // The record comes first, so that there is never a file which nobody would remove.
        self.file = Some(file);
        self.save(workspace, problem)?;
        fs_err::create_dir_all(path.with_file_name(""))?;
        files::write_atomically(&path, source.as_bytes(), IfExists::Replace)?;
        Ok(path)
    }

    /// The text of its file to submit, if that is still as it was written.
    pub fn read_file(&self, workspace: &Workspace, problem: &str) -> Option<String> {
        let file = self.file.as_ref()?;
        let source = fs_err::read_to_string(file.kind.path(workspace, problem)).ok()?;
        (bytewise::digest_bytes(source.as_bytes()) == file.digest).then_some(source)
    }
}

fn record_path(workspace: &Workspace, problem: &str) -> Utf8PathBuf {
    workspace.state_folder().join(format!("verdicts/{problem}.json"))
}

/// Removes a problem's file to submit, of either kind.
pub fn withdraw_files(workspace: &Workspace, problem: &str) -> Result<()> {
    for kind in FileKind::ALL {
        files::remove_if_present(&kind.path(workspace, problem))?;
    }
    Ok(())
}

/// Removes each file that watch has written and that is now out of date. Returns the problems whose
/// files stay, with their records.
pub fn withdraw_stale_files(workspace: &Workspace) -> Result<Vec<(String, Standing)>> {
    let mut digester = Digester::new(workspace);
    let mut current = Vec::new();
    for kind in FileKind::ALL {
        for file in files::names_in(&kind.folder(workspace))? {
            let Some(problem) = file.strip_suffix(".rs") else { continue };
            let Some(standing) = Standing::load(workspace, problem) else { continue };
            let is_ours = standing.file.as_ref().is_some_and(|file| file.kind == kind)
                && standing.read_file(workspace, problem).is_some();
            if !is_ours {
                continue;
            }
            let is_current = workspace.member(problem).is_some_and(|package| {
                let digest = digester.digest(&VerdictFiles::of_package(workspace, package));
                digest.gives_same_verdicts(standing.digest)
            });
            if is_current {
                current.push((problem.to_owned(), standing));
            } else {
                log::debug!("{problem} has changed since its file was written");
                files::remove_if_present(&kind.path(workspace, problem))?;
            }
        }
    }
    Ok(current)
}
