//! Names that cargo, Windows and the workspace can all live with.

use crate::import::Draft;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;

const LONGEST: usize = 48;

/// Cargo's own folders, the crates of the standard library, and Windows' devices.
const RESERVED: [&str; 14] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "target",
    "alloc",
    "core",
    "proc_macro",
    "std",
    "test",
    "aux",
    "con",
    "nul",
    "prn",
];

/// A valid name, as close as can be to the one that the user typed.
pub fn typed(name: &str) -> Result<String> {
    ensure!(!name.contains(['/', '\\']), "`{name}` is a path; a problem's name is one word");
    match slug(name) {
        Some(slug) if is_reserved(&slug) => {
            bail!("`{slug}` is reserved by Rust, cargo or Windows; choose another name")
        }
        Some(slug) => Ok(slug),
        None => bail!("`{name}` has no letter or digit to make a name from"),
    }
}

/// A name from a title, or else from the end of a URL.
pub fn derived(title: &str, url: &str) -> Option<String> {
    let mut end: Vec<_> = url.rsplit('/').filter(|part| !part.is_empty()).take(2).collect();
    end.reverse();
    let slug = slug(&title.replace('_', " ")).or_else(|| slug(&end.join(" ")))?;
    Some(if is_reserved(&slug) { slug + "-problem" } else { slug })
}

/// Titles repeat from contest to contest, so a name that is taken gets a number.
pub fn free(
    workspace: &Workspace,
    prefix: Option<&str>,
    draft: &Draft,
    others: &[(String, Draft)],
) -> Result<String> {
    let (title, url) = (&draft.settings.title, &draft.settings.url);
    let name =
        derived(title, url).context("there is no title or URL to make a name from; give a NAME")?;
    let name = prefix.map_or(name.clone(), |prefix| format!("{prefix}-{name}"));
    let is_same = |problem: &serde_json::Value| {
        problem["url"] == url.as_str() && problem["title"] == title.as_str()
    };
    if let Some(twin) = workspace
        .members
        .iter()
        .find(|package| prefix.is_none() && is_same(&package.metadata["problem"]))
    {
        bail!("`{title}` is here already, as {}; to add it again, give a NAME", twin.name);
    }
    Ok(numbered(workspace, &name, others))
}

pub fn numbered(workspace: &Workspace, name: &str, others: &[(String, Draft)]) -> String {
    let is_free = |name: &String| {
        conflict(workspace, name).is_none() && others.iter().all(|other| other.0 != *name)
    };
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(is_free).expect("there is no last number")
}

/// The fixture folder and the crate that a new problem gets.
pub fn folders(workspace: &Workspace, name: &str) -> [Utf8PathBuf; 2] {
    [workspace.fixtures().join(name), workspace.root.join("crates").join(name)]
}

/// Why a new problem cannot have `name`, if it cannot.
pub fn conflict(workspace: &Workspace, name: &str) -> Option<String> {
    let is_taken = |folder: &&Utf8PathBuf| {
        folder
            .read_dir()
            .map_or(folder.symlink_metadata().is_ok(), |mut entries| entries.next().is_some())
    };
    if let Some(folder) = folders(workspace, name).iter().rfind(is_taken) {
        Some(format!("{} exists already", workspace.relative(folder)))
    } else if name == "xtask"
        || is_target(workspace, name)
        || is_target(workspace, &format!("{name}-jury"))
    {
        Some(format!("the workspace uses the name `{name}` already"))
    } else {
        is_dependency(workspace, name).then(|| format!("`{name}` is the name of a dependency"))
    }
}

/// A member that was deleted stays in the lock file for a while, but it has no source there.
fn is_dependency(workspace: &Workspace, name: &str) -> bool {
    let lock = fs_err::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    let lock: serde_json::Value = toml::from_str(&lock).unwrap_or_default();
    let mut packages = lock["package"].as_array().into_iter().flatten();
    packages.any(|package| package["name"] == name && package["source"].is_string())
}

/// Whether a package or a program has this name. To rustc, `-` and `_` are the same.
pub fn is_target(workspace: &Workspace, name: &str) -> bool {
    let programs = workspace
        .members
        .iter()
        .flat_map(|package| &package.targets)
        .filter(|target| !target.is_test());
    let packages = workspace.members.iter().map(|package| package.name.as_str());
    packages
        .chain(programs.map(|target| target.name.as_str()))
        .any(|taken| taken.replace('-', "_") == name.replace('-', "_"))
}

fn slug(text: &str) -> Option<String> {
    let ascii = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words = ascii
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .map(|word| word.trim_matches('_'));
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.chars().next()?.is_ascii_digit() {
        slug.insert(0, 'p');
    }
    slug.truncate(LONGEST);
    Some(slug.trim_end_matches(['-', '_']).into())
}

fn is_reserved(slug: &str) -> bool {
    let identifier = slug.replace('-', "_");
    let is_port = matches!(
        slug.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    let is_keyword = syn::parse_str::<syn::Ident>(&identifier).is_err();
    is_port || is_keyword || RESERVED.contains(&identifier.as_str())
}

#[cfg(test)]
mod tests {
    use super::{derived, typed};

    #[test]
    fn names_are_derived_from_the_title_or_else_the_url() {
        for (title, url, name) in [
            ("A. Bob's 2 Cats!", "", "a-bobs-2-cats"),
            ("Игра с монетами", "", "igra-s-monetami"),
            ("Loop", "", "loop-problem"),
            ("COM1", "", "com1-problem"),
            ("???", "https://codeforces.com/problemset/problem/1972/B/", "p1972-b"),
            (&"ab ".repeat(99), "", &["ab"; 16].join("-")),
        ] {
            assert_eq!(derived(title, url).unwrap(), name);
        }
        assert_eq!(derived("", ""), None);
        assert_eq!(typed("snake_case-1").unwrap(), "snake_case-1");
    }
}
