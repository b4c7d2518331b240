//! Reads dep-info files, in which cargo and rustc list the sources that went into an artifact.
//!
//! A library's file is rustc's, and lists that library's own sources. A program's file is cargo's,
//! and also lists those of its local libraries and what their build scripts read.

use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Artifact;

/// The file that an artifact is: an executable, or a compiled library.
pub fn main_file(artifact: &Artifact) -> Option<&Utf8Path> {
    artifact.executable.as_deref().or(artifact.filenames.first().map(Utf8PathBuf::as_path))
}

/// The absolute paths of an artifact's sources. Returns `None` if it has no dep-info file.
pub fn sources(artifact: &Artifact, workspace_root: &Utf8Path) -> Option<Vec<Utf8PathBuf>> {
    let text = fs_err::read_to_string(dep_info_path(artifact)?).ok()?;
    let mut sources = Vec::new();
    for path in prerequisites(&text) {
        sources.push(workspace_root.join(path));
    }
    Some(sources)
}

/// rustc lists `libalgo-1f2e.rlib` in `algo-1f2e.d`, and cargo lists `solver` in `solver.d`.
fn dep_info_path(artifact: &Artifact) -> Option<Utf8PathBuf> {
    let file = main_file(artifact)?;
    if artifact.executable.is_none()
        && let Some(name) = file.file_stem()?.strip_prefix("lib")
    {
        let rustcs_file = file.with_file_name(format!("{name}.d"));
        if rustcs_file.exists() {
            return Some(rustcs_file);
        }
    }
    Some(file.with_extension("d"))
}

/// The paths after the colon of a makefile's first rule. Only spaces are escaped in them.
fn prerequisites(makefile: &str) -> Vec<String> {
    let first_rule = makefile.lines().next().unwrap_or_default();
    let Some((_, listed)) = first_rule.split_once(": ") else { return Vec::new() };

    let mut paths = Vec::new();
    let mut path = String::new();
    for word in listed.split_terminator(' ') {
        match word.strip_suffix('\\') {
            Some(before_space) => {
                path += before_space;
                path.push(' ');
            }
            None => {
                path += word;
                paths.push(std::mem::take(&mut path));
            }
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    #[test]
    fn escaped_spaces_and_drive_letters_stay_in_their_paths() {
        let makefile =
            "C:\\my\\ work\\a.exe: C:\\my\\ work\\main.rs src/a\\ \\ b.txt\n\nsrc/x.rs:\n";
        assert_eq!(super::prerequisites(makefile), ["C:\\my work\\main.rs", "src/a  b.txt"]);
    }
}
