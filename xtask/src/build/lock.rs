//! Takes turns with the other builds in the same target folder.
//!
//! Another process may have been stopped with Ctrl-Z and forgotten. So a wait for one must be announced,
//! and it must be possible to cancel it, which rules out a blocking call. A wait for another thread of
//! this process needs no word: watch builds a problem's jury for both of its builds at once.

use crate::context::{Context, Notice};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// A wait that is shorter than this is not worth a message.
pub const QUIET_WAIT: Duration = Duration::from_secs(1);

/// The files that this process has locked.
static OWN_LOCKS: Mutex<BTreeSet<Utf8PathBuf>> = Mutex::new(BTreeSet::new());

/// A lock on a file. Dropping this releases it.
pub struct Lock {
    file: File,
    path: Utf8PathBuf,
}

enum Attempt {
    Locked(Lock),
    HeldByThisProcess,
    HeldByAnotherProcess,
}

/// Locks the file at `path`, and waits for it if need be.
pub fn acquire(path: &Utf8Path, context: &Context) -> Result<Lock> {
    let mut waiting_since = Instant::now();
    let mut has_told = false;
    loop {
        match try_lock(path)? {
            Attempt::Locked(lock) => return Ok(lock),
            Attempt::HeldByThisProcess => waiting_since = Instant::now(),
            Attempt::HeldByAnotherProcess => {
                if !has_told && waiting_since.elapsed() > QUIET_WAIT {
                    context.notify(Notice::WaitingForLock(path.to_owned()));
                    has_told = true;
                }
            }
        }
        ensure!(!context.cancel.is_cancelled(), "the work was cancelled");
        thread::sleep(RETRY_INTERVAL);
    }
}

fn try_lock(path: &Utf8Path) -> Result<Attempt> {
    let mut own_locks = own_locks();
    if own_locks.contains(path) {
        return Ok(Attempt::HeldByThisProcess);
    }
    let file = fs_err::File::options().append(true).read(true).create(true).open(path)?.into_file();
    // Any other error means that the file system has no locks. Cargo then goes on without, as we do.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(Attempt::HeldByAnotherProcess);
    }
    own_locks.insert(path.to_owned());
    Ok(Attempt::Locked(Lock { file, path: path.to_owned() }))
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.file.unlock();
        own_locks().remove(&self.path);
    }
}

fn own_locks() -> MutexGuard<'static, BTreeSet<Utf8PathBuf>> {
    OWN_LOCKS.lock().expect("nothing panics while it holds the set")
}

#[cfg(test)]
mod tests {
    use super::{Attempt, try_lock};
    use camino::Utf8Path;

    #[test]
    fn a_lock_of_our_own_is_never_taken_for_that_of_another_process() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("jury.lock");
        let first = try_lock(&path).unwrap();
        assert!(matches!(first, Attempt::Locked(_)));
        assert!(matches!(try_lock(&path).unwrap(), Attempt::HeldByThisProcess));

        drop(first);
        let other = std::fs::File::open(&path).unwrap();
        other.try_lock().unwrap();
        assert!(matches!(try_lock(&path).unwrap(), Attempt::HeldByAnotherProcess));
    }
}
