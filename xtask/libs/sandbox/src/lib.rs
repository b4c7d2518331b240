//! Runs a program under limits, and measures it. All of xtask's platform code is here.
//!
//! This library must not know what a run means: verdicts belong to the judge. And it guards against
//! mistakes, not against malice, so a program can do whatever its user can.
//!
//! # The launcher
//!
//! The caller does not start programs itself. Each [`Sandbox`] has a *launcher*, a small second
//! process that takes requests on a pipe and starts the programs. There are two reasons:
//!
//! - A child inherits its parent's peak memory, so only a small parent measures it truly.
//! - The launcher outlives the caller by a moment. So even after Ctrl-C or `kill -9`, there is
//!   someone to kill what still runs and to remove the sandbox's folder.
//!
//! Any binary can be the launcher, if its `main` starts with [`serve_if_launcher`]. The code that
//! runs in that process is in `launcher/`, and the rest runs in the caller.

#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]

mod cancel;
mod connection;
mod environment;
mod executable;
mod job;
mod launcher;
mod leash;
pub mod platform;
mod protocol;
mod resident;
mod run;
mod sandbox;
mod temp_folder;

pub use cancel::Cancel;
pub use connection::Launcher;
pub use environment::Environment;
pub use executable::Executable;
pub use job::{Interaction, Job, Limits, OutputFiles, Stdin, Streams};
pub use launcher::serve_if_launcher;
pub use resident::Resident;
pub use run::{
    InteractionRun, KillReason, Run, Side, Termination, TranscriptLine, TranscriptTail, Usage,
};
pub use sandbox::Sandbox;
pub use temp_folder::TempFolder;
