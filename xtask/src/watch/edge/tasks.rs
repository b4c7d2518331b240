//! Puts problems on the board: those of the last round, those that were named, and the browser's tasks.

use super::results::as_ready_file;
use super::session::{Session, describe_error};
use crate::context::Context;
use crate::scaffold::{
    Arrivals, NewProblem, add_to_round, describe_updates, is_still_the_template,
};
use crate::ui::text::escape_line;
use crate::verify::{self, Standing};
use crate::watch::state::event::{Cause, Entrance, Event, ReadyFile};
use crate::workspace::{Problem, Recent, Workspace};
use packages::BrowserTask;

impl Session {
    /// Brings back the last round, or else has the `named` problems judged.
    pub fn start_round(&mut self, named: &[Problem]) {
        self.take_workspace(Workspace::clone(&self.workspace));
        if let Err(error) = self.workspace.judge_profiles() {
            self.push(Event::WorkspaceRead(Err(describe_error(&error))));
        }
        self.withdraw_stale_files();
        if named.is_empty() {
            for name in Recent::load(&self.workspace).round {
                self.restore(&name);
            }
            return;
        }
        Recent::update(&self.workspace, |recent| {
            recent.round = named.iter().rev().map(|problem| problem.name.clone()).collect();
        });
        let mut changes = Vec::new();
        for problem in named {
            self.saves.follow(&self.workspace, &problem.name);
            if is_still_the_template(&self.workspace, problem) {
                self.push(Event::Joined(problem.name.clone(), Entrance::Untouched));
            } else {
                changes.insert(0, (problem.name.clone(), Cause::Saved));
            }
        }
        self.push(Event::Changed(changes));
    }

    /// Shows a problem as it last stood, or has it judged if that no longer holds.
    fn restore(&mut self, name: &str) {
        if self.workspace.member(name).is_none() {
            return;
        }
        self.saves.follow(&self.workspace, name);
        if self.is_template(name) {
            return self.push(Event::Joined(name.to_owned(), Entrance::Untouched));
        }
        let digest = self.saves.digest(&self.workspace, name);
        if let Some(standing) = Standing::load(&self.workspace, name)
            && standing.is_current(digest)
            && let Some(file) = ready_file(&self.workspace, name, &standing)
        {
            let entrance = Entrance::Restored { score: standing.score.clone(), file };
            self.saves.set_standing(name, Some(standing));
            return self.push(Event::Joined(name.to_owned(), entrance));
        }
        self.push(Event::Changed(vec![(name.to_owned(), Cause::Elsewhere)]));
    }

    pub fn add_tasks(&mut self, tasks: Vec<BrowserTask>) {
        let context = Context::without_progress(&self.launcher);
        let error = match add_to_round(&self.workspace, &tasks, &context) {
            Ok(arrivals) => return self.take_arrivals(arrivals),
            Err(error) => error,
        };
        // A manifest may have been broken without our hearing of it. The tasks then wait for that.
        if self.workspace.reload().is_err() {
            self.reload();
            return self.push(Event::TasksSent(tasks));
        }
        if let [task] = &tasks[..] {
            let title = &task.problem.settings.title;
            return self
                .report(Err(error.context(format!("`{title}` was not added; send it again"))));
        }
        // One task that cannot be added must not cost the others.
        for task in tasks {
            self.add_tasks(vec![task]);
        }
    }

    fn take_arrivals(&mut self, arrivals: Arrivals) {
        let mut changed = match arrivals.workspace {
            Some(workspace) => self.take_workspace(workspace),
            None => Vec::new(),
        };
        for NewProblem { name, imported, .. } in arrivals.added {
            let as_note = |warning: &String| escape_line(format!("{name}: {warning}")).into();
            let notes = imported.warnings.iter().map(as_note).collect();
            self.saves.follow(&self.workspace, &name);
            // A save in this very moment is older than what `follow` has seen.
            if !self.is_template(&name) {
                changed.push(name.clone());
            }
            self.push(Event::Joined(name, Entrance::Added { notes }));
        }
        self.push(Event::Changed(changed.into_iter().map(|it| (it, Cause::Elsewhere)).collect()));

        for (name, updates) in arrivals.known {
            if self.saves.follows(&name) {
                self.look_after_changing(&name);
            } else {
                // Its limits may have been changed.
                self.reload();
                self.restore(&name);
            }
            self.push(Event::Joined(name.clone(), Entrance::Resent));
            match updates {
                Ok(updates) => self.push(Event::Message(describe_updates(&name, &updates))),
                Err(error) => self.report(Err(error)),
            }
        }
        if !arrivals.repeated.is_empty() {
            self.add_tasks(arrivals.repeated);
        }
    }

    /// Takes away the outdated files of the problems that are off the board.
    pub fn withdraw_stale_files(&mut self) {
        self.may_have_stale_files = false;
        let moved = verify::withdraw_stale_files(&self.workspace, &self.saves.names());
        self.tell_of_moves(moved);
    }

    fn is_template(&self, name: &str) -> bool {
        let problem = self.workspace.problem_named(name);
        problem.is_ok_and(|problem| is_still_the_template(&self.workspace, &problem))
    }
}

/// The file that goes with a standing. Returns `None` if it has none, or that is not as it was written.
fn ready_file(workspace: &Workspace, problem: &str, standing: &Standing) -> Option<ReadyFile> {
    let record = standing.file.as_ref()?;
    Some(as_ready_file(workspace, problem, record, &standing.read_file(workspace, problem)?))
}
