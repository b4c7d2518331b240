//! `verify`: the verdict of each solver on each of its cases. Watch and bundle get theirs here too.

pub mod command;
mod json;
mod options;
mod plan;
mod record;
mod report;
mod run;
mod runner;
pub mod score;
mod shard;
mod snapshot;
mod standing;
mod summary;
mod task;

pub use json::case_object;
pub use plan::{ProblemWithCases, named_problems};
pub use report::describe_score;
pub use runner::{Detail, RunnerOptions, first_failure, run_tasks};
pub use score::Score;
pub use snapshot::SnapshotPolicy;
pub use standing::{
    BundleFile, FileKind, Standing, has_files_to_submit_here, withdraw_files, withdraw_stale_files,
};
pub use task::{CaseResult, Task, TaskResult};
