//! One module a command: its arguments, a call to a workflow, and one to a report.

mod add;
mod bench;
mod bundle;
mod explain;
mod new;
mod run;
mod stress;
mod verify;
mod watch;

use crate::caller::Caller;
use crate::report::terminal;
use crate::sandbox::Cancel;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Parser;
use std::io::{self, IsTerminal};

/// The workspace's local judge. Exits 0 when all is well, 1 when a solution failed, and 2 on a
/// usage or set-up error.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version, after_help = "Example: cargo xtask verify join-k")]
enum Command {
    Verify(verify::Args),
    Watch(watch::Args),
    Run(run::Args),
    New(new::Args),
    Add(add::Args),
    Bundle(bundle::Args),
    Stress(stress::Args),
    Explain(explain::Args),
    Bench(bench::Args),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

/// How a command that ran to its end came out.
pub enum Outcome {
    Success,
    /// A solution failed.
    Failure,
}

impl From<bool> for Outcome {
    fn from(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}

pub fn run() -> Result<Outcome> {
    let (command, workspace) = (Command::parse(), &Workspace::find()?);
    let lends_terminal = io::stderr().is_terminal();
    let caller = &Caller { cancel: Cancel::default(), lends_terminal, hear: &terminal::show };
    let outcome = match command {
        Command::Verify(args) => verify::run(workspace, args, caller),
        Command::Watch(args) => watch::run(workspace, args, caller),
        Command::Run(args) => run::run(workspace, args, caller),
        Command::New(args) => new::run(workspace, args, caller),
        Command::Add(args) => add::run(workspace, args, caller),
        Command::Bundle(args) => bundle::run(workspace, args, caller),
        Command::Stress(args) => stress::run(workspace, args, caller),
        Command::Explain(args) => explain::run(workspace, args, caller),
        Command::Bench(args) => bench::run(workspace, args, caller),
    };
    terminal::replace_bar(None);
    outcome
}
