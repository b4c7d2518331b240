//! The file operations that xtask and its libraries share: listing a folder, reading a part of a
//! file, and writing a file so that nobody ever reads half of it.
//!
//! It must not know what any file means. Cases, packages and sources belong to the libraries
//! above, which would otherwise come to depend on each other through this one.

#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]

mod cache;
mod list;
mod path;
mod read;
mod reading;
mod transaction;
mod write;

pub use cache::{Cache, Key};
pub use list::{WalkEntry, files_below, is_junk, names_in, walk};
pub use path::{first_free_name, normalize, with_forward_slashes};
pub use read::{read_end, read_range, read_start};
pub use reading::{FileState, Reading};
pub use transaction::Transaction;
pub use write::{IfExists, StagedFile, create_new, remove_if_present, write_atomically};
