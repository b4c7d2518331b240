//! Judges solvers on their cases: plan, build, judge, count.

mod plan;
mod record;
mod snapshot;
mod tally;

pub use plan::{Mode, Options, Shard, Task};
pub use record::Finding;
pub use snapshot::{Policy, Status};
pub use tally::Tally;

use crate::caller::Caller;
use crate::import::{self, Packages};
use crate::workspace::Workspace;
use crate::{build, judge};
use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use record::Performer;
use std::ops::ControlFlow;

pub enum Event<'a> {
    Planned(&'a [Task<'a>]),
    /// These come in the order of the plan.
    Done(&'a Task<'a>, &'a Finding),
    Finished(&'a Tally),
}

/// Whether everything passed. A fixture folder that cannot be written fails last of all.
pub fn verify(
    workspace: &Workspace,
    options: &Options,
    caller: &Caller,
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<bool> {
    let open = |path: &Utf8PathBuf| {
        ensure!(options.problems.len() == 1, "--fixtures judges one problem: name exactly one");
        ensure!(
            path.is_dir() || import::is_zip(path),
            "--fixtures: {path} is not a folder or a zip"
        );
        Packages::open(path, &workspace.own_folder()?, caller)
            .with_context(|| format!("--fixtures: {path}"))
    };
    let package = options.fixtures.as_ref().map(open).transpose()?;
    let problems = plan::problems(workspace, options, package.as_ref())?;
    let tasks = plan::tasks(workspace, &problems, options)?;
    for (problem, suite) in &problems {
        let notes = problem.notes.iter().chain(&suite.notes);
        notes.for_each(|note| caller.note(format!("note: {}: {note}", problem.name)));
    }
    report(Event::Planned(&tasks))?;
    let build = build::build(workspace, tasks.iter().flat_map(Task::programs), caller)?;

    caller.stage("judging", tasks.len());
    let is_single = options.case.is_some() && tasks.len() == 1;
    let performer = Performer {
        workspace,
        build: &build,
        options,
        caller,
        is_single,
        checked: Default::default(),
    };
    let perform =
        |judge: &mut _, index| Ok((&tasks[index], performer.perform(&tasks[index], judge)?));
    let (jobs, is_quick) =
        (options.jobs.unwrap_or_else(judge::cores), matches!(options.mode, Mode::Quick { .. }));
    let (mut tally, mut trouble) = (Tally::default(), None);
    judge::in_order(&caller.cancel, jobs, tasks.len(), perform, |(task, (finding, written))| {
        trouble = trouble.take().or(written.err());
        tally.count(&finding);
        caller.step();
        if !(is_quick && finding.is_about_speed()) {
            report(Event::Done(task, &finding))?;
        }
        Ok(if is_quick && !tally.answers_are_right() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    report(Event::Finished(&tally))?;
    trouble.map_or(Ok(tally.passes(options.snapshots)), Err)
}
