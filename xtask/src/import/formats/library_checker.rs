//! A problem from Library Checker's repository.

use crate::files;
use crate::import::LARGEST_BYTES;
use crate::import::draft::{Draft, NoCases, Role};
use crate::model::Protocol;
use anyhow::{Context, Result};
use camino::Utf8Path;
use serde::Deserialize;

pub const MARK: &str = "info.toml";

/// The same for every problem.
const MEMORY_MIB: f64 = 1024.0;

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    /// In seconds.
    timelimit: Option<f64>,
}

pub fn describe(package: &Utf8Path, draft: &mut Draft) -> Result<()> {
    let (path, name) = (package.join(MARK), package.file_name().unwrap_or_default());
    let info: Info = toml::from_str(&files::read_text(&path, LARGEST_BYTES)?)
        .with_context(|| format!("in {path}"))?;
    if ["in", "out"].iter().any(|folder| !package.join(folder).is_dir()) {
        return Err(NoCases(format!(
            "its tests are not generated: in its repository, run `./generate.py -p {name}`"
        ))
        .into());
    }
    draft.settings.title = info.title.unwrap_or(name.into());
    draft.settings.url = format!("https://judge.yosupo.jp/problem/{name}");
    draft.set_limits(info.timelimit.map(|seconds| seconds * 1000.0), Some(MEMORY_MIB));
    let common = Vec::from_iter(package.ancestors().take(3).map(|above| above.join("common")));
    let checker = package.join("checker.cpp");
    if checker.is_file() {
        draft.add_referee(Role::Checker, Protocol::Testlib, &checker, &common)?;
    }
    Ok(())
}
