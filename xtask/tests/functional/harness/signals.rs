//! Sends signals as a terminal does. This is the tests' only unsafe code.
//!
//! A shell starts a background job with SIGINT ignored, and every child inherits that. So without
//! [`make_interruptible`], a test of Ctrl-C would hang whenever a script runs the suite with `&`.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

pub use libc::SIGINT;
#[cfg(target_os = "linux")]
pub use libc::{SIGKILL, SIGTERM};

/// Gives a command a process group of its own, and SIGINT's default action.
pub fn make_interruptible(command: &mut Command) {
    command.process_group(0);
    // SAFETY: the closure runs between fork and exec, where only async-signal-safe functions may be
    // called. `signal` is one of those, and the closure touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::signal(SIGINT, libc::SIG_DFL);
            Ok(())
        });
    }
}

/// Has a command start a session of its own, in the foreground of the terminal on its standard input.
#[cfg(target_os = "linux")]
pub fn make_foreground(command: &mut Command) {
    // SAFETY: as above. These are three plain system calls, which touch no memory of ours.
    unsafe {
        command.pre_exec(|| {
            libc::signal(SIGINT, libc::SIG_DFL);
            libc::setsid();
            libc::ioctl(libc::STDIN_FILENO, libc::TIOCSCTTY, 0);
            Ok(())
        });
    }
}

/// Signals the whole group of a process that was made interruptible.
pub fn send_to_group(leader: &Child, signal: i32) {
    let group = leader.id().try_into().unwrap();
    // SAFETY: `killpg` takes two numbers, and touches no memory.
    let result = unsafe { libc::killpg(group, signal) };
    assert_eq!(result, 0, "{}", std::io::Error::last_os_error());
}
