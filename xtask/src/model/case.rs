//! Cases, and which of them count.

use super::flags::Flags;
use camino::Utf8PathBuf;

pub struct Case {
    /// The path below the fixture folder, without its extension.
    pub name: String,
    pub input: Utf8PathBuf,
    pub expected: Expected,
    /// Its package's or its group's, which take the place of the problem's comparison.
    pub flags: Option<Flags>,
}

#[derive(PartialEq)]
pub enum Expected {
    Answer(Utf8PathBuf),
    /// The input is invalid, and the solver must say so.
    Refusal,
    /// There is no answer file, which only an interactor can do without.
    Unknown,
    /// The file was meant for a case and makes none, for this reason. No solver passes it.
    Stray(String),
}

/// What a folder holds.
#[derive(Default)]
pub struct Suite {
    /// In natural order, with strays last.
    pub cases: Vec<Case>,
    /// What looks as if it should be used, and is not.
    pub notes: Vec<String>,
}

impl Suite {
    /// The cases that a judge could give. Refusing bad input proves nothing about the answers.
    pub fn valid(&self) -> impl Iterator<Item = &Case> {
        let is_valid =
            |case: &&Case| matches!(case.expected, Expected::Answer(_) | Expected::Unknown);
        self.cases.iter().filter(is_valid)
    }

    pub fn proves_anything(&self) -> bool {
        self.valid().next().is_some()
    }

    /// What a bundle must pass: nothing but the strays, unless the suite proves anything.
    pub fn into_evidence(mut self) -> Vec<Case> {
        if !self.proves_anything() {
            self.cases.retain(|case| case.expected != Expected::Refusal);
        }
        self.cases
    }
}
