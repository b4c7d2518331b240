//! What several workflows do with a problem's cases: choose some, and save a new one.
//!
//! Reading a fixture folder is the `packages` library's job, and is not repeated here.

use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use files::{IfExists, StagedFile};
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

/// Writes some new files of one case: all of them, or none.
///
/// A lone `.in` or `.ans` would be a `JE`, and would block the next try under that name. So every
/// file is written in full before the first gets its name, and if a name turns out to be taken, the
/// files that have got theirs are removed again. Put the `.ans` first, so that watch never meets the
/// input without it.
pub fn save_case_files(new_files: &[(&Utf8Path, &[u8])]) -> Result<()> {
    let mut staged = Vec::new();
    for (path, bytes) in new_files {
        fs_err::create_dir_all(path.parent().expect("a case's file is in a folder"))?;
        staged.push(StagedFile::write(path, bytes)?);
    }
    for (index, file) in staged.into_iter().enumerate() {
        if let Err(error) = file.commit(IfExists::Fail) {
            for (committed, _) in &new_files[..index] {
                fs_err::remove_file(committed)?;
            }
            return Err(error.into());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use camino::Utf8Path;

    #[test]
    fn an_answer_is_not_left_without_its_input() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        std::fs::write(folder.join("a.in"), "older work").unwrap();

        let answer = folder.join("a.ans");
        let input = folder.join("a.in");
        assert!(super::save_case_files(&[(&answer, b"2"), (&input, b"1")]).is_err());
        assert_eq!(folder.read_dir().unwrap().count(), 1);
        assert_eq!(std::fs::read_to_string(input).unwrap(), "older work");
    }
}
