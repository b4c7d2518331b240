//! Finds out which of the round's problems have changed, by looking at their files.
//!
//! A look reads only the dates of the files, so it is cheap enough to take every second. Contents are read
//! where a date has changed, and where there is reason to doubt it: two saves can fall into one tick of a clock.

use super::watcher::{Hints, Watcher};
use crate::build::{Digester, Entry, VerdictDigest, VerdictFiles};
use crate::verify::Standing;
use crate::watch::state::event::Cause;
use crate::workspace::{Workspace, package_folder};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::Reading;
use notify::RecursiveMode;
use std::collections::{BTreeMap, HashMap};
use std::time::SystemTime;

pub struct Saves {
    pub watcher: Watcher,
    followed: BTreeMap<String, Followed>,
    /// Each entry as we last saw it. Most, such as io-util's, are shared by all problems.
    seen: HashMap<Entry, Reading>,
    lock_file: Reading,
}

struct Followed {
    files: VerdictFiles,
    /// Its crate's folder.
    folder: Utf8PathBuf,
    /// How it stood when it was last judged, unless it has changed since.
    standing: Option<Standing>,
}

/// An entry that is not as we last saw it.
struct Touched {
    is_same_text: bool,
    saved_at: Option<SystemTime>,
}

/// What one look has found.
#[derive(Default)]
pub struct Findings {
    /// The problems that have changed, in the order of their saves.
    pub changes: Vec<(String, Cause)>,
    /// Whether a manifest or a dependency is among the causes, so that cargo must be asked again.
    pub has_new_settings: bool,
}

impl Saves {
    pub fn new(workspace: &Workspace, mut watcher: Watcher) -> Result<Self> {
        fs_err::create_dir_all(workspace.fixtures_folder())?;
        // New problems appear in these two, and they hold most of the files that matter.
        watcher.cover(&workspace.crates_folder(), RecursiveMode::Recursive)?;
        watcher.cover(&workspace.fixtures_folder(), RecursiveMode::Recursive)?;
        watcher.cover(&workspace.config_folder(), RecursiveMode::NonRecursive)?;
        watcher.cover(&workspace.root, RecursiveMode::NonRecursive)?;
        Ok(Self {
            watcher,
            followed: BTreeMap::new(),
            seen: HashMap::new(),
            lock_file: Reading::default(),
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.followed.keys().cloned().collect()
    }

    pub fn follows(&self, problem: &str) -> bool {
        self.followed.contains_key(problem)
    }

    /// Whether a look would find a change to this very file.
    pub fn follows_file(&self, path: &Utf8Path) -> bool {
        self.seen.contains_key(&Entry::File(path.to_owned()))
    }

    /// Lists what a problem's verdicts depend on, and notes the state of whatever is new in that list.
    pub fn follow(&mut self, workspace: &Workspace, problem: &str) {
        let Some(package) = workspace.member(problem) else { return };
        let files = VerdictFiles::of_package(workspace, package);
        for entry in files.entries() {
            if !self.seen.contains_key(entry) {
                self.watch_folder_of(workspace, entry);
                self.seen.insert(entry.clone(), entry.read());
            }
        }
        let standing = self.followed.remove(problem).and_then(|old| old.standing);
        let folder = package_folder(package).to_owned();
        self.followed.insert(problem.to_owned(), Followed { files, folder, standing });
    }

    pub fn forget(&mut self, problem: &str) {
        self.followed.remove(problem);
        self.seen.retain(|entry, _| self.followed.values().any(|it| it.files.contains(entry)));
    }

    /// The digest of a followed problem's files, as they were at the last look.
    pub fn digest(&self, workspace: &Workspace, problem: &str) -> VerdictDigest {
        let Some(Followed { files, .. }) = self.followed.get(problem) else {
            return VerdictDigest::default();
        };
        let mut digester = Digester::new(workspace);
        for entry in files.entries() {
            digester.assume(entry, &self.seen[entry]);
        }
        digester.digest(files)
    }

    /// Later looks hold a problem to its standing too: to its dependencies, and to its file to submit.
    pub fn set_standing(&mut self, problem: &str, standing: Option<Standing>) {
        if let Some(followed) = self.followed.get_mut(problem) {
            followed.standing = standing;
        }
    }

    pub fn standing(&self, problem: &str) -> Option<&Standing> {
        self.followed.get(problem)?.standing.as_ref()
    }

    /// Looks at every followed file. The dates of the `doubted` problem's files are not believed.
    pub fn look(
        &mut self,
        workspace: &Workspace,
        hints: &Hints,
        doubted: Option<&str>,
    ) -> Findings {
        let touched = self.read_again(hints, doubted);
        let lock_file = Entry::File(workspace.root.join("Cargo.lock"));
        let has_new_lock = !self.lock_file.has_dates_of(&lock_file.paths());
        if has_new_lock {
            self.lock_file = lock_file.read();
        }
        let digester = Digester::new(workspace);

        let mut findings = Findings::default();
        let mut changes = Vec::new();
        for (name, followed) in &self.followed {
            let mut causes = Vec::new();
            for (entry, touch) in touched.iter().filter(|(entry, _)| followed.files.contains(entry))
            {
                findings.has_new_settings |= !touch.is_same_text && is_manifest(entry.path());
                let cause = followed.cause_of(entry, touch, &workspace.fixtures_folder());
                causes.extend(cause.map(|cause| (cause, touch.saved_at)));
            }
            if let Some(standing) = &followed.standing {
                let has_other_dependencies = has_new_lock
                    && digester.digest_of_dependencies(name) != standing.digest.dependencies;
                findings.has_new_settings |= has_other_dependencies;
                // The user has edited it, or `cargo clean` has removed it.
                let has_lost_file =
                    standing.file.is_some() && standing.read_file(workspace, name).is_none();
                if has_other_dependencies || has_lost_file {
                    causes.push((Cause::Elsewhere, None));
                }
            }
            if let Some((cause, saved_at)) = combine(&causes) {
                changes.push((saved_at, name.clone(), cause));
            }
        }
        changes.sort();
        findings.changes = changes.into_iter().map(|(_, name, cause)| (name, cause)).collect();
        findings
    }

    /// Brings `seen` up to date, and returns the entries that were not.
    fn read_again(&mut self, hints: &Hints, doubted: Option<&str>) -> Vec<(Entry, Touched)> {
        let doubted = doubted.and_then(|name| self.followed.get(name));
        let mut touched = Vec::new();
        for (entry, seen) in &mut self.seen {
            let is_in_doubt = hints.is_incomplete
                || hints.paths.iter().any(|path| seen.get(path).is_some())
                || doubted.is_some_and(|problem| problem.files.contains(entry));
            if !is_in_doubt && seen.has_dates_of(&entry.paths()) {
                continue;
            }
            let now = entry.read();
            let is_same_text = now.digest() == seen.digest();
            let saved_at = now.last_modified();
            if !is_same_text || saved_at != seen.last_modified() {
                touched.push((entry.clone(), Touched { is_same_text, saved_at }));
            }
            *seen = now;
        }
        touched
    }

    fn watch_folder_of(&mut self, workspace: &Workspace, entry: &Entry) {
        let path = files::normalize(entry.path());
        if path.starts_with(workspace.crates_folder())
            || path.starts_with(workspace.fixtures_folder())
        {
            return;
        }
        // If this fails, the next look finds the change all the same.
        _ = match entry {
            Entry::File(_) => {
                self.watcher.cover(&path.with_file_name(""), RecursiveMode::NonRecursive)
            }
            Entry::Folder(_) | Entry::RustFiles(_) => {
                self.watcher.cover(&path, RecursiveMode::Recursive)
            }
        };
    }
}

impl Followed {
    /// Returns `None` if the touch means nothing for this problem.
    fn cause_of(&self, entry: &Entry, touch: &Touched, all_fixtures: &Utf8Path) -> Option<Cause> {
        let path = files::normalize(entry.path());
        match (path.starts_with(&self.folder), touch.is_same_text) {
            (true, false) => Some(Cause::Saved),
            (true, true) => Some(Cause::SavedAgain),
            (false, true) => None,
            (false, false) if path.starts_with(all_fixtures) => Some(Cause::Cases),
            (false, false) => Some(Cause::Elsewhere),
        }
    }
}

/// The one cause that stands for several, with the time of the last.
fn combine(causes: &[(Cause, Option<SystemTime>)]) -> Option<(Cause, Option<SystemTime>)> {
    let saved_at = causes.iter().map(|&(_, time)| time).max()?;
    let (first, _) = causes[0];
    if causes.iter().all(|&(cause, _)| cause == first) {
        return Some((first, saved_at));
    }
    let is_a_save =
        causes.iter().any(|(cause, _)| matches!(cause, Cause::Saved | Cause::SavedAgain));
    Some((if is_a_save { Cause::Saved } else { Cause::Elsewhere }, saved_at))
}

/// Whether a file says how programs are built or judged, so that the workspace must be read again.
pub fn is_manifest(path: &Utf8Path) -> bool {
    matches!(path.file_name(), Some("Cargo.toml" | "judges.toml"))
}
