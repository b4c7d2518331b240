//! The problems of a round, which of them are due, and their bundles on disk.

use super::attempt::{Attempt, Job};
use super::saves::{self, Watcher};
use super::{Event, Report};
use crate::caller::Caller;
use crate::files::{self, Existing};
use crate::import::Arrival;
use crate::sandbox::Cancel;
use crate::scaffold::{self, Arrived};
use crate::workspace::Workspace;
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Round<'a> {
    workspace: Arc<Workspace>,
    /// A manifest may have changed since it was read.
    is_stale: bool,
    watcher: Watcher,
    /// Each problem, with the case that it failed last.
    problems: BTreeMap<String, Option<String>>,
    /// Whether problems were named, so that no other joins by being saved.
    is_closed: bool,
    /// The next to be judged comes last.
    due: Vec<String>,
    running: Option<Running>,
    caller: &'a Caller<'a>,
    report: Report<'a>,
}

struct Running {
    problem: String,
    /// `None` once it has been used.
    cancel: Option<Cancel>,
}

impl<'a> Round<'a> {
    pub fn start(
        workspace: &Workspace,
        named: &[String],
        mut watcher: Watcher,
        caller: &'a Caller,
        report: Report<'a>,
    ) -> Result<Self> {
        let named: Vec<_> =
            named.iter().map(|name| workspace.problem_or_contest(name)).collect::<Result<_>>()?;
        watcher.cover(workspace)?;
        let (workspace, problems, is_closed) =
            (Arc::new(workspace.clone()), BTreeMap::new(), !named.is_empty());
        let mut round = Self {
            workspace,
            is_stale: false,
            watcher,
            problems,
            is_closed,
            due: Vec::new(),
            running: None,
            caller,
            report,
        };
        // Nobody saw the saves since these were written.
        round
            .workspace
            .problem_packages()
            .try_for_each(|package| files::remove_if_present(&round.bundle_path(&package.name)))?;
        named.iter().flatten().rev().try_for_each(|problem| round.touch(&problem.name))?;
        Ok(round)
    }

    pub fn saved(&mut self, path: Option<&Utf8Path>) -> Result<()> {
        let Some(path) = path else {
            self.is_stale = true;
            return Vec::from_iter(self.problems.keys().cloned())
                .iter()
                .try_for_each(|name| self.touch(name));
        };
        if saves::is_noise(&self.workspace, path) {
            return Ok(());
        }
        let home = [self.workspace.root.join("crates"), self.workspace.fixtures()];
        if home.iter().any(|home| path.parent() == Some(home)) {
            // A whole problem has come or gone, which is no save.
            self.is_stale = true;
            return Ok(());
        }
        self.is_stale |= path.file_name() == Some("Cargo.toml");
        if self.workspace.owner(path).is_none() {
            self.refresh()?;
        }
        let workspace = Arc::clone(&self.workspace);
        let (owner, users) = (
            workspace.owner(path).map(|package| package.name.as_str()),
            saves::users_of(&workspace, path),
        );
        let playing =
            Vec::from_iter(users.iter().copied().filter(|name| self.problems.contains_key(*name)));
        // A library's save is for the round, if any of the round uses it.
        let names = if playing.is_empty() { users } else { playing };
        for name in names.into_iter().rev().chain(owner) {
            if !self.is_closed || self.problems.contains_key(name) {
                self.touch(name)?;
            }
        }
        Ok(())
    }

    pub fn arrived(&mut self, arrival: Arrival) -> Result<()> {
        self.refresh()?;
        let arrived = match arrival {
            Ok(task) => scaffold::arrive(&self.workspace, task.draft, &self.caller.deaf()),
            Err(reason) => {
                return (self.report)(Event::Trouble(None, format!("refused a request: {reason}")));
            }
        };
        let (name, draft) = match &arrived {
            Ok(Arrived::Added(name, draft)) => (name, Some(&**draft)),
            Ok(Arrived::Known(name)) => (name, None),
            Err(error) => return (self.report)(Event::Trouble(None, format!("{error:#}"))),
        };
        self.is_stale |= draft.is_some();
        self.problems.entry(name.clone()).or_default();
        (self.report)(Event::Joined(name, draft))
    }

    /// One job runs at a time, so that its times are true.
    pub fn next_job(&mut self) -> Result<Option<Job>> {
        if self.running.is_some() || self.due.is_empty() || !self.refresh()? {
            return Ok(None);
        }
        let cancel = Cancel::default();
        Ok(self.due.pop().map(|problem| {
            self.running = Some(Running { problem: problem.clone(), cancel: Some(cancel.clone()) });
            Job {
                workspace: Arc::clone(&self.workspace),
                last_failure: self.problems[&problem].clone(),
                problem,
                cancel,
            }
        }))
    }

    pub fn finished(&mut self, Attempt { job, outcome }: Attempt) -> Result<()> {
        let name = &*job.problem;
        self.problems.insert(name.into(), job.last_failure);
        if self.running.take().is_none_or(|running| running.cancel.is_none()) {
            return Ok(());
        }
        let path = self.bundle_path(name);
        (self.report)(match &outcome {
            Ok(None) => return Ok(()),
            Ok(Some(Ok(bundle))) if bundle.faults.is_empty() => {
                fs_err::create_dir_all(path.with_file_name(""))?;
                files::write(&path, bundle.source.as_bytes(), Existing::Replace)?;
                Event::Bundled(name, bundle, &path)
            }
            Ok(Some(made)) => Event::NotBundled(name, made.as_ref().map_err(String::as_str)),
            Err(error) => Event::Trouble(Some(name), format!("{error:#}")),
        })
    }

    /// Takes back its bundle, and puts it first in line. What was running gets its turn after.
    fn touch(&mut self, name: &str) -> Result<()> {
        files::remove_if_present(&self.bundle_path(name))?;
        self.problems.entry(name.into()).or_default();
        let interrupted = self.running.as_mut().and_then(|running| {
            running.cancel.take()?.cancel();
            Some(running.problem.clone())
        });
        for name in interrupted.into_iter().chain([name.into()]) {
            self.due.retain(|other| *other != name);
            self.due.push(name);
        }
        Ok(())
    }

    /// Whether the workspace can be read. If not, the next save may mend it.
    fn refresh(&mut self) -> Result<bool> {
        if self.is_stale {
            match Workspace::around(&self.workspace.root)
                .and_then(|new| self.watcher.cover(&new).map(|()| new))
            {
                Ok(workspace) => (self.workspace, self.is_stale) = (Arc::new(workspace), false),
                Err(error) => (self.report)(Event::Trouble(None, format!("{error:#}")))?,
            }
        }
        Ok(!self.is_stale)
    }

    fn bundle_path(&self, problem: &str) -> Utf8PathBuf {
        self.workspace.root.join(format!("target/submit/{problem}.rs"))
    }
}

impl Drop for Round<'_> {
    fn drop(&mut self) {
        self.running.iter().flat_map(|running| &running.cancel).for_each(Cancel::cancel);
    }
}
