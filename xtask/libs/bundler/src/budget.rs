//! Ends the work on a bundle when it is cancelled, or has taken too long.
//!
//! Our own passes take time in proportion to the libraries, whose size has a limit. The compiler has
//! no such bound. So reading the libraries and running the compilers share one allowance of time.

use anyhow::{Result, ensure};
use sandbox::Cancel;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// The most source code that one library may have. libc has about half of this.
pub const MAX_LIBRARY_BYTES: usize = 8 << 20;

/// No judge takes half of this, and the compiler is slow on such a text.
pub const MAX_BUNDLE_BYTES: usize = 2 << 20;

const ALLOWED_TIME: Duration = Duration::from_secs(25);

pub struct Budget<'a> {
    cancel: &'a Cancel,
    spent_millis: AtomicU64,
}

/// The allowance is used up.
#[derive(Debug)]
pub struct OutOfTime;

impl<'a> Budget<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { cancel, spent_millis: AtomicU64::new(0) }
    }

    pub fn time_left(&self) -> Result<Duration> {
        ensure_wanted(self.cancel)?;
        let spent = Duration::from_millis(self.spent_millis.load(Ordering::Relaxed));
        Ok(ALLOWED_TIME.checked_sub(spent).ok_or(OutOfTime)?)
    }

    pub fn spend(&self, time: Duration) {
        self.spent_millis.fetch_add(time.as_millis() as u64, Ordering::Relaxed);
    }
}

/// A pass calls this between its steps, since cancelling by itself only stops the compilers.
pub fn ensure_wanted(cancel: &Cancel) -> Result<()> {
    ensure!(!cancel.is_cancelled(), "the work was cancelled");
    Ok(())
}

impl fmt::Display for OutOfTime {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "it has taken {ALLOWED_TIME:?}, though a second try would go on from here"
        )
    }
}

impl std::error::Error for OutOfTime {}
