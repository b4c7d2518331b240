//! `cargo xtask add`: a jury or a known-wrong solution for a problem that exists.

use super::Outcome;
use crate::scaffold::{self, Extra};
use crate::terminal;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};

/// Give a problem a jury, or a known-wrong solution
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
    /// Start wrong/NAME.rs as a copy of the solver
    #[command(after_help = "Example: cargo xtask add two-sum wrong overflow")]
    Wrong { name: String },
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let package = workspace.problem_package(&args.problem)?;
    let (extra, next) = match &args.what {
        What::Jury => {
            (Extra::Jury, "Write its generator and brute force, then run: cargo xtask stress")
        }
        What::Wrong { name } => {
            let is_word = !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            ensure!(
                is_word && name != "jury",
                "`{name}` cannot name a wrong solution: use letters, digits and hyphens, and not `jury`; rename its file if it has one"
            );
            (Extra::Wrong(name), "Make sure that it is wrong, then run: cargo xtask verify")
        }
    };
    let path = scaffold::add(workspace, package, &extra)?;
    terminal::say(format!("Added {}\n{next} {}", workspace.relative(&path), package.name))?;
    Ok(Outcome::Success)
}
