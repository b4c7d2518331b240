//! What a round does with a task from the browser.
//!
//! The extension never sends a task twice by itself, so one that cannot be added now must be kept.

use super::Round;
use crate::scaffold::{self, Arrival};
use crate::watch::event::WatchEvent;
use anyhow::Result;
use packages::{BrowserTask, Request};

impl Round<'_> {
    pub fn on_request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Task(task) => self.kept_tasks.push_back(*task),
            Request::Refused(refusal) => return self.tell(WatchEvent::RequestRefused(&refusal)),
        }
        // A manifest may have been broken or mended without our hearing of it.
        self.reload()?;
        self.add_kept_tasks()?;
        match self.kept_tasks.back() {
            Some(task) => self.tell(WatchEvent::TaskKept { title: &task.problem.settings.title }),
            None => Ok(()),
        }
    }

    pub(super) fn add_kept_tasks(&mut self) -> Result<()> {
        while !self.is_broken
            && let Some(task) = self.kept_tasks.pop_front()
        {
            if !self.add_task(&task)? {
                self.kept_tasks.push_front(task);
                break;
            }
        }
        Ok(())
    }

    /// Returns `false` if the task has to wait until the workspace is mended.
    fn add_task(&mut self, task: &BrowserTask) -> Result<bool> {
        match scaffold::add_to_round(&self.workspace, task.clone(), &self.context.silent()) {
            Ok(Arrival::Added { new, workspace }) => {
                self.workspace = workspace.into();
                self.join(&new.name)?;
                self.tell(WatchEvent::Added { problem: &new.name, imported: &new.imported })?;
            }
            Ok(Arrival::Known { name, updates }) => {
                let is_judged = self.players.get(&name).is_some_and(|it| it.standing.is_some());
                if updates.iter().any(|update| update.is_a_change()) {
                    self.reload()?;
                    self.judge_first(&name)?;
                } else if !is_judged && !self.queue.is_judging(&name) {
                    self.join(&name)?;
                }
                self.players.entry(name.clone()).or_default().is_active = true;
                self.tell(WatchEvent::Resent { problem: &name, updates: &updates })?;
            }
            Err(error) => {
                self.reload()?;
                if self.is_broken {
                    return Ok(false);
                }
                let title = &task.problem.settings.title;
                let error = error.context(format!("`{title}` was not added; send it again"));
                self.tell(WatchEvent::Error { problem: None, error: &error })?;
            }
        }
        Ok(true)
    }
}
