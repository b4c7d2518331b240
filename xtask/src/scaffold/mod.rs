//! Adds files to the workspace: all of them or none, and never over anything.

mod case;
mod change;
mod create;
mod extra;
mod name;
mod template;

pub use case::{Answer, add_case};
pub use extra::{Extra, add};

use crate::caller::Caller;
use crate::import::{self, Draft, Packages, Task};
use crate::model::RefereeSetting;
use crate::workspace::{Workspace, short_name};
use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;
use serde_json::Value;
use std::time::Duration;

/// How long the next task of a contest is waited for.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Options {
    /// The crate's name, or the prefix of a contest's.
    pub name: Option<String>,
    pub origin: Origin,
    pub interactive: bool,
}

pub enum Origin {
    Nothing,
    Path(Utf8PathBuf),
    Browser,
}

/// Returns the problems that were added, with their names.
pub fn new(
    workspace: &Workspace,
    options: &Options,
    caller: &Caller,
) -> Result<Vec<(String, Draft)>> {
    let typed = options.name.as_deref().map(name::typed).transpose()?;
    // What it unpacks must last until it is copied.
    let mut packages = None;
    let drafts = match &options.origin {
        Origin::Nothing => vec![Draft::default()],
        Origin::Path(path) => {
            let mut read = || match path.is_dir() || import::is_zip(path) {
                true => packages
                    .insert(Packages::open(path, &workspace.own_folder()?, caller)?)
                    .drafts(caller),
                false => import::task(path).map(|draft| vec![draft]),
            };
            read().with_context(|| format!("cannot import {path}"))?
        }
        Origin::Browser => one_batch(caller)?,
    };
    let (is_contest, mut problems) = (drafts.len() > 1, Vec::new());
    for mut draft in drafts {
        if options.interactive {
            draft.settings.interactor.get_or_insert(RefereeSetting::Jury);
        }
        let name = match &typed {
            Some(name) if !is_contest => {
                name::conflict(workspace, name).map_or(Ok(name.clone()), |why| bail!(why))?
            }
            prefix => name::free(workspace, prefix.as_deref(), &draft, &problems)?,
        };
        if draft.settings.title.trim().is_empty() {
            draft.settings.title = options.name.clone().unwrap_or(name.clone());
        }
        draft.settings.check().with_context(|| format!("cannot add {name}"))?;
        problems.push((name, draft));
    }
    create::create(workspace, &problems, caller).map(|()| problems)
}

pub enum Arrived {
    Added(String, Box<Draft>),
    /// It is here already, under this name.
    Known(String),
}

/// Adds a task of a live round, under a short name.
pub fn arrive(workspace: &Workspace, draft: Draft, caller: &Caller) -> Result<Arrived> {
    let (title, url) = (&draft.settings.title, &draft.settings.url);
    let short = short_name(url);
    let is_same = |problem: &Value| {
        let own = problem["url"].as_str().unwrap_or_default();
        if short.is_some() {
            short_name(own) == short
        } else {
            own == url && problem["title"] == **title
        }
    };
    if let Some(twin) =
        workspace.problem_packages().find(|package| is_same(&package.metadata["problem"]))
    {
        return Ok(Arrived::Known(twin.name.to_string()));
    }
    let wanted =
        short.and_then(|short| name::typed(&short).ok()).or_else(|| name::derived(title, url));
    let name = name::numbered(workspace, &wanted.unwrap_or("task".into()), &[]);
    let problems = [(name, draft)];
    create::create(workspace, &problems, caller)?;
    let [(name, draft)] = problems;
    Ok(Arrived::Added(name, draft.into()))
}

/// One task, or all of one contest's.
fn one_batch(caller: &Caller) -> Result<Vec<Draft>> {
    let (address, arrivals) = import::listen()?;
    caller
        .note(format!("Listening on {address}. Click Competitive Companion's + in your browser."));
    let (mut tasks, mut size) = (Vec::<Task>::new(), 1);
    while tasks.len() < size {
        let arrival =
            arrivals.recv_timeout(if tasks.is_empty() { Duration::MAX } else { PATIENCE });
        let late = || format!("only {} of {size} tasks arrived, so none was added", tasks.len());
        match arrival.ok().with_context(late)? {
            Ok(task) if tasks.first().is_some_and(|first| first.batch != task.batch) => {
                let title = task.draft.settings.title;
                caller.note(format!("ignored {title}: it is not part of this contest"));
            }
            Ok(task) => {
                caller.note(format!("received {}", task.draft.settings.title));
                size = task.batch.as_ref().map_or(1, |batch| batch.size);
                tasks.push(task);
            }
            Err(reason) => caller.note(format!("refused a request: {reason}")),
        }
    }
    Ok(tasks.into_iter().map(|task| task.draft).collect())
}
