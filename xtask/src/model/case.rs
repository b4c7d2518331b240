//! Cases, and which of them count.

use super::flags::Flags;
use super::settings::Settings;
use camino::{Utf8Path, Utf8PathBuf};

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
    /// It stands under `limits/` with no answer, and only time, memory and crashes count.
    Survival,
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
    /// Whether they are a Kattis package's that does not use the default comparison.
    pub has_validator: bool,
}

impl Suite {
    /// The cases that a judge could give.
    pub fn valid(&self) -> impl Iterator<Item = &Case> {
        self.cases
            .iter()
            .filter(|case| !matches!(case.expected, Expected::Refusal | Expected::Stray(_)))
    }

    /// Refusing bad input proves nothing about the answers, nor does merely running.
    pub fn proves_anything(&self, settings: &Settings) -> bool {
        self.valid()
            .any(|case| case.expected != Expected::Survival || settings.interactor.is_some())
    }

    /// What a bundle must pass. Refusals alone would make it look judged.
    pub fn into_evidence(mut self, settings: &Settings) -> Vec<Case> {
        if !self.proves_anything(settings) {
            self.cases.retain(|case| case.expected != Expected::Refusal);
        }
        self.cases
    }
}

/// Keeps the item whose case has this name or this file, or else those whose names contain the text.
pub fn select<T>(items: &mut Vec<T>, wanted: &str, case_of: impl Fn(&T) -> Option<&Case>) {
    let file = Utf8Path::new(wanted).canonicalize_utf8().ok();
    let wanted = wanted.replace(std::path::is_separator, "/");
    let is_exact = |item: &T| {
        case_of(item).is_some_and(|case| {
            [Some(&*wanted), wanted.strip_suffix(".in")].contains(&Some(&case.name))
                || (file.is_some() && case.input.canonicalize_utf8().ok() == file)
        })
    };
    match items.iter().any(is_exact) {
        true => items.retain(is_exact),
        false => items.retain(|item| case_of(item).is_some_and(|case| case.name.contains(&wanted))),
    }
}
