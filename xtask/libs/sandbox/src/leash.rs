//! How a launcher learns, while a program runs, that the caller no longer wants it.
//!
//! The caller keeps a file locked, and the launcher tries that lock whenever it samples the program.
//! Cancelling releases the lock, and so does the caller's death by whatever signal. So both ways of
//! ending take the same path, and the launcher needs no second thread to listen for them.

use crate::{Cancel, protocol};
use fs_err::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The caller's end. Dropping it lets go.
#[derive(Debug)]
pub struct Leash(Arc<File>);

/// The launcher's end.
pub struct ParentWatch(PathBuf);

impl Leash {
    /// Holds on until `cancel` is cancelled.
    pub fn hold(path: &Path, cancel: &Cancel) -> io::Result<Self> {
        let file = Arc::new(File::create(path)?);
        // On a file system with no locks the launcher's tries fail too, so programs run to their limits.
        _ = file.file().lock();
        // The hook may outlive the leash, and must not keep the file open then.
        let weak_file = Arc::downgrade(&file);
        cancel.on_cancel(move || {
            if let Some(file) = weak_file.upgrade() {
                _ = file.file().unlock();
            }
        });
        Ok(Self(file))
    }
}

impl Drop for Leash {
    /// Closing the file would not do, since a child that another thread is starting may share it.
    fn drop(&mut self) {
        _ = self.0.file().unlock();
    }
}

impl ParentWatch {
    pub fn new(leash_file: PathBuf) -> Self {
        Self(leash_file)
    }

    /// Fails if the caller has let go, or its folder has gone.
    pub fn check(&self) -> io::Result<()> {
        if File::open(&self.0)?.file().try_lock_shared().is_ok() {
            return Err(io::Error::new(ErrorKind::Interrupted, protocol::CANCELLED));
        }
        Ok(())
    }
}
