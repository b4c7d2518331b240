//! `bundle`: one file to submit, which is checked before it is handed over.

mod check;
pub mod command;
mod file;
mod report;

pub use check::{BundleFault, BundleResult, build_for_bundling, bundle_built};
pub use file::{MovedAside, remove_bundle, write_bundle};
pub use report::{
    describe_compile_error, describe_move, describe_other_version, faults, join_editions,
    newer_compiler_note, warnings,
};
