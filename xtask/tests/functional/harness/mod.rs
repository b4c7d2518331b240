//! What every test needs: a workspace to work in, and ways to run xtask there and read what it did.
//!
//! The tests share a machine with each other and with whatever else runs on it. So nothing here may
//! wait for a fixed time, use a fixed port, or depend on the environment that started the tests.

mod background;
pub mod browser;
mod command;
mod finished;
mod normalize;
mod problem;
mod scratch;
#[cfg(unix)]
pub mod signals;
#[cfg(target_os = "linux")]
pub mod terminal;
#[cfg(target_os = "linux")]
pub mod watching;

pub use background::Background;
pub use finished::Finished;
pub use problem::{ECHO, doubling, printing};
pub use scratch::{Scratch, repository};

use std::io::Write;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// Whatever has not happened after this long never will. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(180);

/// Waits for something that another process does in its own time.
#[track_caller]
pub fn eventually(what: &str, has_happened: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !has_happened() {
        assert!(Instant::now() < deadline, "this never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Whether xtask will find a Python 2. See [`has_tool`].
pub fn has_python2() -> bool {
    has_tool(&std::env::var("PYTHON2").unwrap_or("python2".into()))
}

/// Whether a compiler or an interpreter is installed. If it is not, this says that the test is
/// skipped, or fails it under `REQUIRE_TOOLS`, which CI sets.
pub fn has_tool(tool: &str) -> bool {
    let version = Command::new(tool).arg("--version").output();
    if version.is_ok_and(|output| output.status.success()) {
        return true;
    }
    assert!(std::env::var_os("REQUIRE_TOOLS").is_none(), "{tool} is required");
    // Unlike `eprintln!`, this is shown when a test passes.
    let test = thread::current();
    _ = writeln!(std::io::stderr(), "skipped, for want of {tool}: {}", test.name().unwrap());
    false
}
