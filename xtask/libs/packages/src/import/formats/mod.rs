//! The judges' formats, one file for each.
//!
//! A package's reader fills in the title, the limits and the referees. It must not look for cases:
//! the fixture loader does that for every format, so that a package has the same cases whether it
//! is imported or judged where it lies.

pub(super) mod companion;
pub(super) mod compete;
pub(super) mod google;
pub(super) mod kattis;
pub(super) mod library_checker;
pub(super) mod polygon;

use crate::NewFile;

const MS_PER_SECOND: f64 = 1000.0;

/// Whether a package has come with its tests. Some formats can hold just the means to make them.
pub(crate) enum TestData {
    Present,
    /// They are built into its interactor. These files of a fixture folder stand for them.
    BuiltIn(Vec<NewFile>),
    /// The text says how to get them.
    NotGenerated(String),
}
