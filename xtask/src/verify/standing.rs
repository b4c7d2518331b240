//! What is remembered of a problem between commands: its last verdict, and its file to submit.
//!
//! Each record holds a digest of the files that its verdict depends on, and counts only while that
//! still fits. A file to submit must never outlive its record, or the user would paste an old solver.

use super::score::Score;
use crate::build::{Digester, VerdictDigest, VerdictFiles, flags_in_environment};
use crate::bundle::{MovedAside, remove_bundle, write_bundle};
use crate::workspace::Workspace;
use anyhow::Result;
use bundler::Edition;
use camino::Utf8PathBuf;
use files::IfExists;
use serde::{Deserialize, Serialize};

/// How a problem stood when it was last judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standing {
    pub digest: VerdictDigest,
    /// The user's `RUSTFLAGS`, which may change a verdict as a file does.
    #[serde(default)]
    pub rustflags: Option<Vec<String>>,
    pub score: Score,
    pub file: Option<BundleFile>,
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

impl FileKind {
    const ALL: [Self; 2] = [Self::Green, Self::Unchecked];

    /// These paths are a released interface, and do not follow `CARGO_TARGET_DIR`.
    pub fn path(self, workspace: &Workspace, problem: &str) -> Utf8PathBuf {
        workspace.root.join(self.folder()).join(format!("{problem}.rs"))
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Green => "target/submit",
            Self::Unchecked => "target/unchecked",
        }
    }
}

impl Standing {
    pub fn new(digest: VerdictDigest, score: Score) -> Self {
        Self { digest, rustflags: flags_in_environment(), score, file: None }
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
            if old.is_current(self.digest) && old.score.verdict() == self.score.verdict() {
                return Ok(());
            }
            if old.read_file(workspace, problem).is_some() {
                withdraw_files(workspace, problem)?;
            }
        }
        self.save(workspace, problem)
    }

    /// Whether it still holds, for a problem whose files have this digest now.
    pub fn is_current(&self, digest: VerdictDigest) -> bool {
        self.digest == digest && self.rustflags == flags_in_environment()
    }

    /// Writes a problem's file to submit. Returns where the user's own file has gone, if one was in its way.
    pub fn hand_over(
        &mut self,
        workspace: &Workspace,
        problem: &str,
        file: BundleFile,
        source: &str,
    ) -> Result<Option<MovedAside>> {
        let path = file.kind.path(workspace, problem);
        // The record comes first, so that there is never a file which nobody would remove.
        self.file = Some(file);
        self.save(workspace, problem)?;
        fs_err::create_dir_all(path.with_file_name(""))?;
        write_bundle(&path, source)
    }

    /// The text of its file to submit, if that is still as it was written.
    pub fn read_file(&self, workspace: &Workspace, problem: &str) -> Option<String> {
        let file = self.file.as_ref()?;
        let source = fs_err::read_to_string(file.kind.path(workspace, problem)).ok()?;
        (bytewise::digest_bytes(source.as_bytes()) == file.digest).then_some(source)
    }
}

fn record_path(workspace: &Workspace, problem: &str) -> Utf8PathBuf {
    workspace.state_folder().join(format!("standings/{problem}.json"))
}

/// Takes away a problem's file to submit, of either kind. Returns those that were the user's work.
pub fn withdraw_files(workspace: &Workspace, problem: &str) -> Result<Vec<MovedAside>> {
    let mut moved = Vec::new();
    for kind in FileKind::ALL {
        moved.extend(remove_bundle(&kind.path(workspace, problem))?);
    }
    Ok(moved)
}

/// Takes away each file that watch has written and that is now out of date, except for the problems that
/// the caller looks after itself. Returns those that were the user's work.
pub fn withdraw_stale_files(workspace: &Workspace, except: &[String]) -> Result<Vec<MovedAside>> {
    let mut digester = Digester::new(workspace);
    let mut moved = Vec::new();
    for kind in FileKind::ALL {
        for file in files::names_in(&workspace.root.join(kind.folder()))? {
            let Some(problem) = file.strip_suffix(".rs") else { continue };
            let Some(standing) = Standing::load(workspace, problem) else { continue };
            if standing.file.is_none() || except.iter().any(|other| other == problem) {
                continue;
            }
            let is_current = workspace.member(problem).is_some_and(|package| {
                digester.digest(&VerdictFiles::of_package(workspace, package)) == standing.digest
            });
            if !is_current {
                log::debug!("{problem} has changed since its file was written");
                moved.extend(remove_bundle(&kind.path(workspace, problem))?);
            }
        }
    }
    Ok(moved)
}

/// Whether there are files to submit in or above the current folder. This needs no workspace.
pub fn has_files_to_submit_here() -> bool {
    let here = camino::absolute_utf8(".").unwrap_or_default();
    here.ancestors().any(|root| {
        let holds_any = |kind: &FileKind| {
            files::names_in(&root.join(kind.folder())).is_ok_and(|it| !it.is_empty())
        };
        FileKind::ALL.iter().any(holds_any)
    })
}
