//! Chooses names for new problems that cargo, Windows and the workspace can all live with.
//!
//! A name becomes a package, a binary and two folders. One that is wrong for any of them must be
//! refused here, before a file is written.

use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8Path;

pub const MAX_LENGTH: usize = 48;

/// In a workspace that `init` has made, these are no members, and there may be no lock file yet.
const OUR_PACKAGES: [&str; 3] = ["io-util", "jury-kit", "xtask"];

const CARGOS_FOLDERS: [&str; 5] = ["build", "deps", "examples", "incremental", "target"];
const STANDARD_CRATES: [&str; 5] = ["alloc", "core", "proc_macro", "std", "test"];
const WINDOWS_DEVICES: [&str; 4] = ["aux", "con", "nul", "prn"];

/// A valid name, as close as can be to the one that the user typed: `1972B` becomes `p1972b`.
pub fn from_typed(typed: &str) -> Result<String> {
    ensure!(!typed.contains(['/', '\\']), "`{typed}` is a path; a problem's name is one word");
    let name = slug(typed)
        .with_context(|| format!("`{typed}` has no letter or digit to make a name from"))?;
    ensure!(
        !is_reserved(&name),
        "`{name}` is reserved by Rust, cargo or Windows; choose another name"
    );
    Ok(name)
}

/// A valid name from a title, or else from the last two segments of a URL.
pub fn from_title_or_url(title: &str, url: &str) -> Option<String> {
    let segments: Vec<&str> = url.split('/').filter(|segment| !segment.is_empty()).collect();
    let end_of_url = segments[segments.len().saturating_sub(2)..].join(" ");
    // A package's folder, such as `cookie_clicker`, may stand in for its title.
    let name = slug(&title.replace('_', " ")).or_else(|| slug(&end_of_url))?;
    Some(if is_reserved(&name) { format!("{name}-problem") } else { name })
}

/// `wanted` if it is free, and otherwise `wanted-2`, `wanted-3` and so on. Titles repeat from one
/// contest to the next. `also_taken` are names that are not in the workspace yet.
pub fn first_free(workspace: &Workspace, wanted: &str, also_taken: &[&str]) -> String {
    files::first_free_name(wanted, |name| {
        ensure_free(workspace, name).is_ok() && !also_taken.contains(&name)
    })
}

/// Fails if a new problem cannot have this name, and says why.
pub fn ensure_free(workspace: &Workspace, name: &str) -> Result<()> {
    for folder in [workspace.crates_folder().join(name), workspace.fixtures_folder().join(name)] {
        ensure!(!holds_anything(&folder), "{} exists already", workspace.display_path(&folder));
    }
    // The problem may get a jury later, and that needs its name too.
    if OUR_PACKAGES.contains(&name)
        || is_in_use(workspace, name)
        || is_in_use(workspace, &format!("{name}-jury"))
    {
        bail!("the workspace uses the name `{name}` already");
    }
    // `cargo build -p NAME` would be ambiguous.
    let is_a_dependency = workspace.lock_file().has_foreign_package(name);
    ensure!(!is_a_dependency, "`{name}` is the name of a dependency");
    Ok(())
}

/// Whether a package or a program of the workspace has this name.
pub fn is_in_use(workspace: &Workspace, name: &str) -> bool {
    // To rustc, `-` and `_` are the same.
    let identifier = name.replace('-', "_");
    let is_the_same = |other: &str| other.replace('-', "_") == identifier;
    workspace.members.iter().any(|package| {
        let mut programs = package.targets.iter().filter(|target| !target.is_test());
        is_the_same(&package.name) || programs.any(|target| is_the_same(&target.name))
    })
}

/// An empty folder is not in the way. Git leaves those behind.
fn holds_anything(path: &Utf8Path) -> bool {
    match path.read_dir() {
        Ok(mut entries) => entries.next().is_some(),
        Err(_) => path.symlink_metadata().is_ok(),
    }
}

/// Lower-case ASCII words with hyphens between them. Returns `None` if there are no words.
pub fn slug(text: &str) -> Option<String> {
    let ascii = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let mut words = Vec::new();
    for word in ascii.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
        let word = word.trim_matches('_');
        if !word.is_empty() {
            words.push(word);
        }
    }
    let mut slug = words.join("-");
    // A package's name cannot start with a digit.
    if slug.chars().next()?.is_ascii_digit() {
        slug.insert(0, 'p');
    }
    slug.truncate(MAX_LENGTH);
    Some(slug.trim_end_matches(['-', '_']).to_owned())
}

fn is_reserved(name: &str) -> bool {
    let identifier = name.replace('-', "_");
    let is_a_windows_port = match name.strip_prefix("com").or(name.strip_prefix("lpt")) {
        Some(number) => matches!(number.as_bytes(), [b'0'..=b'9']),
        None => false,
    };
    let is_a_keyword = !bundler::is_identifier(&identifier);
    is_a_keyword
        || is_a_windows_port
        || WINDOWS_DEVICES.contains(&name)
        || CARGOS_FOLDERS.contains(&name)
        || STANDARD_CRATES.contains(&identifier.as_str())
}

#[cfg(test)]
mod tests {
    use super::{from_title_or_url, from_typed};

    #[test]
    fn names_come_from_the_title_or_else_the_url() {
        for (title, url, name) in [
            ("A. Bob's 2 Cats!", "", "a-bobs-2-cats"),
            ("Игра с монетами", "", "igra-s-monetami"),
            ("Loop", "", "loop-problem"),
            ("COM1", "", "com1-problem"),
            ("???", "https://codeforces.com/problemset/problem/1972/B/", "p1972-b"),
            (&"ab ".repeat(99), "", &["ab"; 16].join("-")),
        ] {
            assert_eq!(from_title_or_url(title, url).unwrap(), name);
        }
        assert_eq!(from_title_or_url("", ""), None);
    }

    #[test]
    fn a_typed_name_is_made_valid_or_refused() {
        assert_eq!(from_typed("snake_case-1").unwrap(), "snake_case-1");
        assert_eq!(from_typed("1972B").unwrap(), "p1972b");
        for name in ["../x", "a\\b", "test", "build", "proc-macro", "fn", "nul", "lpt1", "???"] {
            assert!(from_typed(name).is_err(), "{name}");
        }
    }
}
