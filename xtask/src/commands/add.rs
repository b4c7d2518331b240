//! `cargo xtask add`: more for a problem that exists.

use super::Outcome;
use crate::caller::Caller;
use crate::report::{self, terminal};
use crate::scaffold::{self, Extra};
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;

/// Give a problem a case, a jury, a checker, a brute force or a known-wrong solution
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
    /// Keep the solver as it is now in brute.rs, to answer stress's inputs
    #[command(after_help = "Example: cargo xtask add two-sum brute-force")]
    BruteForce,
    /// Save standard input as a case, with the jury's answer if there is a jury
    #[command(after_help = "Example: cargo xtask add two-sum case edge < edge.txt")]
    Case {
        name: String,
        /// Take the answer from FILE
        #[arg(long, value_name = "FILE")]
        answer: Option<Utf8PathBuf>,
    },
    /// Start wrong/NAME.rs as a copy of the solver
    #[command(after_help = "Example: cargo xtask add two-sum wrong overflow")]
    Wrong { name: String },
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let package = workspace.problem_package(&args.problem)?;
    let extra = match &args.what {
        What::Jury => Extra::Jury,
        What::Checker => Extra::Checker,
        What::BruteForce => Extra::BruteForce,
        What::Wrong { name } => Extra::Wrong(name),
        What::Case { name, answer } => {
            let (problem, input) = (workspace.problem(&package.name)?, terminal::typed_input());
            let (path, answer) =
                scaffold::add_case(workspace, &problem, name, input, answer.as_deref(), caller)?;
            return report::scaffold::case(&workspace.relative(&path), answer)
                .map(|()| Outcome::Success);
        }
    };
    let path = scaffold::add(workspace, package, &extra)?;
    report::scaffold::extra(&package.name, &extra, &workspace.relative(&path))?;
    Ok(Outcome::Success)
}
