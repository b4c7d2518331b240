//! The state of a round: its problems, what is known of each, and whose turn is next.
//!
//! Nothing slow may happen here, since saves wait meanwhile. Each kind of message has a file:
//! `saves`, `tasks` from the browser, the user's `orders`, and the `results` of jobs.

mod orders;
mod results;
mod saves;
mod tasks;

use super::attempt::HeadStart;
use super::changes::Watcher;
use super::dependents::Dependents;
use super::event::{OnEvent, WatchEvent};
use super::job::{Job, Work};
use super::queue::{Queue, Turn};
use crate::build::{Digester, VerdictDigest, VerdictFiles};
use crate::context::Context;
use crate::verify::{self, Standing};
use crate::workspace::Workspace;
use anyhow::Result;
use packages::BrowserTask;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub struct Round<'a> {
    workspace: Arc<Workspace>,
    /// Whether the workspace could not be read again, so that `workspace` is an old picture of it.
    is_broken: bool,
    dependents: Dependents,
    /// The problems that are in the round, and those that still have a file from an earlier one.
    players: BTreeMap<String, Player>,
    /// Whether the user has named the problems, so that no other joins by being saved.
    is_closed: bool,
    queue: Queue,
    /// The tasks from the browser that are waiting for the workspace to be mended.
    kept_tasks: VecDeque<BrowserTask>,
    context: &'a Context<'a>,
    on_event: OnEvent<'a>,
}

/// What is remembered of a problem between its jobs.
#[derive(Default)]
struct Player {
    /// Whether it was named, sent or saved in this round.
    is_active: bool,
    /// What its verdicts depend on, and the state of that when we last acted on it.
    files: VerdictFiles,
    digest: VerdictDigest,
    /// This is `None` unless it has been judged in that state.
    standing: Option<Standing>,
    head_start: HeadStart,
}

impl<'a> Round<'a> {
    /// Starts a round in which the `named` problems and contests are waiting to be judged.
    pub fn start(
        workspace: &Workspace,
        named: &[String],
        watcher: Watcher,
        context: &'a Context,
        on_event: OnEvent<'a>,
    ) -> Result<Self> {
        let mut problems = Vec::new();
        for name in named {
            problems.extend(workspace.problem_or_contest(name, context)?);
        }
        let mut round = Self {
            workspace: Arc::new(workspace.clone()),
            is_broken: false,
            dependents: Dependents::new(watcher),
            players: BTreeMap::new(),
            is_closed: !named.is_empty(),
            queue: Queue::default(),
            kept_tasks: VecDeque::new(),
            context,
            on_event,
        };
        fs_err::create_dir_all(workspace.fixtures_folder())?;
        round.dependents.follow_all(workspace)?;
        round.restore_current_files()?;
        for problem in problems.iter().rev() {
            round.judge_first(&problem.name)?;
        }
        if let Some(first) = problems.first() {
            round.tell(WatchEvent::Saved { problem: &first.name })?;
        }
        Ok(round)
    }

    /// The next job, if none is running and one is waiting.
    pub fn next_job(&mut self) -> Option<Job> {
        if self.is_broken {
            return None;
        }
        let running = self.queue.start_next()?;
        let player = self.players.get(&running.turn.problem);
        let head_start = player.map(|player| player.head_start.clone()).unwrap_or_default();
        Some(Job { running, workspace: Arc::clone(&self.workspace), head_start })
    }

    /// Keeps the files of an earlier round that are still current, and removes all others.
    fn restore_current_files(&mut self) -> Result<()> {
        let workspace = Arc::clone(&self.workspace);
        let mut current = verify::withdraw_stale_files(&workspace)?;
        current.sort_by_key(|(_, standing)| standing.judged_at);

        let mut digester = Digester::new(&workspace);
        for (name, standing) in current {
            self.observe(&name, &mut digester)?;
            let player = self.players.entry(name.clone()).or_default();
            // A save may have come in this very moment. Its event will then find a difference.
            player.digest.contents = standing.digest.contents;
            player.standing = Some(standing.clone());
            if !self.is_closed {
                self.tell(WatchEvent::Restored { problem: &name, standing: &standing })?;
            }
        }
        // Nothing says what any other file there was made from.
        for package in workspace.problem_packages() {
            if !self.players.contains_key(package.name.as_str()) {
                verify::withdraw_files(&workspace, &package.name)?;
            }
        }
        Ok(())
    }

    /// Has a problem judged next. What was running gets its turn after that.
    fn judge_first(&mut self, name: &str) -> Result<()> {
        self.reset(name)?;
        self.queue.interrupt_with(Turn { problem: name.to_owned(), work: Work::Judge });
        Ok(())
    }

    /// Takes back a problem's verdict and its file, because it is about to be judged again.
    fn reset(&mut self, name: &str) -> Result<()> {
        self.withdraw_files(name)?;
        self.join(name)?;
        self.players.entry(name.to_owned()).or_default().standing = None;
        self.tell(WatchEvent::Waiting { problem: name })
    }

    /// Makes a problem one of the round, in the state in which it is now.
    fn join(&mut self, name: &str) -> Result<()> {
        let workspace = Arc::clone(&self.workspace);
        self.observe(name, &mut Digester::new(&workspace))?;
        self.players.entry(name.to_owned()).or_default().is_active = true;
        Ok(())
    }

    /// Lists what a problem's verdicts depend on, watches that, and notes the state that it is in.
    fn observe(&mut self, name: &str, digester: &mut Digester) -> Result<()> {
        let Some(package) = self.workspace.member(name) else { return Ok(()) };
        let files = VerdictFiles::of_package(&self.workspace, package);
        let followed = self.dependents.follow(&self.workspace, name, &files);
        let player = self.players.entry(name.to_owned()).or_default();
        player.digest = digester.digest_without_dependencies(&files);
        player.files = files;
        self.report(Some(name), followed)
    }

    fn leave(&mut self, name: &str) -> Result<()> {
        self.withdraw_files(name)?;
        self.players.remove(name);
        self.queue.remove_problem(name);
        self.tell(WatchEvent::Left { problem: name })
    }

    /// On Windows, a file that is open in some editors cannot be removed.
    fn withdraw_files(&self, name: &str) -> Result<()> {
        self.report(Some(name), verify::withdraw_files(&self.workspace, name))
    }

    /// Reads the workspace again. If that fails, the round waits for a save that mends it.
    fn reload(&mut self) -> Result<()> {
        let reloaded = self.workspace.reload().and_then(|workspace| {
            workspace.judge_profiles()?;
            Ok(workspace)
        });
        match reloaded {
            Ok(workspace) => self.workspace = Arc::new(workspace),
            Err(error) => {
                self.is_broken = true;
                return self.tell(WatchEvent::WorkspaceBroken(&error));
            }
        }
        if std::mem::take(&mut self.is_broken) {
            self.tell(WatchEvent::WorkspaceMended)?;
        }

        let mut followed = self.dependents.follow_all(&self.workspace);
        for (name, player) in &mut self.players {
            player.head_start.shortcut = None;
            followed = followed.and(self.dependents.follow(&self.workspace, name, &player.files));
        }
        let is_gone = |name: &&String| self.workspace.member(name).is_none();
        for name in self.players.keys().filter(is_gone).cloned().collect::<Vec<_>>() {
            self.leave(&name)?;
        }
        self.report(None, followed)
    }

    /// Tells of a failure, if there was one, and goes on. Only a failure to tell is an `Err`.
    fn report(&self, problem: Option<&str>, result: Result<()>) -> Result<()> {
        match result {
            Ok(()) => Ok(()),
            Err(error) => self.tell(WatchEvent::Error { problem, error: &error }),
        }
    }

    fn tell(&self, event: WatchEvent) -> Result<()> {
        (self.on_event)(event)
    }
}
