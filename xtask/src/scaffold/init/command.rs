//! `cargo xtask init`: a workspace for the user's own problems.

use super::report;
use super::starter::init;
use crate::ui::outcome::Exit;
use anyhow::Result;
use camino::Utf8PathBuf;

/// Make a workspace of your own, which takes this tool from git
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask init ../contests")]
pub struct Args {
    /// A folder that is empty, or not there yet
    folder: Utf8PathBuf,
    /// The tool's repository [default: this clone's origin, or else this clone]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub fn main(args: Args) -> Result<Exit> {
    let url = init(&args.folder, args.git.as_deref())?;
    report::show(&args.folder, &url)?;
    Ok(Exit::Success)
}
