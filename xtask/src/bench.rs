//! `cargo xtask bench` only starts the crate in `xtask/bench/`, which nothing else has to build.

use crate::ui::outcome::Exit;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsString;
use std::process::{self, Command};

/// Time io-util and the solvers against their peers, and xtask itself
#[derive(clap::Args)]
#[command(disable_help_flag = true, after_help = "Example: cargo xtask bench many-aplusb join-k")]
pub struct Args {
    /// The workloads and the options, which `cargo xtask bench --help` lists
    #[arg(allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

pub fn main(args: Args) -> Result<Exit> {
    ensure!(
        Workspace::around(".".into())?.is_the_tools_repository(),
        "bench needs the tool's own repository, which has the programs that it times; run it in a clone of that"
    );
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--package", "xtask-bench", "--"]).args(args.arguments);
    match cargo.status().context("cannot run cargo")?.code() {
        Some(code @ (0 | 1)) => Ok(Exit::success_if(code == 0)),
        // bench or cargo has said why.
        _ => process::exit(2),
    }
}
