//! A Kattis problem package, in the legacy format or in that of 2025-09, or DOMjudge's kind of it.

use super::MS_PER_SECOND;
use crate::format::DOMJUDGE_MARKER;
use crate::import::ImportedProblem;
use crate::import::referees::{PackagedReferee, add_referee};
use crate::kattis::ProblemYaml;
use crate::settings::{OUTPUT_LIMITS_MIB, PASS_COUNTS, SOURCE_LIMITS_KIB};
use crate::{MEMORY_LIMITS_MIB, RefereeSetting, TIME_LIMITS_MS, disk, holds_cases};
use anyhow::Result;
use camino::Utf8Path;
use judge::{Protocol, RefereeRole, Unsupported};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// These are the limits that the format calls typical.
const DEFAULT_MEMORY_MIB: u64 = 2048;
const DEFAULT_VALIDATION_MS: u64 = 60_000;

const DEFAULT_PASSES: f64 = 2.0;

/// Fills in the problem's limits and referees from the package.
pub(in crate::import) fn describe(
    package: &Utf8Path,
    problem_yaml: &ProblemYaml,
    problem: &mut ImportedProblem,
) -> Result<()> {
    // Its URL, if it has one, is that of its contest.
    problem.settings.judge = Some("kattis".to_owned());
    let ini = read_domjudge_ini(package)?;
    if let (None, Some(name)) = (&problem_yaml.title, ini.get("name")) {
        problem.settings.title = name.clone();
    }

    // The legacy format has no key for the time limit, and its tools keep it in `.timelimit`.
    let limits = &problem_yaml.limits;
    let in_a_file = ini.get("timelimit").cloned().or(read_if_present(&package.join(".timelimit"))?);
    let mut seconds = limits.seconds;
    if let (None, Some(text)) = (seconds, in_a_file)
        && !text.trim().is_empty()
    {
        seconds = text.trim().parse().ok();
        if seconds.is_none() {
            problem.warnings.push(format!("its time limit is no number: {}", text.trim()));
            problem.mark_as_unsupported(Unsupported::BrokenSettings);
        }
    }
    problem.settings.memory_limit_mib = DEFAULT_MEMORY_MIB;
    problem.set_limits(seconds.map(|seconds| seconds * MS_PER_SECOND), limits.memory_mib);

    let settings = &mut problem.settings;
    let validation_ms = limits.validation_seconds.map(|seconds| seconds * MS_PER_SECOND);
    settings.validation_time_ms = within(validation_ms, TIME_LIMITS_MS);
    settings.validation_memory_mib = within(limits.validation_memory_mib, MEMORY_LIMITS_MIB);
    settings.output_limit_mib = within(limits.output_mib, OUTPUT_LIMITS_MIB);
    settings.source_limit_kib = within(limits.code_kib, SOURCE_LIMITS_KIB);

    add_validators(package, problem_yaml, problem, |_| Ok(Protocol::Kattis))?;
    if problem.settings.has_referee_in(Protocol::Kattis) {
        problem.settings.validation_time_ms.get_or_insert(DEFAULT_VALIDATION_MS);
        if problem_yaml.has_type("multi-pass") {
            problem.settings.passes = within(limits.passes.or(Some(DEFAULT_PASSES)), PASS_COUNTS);
        }
    }
    let has_generators = disk::is_file(&package.join("generators/generators.yaml"))?;
    if has_generators && !holds_cases(&package.join("data/secret"))? {
        problem.mark_as_unsupported(Unsupported::MissingTests);
        problem.warnings.push(
            "it has generators and no secret cases; run BAPCtools' `bt generate` in it first"
                .to_owned(),
        );
    }
    // These two keys name programs that are installed on the server.
    let is_set = |key: &str| ini.get(key).is_some_and(|name| !name.is_empty());
    if is_set("special_run") && problem.settings.interactor.is_none() {
        problem.mark_referee_as_missing(RefereeRole::Interactor);
    } else if is_set("special_compare") && !problem.settings.has_referee() {
        problem.mark_referee_as_missing(RefereeRole::Checker);
    }
    Ok(())
}

/// Adds the package's output validators, as checkers or as its interactor.
pub(super) fn add_validators(
    package: &Utf8Path,
    problem_yaml: &ProblemYaml,
    problem: &mut ImportedProblem,
    protocol_of: fn(&Utf8Path) -> Result<Protocol>,
) -> Result<()> {
    let is_interactive = problem_yaml.has_type("interactive");
    let role = if is_interactive { RefereeRole::Interactor } else { RefereeRole::Checker };
    for program in &problem_yaml.validators {
        if problem_yaml.has_validator {
            let protocol = protocol_of(program)?;
            add_referee(problem, PackagedReferee { role, protocol, program, libraries: &[] })?;
        } else {
            let name = files::with_forward_slashes(program.strip_prefix(package)?);
            problem
                .warnings
                .push(format!("{name} is left out, since problem.yaml does not say to use it"));
        }
    }
    for file in &mut problem.referee_files {
        file.fill_in(&problem_yaml.constants);
    }

    if problem_yaml.has_validator && problem_yaml.validators.is_empty() {
        problem.mark_referee_as_missing(role);
    }
    if is_interactive && problem_yaml.validators.len() > 1 {
        problem.mark_as_unsupported(Unsupported::ValidatorChoice);
    }
    // The problem is interactive even without its interactor, so the user gets a jury to write.
    if is_interactive && problem.settings.interactor.is_none() {
        problem.settings.interactor = Some(RefereeSetting::Jury);
    }
    Ok(())
}

/// The nearest value that a manifest allows. It is rounded up, so that a limit never gets stricter.
fn within(given: Option<f64>, allowed: RangeInclusive<u64>) -> Option<u64> {
    let given = given.filter(|&value| value > 0.0)?;
    Some((given.ceil() as u64).clamp(*allowed.start(), *allowed.end()))
}

/// The lines `key = "value"` of DOMjudge's settings. A package need not have any.
fn read_domjudge_ini(package: &Utf8Path) -> Result<HashMap<String, String>> {
    let text = read_if_present(&package.join(DOMJUDGE_MARKER))?.unwrap_or_default();
    let mut entries = HashMap::new();
    for (key, value) in text.split(['\r', '\n']).filter_map(|line| line.split_once('=')) {
        let value = value.trim();
        let value = match value.strip_prefix(['"', '\'']) {
            Some(rest) => rest.rsplit_once(&value[..1]).map_or(rest, |(quoted, _)| quoted),
            None => value.split(';').next().unwrap_or_default().trim(),
        };
        entries.insert(key.trim().to_lowercase(), value.to_owned());
    }
    Ok(entries)
}

fn read_if_present(path: &Utf8Path) -> Result<Option<String>> {
    if !disk::is_file(path)? {
        return Ok(None);
    }
    Ok(Some(disk::read_settings(path)?))
}
