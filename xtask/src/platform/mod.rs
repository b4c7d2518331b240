//! All that differs between operating systems, and all of xtask's `unsafe`.

#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{
    CLIPBOARDS, END_OF_INPUT, LONGEST_BATCH, PYTHON, Process, REPRODUCIBLE_FLAGS, SHELL,
    STACK_FLAGS, adopt_orphans, kill_orphans, limit, make_executable, pin, shield_from_ctrl_c,
};

/// Where the user pastes a command.
#[derive(PartialEq)]
#[allow(dead_code, reason = "each system has one")]
pub enum Shell {
    Posix,
    /// cmd or PowerShell.
    Windows,
}
