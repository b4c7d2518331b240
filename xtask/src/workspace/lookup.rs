//! From what the user typed to a problem: a name, a path in it, a label or a contest.

use super::contest::contest_and_label;
use super::{Problem, Workspace};
use crate::text;
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;
use std::sync::Arc;

impl Workspace {
    pub fn problem_package(&self, typed: &str) -> Result<&Arc<Package>> {
        let named = |name: &str| self.problem_packages().find(|package| package.name == name);
        let path = Utf8Path::new(typed);
        let by_path = || {
            self.owner(&path.canonicalize_utf8().ok()?)
                .or(self.owner(&camino::absolute_utf8(path).ok()?))
        };
        let found = named(typed)
            .or_else(by_path)
            .or_else(|| named(path.file_name()?))
            .or_else(|| self.labelled(typed));
        found.with_context(|| {
            let known = self.problem_packages().map(|package| package.name.as_str());
            format!(
                "there is no problem `{typed}`{}",
                text::suggestion(path.file_name().unwrap_or(typed), known)
            )
        })
    }

    /// With nothing typed, the one whose folder this is.
    pub fn problem_or_here(&self, typed: Option<&str>) -> Result<Problem> {
        match typed {
            Some(typed) => self.problem(typed),
            None => Problem::new(
                self.problem_package(".")
                    .ok()
                    .context("name a PROBLEM, or run this in a problem's folder")?,
                self,
            ),
        }
    }

    pub fn problem_or_contest(&self, typed: &str) -> Result<Vec<Problem>> {
        let is_in_it = |package: &&Arc<Package>| {
            contest_and_label(package)
                .is_some_and(|(contest, _)| contest.eq_ignore_ascii_case(typed))
        };
        let packages = match self.problem_package(typed) {
            Ok(package) => vec![package],
            Err(error) => Some(Vec::from_iter(self.problem_packages().filter(is_in_it)))
                .filter(|all| !all.is_empty())
                .ok_or(error)?,
        };
        packages.into_iter().map(|package| Problem::new(package, self)).collect()
    }

    /// The problem whose crate or fixtures hold an absolute path.
    pub fn owner(&self, path: &Utf8Path) -> Option<&Arc<Package>> {
        // Windows spells a canonical path in a way of its own.
        let root = self.root.canonicalize_utf8().unwrap_or_default();
        let path = path.strip_prefix(&root).map_or(path.into(), |below| self.root.join(below));
        let holds = |package: &&Arc<Package>| {
            path.starts_with(folder(package))
                || path.starts_with(self.fixtures().join(&*package.name))
        };
        self.problem_packages().find(holds)
    }

    /// In the contest that was added last, of those that have this label.
    fn labelled(&self, label: &str) -> Option<&Arc<Package>> {
        let has_it = |package: &&Arc<Package>| {
            contest_and_label(package).is_some_and(|(_, own)| own.eq_ignore_ascii_case(label))
        };
        let added = |package: &&Arc<Package>| {
            folder(package).metadata().and_then(|about| about.created().or(about.modified())).ok()
        };
        self.problem_packages().filter(has_it).max_by_key(added)
    }
}

pub fn folder(package: &Package) -> Utf8PathBuf {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).into()
}
