//! One module a command: its arguments, its steps, and what it prints.

pub mod add;
pub mod bench;
pub mod bundle;
pub mod explain;
pub mod new;
pub mod stress;
pub mod verify;

use crate::terminal;
use crate::workspace::Workspace;
use crate::workspace::build::{self, Binaries, Program};
use anyhow::Result;

/// How a command that ran to its end came out.
#[derive(PartialEq)]
pub enum Outcome {
    Success,
    /// A solution failed.
    Failure,
}

/// Builds, and passes the compiler's warnings on.
fn compile<'a>(
    workspace: &Workspace,
    programs: impl IntoIterator<Item = &'a Program>,
) -> Result<Binaries> {
    let binaries = build::build(workspace, programs)?;
    binaries.warnings.iter().for_each(|warning| terminal::note(warning.trim_end()));
    Ok(binaries)
}
