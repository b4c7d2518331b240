//! Chooses some of a problem's cases by a text, as `--case` does.
//!
//! Reading a fixture folder is the `packages` library's job, and is not repeated here.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use judge::Case;
use std::collections::HashSet;

/// The cases that `--case` chooses: the one with that very name or file, or else all whose names
/// contain the text.
pub struct CaseFilter {
    text: String,
    /// The real path of the file that the text names, if it names one.
    file: Option<Utf8PathBuf>,
}

impl CaseFilter {
    pub fn new(typed: &str) -> Self {
        Self {
            // Cases' names have forward slashes on every system.
            text: typed.replace(std::path::is_separator, "/"),
            file: Utf8Path::new(typed).canonicalize_utf8().ok(),
        }
    }

    /// Keeps the items whose cases are chosen. It is an error if there are none.
    ///
    /// `case_of` gives an item's case, with its problem's name. Each problem is looked at by itself, or
    /// one with a case `sample` would hide another's `sample-1`.
    pub fn retain<T>(
        &self,
        items: &mut Vec<T>,
        case_of: impl Fn(&T) -> Option<(&str, &Case)>,
    ) -> Result<()> {
        let mut problems_with_exact_name = HashSet::new();
        for (problem, case) in items.iter().filter_map(&case_of) {
            if self.names_exactly(case) {
                problems_with_exact_name.insert(problem.to_owned());
            }
        }
        items.retain(|item| match case_of(item) {
            Some((problem, case)) if problems_with_exact_name.contains(problem) => {
                self.names_exactly(case)
            }
            Some((_, case)) => case.name.contains(&self.text),
            None => false,
        });
        ensure!(!items.is_empty(), "no case's name contains `{}`", self.text);
        Ok(())
    }

    fn names_exactly(&self, case: &Case) -> bool {
        if case.name == self.text || self.text.strip_suffix(".in") == Some(&case.name) {
            return true;
        }
        let Some(file) = &self.file else { return false };
        // A large input may be stored in pieces, such as `1.in.part01`, and any of them names it.
        let is_that_file =
            |piece: &Utf8PathBuf| piece.canonicalize_utf8().is_ok_and(|real| real == *file);
        case.input.pieces.iter().any(is_that_file)
    }
}
