//! The judges' formats, a file each.

pub mod companion;
mod groups;
mod kattis;
mod library_checker;
mod polygon;
mod yaml;

pub use groups::Groups;

use super::draft::Draft;
use anyhow::Result;
use camino::Utf8Path;

/// Of a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Kattis,
    Polygon,
    LibraryChecker,
    /// Cases, and no word about them.
    Plain,
}

impl Format {
    pub fn of(folder: &Utf8Path) -> Self {
        let marks = [
            (kattis::MARK, Self::Kattis),
            (polygon::MARK, Self::Polygon),
            (library_checker::MARK, Self::LibraryChecker),
        ];
        marks
            .into_iter()
            .find(|(mark, _)| folder.join(mark).is_file())
            .map_or(Self::Plain, |(_, format)| format)
    }

    /// The folders of its cases.
    fn homes(self) -> &'static [&'static str] {
        match self {
            Self::Kattis => &["data/sample/", "data/secret/"],
            Self::Polygon => &["tests/"],
            Self::LibraryChecker => &["in/", "out/"],
            Self::Plain => &[""],
        }
    }

    /// What an import leaves out of a case's name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Kattis => "data/",
            Self::Polygon => "tests/",
            Self::LibraryChecker | Self::Plain => "in/",
        }
    }

    /// Where a file that pairs with nothing is a fault: the format's own places, and ours.
    pub fn is_home_of_cases(self, file: &str) -> bool {
        let ours = ["invalid/", "limits/", "stress/"];
        !file.contains('/') || self.homes().iter().chain(&ours).any(|home| file.starts_with(home))
    }

    /// Where it keeps other things, such as the inputs that its validators must refuse.
    pub fn is_reserved(self, file: &str) -> bool {
        let top = file.split_once('/').map_or("", |(top, _)| top);
        let others = [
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
        let is_other = others.contains(&top)
            || ["validator", "statement", "solution"].iter().any(|word| top.contains(word));
        is_other && !self.is_home_of_cases(file)
    }

    /// Fills in all that the package says, but for its cases.
    pub fn describe(self, folder: &Utf8Path, draft: &mut Draft) -> Result<()> {
        match self {
            Self::Kattis => kattis::describe(folder, draft),
            Self::Polygon => polygon::describe(folder, draft),
            Self::LibraryChecker => library_checker::describe(folder, draft),
            Self::Plain => {
                draft.set_limits(None, None);
                Ok(())
            }
        }
    }
}
