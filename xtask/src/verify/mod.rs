//! `verify`: the verdict of each solver on each of its cases. Watch and bundle get theirs here too.

pub mod command;
mod json;
mod plan;
mod record;
mod report;
mod run;
mod runner;
mod shard;
mod snapshot;
mod standing;
mod summary;
mod task;

pub use json::result_object;
pub use plan::{ProblemWithCases, named_problems};
pub use runner::{Detail, RunnerOptions, first_failure, run_tasks};
pub use snapshot::SnapshotPolicy;
pub use standing::{BundleFile, FileKind, Score, Standing, withdraw_files, withdraw_stale_files};
pub use task::{FailedTask, Task, TaskResult};
