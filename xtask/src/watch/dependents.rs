//! Keeps every problem's `VerdictFiles` watched, and says which problems a changed path may matter to.
//!
//! It only names suspects. The system also reports things that change nothing, so the round compares
//! digests before it judges a problem again.

use super::changes::{Changes, Watcher};
use crate::build::{Entry, VerdictFiles};
use crate::workspace::Workspace;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use notify::RecursiveMode;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The endings of the files that editors write beside the one being saved.
const EDITORS_ENDINGS: [&str; 6] = [".swp", ".tmp", ".bak", ".log", "___jb_tmp___", "___jb_old___"];

/// Vim makes a file of this name, to see whether it may write in a folder.
const VIMS_PROBE: &str = "4913";

pub struct Dependents {
    watcher: Watcher,
    /// Most entries, such as io-util's, are shared by hundreds of problems.
    by_entry: HashMap<Entry, Followed>,
}

struct Followed {
    /// The entry's path as the system spells it, which is without `..`.
    path: Utf8PathBuf,
    problems: BTreeSet<String>,
}

/// How a change touches a problem. A later variant says more than an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    /// A folder that holds some of its files has come or gone, or `Cargo.lock` has changed.
    Around,
    /// One of its files has changed.
    File,
    /// One of its manifests has changed, and with it perhaps the list itself.
    Manifest,
}

impl Dependents {
    pub fn new(watcher: Watcher) -> Self {
        Self { watcher, by_entry: HashMap::new() }
    }

    /// Takes the changes, and watches anew whatever they have replaced.
    pub fn take_changes(&mut self, workspace: &Workspace) -> (Changes, Result<()>) {
        let changes = self.watcher.take_changes();
        let mut has_moved = changes.is_incomplete;
        for path in &changes.paths {
            has_moved |= self.watcher.forget(path) || path.is_dir();
        }
        let covered = if has_moved { self.cover_all(workspace) } else { Ok(()) };
        (changes, covered)
    }

    /// Follows the problems of a workspace, in place of all earlier ones.
    pub fn follow_all(&mut self, workspace: &Workspace) -> Result<()> {
        self.by_entry.clear();
        for package in workspace.problem_packages() {
            for entry in VerdictFiles::of_package(workspace, package).entries() {
                self.insert(entry, &package.name);
            }
        }
        self.cover_all(workspace)
    }

    /// Follows a problem that is in the round more closely: also where its links lead.
    pub fn follow(
        &mut self,
        workspace: &Workspace,
        problem: &str,
        list: &VerdictFiles,
    ) -> Result<()> {
        let mut entries: Vec<Entry> = list.entries().cloned().collect();
        for path in list.paths() {
            if let Some(real) = workspace.real_path(&path)
                && real != path
            {
                entries.push(Entry::File(real));
            }
        }
        for entry in entries {
            if self.insert(&entry, problem) {
                cover(&mut self.watcher, workspace, &entry)?;
            }
        }
        Ok(())
    }

    /// The problems that some changed paths may matter to.
    pub fn touched_by(&self, paths: &[Utf8PathBuf]) -> BTreeMap<String, Touch> {
        let mut touched = BTreeMap::new();
        for path in paths {
            let of_a_file = if path.is_dir() {
                Touch::Around
            } else if is_manifest(path) {
                Touch::Manifest
            } else {
                Touch::File
            };
            for (entry, followed) in &self.by_entry {
                let touch = match path.strip_prefix(&followed.path) {
                    // A file that is listed by its own name counts whatever that is, and has no name here.
                    Ok(relative) if relative.file_name().is_some_and(is_an_editors_own) => continue,
                    Ok(relative) if entry.takes(relative) => of_a_file,
                    // It may be a folder of modules, which is there no longer.
                    Ok(relative) if relative.extension().is_none() => Touch::Around,
                    Err(_) if followed.path.starts_with(path) => Touch::Around,
                    _ => continue,
                };
                for problem in &followed.problems {
                    let known = touched.entry(problem.clone()).or_insert(touch);
                    *known = touch.max(*known);
                }
            }
        }
        touched
    }

    /// Returns whether the entry is new.
    fn insert(&mut self, entry: &Entry, problem: &str) -> bool {
        if let Some(followed) = self.by_entry.get_mut(entry) {
            followed.problems.insert(problem.to_owned());
            return false;
        }
        let problems = BTreeSet::from([problem.to_owned()]);
        self.by_entry
            .insert(entry.clone(), Followed { path: files::normalize(entry.path()), problems });
        true
    }

    fn cover_all(&mut self, workspace: &Workspace) -> Result<()> {
        // New problems appear in these two, and they hold most of the files that matter.
        let homes = [workspace.crates_folder(), workspace.fixtures_folder()];
        self.watcher.cover(&workspace.root, RecursiveMode::NonRecursive)?;
        for home in &homes {
            self.watcher.cover(home, RecursiveMode::Recursive)?;
        }
        for (entry, followed) in &self.by_entry {
            if !homes.iter().any(|home| followed.path.starts_with(home)) {
                cover(&mut self.watcher, workspace, entry)?;
            }
        }
        Ok(())
    }
}

fn is_an_editors_own(name: &str) -> bool {
    name == VIMS_PROBE || EDITORS_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file says how programs are built or judged, so that the workspace must be read again.
pub fn is_manifest(path: &Utf8Path) -> bool {
    matches!(path.file_name(), Some("Cargo.toml" | "judges.toml"))
}

/// Watches an entry, and the folders above it as far as the first that also holds the workspace. Those
/// tell when it is moved away, deleted or put back.
fn cover(watcher: &mut Watcher, workspace: &Workspace, entry: &Entry) -> Result<()> {
    let path = files::normalize(entry.path());
    if !matches!(entry, Entry::File(_)) {
        watcher.cover(&path, RecursiveMode::Recursive)?;
    }
    let mut above = path.ancestors().skip(1);
    let Some(parent) = above.next() else { return Ok(()) };
    watcher.cover(parent, RecursiveMode::NonRecursive)?;

    let mut folder = parent;
    while !workspace.root.starts_with(folder)
        && let Some(next) = above.next()
        && next.parent().is_some()
    {
        // We may not be allowed to list it, and the entry itself is watched all the same.
        _ = watcher.cover(next, RecursiveMode::NonRecursive);
        folder = next;
    }
    Ok(())
}
