//! The judges' package formats: how each is recognised, and where it keeps its cases.
//!
//! This is all that loading a folder's cases needs to know. Reading a package's limits and referees
//! is the work of `import::formats`, which verify needs only if its fixtures are a package.

use crate::disk;
use camino::Utf8Path;
use std::io;

pub(crate) const KATTIS_MARKER: &str = "problem.yaml";
pub(crate) const DOMJUDGE_MARKER: &str = "domjudge-problem.ini";
pub(crate) const POLYGON_MARKER: &str = "problem.xml";
pub(crate) const LIBRARY_CHECKER_MARKER: &str = "info.toml";

const MARKERS: [(&str, Format); 4] = [
    (KATTIS_MARKER, Format::Kattis),
    (POLYGON_MARKER, Format::Polygon),
    (LIBRARY_CHECKER_MARKER, Format::LibraryChecker),
    (DOMJUDGE_MARKER, Format::Kattis),
];

/// The folder that holds all of a Kattis package's test data.
pub(crate) const KATTIS_DATA_FOLDER: &str = "data/";

/// How the name of a Kattis case's folder of files for the solver ends, as in `1.files/`.
pub(crate) const CASE_FILES_ENDING: &str = ".files/";

/// The folder of the inputs that a solver must refuse.
pub(crate) const INVALID_FOLDER: &str = "invalid/";
/// The folder of the inputs that need no answer.
pub(crate) const LIMITS_FOLDER: &str = "limits/";
/// The folder in which a stress test saves the failures that it finds.
pub(crate) const STRESS_FOLDER: &str = "stress/";

/// How the name of a case in `stress/` ends if its answer was left empty for the checker. Under any
/// other name an empty answer is a real one, which says that nothing is to be printed.
pub const CHECKER_ONLY_SUFFIX: &str = "-no-answer";

/// The folders in which packages keep things other than their cases.
const RESERVED_FOLDERS: [&str; 10] = [
    "attachments",
    "data",
    "files",
    "gen",
    "generators",
    "include",
    "scripts",
    "sol",
    "stresses",
    "submissions",
];

/// A folder is reserved too if its name contains one of these, as `input_validators` does.
const RESERVED_WORDS: [&str; 4] = ["validator", "visualizer", "statement", "solution"];

/// The layout of a folder.
///
/// Its methods take a file's path below that folder, with forward slashes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    /// Kattis's layout, which DOMjudge and Google's archive share.
    Kattis,
    Polygon,
    LibraryChecker,
    /// A folder of cases, with no file that describes them.
    Plain,
}

impl Format {
    /// Recognises a package by the file that describes it.
    pub(crate) fn of(folder: &Utf8Path) -> io::Result<Self> {
        for (marker, format) in MARKERS {
            if disk::is_file(&folder.join(marker))? {
                return Ok(format);
            }
        }
        Ok(Self::Plain)
    }

    /// Whether a file of this name describes a package.
    pub(crate) fn is_marker(name: &str) -> bool {
        MARKERS.iter().any(|(marker, _)| *marker == name)
    }

    /// If `folder` is a part of some package's test data, this gives the package, and the path from there.
    pub(crate) fn package_around(folder: &Utf8Path) -> io::Result<Option<(&Utf8Path, String)>> {
        for package in folder.ancestors() {
            let format = Self::of(package)?;
            if format == Self::Plain {
                continue;
            }
            let part = files::with_forward_slashes(folder.strip_prefix(package).unwrap_or(folder));
            let as_prefix = format!("{part}/");
            let is_test_data =
                as_prefix == format.case_name_prefix() || format.is_in_case_folder(&as_prefix);
            return Ok(is_test_data.then_some((package, part)));
        }
        Ok(None)
    }

    /// The start of a case's name that an import drops: `data/secret/1` becomes `secret/1`.
    pub(crate) fn case_name_prefix(self) -> &'static str {
        match self {
            Self::Kattis => KATTIS_DATA_FOLDER,
            Self::Polygon => "tests/",
            Self::LibraryChecker | Self::Plain => "in/",
        }
    }

    /// Whether the file is in a folder that is meant for cases alone: one of the format's, or one
    /// of ours.
    pub(crate) fn is_in_case_folder(self, file: &str) -> bool {
        let own_folders: &[&str] = match self {
            Self::Kattis => &["data/sample/", "data/secret/"],
            Self::Polygon => &["tests/"],
            Self::LibraryChecker => &["in/", "out/"],
            Self::Plain => return true,
        };
        let our_folders = [INVALID_FOLDER, LIMITS_FOLDER, STRESS_FOLDER];
        own_folders.iter().chain(&our_folders).any(|folder| file.starts_with(folder))
    }

    /// Whether cases are expected where the file is, so that half a case there is a fault. That
    /// includes the top of a package, where users add cases of their own.
    pub(crate) fn expects_cases_at(self, file: &str) -> bool {
        !file.contains('/') || self.is_in_case_folder(file)
    }

    /// Whether the file is where the format keeps other things. Some of those look just like cases,
    /// such as the inputs that a package's validators must refuse.
    pub(crate) fn is_reserved(self, file: &str) -> bool {
        let Some((top_folder, _)) = file.split_once('/') else { return false };
        if self.is_in_case_folder(file) {
            return false;
        }
        RESERVED_FOLDERS.contains(&top_folder)
            || RESERVED_WORDS.iter().any(|word| top_folder.contains(word))
    }
}
