//! Adds the tasks of a live round, under names that are quick to type.
//!
//! Cargo reads every manifest after each addition. So all the tasks that are waiting are added at once.

use super::create::{self, NewProblem};
use super::problems::{into_problem, stored_text};
use super::resend::{self, Update};
use super::task::Identity;
use crate::context::Context;
use crate::scaffold::name;
use crate::workspace::{Problem, Recent, Workspace};
use anyhow::Result;
use packages::BrowserTask;
use std::collections::HashMap;

/// What became of some tasks.
#[derive(Default)]
pub struct Arrivals {
    pub added: Vec<NewProblem>,
    /// The workspace, read again, if any was added.
    pub workspace: Option<Workspace>,
    /// The names of those that were here already, each with what was done to bring it up to date.
    pub known: Vec<(String, Result<Vec<Update>>)>,
    /// The second copies of those that came twice. They are to be added again, and will be known then.
    pub repeated: Vec<BrowserTask>,
}

pub fn add_to_round(
    workspace: &Workspace,
    tasks: &[BrowserTask],
    context: &Context,
) -> Result<Arrivals> {
    let mut twins = HashMap::new();
    for package in workspace.problem_packages() {
        let identity = Identity::of(stored_text(package, "title"), stored_text(package, "url"));
        twins.entry(identity).or_insert(package);
    }
    let mut arrivals = Arrivals::default();
    let mut added_identities = Vec::new();
    for task in tasks {
        let identity = Identity::of(&task.problem.settings.title, &task.problem.settings.url);
        if let Some(twin) = twins.get(&identity) {
            Recent::note_arrivals(workspace, [twin.name.as_str()]);
            let updates =
                Problem::load(twin, workspace).and_then(|it| resend::update(workspace, &it, task));
            arrivals.known.push((twin.name.to_string(), updates));
        } else if added_identities.contains(&identity) {
            arrivals.repeated.push(task.clone());
        } else {
            let problem = with_short_name(workspace, task, &identity, &arrivals.added)?;
            arrivals.added.push(problem);
            added_identities.push(identity);
        }
    }
    if !arrivals.added.is_empty() {
        arrivals.workspace = Some(create::create(workspace, &mut arrivals.added, context)?);
    }
    Ok(arrivals)
}

/// `earlier` are being added with it.
fn with_short_name(
    workspace: &Workspace,
    task: &BrowserTask,
    identity: &Identity,
    earlier: &[NewProblem],
) -> Result<NewProblem> {
    let imported = into_problem(task.clone())?;
    let settings = &imported.settings;
    let mut wanted = name::from_title_or_url(&settings.title, &settings.url);
    if identity.has_short_name()
        && let (Some(contest), Some(label)) = (&settings.contest, &settings.label)
    {
        wanted = name::from_typed(&format!("{contest}-{label}")).ok().or(wanted);
    }
    let taken: Vec<&str> = earlier.iter().map(|problem| problem.name.as_str()).collect();
    let name = name::first_free(workspace, wanted.as_deref().unwrap_or("task"), &taken);
    Ok(NewProblem { name, imported, missing_interpreters: Vec::new() })
}
