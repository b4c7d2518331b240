//! Windows.

mod process;

pub use process::Process;

use super::{Clipboard, Shell, WINDOWS_CLIPBOARD};
use camino::Utf8Path;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::{io, ptr};
use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// The shell that the user has.
pub const SHELL: Shell = Shell::Windows;

/// The usual name of Python 3's interpreter.
pub const PYTHON: &str = "python";

/// The key that ends what is typed into a terminal.
pub const END_OF_INPUT_KEY: &str = "Ctrl-Z";

/// How many programs can be named on one of cargo's command lines, which may take 32 KiB.
pub const MAX_PROGRAMS_PER_COMMAND: usize = 200;

/// The flags by which rustc gives a program a judge's stack, which the linker fixes here.
/// `.cargo/config.toml` has the same 256 MiB.
pub const RUSTC_STACK_FLAGS: &[&str] = if cfg!(target_env = "msvc") {
    &["-Clink-arg=/STACK:268435456"]
} else {
    &["-Clink-arg=-Wl,--stack,268435456"]
};

/// The flags by which MinGW's gcc and g++ give a program a judge's stack.
pub const C_STACK_FLAGS: &[&str] = &["-Wl,--stack=268435456"];

/// The `--target` that cargo needs along with [`RUSTC_STACK_FLAGS`], if any.
pub const TARGET_FOR_STACK_FLAGS: Option<&str> = None;

/// Whatever a program starts stays in its job object, and ends with that.
pub const KILLS_ALL_DESCENDANTS: bool = true;

/// The clipboard programs, in the order in which to try them.
pub const CLIPBOARDS: &[Clipboard] = &[WINDOWS_CLIPBOARD];

/// Keeps the executable at `built` under a second name, where a later build cannot change it.
pub fn pin_executable(built: &Utf8Path, pinned: &Utf8Path) -> io::Result<()> {
    // A link would not do: a file that runs cannot be replaced under any of its names.
    fs_err::copy(built, pinned)?;
    Ok(())
}

/// Lets a script be run by its name. Here its extension decides that.
pub fn make_executable(_: &Utf8Path) -> io::Result<()> {
    Ok(())
}

/// Keeps the console's Ctrl-C from reaching a process.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Whether this process may read its terminal. A console has no background.
pub fn is_in_foreground() -> bool {
    true
}

/// How much can still be written to the disk that holds `folder`, if the system can tell.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    let folder: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: `folder` ends with a zero, `free` is a local, and the other two results may be null.
    let succeeded = unsafe {
        GetDiskFreeSpaceExW(folder.as_ptr(), &mut free, ptr::null_mut(), ptr::null_mut())
    };
    (succeeded != 0).then_some(free)
}

/// There is nothing to adopt: whatever a program starts stays in its job object.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}

/// A path that leads to the running program even after its file is gone. Windows has none.
pub fn lasting_path_of_self() -> Option<std::path::PathBuf> {
    None
}
