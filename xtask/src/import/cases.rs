//! The cases in a folder: ours, a Kattis package's, or oj's.

use crate::files::slashed;
use crate::model::{Case, Expected, Suite};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::collections::BTreeMap;
use walkdir::WalkDir;

pub fn is_package(folder: &Utf8Path) -> bool {
    folder.join("problem.yaml").is_file()
}

/// A missing folder has no cases.
pub fn find(folder: &Utf8Path) -> Result<Suite> {
    // A Kattis package has other inputs too, such as those that its validators must refuse.
    let roots = match is_package(folder) {
        true => vec![folder.join("data/sample"), folder.join("data/secret")],
        false => vec![folder.to_owned()],
    };
    let mut files: BTreeMap<String, BTreeMap<String, Utf8PathBuf>> = BTreeMap::new();
    for root in roots.iter().filter(|root| root.is_dir()) {
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                let path = Utf8PathBuf::try_from(entry.into_path())?;
                let name = slashed(&path.strip_prefix(folder)?.with_extension(""));
                let extension = path.extension().unwrap_or_default().to_lowercase();
                files.entry(name).or_default().insert(extension, path);
            }
        }
    }

    let mut files: Vec<_> = files.into_iter().collect();
    files.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    let (mut cases, mut strays) = (Vec::new(), Vec::new());
    for (name, mut kinds) in files {
        let answer = kinds.remove("ans").or(kinds.remove("out"));
        let file = |path: &Utf8Path| path.file_name().unwrap_or_default().to_owned();
        if let Some(input) = kinds.remove("in") {
            let expected = match answer {
                _ if name.starts_with("invalid/") => Expected::Refusal,
                Some(answer) => Expected::Answer(answer),
                None => Expected::Unknown,
            };
            cases.push(Case { name, input, expected });
        } else if let Some(path) = answer.or(kinds.remove("snap")) {
            let reason = format!("{} has no input: add the .in, or delete it", file(&path));
            strays.push(Case { name, input: path.clone(), expected: Expected::Stray(reason) });
        } else if let Some(path) = kinds.get("txt").filter(|_| name.ends_with(".in")) {
            let reason = format!("{} is no case: drop the .txt that an editor added", file(path));
            strays.push(Case { name, input: path.clone(), expected: Expected::Stray(reason) });
        }
    }
    cases.append(&mut strays);
    Ok(Suite { cases })
}
