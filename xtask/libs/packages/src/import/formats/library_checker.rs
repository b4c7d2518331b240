//! A problem's folder in the repository of Library Checker.

use super::{MS_PER_SECOND, TestData};
use crate::disk;
use crate::format::LIBRARY_CHECKER_MARKER;
use crate::import::ImportedProblem;
use crate::import::referees::{PackagedReferee, add_referee};
use anyhow::{Context, Result};
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Protocol, RefereeRole};
use serde::Deserialize;

/// The memory limit, which is the same for every problem there.
const MEMORY_MIB: f64 = 1024.0;

/// `common/` is looked for in the problem's folder, in its category's, and in the repository's.
const COMMON_SEARCH_LEVELS: usize = 3;

/// The parts of `info.toml` that we use.
#[derive(Deserialize)]
struct InfoToml {
    title: Option<String>,
    #[serde(rename = "timelimit")]
    time_limit_seconds: Option<f64>,
}

/// Fills in the problem's settings and its checker from the package.
pub(in crate::import) fn describe(
    package: &Utf8Path,
    problem: &mut ImportedProblem,
) -> Result<TestData> {
    let path = package.join(LIBRARY_CHECKER_MARKER);
    let text = disk::read_settings(&path)?;
    let info: InfoToml = toml_edit::de::from_str(&text).with_context(|| format!("in {path}"))?;

    let name = package.file_name().unwrap_or_default();
    if !disk::is_folder(&package.join("in"))? || !disk::is_folder(&package.join("out"))? {
        let reason = format!(
            "its tests are not generated: in its repository, run `./generate.py -p {name}`"
        );
        return Ok(TestData::NotGenerated(reason));
    }
    problem.settings.title = info.title.unwrap_or(name.to_owned());
    problem.settings.url = format!("https://judge.yosupo.jp/problem/{name}");
    let time_ms = info.time_limit_seconds.map(|seconds| seconds * MS_PER_SECOND);
    problem.set_limits(time_ms, Some(MEMORY_MIB));

    let checker = package.join("checker.cpp");
    if disk::is_file(&checker)? {
        let folders = package.ancestors().take(COMMON_SEARCH_LEVELS);
        let libraries: Vec<Utf8PathBuf> = folders.map(|folder| folder.join("common")).collect();
        let referee = PackagedReferee {
            role: RefereeRole::Checker,
            protocol: Protocol::Testlib,
            program: &checker,
            libraries: &libraries,
        };
        add_referee(problem, referee)?;
    }
    Ok(TestData::Present)
}
