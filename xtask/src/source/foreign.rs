//! Programs that cargo does not know: their languages, and the files that they are made of.

use crate::files::{self, plain};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Cpp,
    C,
    Python,
    Rust,
}

impl Language {
    pub fn of(file: &Utf8Path) -> Option<Self> {
        match file.extension()? {
            "cc" | "cpp" | "cxx" | "c++" | "C" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "py" | "py3" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// A program's files, laid out so that they find each other.
pub struct Layout {
    /// Each file, by its place in a copy.
    pub files: BTreeMap<Utf8PathBuf, Utf8PathBuf>,
    /// The place of the program's own file or folder.
    pub start: Utf8PathBuf,
}

/// `source` with all that it includes or imports. What is found only in one of `libraries` is laid
/// where its includer looks first.
pub fn lay_out(source: &Utf8Path, libraries: &[Utf8PathBuf]) -> Result<Layout> {
    let source = plain(&camino::absolute_utf8(source)?);
    let mut due =
        Vec::from_iter(files::below(&source)?.into_iter().map(|file| (file.clone(), file)));
    let (home, mut found) =
        (if source.is_dir() { source.clone() } else { source.with_file_name("") }, BTreeMap::new());
    while let Some((place, file)) = due.pop() {
        if found.insert(place.clone(), file.clone()).is_some() {
            continue;
        }
        let text = String::from_utf8_lossy(&files::slice(&file, 0, 16 << 20)?).into_owned();
        for name in text.lines().flat_map(|line| wanted_by(line, &file)) {
            let near =
                [(place.with_file_name(""), file.with_file_name("")), (home.clone(), home.clone())];
            let far = libraries.iter().map(|library| (home.clone(), library.clone()));
            let mut choices = near
                .into_iter()
                .chain(far)
                .map(|(place, folder)| (plain(&place.join(&name)), plain(&folder.join(&name))));
            due.extend(choices.find(|(_, file)| file.is_file() && name.is_relative()));
        }
    }
    let root = home
        .ancestors()
        .find(|root| found.keys().all(|place| place.starts_with(root)))
        .unwrap_or(&home);
    let below = |place: &Utf8Path| place.strip_prefix(root).unwrap_or(place).to_owned();
    Ok(Layout {
        start: below(&source),
        files: found.into_iter().map(|(place, file)| (below(&place), file)).collect(),
    })
}

/// The files that a line may bring in. Those that do not exist are the system's.
fn wanted_by(line: &str, file: &Utf8Path) -> Vec<Utf8PathBuf> {
    let words = Vec::from_iter(
        line.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty()),
    );
    let module = |name: &&str| {
        let path = name.trim_start_matches('.').replace('.', "/");
        [format!("{path}.py").into(), format!("{path}/__init__.py").into()]
    };
    match (Language::of(file), &words[..]) {
        (Some(Language::Python), ["import" | "from", names @ ..]) => {
            names.iter().flat_map(module).collect()
        }
        (Some(Language::Rust), [.., "mod", name]) => {
            let stem = file.file_stem().unwrap_or_default();
            [format!("{name}.rs"), format!("{name}/mod.rs"), format!("{stem}/{name}.rs")]
                .map(Into::into)
                .into()
        }
        _ => {
            let rest = line
                .trim_start()
                .strip_prefix('#')
                .and_then(|rest| rest.trim_start().strip_prefix("include"));
            rest.and_then(|rest| rest.split(['"', '<', '>']).nth(1))
                .map(Into::into)
                .into_iter()
                .collect()
        }
    }
}
