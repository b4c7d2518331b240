//! `cargo xtask add`: a jury or a known-wrong solution for a problem that exists.

use super::Outcome;
use crate::report;
use crate::scaffold::{self, Extra};
use crate::workspace::Workspace;
use anyhow::Result;

/// Give a problem a jury, a checker or a known-wrong solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask add two-sum jury
  cargo xtask add two-sum wrong overflow")]
pub struct Args {
    problem: String,
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Start jury/main.rs from the template
    #[command(after_help = "Example: cargo xtask add two-sum jury")]
    Jury,
    /// Start jury/checker.rs, for a problem with many right answers
    #[command(after_help = "Example: cargo xtask add two-sum checker")]
    Checker,
    /// Start wrong/NAME.rs as a copy of the solver
    #[command(after_help = "Example: cargo xtask add two-sum wrong overflow")]
    Wrong { name: String },
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Outcome> {
    let package = workspace.problem_package(&args.problem)?;
    let extra = match &args.what {
        What::Jury => Extra::Jury,
        What::Checker => Extra::Checker,
        What::Wrong { name } => Extra::Wrong(name),
    };
    let path = scaffold::add(workspace, package, &extra)?;
    report::scaffold::extra(&package.name, &extra, &workspace.relative(&path))?;
    Ok(Outcome::Success)
}
