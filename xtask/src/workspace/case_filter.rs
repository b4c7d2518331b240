//! Chooses some of a problem's cases by a text, as `--case` does.

use camino::{Utf8Path, Utf8PathBuf};
use judge::Case;

/// The case with that very name or file, or else all whose names contain the text.
pub fn choose_cases<'a>(cases: &'a [Case], typed: &str) -> Vec<&'a Case> {
    // Cases' names have forward slashes on every system.
    let text = typed.replace(std::path::is_separator, "/");
    let file = Utf8Path::new(typed).canonicalize_utf8().ok();
    let is_named_exactly = |case: &&Case| {
        // A large input may be stored in pieces, such as `1.in.part01`, and any of them names it.
        let is_that_file = |piece: &Utf8PathBuf| piece.canonicalize_utf8().ok() == file;
        case.name == text
            || text.strip_suffix(".in") == Some(&case.name)
            || (file.is_some() && case.input.pieces.iter().any(is_that_file))
    };

    let named_exactly: Vec<&Case> = cases.iter().filter(is_named_exactly).collect();
    if !named_exactly.is_empty() {
        return named_exactly;
    }
    cases.iter().filter(|case| case.name.contains(&text)).collect()
}
