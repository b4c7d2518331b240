//! `cargo xtask watch`: a live round, until the user quits.

use super::edge::run::watch;
use super::state::event::Ending;
use crate::context::Context;
use crate::ui::outcome::{Exit, OutputFormat};
use crate::workspace::{Config, Problem, Workspace};
use anyhow::Result;

/// Play a round: take tasks from the browser, judge each save, and copy what passes with one key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask watch
  cargo xtask watch cf2000")]
pub struct Args {
    /// Judge these problems or contests now, and ignore the saves of all others [default: any that is saved]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Listen for the browser on this port [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    // A mistake in the settings is refused now, and not in the middle of a round.
    Config::load(workspace)?;
    let mut named = Vec::new();
    for name in &args.problems {
        named.extend(workspace.problem_or_contest(name, context)?);
    }
    named.iter().try_for_each(Problem::require_own_solver)?;
    Ok(match watch(workspace, &named, args.port, args.format, context)? {
        Ending::Quit => Exit::Success,
        Ending::Interrupted => Exit::Interrupted,
    })
}
