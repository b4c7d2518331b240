//! All that differs between operating systems, and all of xtask's `unsafe`.

#![allow(unsafe_code)]

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::{Process, adopt_orphans, kill_orphans, shield_from_ctrl_c};

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::{Process, adopt_orphans, kill_orphans, shield_from_ctrl_c};
