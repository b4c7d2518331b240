//! `cargo xtask run`.

use super::Outcome;
use crate::caller::Caller;
use crate::report;
use crate::run::{self, Input};
use crate::workspace::{Profile, Workspace};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

/// Run a solver with overflow checks, on standard input, a file or a case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask run join-k --case both-colours
  cargo xtask run b big.txt --release")]
pub struct Args {
    /// [default: the one whose folder this is]
    problem: Option<String>,
    /// An input [default: standard input]
    file: Option<Utf8PathBuf>,
    /// The case of this name, or else the one whose name contains it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    case: Option<String>,
    /// Build as a judge does
    #[arg(long)]
    release: bool,
}

pub fn run(
    workspace: &Workspace,
    Args { mut problem, mut file, case, release }: Args,
    caller: &Caller,
) -> Result<Outcome> {
    // A lone file that is no source is the input, and says whose it is if it lies in a problem.
    let is_input = |path: &&Utf8Path| {
        path.is_file() && !matches!(path.extension(), Some("rs" | "toml" | "md"))
    };
    if let Some(path) =
        problem.as_deref().map(Utf8Path::new).filter(is_input).filter(|_| file.is_none())
    {
        file = Some(path.into());
        problem = problem.filter(|path| workspace.problem_package(path).is_ok());
    }
    let problem = workspace.problem_or_here(problem.as_deref())?;
    let input = case.map(Input::Case).or(file.map(Input::File)).unwrap_or(Input::Standard);
    let profile = if release { Profile::Release } else { Profile::Quick };
    report::run::outcome(run::run(workspace, &problem, input, profile, caller)?).map(Outcome::from)
}
