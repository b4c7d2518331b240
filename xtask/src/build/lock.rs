//! Takes turns with other processes that build in the same target folder.
//!
//! The other one may have been stopped with Ctrl-Z and forgotten. So a wait must be announced, and
//! it must be possible to cancel it, which rules out a blocking call.

use crate::context::{Context, Notice};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use std::fs::{File, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// A wait that is shorter than this is not worth a message.
const QUIET_WAIT: Duration = Duration::from_secs(1);

/// Locks the file at `path`, until the result is dropped.
pub fn acquire(path: &Utf8Path, context: &Context) -> Result<File> {
    let file = fs_err::File::options().append(true).read(true).create(true).open(path)?.into_file();
    let started = Instant::now();
    let mut has_told = false;
    // Any other error means that the file system has no locks. Cargo then goes on without, as we do.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        ensure!(!context.cancel.is_cancelled(), "the work was cancelled");
        if !has_told && started.elapsed() > QUIET_WAIT {
            context.notify(Notice::WaitingForLock(path.to_owned()));
            has_told = true;
        }
        thread::sleep(RETRY_INTERVAL);
    }
    Ok(file)
}
