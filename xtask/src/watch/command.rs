//! `cargo xtask watch`: a live round, until the user quits.

use super::json;
use super::remote::Inbox;
use super::run::{WatchOptions, watch};
use super::view::PlainLines;
use super::view::session::Session;
use crate::context::Context;
use crate::ui::outcome::{Exit, OutputFormat};
use crate::workspace::{Config, Workspace};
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
    let options = &WatchOptions { problems: args.problems, port: args.port };
    let inbox = Inbox::new();

    if let OutputFormat::Json = args.format {
        watch(workspace, options, inbox, context, &|event| json::watch_event(event))?;
    } else if let Some(session) = Session::start(workspace, inbox.remote()) {
        let result = watch(workspace, options, inbox, context, &|event| session.show(event));
        session.end()?;
        result?;
    } else {
        let lines = PlainLines::new(workspace);
        watch(workspace, options, inbox, context, &|event| lines.show(event))?;
    }
    Ok(Exit::Success)
}
