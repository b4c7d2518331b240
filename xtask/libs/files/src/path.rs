//! Spells paths. Nothing here looks at the disk, so the paths need not exist.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

/// A relative path as it is written in names and settings, which are the same on every system.
pub fn with_forward_slashes(path: &Utf8Path) -> String {
    let components: Vec<&str> = path.iter().collect();
    components.join("/")
}

/// `path` without `.` and `..`. Links are not resolved: `a/link/..` becomes `a`.
///
/// A relative path that leads out of its starting folder keeps the `..` that says so: `a/../../b`
/// becomes `../b`.
pub fn normalize(path: &Utf8Path) -> Utf8PathBuf {
    let mut normal = Utf8PathBuf::new();
    for component in path.components() {
        match component {
            Utf8Component::CurDir => {}
            Utf8Component::ParentDir if normal.file_name().is_some() || normal.has_root() => {
                normal.pop();
            }
            other => normal.push(other),
        }
    }
    normal
}

/// `wanted` if that is free, and otherwise the first of `wanted-2`, `wanted-3` and so on that is.
pub fn first_free_name(wanted: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !is_free(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::{Utf8Path, normalize};

    #[test]
    fn dots_go_unless_they_lead_out_of_the_starting_folder() {
        for (path, normal) in
            [("a/./b/../c", "a/c"), ("/a/../../b", "/b"), ("a/../../../b", "../../b"), ("a/..", "")]
        {
            assert_eq!(normalize(Utf8Path::new(path)), Utf8Path::new(normal));
        }
    }
}
