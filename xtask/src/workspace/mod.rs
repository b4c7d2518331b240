//! The workspace as cargo describes it: its problems, their fixtures, and their binaries.

pub mod build;
pub mod fixtures;
mod problem;

pub use problem::Problem;

use crate::text;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{MetadataCommand, Package};

pub struct Workspace {
    pub root: Utf8PathBuf,
    pub target: Utf8PathBuf,
    /// In natural order.
    pub members: Vec<Package>,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let metadata =
            MetadataCommand::new().no_deps().exec().context("cannot read the workspace")?;
        let mut members = metadata.packages;
        members.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(Self { root: metadata.workspace_root, target: metadata.target_directory, members })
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

    /// `name` may also be a path that ends in it, as a shell completes one.
    pub fn problem_package(&self, name: &str) -> Result<&Package> {
        let path = camino::absolute_utf8(name).unwrap_or(name.into());
        let wanted = path.file_name().unwrap_or(name);
        self.problem_packages().find(|package| package.name == wanted).with_context(|| {
            let known = self.problem_packages().map(|package| package.name.as_str());
            format!("there is no problem `{name}`{}", text::suggestion(wanted, known))
        })
    }

    /// Fixture folders that no problem owns, which would otherwise never be judged.
    pub fn unowned_fixtures(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.fixtures().read_dir_utf8().into_iter().flatten() {
            let entry = entry?;
            let owned = self.problem_packages().any(|package| package.name == entry.file_name());
            if !owned && !fixtures::find(entry.path())?.cases.is_empty() {
                names.push(entry.file_name().into());
            }
        }
        names.sort();
        Ok(names)
    }

    /// `path` as a message shows it: from the root, with forward slashes.
    pub fn relative(&self, path: &Utf8Path) -> String {
        path.strip_prefix(&self.root).map_or(path.to_string(), slashed)
    }

    fn problem_packages(&self) -> impl Iterator<Item = &Package> {
        self.members.iter().filter(|package| package.metadata.get("problem").is_some())
    }
}

fn slashed(path: &Utf8Path) -> String {
    path.iter().collect::<Vec<_>>().join("/")
}
