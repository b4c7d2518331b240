//! Lists folders as a person sees them: in a fixed order, and without what editors leave behind.
//!
//! A folder that cannot be read is an error. To take it for an empty one would skip its cases in
//! silence.

use camino::{Utf8Path, Utf8PathBuf};
use std::fs::FileType;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Whether a file of this name is hidden, or is one that an editor or a system leaves behind.
pub fn is_junk(name: &str) -> bool {
    let is_editor_backup = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
    let is_system_file = name.ends_with("Zone.Identifier")
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name);
    name.starts_with('.') || is_editor_backup || is_system_file
}

/// The names of the files and folders in `folder`, in natural order (`2` before `10`).
///
/// Where there is no such folder, there are no names.
pub fn names_in(folder: &Utf8Path) -> io::Result<Vec<String>> {
    let entries = match fs_err::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        Err(error) => return Err(error),
    };
    let mut names = Vec::new();
    for entry in entries {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !is_junk(&name) {
            names.push(name);
        }
    }
    alphanumeric_sort::sort_str_slice(&mut names);
    Ok(names)
}

/// What a [`walk`] has met that is no folder.
#[derive(Debug)]
pub struct WalkEntry {
    pub path: PathBuf,
    /// This is an error for a link that leads nowhere, and for a folder that cannot be read.
    pub file_type: io::Result<FileType>,
}

/// Goes through all that is below `root` in no fixed order, and follows links. It leaves out
/// junk and whatever `is_excluded`, but never `root` itself, since the caller has asked for that by name.
pub fn walk(root: &Utf8Path, is_excluded: impl Fn(&Path) -> bool) -> Vec<WalkEntry> {
    let is_wanted = |path: &Path| {
        let is_junk = path.file_name().is_some_and(|name| is_junk(&name.to_string_lossy()));
        !(is_junk || is_excluded(path)) || path == root
    };
    let all = WalkDir::new(root).follow_links(true).into_iter();

    let mut entries = Vec::new();
    for entry in all.filter_entry(|entry| is_wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                entries
                    .push(WalkEntry { file_type: Ok(entry.file_type()), path: entry.into_path() });
            }
            Err(error) => {
                // A link that leads nowhere fails before it is filtered. Emacs locks a file with one.
                let path = error.path().unwrap_or(root.as_std_path()).to_owned();
                if is_wanted(&path) {
                    entries.push(WalkEntry { path, file_type: Err(error.into()) });
                }
            }
        }
    }
    entries
}

/// Every file at any depth below `path` in the order of the paths, or `path` itself if it is a file.
pub fn files_below(path: &Utf8Path) -> io::Result<Vec<Utf8PathBuf>> {
    let mut files = Vec::new();
    for entry in walk(path, |_| false) {
        if entry.file_type?.is_file() {
            files.push(Utf8PathBuf::try_from(entry.path).map_err(io::Error::other)?);
        }
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::names_in;
    use camino::Utf8Path;

    #[test]
    fn names_come_in_natural_order_without_junk() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        for name in ["10.in", "2.in", ".hidden", "2.in~", "Thumbs.db"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        assert_eq!(names_in(folder).unwrap(), ["2.in", "10.in"]);
        assert!(names_in(&folder.join("missing")).unwrap().is_empty());
    }

    #[test]
    #[cfg(unix)]
    fn a_link_that_leads_nowhere_is_an_error_unless_it_is_junk() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        std::os::unix::fs::symlink("nowhere", folder.join(".#1.in")).unwrap();
        assert!(super::files_below(folder).unwrap().is_empty());
        std::os::unix::fs::symlink("nowhere", folder.join("1.in")).unwrap();
        assert!(super::files_below(folder).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn a_folder_that_cannot_be_read_is_an_error() {
        // Permissions do not stop root, but a link to itself stops everyone.
        let folder = tempfile::tempdir().unwrap();
        let unreadable = Utf8Path::from_path(folder.path()).unwrap().join("cases");
        std::os::unix::fs::symlink("cases", &unreadable).unwrap();
        assert!(names_in(&unreadable).unwrap_err().to_string().contains("cases"));
    }
}
