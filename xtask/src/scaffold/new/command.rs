//! `cargo xtask new`: a problem's crate and its fixture folder.

use super::problems::{NewOptions, Origin, new};
use crate::context::Context;
use crate::scaffold::report;
use crate::ui::outcome::Exit;
use crate::workspace::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;

/// Add a problem, empty or imported
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new two-sum
  cargo xtask new --from downloads/rotate
  cargo xtask new abc400 --listen")]
pub struct Args {
    /// The crate's name, or the prefix of a contest's [default: from the title]
    #[arg(required_unless_present_any = ["from", "listen"])]
    name: Option<String>,
    /// Import a judge's package or cargo-compete's, a folder of packages or of cases, a zip, or a JSON task
    #[arg(long, value_name = "PATH", conflicts_with = "listen")]
    from: Option<Utf8PathBuf>,
    /// Take one task or one contest from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// Start from an interactive solver and jury
    #[arg(long)]
    interactive: bool,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let origin = match args.from {
        Some(path) => Origin::Path(path),
        None if args.listen => Origin::Browser,
        None => Origin::Nothing,
    };
    let options = NewOptions { name: args.name, origin, interactive: args.interactive };
    let problems = new(workspace, &options, context, &report::show_listen_event)?;
    let (with_solvers, others): (Vec<_>, Vec<_>) =
        problems.iter().partition(|problem| problem.imported.solver.is_some());
    for problem in others {
        report::show_new_problem(problem, &options.origin)?;
    }
    report::show_moved_problems(&with_solvers)?;
    report::show_new_contests(&problems)?;
    Ok(Exit::Success)
}
