//! Turns an error into a message and an exit code.
//!
//! Bad input or a bad argument must never cause a panic.

use crate::error::{Cause, Error};
use std::{fmt, io, process};

/// The exit code when a stream or a file cannot be read or written.
pub const IO_ERROR: i32 = 1;
/// The exit code for bad input or a bad argument.
pub const BAD_INPUT: i32 = 2;

/// Ends the process for this error. `name` is that of the variable that was being read, if any.
pub fn report(error: Error, name: &str) -> ! {
    let code = match &*error.0 {
        // Whoever was reading has had enough, as `head` does.
        Cause::Io(cause) if cause.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
        Cause::Io(_) => IO_ERROR,
        _ => BAD_INPUT,
    };
    #[cfg(xtask_quick)]
    if let (BAD_INPUT, Some(backtrace)) = (code, crate::failed_read::describe()) {
        eprintln!("{backtrace}");
    }
    match name.trim_start_matches("mut ") {
        "" => eprintln!("error: {error}"),
        name => eprintln!("error: {error} (reading `{name}`)"),
    }
    process::exit(code)
}

/// Prints the message as an error, and ends the process.
pub fn fail(code: i32, message: fmt::Arguments) -> ! {
    eprintln!("error: {message}");
    process::exit(code)
}
