//! The workspace's local judge. `commands` talk to the user; the other modules do the work.

mod bench;
mod bundle;
mod commands;
mod files;
mod import;
mod judge;
mod jury;
mod model;
mod platform;
mod sandbox;
mod scaffold;
mod snapshot;
mod stress;
mod terminal;
mod text;
mod workspace;

use anyhow::Result;
use clap::Parser;
use commands::Outcome;
use std::io;
use std::process::ExitCode;
use workspace::Workspace;

/// The workspace's local judge. Exits 0 when all is well, 1 when a solution failed, and 2 on a
/// usage or set-up error.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = "Example: cargo xtask verify join-k")]
enum Command {
    Verify(commands::verify::Args),
    New(commands::new::Args),
    Add(commands::add::Args),
    Bundle(commands::bundle::Args),
    Stress(commands::stress::Args),
    Explain(commands::explain::Args),
    Bench(commands::bench::Args),
}

fn main() -> ExitCode {
    match run() {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::from(1),
        Err(error) => {
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                terminal::note(format!("error: {error:#}"));
            }
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Outcome> {
    // Before all else: whatever the launcher allocates would count as the solvers' memory.
    if sandbox::is_launcher() {
        return sandbox::serve().map(|()| Outcome::Success);
    }
    let command = Command::parse();
    let workspace = Workspace::find()?;
    match command {
        Command::Verify(args) => commands::verify::run(&workspace, &args),
        Command::New(args) => commands::new::run(&workspace, &args),
        Command::Add(args) => commands::add::run(&workspace, &args),
        Command::Bundle(args) => commands::bundle::run(&workspace, &args),
        Command::Stress(args) => commands::stress::run(&workspace, &args),
        Command::Explain(args) => commands::explain::run(&workspace, &args),
        Command::Bench(args) => commands::bench::run(&workspace, &args),
    }
}
