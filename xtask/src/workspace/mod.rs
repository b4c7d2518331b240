//! The workspace as cargo describes it: its problems and their programs.

mod contest;
mod lookup;
mod problem;
mod program;

pub use contest::short_name;
pub use lookup::folder;
pub use problem::Problem;
pub use program::{Profile, Program, Unit};

use crate::files;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::process::Command;
use std::sync::Arc;

#[derive(Clone)]
pub struct Workspace {
    pub root: Utf8PathBuf,
    pub target: Utf8PathBuf,
    /// In natural order.
    pub members: Vec<Arc<Package>>,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        Self::around(".".into())
    }

    pub fn around(folder: &Utf8Path) -> Result<Self> {
        let metadata = MetadataCommand::new()
            .current_dir(folder)
            .no_deps()
            .exec()
            .context("cannot read the workspace")?;
        let mut members: Vec<_> = metadata.packages.into_iter().map(Arc::new).collect();
        members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(Self { root: metadata.workspace_root, target: metadata.target_directory, members })
    }

    /// With every dependency that this machine would build.
    pub fn graph(&self) -> Result<Metadata> {
        let host =
            Command::new(rustc()).args(["--print", "host-tuple"]).current_dir(&self.root).output();
        let host = String::from_utf8(host.context("cannot run rustc")?.stdout)?;
        let filter = ["--filter-platform".into(), host.trim().into()];
        MetadataCommand::new()
            .current_dir(&self.root)
            .other_options(filter)
            .exec()
            .context("cannot resolve the dependencies")
    }

    /// xtask's own part of the target folder.
    pub fn own_folder(&self) -> Result<Utf8PathBuf> {
        let folder = self.target.join("xtask");
        Ok(fs_err::create_dir_all(&folder).map(|()| folder)?)
    }

    pub fn fixtures(&self) -> Utf8PathBuf {
        self.root.join("fixtures")
    }

    pub fn problems(&self) -> Result<Vec<Problem>> {
        self.problem_packages().map(|package| Problem::new(package, self)).collect()
    }

    pub fn problem(&self, name: &str) -> Result<Problem> {
        Problem::new(self.problem_package(name)?, self)
    }

    /// Any binary or example, by its package's name and its own.
    pub fn program(&self, package: &str, name: &str) -> Result<Program> {
        let package = self.members.iter().find(|member| member.name == package);
        let found = package.and_then(|package| {
            Some(Program::new(package, package.targets.iter().find(|target| target.name == name)?))
        });
        found.with_context(|| format!("the workspace has no program `{name}`"))
    }

    /// `path` as a message shows it: from the root, with forward slashes.
    pub fn relative(&self, path: &Utf8Path) -> String {
        path.strip_prefix(&self.root).map_or(path.to_string(), files::slashed)
    }

    pub fn problem_packages(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.members.iter().filter(|package| package.metadata.get("problem").is_some())
    }
}

/// The compiler that cargo uses.
pub fn rustc() -> String {
    std::env::var("RUSTC").unwrap_or("rustc".into())
}
