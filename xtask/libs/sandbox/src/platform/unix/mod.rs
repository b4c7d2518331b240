//! Linux, macOS and other Unix systems.

mod process;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "other.rs")]
mod flavour;

pub use flavour::{adopt_orphans, kill_orphans};
pub use process::Process;

use super::{Clipboard, ClipboardEncoding, Shell, WINDOWS_CLIPBOARD};
use camino::Utf8Path;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The shell that the user has.
pub const SHELL: Shell = Shell::Posix;

/// The usual name of Python 3's interpreter.
pub const PYTHON: &str = "python3";

/// The key that ends what is typed into a terminal.
pub const END_OF_INPUT_KEY: &str = "Ctrl-D";

/// How many programs can be named on one of cargo's command lines.
pub const MAX_PROGRAMS_PER_COMMAND: usize = 5000;

const IS_MACOS: bool = cfg!(target_os = "macos");

/// Whether even a process that leaves a program's group ends with the run.
pub const KILLS_ALL_DESCENDANTS: bool = cfg!(target_os = "linux");

/// The flags by which rustc gives a program a judge's stack of 256 MiB.
///
/// Elsewhere the stack is set when a program starts, but macOS allows only 64 MiB then.
pub const RUSTC_STACK_FLAGS: &[&str] =
    if IS_MACOS { &["-Clink-arg=-Wl,-stack_size,0x10000000"] } else { &[] };

/// The flags by which gcc and g++ give a program a judge's stack.
pub const C_STACK_FLAGS: &[&str] = if IS_MACOS { &["-Wl,-stack_size,0x10000000"] } else { &[] };

/// The `--target` that cargo needs along with [`RUSTC_STACK_FLAGS`], if any.
///
/// Apple's linker refuses a stack size for a crate of procedural macros. Only when cargo is given a
/// target does it keep our flags from those.
pub const TARGET_FOR_STACK_FLAGS: Option<&str> = if !IS_MACOS {
    None
} else if cfg!(target_arch = "aarch64") {
    Some("aarch64-apple-darwin")
} else {
    Some("x86_64-apple-darwin")
};

/// The clipboard programs, in the order in which to try them.
pub const CLIPBOARDS: &[Clipboard] = &[
    utf8_clipboard("pbcopy", &[]),
    utf8_clipboard("wl-copy", &[]),
    utf8_clipboard("xclip", &["-selection", "clipboard"]),
    utf8_clipboard("xsel", &["--clipboard", "--input"]),
    WINDOWS_CLIPBOARD,
];

const fn utf8_clipboard(program: &'static str, arguments: &'static [&'static str]) -> Clipboard {
    Clipboard { program, arguments, encoding: ClipboardEncoding::Utf8 }
}

/// Keeps the executable at `built` under a second name, where a later build cannot change it.
pub fn pin_executable(built: &Utf8Path, pinned: &Utf8Path) -> io::Result<()> {
    // A linker replaces its output and never writes into it, so a hard link keeps the old program.
    // Some file systems have no such links, and macOS now and then kills a program that is started
    // through a new one.
    if IS_MACOS || std::fs::hard_link(built, pinned).is_err() {
        fs_err::copy(built, pinned)?;
    }
    Ok(())
}

/// Lets a script be run by its name.
pub fn make_executable(script: &Utf8Path) -> io::Result<()> {
    fs_err::set_permissions(script, PermissionsExt::from_mode(0o755))
}

/// Keeps the terminal's Ctrl-C from reaching a process.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Whether this process may read its terminal. One in the background would be stopped for trying.
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group == rustix::process::getpgrp())
}

/// How much can still be written to the disk that holds `folder`, if the system can tell.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    // A file system with no fixed size, or no fixed number of files, gives zero for the total.
    if disk.f_blocks == 0 {
        return None;
    }
    let takes_no_more_files = disk.f_files > 0 && disk.f_favail == 0;
    if takes_no_more_files {
        return Some(0);
    }
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// A path that leads to the running program even after its file is gone, where the system has one.
pub fn lasting_path_of_self() -> Option<PathBuf> {
    cfg!(target_os = "linux").then(|| format!("/proc/{}/exe", std::process::id()).into())
}
