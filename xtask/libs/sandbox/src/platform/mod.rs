//! All that differs between operating systems, and all of xtask's `unsafe`.
//!
//! Each system's module gives the same names. No other code may ask which system it is on, so that
//! a port touches only this folder.

#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub use system::{
    C_STACK_FLAGS, CLIPBOARDS, END_OF_INPUT_KEY, MAX_PROGRAMS_PER_COMMAND, PYTHON,
    RUSTC_STACK_FLAGS, SHELL, TARGET_FOR_STACK_FLAGS, is_in_foreground, make_executable,
    pin_executable,
};
pub(crate) use system::{
    KILLS_ALL_DESCENDANTS, Process, adopt_orphans, free_bytes, kill_orphans, lasting_path_of_self,
    shield_from_ctrl_c,
};

/// The kind of shell into which the user pastes a command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shell {
    Posix,
    /// cmd or PowerShell.
    Windows,
}

/// A program that puts its standard input on the clipboard.
#[derive(Clone, Copy, Debug)]
pub struct Clipboard {
    pub program: &'static str,
    pub arguments: &'static [&'static str],
    pub encoding: ClipboardEncoding,
}

/// The encoding in which a [`Clipboard`] program must be given its text.
#[derive(Clone, Copy, Debug)]
pub enum ClipboardEncoding {
    Utf8,
    Utf16,
}

/// Windows' own program, which WSL has too. It reads all but UTF-16 in the console's code page.
const WINDOWS_CLIPBOARD: Clipboard =
    Clipboard { program: "clip.exe", arguments: &[], encoding: ClipboardEncoding::Utf16 };

/// The process group that a program is started in, on a system that has such groups.
#[derive(Clone, Copy)]
pub(crate) enum ProcessGroup {
    /// A new one, so that the program can be measured and killed along with its children.
    Own,
    /// That of the launcher's caller, since only the group in the foreground may read the terminal.
    Callers,
}
