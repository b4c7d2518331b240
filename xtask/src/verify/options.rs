//! What a verify is to do.

use super::shard::Shard;
use super::snapshot::SnapshotPolicy;
use camino::Utf8PathBuf;
use std::num::NonZeroUsize;

pub struct VerifyOptions {
    /// The problems or contests, as they were typed. With none, all problems are judged.
    pub problems: Vec<String>,
    /// The text that chooses some of the cases.
    pub case: Option<String>,
    /// A package or a folder of cases, to be used in place of the problem's own.
    pub fixtures: Option<Utf8PathBuf>,
    pub snapshots: SnapshotPolicy,
    pub jobs: NonZeroUsize,
    pub shard: Option<Shard>,
    /// A time limit to use in place of each problem's own.
    pub time_limit_ms: Option<u64>,
}

impl VerifyOptions {
    /// Whether each problem is judged on all of its own cases, and by its own limits.
    pub fn is_whole(&self) -> bool {
        self.case.is_none()
            && self.fixtures.is_none()
            && self.shard.is_none()
            && self.time_limit_ms.is_none()
    }
}
