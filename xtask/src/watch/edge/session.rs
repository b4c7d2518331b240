//! What the edge holds for a running round, and how it keeps up with the workspace.

use super::attempt::{Attempt, HeadStart};
use super::job::JobResult;
use super::keyboard::{Errand, KeyboardNews};
use super::saves::{Findings, Saves, is_manifest};
use super::screen::Screen;
use super::watcher::Hints;
use crate::build::VerdictFiles;
use crate::ui::text::escape;
use crate::watch::state::event::{Cause, Ending, Event, JobId, ProblemKind};
use crate::watch::state::round::Round;
use crate::workspace::{Recent, Workspace, package_folder};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use packages::Request;
use sandbox::{Cancel, Launcher};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::Sender;

pub struct Session {
    pub round: Round,
    /// The events that the round has yet to be given.
    pub events: VecDeque<Event>,
    /// How the round has ended, once it has.
    pub ending: Option<Ending>,
    pub view: View,
    /// If it cannot be read again, this is an old picture of it.
    pub workspace: Arc<Workspace>,
    pub saves: Saves,
    /// If the user has named some problems, no other joins by being saved.
    pub named: Option<BTreeSet<String>>,
    /// Whether a file has changed since those of the problems off the board were last checked.
    pub may_have_stale_files: bool,

    pub sender: Sender<Message>,
    pub launcher: Launcher,
    /// These end the jobs that are running.
    pub cancels: HashMap<JobId, Cancel>,
    pub head_starts: HashMap<String, HeadStart>,
    /// The last problem that was judged. If its bundle is next, that saves building it again.
    pub last_attempt: Option<Attempt>,
    /// The note on a newer compiler holds for every bundle, so it is shown only with the first.
    pub has_told_of_compiler: bool,
}

pub enum View {
    Board {
        screen: Screen,
        /// The user's programs, for the thread that reads the keys to run.
        errands: Vec<Errand>,
    },
    Lines,
    Json,
}

/// What other threads send to the one that owns the session.
pub enum Message {
    Event(Event),
    /// The watcher has hints waiting.
    FilesChanged,
    Requested(Box<Request>),
    Keyboard(KeyboardNews),
    JobEnded(JobId, Box<Result<JobResult>>),
}

impl Session {
    pub fn push(&mut self, event: Event) {
        self.events.push_back(event);
    }

    /// Tells of a failure, if there was one, and goes on.
    pub fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.push(Event::Message(describe_error(&error)));
        }
    }

    /// Looks for changes, with whatever the system has reported. See [`Saves::look`] for `doubted`.
    pub fn look(&mut self, doubted: Option<&str>) {
        let changes = self.find_changes(doubted);
        if !changes.is_empty() {
            self.push(Event::Changed(changes));
        }
    }

    /// As [`Session::look`], after we have changed a problem ourselves. That is no save of the user's.
    pub fn look_after_changing(&mut self, problem: &str) {
        let mut changes = self.find_changes(Some(problem));
        for (_, cause) in changes.iter_mut().filter(|(name, _)| name == problem) {
            *cause = Cause::Elsewhere;
        }
        self.push(Event::Changed(changes));
    }

    fn find_changes(&mut self, doubted: Option<&str>) -> Vec<(String, Cause)> {
        let hints = self.saves.watcher.take_hints();
        self.may_have_stale_files |= !hints.paths.is_empty();
        let Findings { mut changes, has_new_settings } =
            self.saves.look(&self.workspace, &hints, doubted);
        let joiners = self.find_joiners(&hints);
        for (name, _) in &joiners {
            self.saves.follow(&self.workspace, name);
        }

        let may_be_mended =
            self.round.breakage.is_some() && (!changes.is_empty() || !hints.paths.is_empty());
        let may_be_reshaped =
            hints.is_incomplete || hints.paths.iter().any(|path| self.may_reshape_workspace(path));
        // A joiner's manifest may have been saved with its solver.
        let has_new_manifest =
            !joiners.is_empty() && hints.paths.iter().any(|path| is_manifest(path));
        changes.extend(joiners);
        if has_new_settings || may_be_mended || may_be_reshaped || has_new_manifest {
            for name in self.reload() {
                if !changes.iter().any(|(other, _)| *other == name) {
                    changes.push((name, Cause::Elsewhere));
                }
            }
        }
        for (name, cause) in &changes {
            if *cause == Cause::Saved {
                Recent::update(&self.workspace, |recent| recent.join_round(name));
            }
        }
        changes
    }

    /// The problems off the board that a save brings onto it.
    fn find_joiners(&self, hints: &Hints) -> Vec<(String, Cause)> {
        let mut joiners = Vec::new();
        let saved: Vec<&Utf8PathBuf> = hints.paths.iter().filter(|path| path.is_file()).collect();
        if saved.is_empty() || hints.is_incomplete {
            return joiners;
        }
        // Hundreds of old problems may use a library, so its save is for the round's, if it has any.
        let takes_any_user =
            self.round.rows.is_empty() && saved.iter().any(|it| it.extension() == Some("rs"));
        for package in self.workspace.problem_packages() {
            let name = package.name.as_str();
            if self.saves.follows(name)
                || self.named.as_ref().is_some_and(|named| !named.contains(name))
            {
                continue;
            }
            let own: Vec<_> =
                saved.iter().filter(|path| self.workspace.is_in_problem(path, package)).collect();
            if own.is_empty() && !takes_any_user {
                continue;
            }
            let files = VerdictFiles::of_package(&self.workspace, package);
            if own.iter().any(|path| files.takes(path)) {
                joiners.push((name.to_owned(), Cause::Saved));
            } else if takes_any_user && saved.iter().any(|path| files.takes(path)) {
                joiners.push((name.to_owned(), Cause::Elsewhere));
            }
        }
        joiners
    }

    /// Whether cargo might describe the workspace in another way, after a change that no look would find.
    fn may_reshape_workspace(&self, path: &Utf8Path) -> bool {
        let members = &self.workspace.members;
        if path.parent() == Some(&self.workspace.crates_folder()) {
            return path.is_dir() != members.iter().any(|member| package_folder(member) == path);
        }
        if path.ends_with("src/lib.rs") {
            let mut targets = members.iter().flat_map(|member| &member.targets);
            return path.is_file() != targets.any(|target| target.src_path == path);
        }
        is_manifest(path) && !self.saves.follows_file(path)
    }

    /// Reads the workspace again, and returns the followed problems that cargo now describes in another way.
    pub fn reload(&mut self) -> Vec<String> {
        let reloaded = self.workspace.reload().and_then(|workspace| {
            workspace.judge_profiles()?;
            Ok(workspace)
        });
        match reloaded {
            Ok(workspace) => self.take_workspace(workspace),
            Err(error) => {
                self.push(Event::WorkspaceRead(Err(describe_error(&error))));
                Vec::new()
            }
        }
    }

    /// Takes a new picture of the workspace, and returns as [`Session::reload`] does.
    pub fn take_workspace(&mut self, workspace: Workspace) -> Vec<String> {
        let mut changed = self.saves.names();
        changed.retain(|name| workspace.member(name) != self.workspace.member(name));
        let mut problems = BTreeMap::new();
        for package in workspace.problem_packages() {
            let is_interactive = package.metadata["problem"].get("interactor").is_some();
            let kind = if is_interactive { ProblemKind::Interactive } else { ProblemKind::Batch };
            problems.insert(package.name.to_string(), kind);
        }
        self.push(Event::WorkspaceRead(Ok(problems)));
        for head_start in self.head_starts.values_mut() {
            head_start.shortcut = None;
        }
        self.workspace = Arc::new(workspace);
        changed
    }
}

pub fn describe_error(error: &anyhow::Error) -> String {
    escape(format!("{error:#}"))
}
