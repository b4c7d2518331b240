//! Judges solvers on their cases: plan, build, judge, count.

mod plan;
mod record;
mod snapshot;
mod tally;

pub use plan::{Options, Shard, Task};
pub use record::Finding;
pub use snapshot::{Policy, Status};
pub use tally::Tally;

use crate::caller::Caller;
use crate::workspace::Workspace;
use crate::{build, judge};
use anyhow::Result;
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
    let problems = plan::problems(workspace, options)?;
    let tasks = plan::tasks(workspace, &problems, options)?;
    for (problem, suite) in &problems {
        let notes = problem.notes.iter().chain(&suite.notes);
        notes.for_each(|note| caller.note(format!("note: {}: {note}", problem.name)));
    }
    report(Event::Planned(&tasks))?;
    let build = build::build(workspace, tasks.iter().flat_map(Task::programs), caller)?;

    caller.stage("judging", tasks.len());
    let (mut tally, mut trouble) = (Tally::default(), None);
    judge::in_order(
        &caller.cancel,
        options.jobs.unwrap_or_else(judge::cores),
        tasks.len(),
        |judge, index| Ok((&tasks[index], record::perform(&tasks[index], judge, &build, options)?)),
        |(task, (finding, written))| {
            trouble = trouble.take().or(written.err());
            tally.count(&finding);
            caller.step();
            report(Event::Done(task, &finding)).map(ControlFlow::<()>::Continue)
        },
    )?;
    report(Event::Finished(&tally))?;
    trouble.map_or(Ok(tally.passes(options.snapshots)), Err)
}
