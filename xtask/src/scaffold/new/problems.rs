//! Turns what was typed, imported or sent from the browser into named problems.

use super::browser::{self, ListenEvent};
use super::create::{self, NewProblem};
use super::resend;
use super::round;
use super::task;
use crate::context::Context;
use crate::scaffold::import::OpenPackages;
use crate::scaffold::name;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result, bail};
use camino::Utf8PathBuf;
use cargo_metadata::Package;
use packages::{BrowserTask, ImportedProblem, LimitKind, RefereeSetting, Settings};

pub struct NewOptions {
    /// The crate's name as it was typed. For a contest it is the prefix of each name.
    pub name: Option<String>,
    pub origin: Origin,
    /// Whether to start from an interactive solver and jury.
    pub interactive: bool,
}

/// Where a new problem comes from.
pub enum Origin {
    /// It starts with no cases, and with the default settings.
    Nothing,
    /// A package, a folder of packages or of cases, a zip of those, or a task in a file.
    Path(Utf8PathBuf),
    Browser,
}

/// Adds one problem, or all of a contest's, and returns them.
pub fn new(
    workspace: &Workspace,
    options: &NewOptions,
    context: &Context,
    on_listen_event: &dyn Fn(ListenEvent),
) -> Result<Vec<NewProblem>> {
    // A bad name is refused before anyone waits for an import.
    let typed_name = match &options.name {
        Some(typed) => Some(name::from_typed(typed)?),
        None => None,
    };
    // What is unpacked from a zip must last until it has been copied.
    let opened;
    let imports = match &options.origin {
        Origin::Nothing => {
            let mut empty = ImportedProblem::default();
            empty.default_limits = vec![LimitKind::Time, LimitKind::Memory];
            vec![empty]
        }
        Origin::Path(path) if path.is_dir() || packages::is_zip(path) => {
            let cannot_import = || format!("cannot import {path}");
            opened = OpenPackages::open(workspace, path, context).with_context(cannot_import)?;
            opened.import(context).with_context(cannot_import)?
        }
        Origin::Path(path) => {
            let task =
                packages::read_task(path).with_context(|| format!("cannot import {path}"))?;
            vec![into_problem(task)?]
        }
        Origin::Browser => {
            let tasks = browser::receive_batch(on_listen_event)?;
            tasks.into_iter().map(into_problem).collect::<Result<_>>()?
        }
    };

    let is_contest = imports.len() > 1;
    let mut problems: Vec<NewProblem> = Vec::new();
    for mut imported in imports {
        let settings = &mut imported.settings;
        let name = match &typed_name {
            Some(name) if !is_contest => {
                name::ensure_free(workspace, name)?;
                name.clone()
            }
            prefix => name_from_title(workspace, prefix.as_deref(), settings, &problems)?,
        };
        if settings.title.trim().is_empty() {
            settings.title = options.name.clone().unwrap_or(name.clone());
        }
        if options.interactive && settings.interactor.is_none() {
            settings.interactor = Some(RefereeSetting::Jury);
        }
        settings.check().with_context(|| format!("cannot add {name}"))?;
        problems.push(NewProblem { name, imported, missing_interpreters: Vec::new() });
    }
    round::name_contests(workspace, typed_name.as_deref(), &mut problems);
    create::create(workspace, &mut problems, context)?;
    Ok(problems)
}

/// A task with its contest, its label, and the record of what was received.
pub fn into_problem(mut task: BrowserTask) -> Result<ImportedProblem> {
    task::add_place(&mut task);
    let record = resend::first_record(&task)?;
    task.problem.fixtures.push(record);
    Ok(task.problem)
}

/// A free name for an import that was given none of its own. `earlier` are being added with it.
fn name_from_title(
    workspace: &Workspace,
    prefix: Option<&str>,
    settings: &Settings,
    earlier: &[NewProblem],
) -> Result<String> {
    let title = &settings.title;
    let mut wanted = name::from_title_or_url(title, &settings.url)
        .context("there is no title or URL to make a name from; give a NAME")?;
    if let Some(prefix) = prefix {
        wanted = format!("{prefix}-{wanted}");
    } else if let Some(twin) =
        workspace.problem_packages().find(|package| has_title_and_url(package, settings))
    {
        bail!("`{title}` is here already, as {}; to add it again, give a NAME", twin.name);
    }
    let taken: Vec<&str> = earlier.iter().map(|problem| problem.name.as_str()).collect();
    Ok(name::first_free(workspace, &wanted, &taken))
}

fn has_title_and_url(package: &Package, settings: &Settings) -> bool {
    stored_text(package, "title") == settings.title && stored_text(package, "url") == settings.url
}

/// One key of a problem's settings. It is read alone, since a mistake in another key of some old
/// problem must not stop a new one from being added.
pub fn stored_text<'a>(package: &'a Package, key: &str) -> &'a str {
    package.metadata["problem"][key].as_str().unwrap_or_default()
}
