//! Reads problems from the places where they are kept, as cases and settings.
//!
//! | To read | Start at |
//! |---|---|
//! | a problem's fixture folder, as every verify does | [`load_fixtures`] |
//! | `[package.metadata.problem]` in its manifest | [`Settings::parse`] |
//! | a judge's package or cargo-compete's, a folder of them, or a zip | [`Packages::open`] |
//! | a task from the browser | [`listen`], or [`read_task`] for one in a file |
//! | the files of a program that cargo does not build | [`ProgramLayout::of`] |
//!
//! Packages come from strangers, so this library must not build or run anything, and every reader
//! has a limit on what it takes in. Nor may it pass over anything in silence, since a case that is
//! never judged looks just like one that passed. What it does not use comes back as a [`Warning`].

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod disk;
mod fixtures;
mod format;
mod import;
mod kattis;
mod listen;
mod load;
mod program;
mod settings;
mod warning;

pub use fixtures::{Suite, holds_cases, validator_args_for};
pub use format::CHECKER_ONLY_SUFFIX;
pub use import::{
    Batch, BrowserTask, FileContents, ImportProgress, ImportedProblem, ImportedSolver, LimitKind,
    NewFile, Packages, Sample, SinglePackage, is_zip, read_task, write_files,
};
pub use kattis::Constants;
pub use listen::{COMPANION_PORTS, Listener, Refusal, Request, listen};
pub use load::load_fixtures;
pub use program::{Language, ProgramLayout};
pub use settings::{
    MEMORY_LIMITS_MIB, RefereeSetting, SMALLEST_USABLE_MIB, Settings, SourceSetting,
    TIME_LIMITS_MS, is_file_name,
};
pub use warning::{Warning, describe_case_defect, describe_unsupported};
