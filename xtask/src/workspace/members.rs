//! The workspace's members and folders, from `cargo metadata`.
//!
//! It is a picture of one moment. Whoever changes a manifest or `judges.toml`, or outlives such a
//! change, reads it again.

use super::graph::DependencyGraph;
use super::judges::{JudgeProfiles, read_judge_profiles};
use super::lock_file::LockFile;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{MetadataCommand, Package};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

/// A cargo workspace. A member is a problem if its manifest has `[package.metadata.problem]`.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: Utf8PathBuf,
    pub target: Utf8PathBuf,
    /// The member packages, in the natural order of their names.
    pub members: Vec<Arc<Package>>,
    /// When cargo was asked for this picture.
    pub read_at: SystemTime,
    /// The rest is read when it is first needed.
    first_lock_file: OnceLock<Arc<LockFile>>,
    judge_profiles: OnceLock<Arc<JudgeProfiles>>,
    dependency_graph: OnceLock<Arc<DependencyGraph>>,
}

impl Workspace {
    /// Reads the workspace that `folder` is in.
    pub fn around(folder: &Utf8Path) -> Result<Self> {
        log::debug!("running cargo metadata --no-deps in {folder:?}");
        let read_at = SystemTime::now();
        let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec();
        let metadata = metadata.context("cannot read the workspace")?;

        let mut members: Vec<_> = metadata.packages.into_iter().map(Arc::new).collect();
        members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(Self {
            root: metadata.workspace_root,
            target: metadata.target_directory,
            members,
            read_at,
            first_lock_file: OnceLock::new(),
            judge_profiles: OnceLock::new(),
            dependency_graph: OnceLock::new(),
        })
    }

    /// Reads the same workspace again.
    pub fn reload(&self) -> Result<Self> {
        Self::around(&self.root)
    }

    pub fn judge_profiles(&self) -> Result<&JudgeProfiles> {
        read_once(&self.judge_profiles, || read_judge_profiles(&self.root))
    }

    pub fn dependency_graph(&self) -> Result<&DependencyGraph> {
        read_once(&self.dependency_graph, || DependencyGraph::resolve(&self.root))
    }

    /// `Cargo.lock`, as it was when it was first asked for. An import may look up hundreds of names.
    pub fn lock_file(&self) -> &LockFile {
        self.first_lock_file.get_or_init(|| LockFile::read(&self.root).into())
    }

    /// xtask's own part of the target folder. It may not exist yet.
    pub fn state_folder(&self) -> Utf8PathBuf {
        self.target.join("xtask")
    }

    /// As [`Workspace::state_folder`], for one who is about to write there.
    pub fn create_state_folder(&self) -> Result<Utf8PathBuf> {
        let folder = self.state_folder();
        fs_err::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// Where the files are kept that a report shows only a part of.
    pub fn evidence_folder(&self) -> Utf8PathBuf {
        self.state_folder().join("evidence")
    }

    pub fn crates_folder(&self) -> Utf8PathBuf {
        self.root.join("crates")
    }

    pub fn fixtures_folder(&self) -> Utf8PathBuf {
        self.root.join("fixtures")
    }

    /// The user's own settings, which no upgrade touches. The folder may not exist.
    pub fn config_folder(&self) -> Utf8PathBuf {
        self.root.join(".config/xtask")
    }

    /// Where a path really leads. Inside the workspace, the result is spelt from its root: that may
    /// itself be reached through a link, and Windows spells real paths in its own way.
    pub fn real_path(&self, path: &Utf8Path) -> Option<Utf8PathBuf> {
        let real = path.canonicalize_utf8().ok()?;
        let real_root = self.root.canonicalize_utf8().ok()?;
        Some(match real.strip_prefix(real_root) {
            Ok(relative) => self.root.join(relative),
            Err(_) => real,
        })
    }

    /// Whether this is a clone of the tool's own repository, and not a workspace that `init` has made.
    pub fn is_the_tools_repository(&self) -> bool {
        self.member("io-util").is_some()
    }

    pub fn member(&self, name: &str) -> Option<&Arc<Package>> {
        self.members.iter().find(|member| member.name == name)
    }

    /// The members that are problems.
    pub fn problem_packages(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.members.iter().filter(|package| package.metadata.get("problem").is_some())
    }

    /// A path as a message shows it: from the root if it is below that, with forward slashes.
    pub fn display_path(&self, path: &Utf8Path) -> String {
        match path.strip_prefix(&self.root) {
            Ok(relative) => files::with_forward_slashes(relative),
            Err(_) => path.to_string(),
        }
    }
}

/// The folder that holds a package's manifest.
pub fn package_folder(package: &Package) -> &Utf8Path {
    package.manifest_path.parent().expect("cargo gives a manifest's absolute path")
}

/// What `cell` holds, or else what `read` gives. A failure is not kept, since it may pass.
fn read_once<T>(cell: &OnceLock<Arc<T>>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = read()?;
    Ok(cell.get_or_init(|| value.into()))
}
