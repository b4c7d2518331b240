//! The workspace's local judge: the application behind `cargo xtask`.
//!
//! It is a library, so that another workspace can have it with a `main` of three lines. `cli` lists the
//! commands, and each has a folder or a file. `docs/architecture.md` has the whole picture.
//!
//! It must not link a solver, or even io-util: a broken one has to be a `CE`, and not a broken judge.

#![deny(unsafe_code)]

mod bench;
mod build;
mod bundle;
mod cli;
mod context;
mod explain;
mod jury;
mod list;
mod run;
mod scaffold;
mod stress;
mod ui;
mod verify;
mod watch;
mod workspace;

use std::process::ExitCode;
use ui::outcome::Exit;
use ui::terminal;

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn main() -> ExitCode {
    // This comes before all else: what a launcher allocates would count as the solvers' memory.
    if let Some(code) = sandbox::serve_if_launcher() {
        return code;
    }
    terminal::start_logging();
    match cli::main() {
        Ok(Exit::Success) => ExitCode::SUCCESS,
        Ok(Exit::SolutionFailed) => ExitCode::from(1),
        // A shell knows by this code that Ctrl-C has ended a program.
        Ok(Exit::Interrupted) => ExitCode::from(130),
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::from(2)
        }
    }
}
