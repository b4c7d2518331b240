//! What a round does when files change.

use super::Round;
use crate::build::Digester;
use crate::watch::dependents::{Touch, is_manifest};
use crate::watch::event::WatchEvent;
use crate::watch::job::Work;
use crate::watch::queue::Turn;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeMap;

impl Round<'_> {
    /// Deals with all that the watcher has gathered.
    pub fn on_changes(&mut self) -> Result<()> {
        let (changes, covered) = self.dependents.take_changes(&self.workspace);
        self.report(None, covered)?;
        let paths: Vec<Utf8PathBuf> = changes.paths.into_iter().collect();
        self.on_changes_at(&paths, changes.is_incomplete)
    }

    /// Has every problem judged again whose verdict may not hold after changes at `paths`. If those are
    /// not all the changes, every problem in the round is looked at.
    pub(super) fn on_changes_at(&mut self, paths: &[Utf8PathBuf], has_more: bool) -> Result<()> {
        let has_new_lock = has_more || paths.contains(&self.workspace.root.join("Cargo.lock"));
        let mut touched = self.dependents.touched_by(paths);
        if has_new_lock {
            for name in self.players.keys() {
                touched.entry(name.clone()).or_insert(Touch::Around);
            }
        }
        let changed = self.really_changed(&touched, has_new_lock);
        let chosen = self.choose_for_judging(&changed, paths);

        for name in &changed {
            if !chosen.contains(name) && self.players.contains_key(name) {
                self.leave(name)?;
            }
        }
        for name in &chosen {
            log::debug!("{name} is judged again, after changes at {paths:?}");
            self.rejudge(name, paths)?;
        }
        let is_stressing = self.queue.running().is_some_and(|turn| turn.work == Work::Stress);
        if let Some(name) = chosen.last()
            && self.owns_any(name, paths)
            // Stress and the key that applies a setting write files too, and those are not the user's saves.
            && !is_stressing
            && touched[name] != Touch::Manifest
        {
            self.tell(WatchEvent::Saved { problem: name })?;
        }

        // A folder that is put back may hold a manifest, and we hear only of the folder.
        let has_moved = changed.iter().any(|name| touched[name] == Touch::Around);
        if has_more || has_moved || paths.iter().any(|path| self.may_reshape_workspace(path)) {
            self.reload()?;
            self.add_kept_tasks()?;
        }
        Ok(())
    }

    /// Those of the touched problems whose files are not as we last saw them.
    fn really_changed(&self, touched: &BTreeMap<String, Touch>, has_new_lock: bool) -> Vec<String> {
        let mut digester = Digester::new(&self.workspace);
        let mut changed = Vec::new();
        for (name, &touch) in touched {
            let has_changed = match self.players.get(name) {
                // A problem that comes with `git pull` has not been saved.
                None => touch != Touch::Around,
                // A job may have read the workspace before this change, and the files after it.
                Some(_) if touch == Touch::Manifest => true,
                Some(player) => {
                    let now = digester.digest_without_dependencies(&player.files);
                    // Saving the same text asks for a verdict, and one may be on its way already.
                    let is_saved_again = now.dates != player.digest.dates
                        && touch == Touch::File
                        && !self.queue.is_judging(name);
                    let has_other_dependencies = has_new_lock
                        && player.standing.as_ref().is_some_and(|standing| {
                            digester.digest(&player.files).dependencies
                                != standing.digest.dependencies
                        });
                    now.contents != player.digest.contents
                        || is_saved_again
                        || has_other_dependencies
                }
            };
            if has_changed {
                changed.push(name.clone());
            }
        }
        changed
    }

    /// Those of the changed problems that are to be judged, the most urgent last.
    fn choose_for_judging(&self, changed: &[String], paths: &[Utf8PathBuf]) -> Vec<String> {
        let is_active = |name: &String| self.players.get(name).is_some_and(|it| it.is_active);
        let mut chosen = changed.to_vec();
        if self.is_closed {
            chosen.retain(is_active);
        } else if self.players.values().any(|player| player.is_active) {
            // Hundreds of old problems may use a library. A save of it is for those of the round.
            chosen.retain(|name| is_active(name) || self.owns_any(name, paths));
        } else if !self.players.is_empty() {
            // Until the first save, the round is made of the rows that were restored.
            chosen.retain(|name| self.players.contains_key(name) || self.owns_any(name, paths));
        }
        chosen.reverse();
        chosen.sort_by_cached_key(|name| self.owns_any(name, paths));
        chosen
    }

    fn rejudge(&mut self, name: &str, paths: &[Utf8PathBuf]) -> Result<()> {
        // Stress saves its first failure and then shrinks it, and must not be cut short by its own case.
        let is_stressed = |turn: &Turn| turn.problem == name && turn.work == Work::Stress;
        let fixtures = self.workspace.fixtures_folder();
        if self.queue.running().is_some_and(is_stressed)
            && !paths.iter().any(|path| is_source(path) && !path.starts_with(&fixtures))
        {
            self.reset(name)?;
            self.queue.put_next(Turn { problem: name.to_owned(), work: Work::Judge });
            return Ok(());
        }
        self.judge_first(name)
    }

    fn owns_any(&self, name: &str, paths: &[Utf8PathBuf]) -> bool {
        let Some(package) = self.workspace.member(name) else { return false };
        paths.iter().any(|path| self.workspace.is_in_problem(path, package))
    }

    /// Whether cargo might describe the workspace in another way after a change at `path`.
    fn may_reshape_workspace(&self, path: &Utf8Path) -> bool {
        let is_a_crate = path.parent() == Some(&self.workspace.crates_folder());
        // What is missing may be a crate's `main.rs`, or a whole library outside the workspace.
        let may_mend_it = self.is_broken && (is_source(path) || path.is_dir());
        is_manifest(path) || is_a_crate || may_mend_it || path.file_name() == Some("Cargo.lock")
    }
}

fn is_source(path: &Utf8Path) -> bool {
    packages::Language::of(path).is_some() || is_manifest(path)
}
