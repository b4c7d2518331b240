//! Hears of saves from the system, and says whose they are.

use crate::files;
use crate::workspace::{Workspace, folder};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;

/// Folders are watched, and not files, because many editors save by renaming.
pub struct Watcher {
    system: RecommendedWatcher,
    watched: BTreeSet<Utf8PathBuf>,
}

impl Watcher {
    /// `saved` gets `None` if the system has lost count.
    pub fn new(saved: impl Fn(Option<Utf8PathBuf>) + Send + 'static) -> Result<Self> {
        let system =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| match event {
                Ok(event) if event.need_rescan() => saved(None),
                Ok(event)
                    if !event.kind.is_access()
                        || event.kind
                            == EventKind::Access(AccessKind::Close(AccessMode::Write)) =>
                {
                    event
                        .paths
                        .into_iter()
                        .filter_map(|path| path.try_into().ok())
                        .for_each(|path| saved(Some(path)))
                }
                _ => {}
            });
        Ok(Self { system: system.context("cannot watch for saves")?, watched: BTreeSet::new() })
    }

    /// Adds the folders that have come since the last call.
    pub fn cover(&mut self, workspace: &Workspace) -> Result<()> {
        fs_err::create_dir_all(workspace.fixtures())?;
        let libraries =
            workspace.problem_packages().flat_map(|package| folders_of(workspace, package));
        let deep =
            [workspace.root.join("crates"), workspace.fixtures()].into_iter().chain(libraries);
        let flat = [workspace.root.clone(), workspace.root.join("xtask")];
        let all = flat
            .iter()
            .cloned()
            .map(|path| (path, RecursiveMode::NonRecursive))
            .chain(deep.map(|path| (path, RecursiveMode::Recursive)));
        for (path, mode) in all.filter(|(path, _)| path.is_dir()) {
            let is_covered = path.ancestors().any(|above| {
                self.watched.contains(above)
                    && (above == path || !flat.iter().any(|flat| flat == above))
            });
            if !is_covered {
                self.system
                    .watch(path.as_std_path(), mode)
                    .with_context(|| format!("cannot watch {path}"))?;
                self.watched.insert(path);
            }
        }
        Ok(())
    }
}

/// Whether it is one of the files that editors, interpreters and xtask itself write on the side.
pub fn is_noise(workspace: &Workspace, path: &Utf8Path) -> bool {
    let is_aside = |name: &str| files::is_litter(name) || ["target", "__pycache__"].contains(&name);
    let name = path.file_name().unwrap_or_default();
    let steps = path.strip_prefix(&workspace.root).unwrap_or(name.into());
    steps.iter().any(is_aside)
        // Vim tries this name, to see whether it may write.
        || ["4913", "Cargo.lock", "README.md"].contains(&name)
        || [".snap", ".snap.new", ".swp", ".tmp", ".bak", ".log", "___jb_tmp___", "___jb_old___"].iter().any(|end| name.ends_with(end))
}

/// The problems that a file outside them goes into.
pub fn users_of<'a>(workspace: &'a Workspace, path: &Utf8Path) -> Vec<&'a str> {
    let is_shared =
        ["Cargo.toml", "xtask/judges.toml"].iter().any(|name| path == workspace.root.join(name));
    let uses_it = |package: &Package| {
        is_shared || folders_of(workspace, package).iter().any(|folder| path.starts_with(folder))
    };
    workspace
        .problem_packages()
        .filter(|package| uses_it(package))
        .map(|package| package.name.as_str())
        .collect()
}

/// A package's folder, and those of the local crates that it depends on.
fn folders_of(workspace: &Workspace, package: &Package) -> BTreeSet<Utf8PathBuf> {
    let (mut folders, mut due) = (BTreeSet::from([folder(package)]), vec![package]);
    while let Some(package) = due.pop() {
        for used in &package.dependencies {
            if used.path.as_ref().is_some_and(|path| folders.insert(path.clone())) {
                due.extend(
                    workspace
                        .members
                        .iter()
                        .find(|member| member.name == used.name)
                        .map(|member| &**member),
                );
            }
        }
    }
    folders
}
