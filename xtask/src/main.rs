//! The workspace's local judge, in four floors. Imports only go down, as `tests/tidy.rs` checks.

#![deny(unsafe_code)]

// Surface: knows clap, the terminal and JSON.
mod commands;
mod report;

// Workflows: take plain options, and give results or events.
mod bench;
mod bundle;
mod explain;
mod run;
mod scaffold;
mod stress;
mod verify;
mod watch;

// Services: do one thing for any workflow.
mod build;
mod import;
mod judge;
mod jury;
mod source;
mod workspace;

// Foundations: know nothing of cargo or commands.
mod caller;
mod files;
mod model;
mod platform;
mod sandbox;
mod text;

use commands::Outcome;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Before all else: whatever the launcher allocates would count as the solvers' memory.
    let outcome = match sandbox::is_launcher() {
        true => sandbox::serve().map(|()| Outcome::Success),
        false => commands::run(),
    };
    match outcome {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failure) => ExitCode::from(1),
        Err(error) => {
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                report::terminal::note(format!("error: {error:#}"));
            }
            ExitCode::from(2)
        }
    }
}
