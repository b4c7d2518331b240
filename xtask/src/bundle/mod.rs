//! `bundle`: one file to submit, which is checked before it is handed over.

mod check;
pub mod command;
mod file;
mod report;

pub use check::{BundleResult, CheckedBundle, build_for_bundling, bundle_built};
pub use report::{
    describe_other_version, faults, join_editions, newer_compiler_note, print_warnings, warnings,
};
