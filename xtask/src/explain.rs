//! The jury's picture of an input.

use crate::build;
use crate::caller::Caller;
use crate::jury::{Explanation, Jury};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::io::Read;

pub fn explain(
    workspace: &Workspace,
    problem: &Problem,
    input: impl Read,
    caller: &Caller,
) -> Result<Explanation> {
    problem.jury()?;
    let build = build::build(workspace, problem.jurors().chain(problem.referees()), caller)?;
    Jury::of(problem, &build)?.explain(input, &caller.cancel)
}
