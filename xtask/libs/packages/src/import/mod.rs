//! Turns a judge's package, or a task from the browser, into an [`ImportedProblem`].
//!
//! An imported problem is only a plan: settings, and files to write. Nothing here may touch the
//! workspace, so that the caller can add a whole round or none of it.

mod cases;
mod discovery;
mod formats;
mod package;
mod problem;
mod referees;
mod unzip;
mod write;

pub(crate) use formats::TestData;
pub(crate) use package::Package;

pub use discovery::{Packages, SinglePackage};
pub use formats::companion::{Batch, BrowserTask, Sample, read_task};
pub use problem::{ImportedProblem, ImportedSolver, LimitKind};
pub use unzip::is_zip;
pub use write::{FileContents, NewFile, write_files};

use crate::Warning;
use anyhow::{Result, ensure};

/// The most that one zip, or one import, may take on disk.
const MAX_UNPACKED_BYTES: u64 = 8 << 30;

/// What happens while packages are opened and read.
#[derive(Debug)]
pub enum ImportProgress {
    /// A zip with this many entries is about to be unpacked.
    Unpacking {
        entries: usize,
    },
    EntryUnpacked,
    /// Something was passed over that belongs to no one problem. It is told at once, because it may
    /// explain an error that follows.
    Warning(Warning),
}

fn check_unpacked_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_UNPACKED_BYTES, "it is larger than {} GiB", MAX_UNPACKED_BYTES >> 30);
    Ok(())
}
