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
    let build = build::build(workspace, [problem.jury()?], caller)?;
    let jury =
        Jury { executable: build.executable(problem.jury()?)?, rules: &build.rules(problem)? };
    jury.explain(input, &caller.cancel)
}
