//! `cargo xtask watch`.

use super::{Format, Outcome};
use crate::caller::Caller;
use crate::report::json;
use crate::report::watch::Board;
use crate::watch::watch;
use crate::workspace::Workspace;
use anyhow::Result;

/// Play a round: take tasks from the browser, judge each save, and bundle what passes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask watch
  cargo xtask watch cf2000")]
pub struct Args {
    /// Judge these problems or contests now, and heed no other's saves [default: any that is saved]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// `json` prints one object a line
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let board = Board::new(workspace);
    watch(workspace, &args.problems, caller, &|event| match args.format {
        Format::Human => board.event(event),
        Format::Json => json::watch(event),
    })?;
    Ok(Outcome::Success)
}
