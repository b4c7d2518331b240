//! A Unix that is neither Linux nor macOS. A program is measured only once it has ended.

use crate::Usage;
use rustix::process::Pid;
use std::thread;
use std::time::Duration;

/// `ru_maxrss` is in KiB on the BSDs.
pub const MAXRSS_UNITS_PER_KIB: u64 = 1;

/// Nothing here can kill a program when the launcher dies.
pub struct Lifeline;

impl Lifeline {
    pub fn tie(_: Pid) -> Option<Self> {
        None
    }
}

/// Only Linux is known to count a parent's memory towards its child's peak.
pub fn inherited_peak_kib() -> u64 {
    0
}

/// Nothing wakes us when the program ends, so we look again soon.
pub fn wait_for_exit(_: Pid, timeout: Duration) {
    thread::sleep(timeout / 10);
}

pub fn sample(_: Pid) -> Usage {
    Usage::default()
}

/// There is no portable way to adopt orphans, so what leaves a program's group escapes.
pub fn adopt_orphans() {}

pub fn kill_orphans() {}
