//! A package of cargo-compete: a contest, with a binary and a test suite for each problem.
//!
//! Unlike a judge's package, it gives several problems, and each comes with its solver. Its manifest is
//! read here and not by cargo, which would obey the toolchain and the configuration that lie beside it.

mod config;
mod manifest;
mod solver;
mod test_suite;

use crate::disk::{self, MAX_TEXT_BYTES};
use crate::import::{ImportProgress, ImportedProblem};
use crate::warning::list_names;
use anyhow::{Context, Result};
use camino::Utf8Path;
use config::Config;
use manifest::Manifest;

/// Whether `folder` has a manifest with `[package.metadata.cargo-compete]`, or has only lost that.
pub(in crate::import) fn is_package(folder: &Utf8Path) -> Result<bool> {
    if disk::is_folder(&folder.join("src/bin"))?
        && files::names_in(&folder.join("testcases"))?.iter().any(|name| name.ends_with(".yml"))
    {
        return Ok(true);
    }
    let path = folder.join(manifest::FILE);
    // Any other crate is none of our business, even if its manifest is broken.
    if !disk::is_file(&path)? || !disk::read_settings(&path)?.contains("cargo-compete") {
        return Ok(false);
    }
    Ok(Manifest::read(folder)?.package.metadata.cargo_compete.is_some())
}

/// Reads each binary as a problem. `scratch` is where zips are unpacked.
pub(in crate::import) fn import(
    folder: &Utf8Path,
    scratch: &Utf8Path,
    on_progress: &dyn Fn(ImportProgress),
) -> Result<Vec<ImportedProblem>> {
    let manifest = Manifest::read_in_workspace(folder)?;
    let config = Config::around(folder)?;
    let contest = &manifest.package.name;
    let binaries = manifest.binaries()?;

    let mut problems = Vec::new();
    let mut taken_files = Vec::new();
    let mut without_source = Vec::new();
    for binary in &binaries {
        if !disk::is_file(&binary.source)? {
            without_source.push(binary.alias.clone());
            continue;
        }
        let mut problem = ImportedProblem::default();
        problem.allowed_folders.extend([folder.canonicalize_utf8()?, config.folder.clone()]);
        problem.settings.title = format!("{contest}-{}", binary.alias);
        problem.settings.url = binary.url.clone();
        problem.settings.contest = Some(contest.to_lowercase());
        problem.settings.label = Some(binary.alias.to_lowercase());

        let source = bytewise::read_text(&binary.source, MAX_TEXT_BYTES)?;
        if config.is_template(&source) {
            problem.settings.skip = Some("unsolved: still cargo-compete's template".into());
            problem.warnings.push("it is still the template, so it has `skip`".into());
        }
        taken_files.extend(solver::add(&mut problem, &manifest, &binary.source, scratch)?);
        let suite = config.test_suite_of(&manifest, binary)?;
        test_suite::add(&mut problem, &suite).with_context(|| format!("in {suite}"))?;
        problem.warn_of_unsupported();
        problems.push(problem);
    }

    let mut without_problem = Vec::new();
    for name in files::names_in(&folder.join("src/bin"))? {
        let path = folder.join("src/bin").join(&name);
        if !taken_files.iter().any(|file| file.starts_with(&path)) {
            without_problem.push(format!("src/bin/{name}"));
        }
    }
    for (names, reason) in [(without_source, "no source"), (without_problem, "no problem")] {
        if !names.is_empty() {
            let package = folder.file_name().unwrap_or(contest);
            let warning = format!("{package}: left out, with {reason}: {}", list_names(&names));
            on_progress(ImportProgress::Warning(warning));
        }
    }
    Ok(problems)
}
