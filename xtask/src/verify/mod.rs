//! Judges solvers on their cases: plan, build, judge, count.

mod plan;
mod record;
mod snapshot;
mod tally;

pub use plan::{Options, Shard, Task};
pub use record::Finding;
pub use snapshot::Status;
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
}

pub fn verify(
    workspace: &Workspace,
    options: &Options,
    caller: &Caller,
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<Tally> {
    let problems = plan::problems(workspace, options)?;
    let tasks = plan::tasks(workspace, &problems, options)?;
    report(Event::Planned(&tasks))?;
    let build = build::build(workspace, tasks.iter().flat_map(Task::programs), caller)?;

    caller.stage("judging", tasks.len());
    let mut tally = Tally::default();
    judge::in_order(
        &caller.cancel,
        options.jobs.unwrap_or_else(judge::cores),
        tasks.len(),
        |judge, index| Ok((&tasks[index], record::perform(&tasks[index], judge, &build, options)?)),
        |(task, finding)| {
            tally.count(&finding);
            caller.step();
            report(Event::Done(task, &finding)).map(ControlFlow::<()>::Continue)
        },
    )?;
    Ok(tally)
}
