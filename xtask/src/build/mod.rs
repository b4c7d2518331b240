//! Turns programs into executables, with cargo or in other languages, and knows the files that a verdict
//! depends on. Start at `programs`.

mod batch;
mod dep_info;
mod fingerprints;
mod foreign;
mod invoke;
mod lock;
mod messages;
mod product;
mod programs;
mod recipe;
mod rules;
mod rustflags;
mod shortcut;
mod verdict_digest;
mod verdict_files;

pub use foreign::missing_interpreter;
pub use messages::CompilerWarning;
pub use programs::{Build, BuildFailure, build};
pub use rustflags::flags_in_environment;
pub use shortcut::Shortcut;
pub use verdict_digest::{Digester, FilesDigest, VerdictDigest};
pub use verdict_files::{Entry, VerdictFiles, recorded_sources};
