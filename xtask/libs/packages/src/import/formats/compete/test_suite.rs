//! A binary's test suite, such as `testcases/a.yml`: its time limit, its comparison and its cases.

use crate::fixtures::load_suite;
use crate::format::{Format, LIMITS_FOLDER};
use crate::import::{ImportedProblem, NewFile, cases};
use crate::kattis::{RuledBy, TestGroupConfig, yaml};
use crate::{RefereeSetting, disk};
use anyhow::{Context, Result, bail};
use bytewise::CompareMode;
use camino::Utf8Path;
use judge::Unsupported;
use std::collections::HashSet;
use yaml_rust2::Yaml;

const KEYS: [&str; 5] = ["type", "timelimit", "match", "cases", "extend"];
const CASE_KEYS: [&str; 5] = ["name", "in", "out", "timelimit", "match"];

const MAX_NAME_LENGTH: usize = 60;

/// Gives the problem all that the suite at `path` says.
pub(super) fn add(problem: &mut ImportedProblem, path: &Utf8Path) -> Result<()> {
    // Many repositories keep their suites out of git.
    if !disk::exists(path)? {
        problem.set_limits(None, None);
        problem.warnings.push("its test suite is missing, so it has no cases".into());
        return Ok(());
    }
    let suite = yaml::parse_as_texts(&disk::read_settings(path)?)?;
    check_keys(&suite, &KEYS)?;

    let mut time_ms = None;
    if let Some(limit) = text(&suite, "timelimit")? {
        let limit = humantime::parse_duration(limit).context("in `timelimit`")?;
        time_ms = Some(limit.as_millis() as f64);
    }
    problem.set_limits(time_ms, None);

    match text(&suite, "type")? {
        Some("Batch") => set_comparison(problem, &suite["match"]).context("in `match`")?,
        Some("Interactive") => {
            problem.settings.interactor = Some(RefereeSetting::Jury);
            problem.warnings.push("it is interactive, and needs a jury in jury/main.rs".into());
        }
        Some("Unsubmittable") => {}
        _ => bail!("`type` must be Batch, Interactive or Unsubmittable"),
    }

    let mut names = HashSet::new();
    for (index, case) in list(&suite, "cases")?.iter().enumerate() {
        let number = index + 1;
        add_case(problem, case, &mut names).with_context(|| format!("in case {number}"))?;
        refuse_own_rules(problem, case, &suite);
    }
    for (index, more) in list(&suite, "extend")?.iter().enumerate() {
        let prefix = format!("extend-{}/", index + 1);
        add_folder(problem, more, &path.with_file_name(""), &prefix).context("in `extend`")?;
        refuse_own_rules(problem, more, &suite);
    }
    Ok(())
}

fn set_comparison(problem: &mut ImportedProblem, rule: &Yaml) -> Result<()> {
    match rule.as_str() {
        // cargo-compete writes this for every problem with no tolerance, so it is no rule of the judge's.
        Some("Lines") => {
            let warning = "`match: Lines` has become our default comparison, which is by tokens";
            problem.warnings.push(warning.into());
            return Ok(());
        }
        Some("SplitWhitespace") => {}
        Some("Exact") => problem.settings.compare = CompareMode::Exact,
        _ if rule["Float"].is_hash() => {
            check_keys(&rule["Float"], &["absolute_error", "relative_error"])?;
            let error = |key: &str| -> Result<Option<f64>> {
                let number = text(&rule["Float"], key)?.map(str::parse).transpose();
                number.with_context(|| format!("`{key}` must be a number"))
            };
            problem.settings.absolute_tolerance = error("absolute_error")?;
            problem.settings.relative_tolerance = error("relative_error")?;
            problem.settings.check()?;
        }
        _ => {
            let command = text(&rule["Checker"], "cmd")?
                .context("it must be Exact, SplitWhitespace, Lines, Float or Checker")?;
            problem.warnings.push(format!("its checker is left behind: {}", command.trim()));
            problem.mark_as_unsupported(Unsupported::MissingChecker);
        }
    }
    problem.states_comparison = true;
    Ok(())
}

/// `names` are those of the cases so far. A case need not have one, and two may have the same.
fn add_case(problem: &mut ImportedProblem, case: &Yaml, names: &mut HashSet<String>) -> Result<()> {
    check_keys(case, &CASE_KEYS)?;
    let given = text(case, "name")?.unwrap_or_default().to_lowercase();
    let plain = given.replace(|it: char| it.is_ascii_punctuation() || it.is_control(), " ");
    let words: Vec<&str> = plain.split_whitespace().collect();
    let mut wanted: String = words.join("-").chars().take(MAX_NAME_LENGTH).collect();
    if wanted.is_empty() {
        wanted = "case".into();
    }
    let name = files::first_free_name(&wanted, |name| names.insert(name.to_owned()));

    let input = text(case, "in")?.context("it has no `in`")?;
    match text(case, "out")? {
        Some(answer) => {
            problem.fixtures.push(NewFile::with_text(format!("{name}.in"), input));
            problem.fixtures.push(NewFile::with_text(format!("{name}.ans"), answer));
        }
        None => {
            problem.fixtures.push(NewFile::with_text(format!("{LIMITS_FOLDER}{name}.in"), input))
        }
    }
    Ok(())
}

/// Adds the cases that an entry of `extend` stands for, and starts their names with `prefix`.
fn add_folder(
    problem: &mut ImportedProblem,
    entry: &Yaml,
    suites_folder: &Utf8Path,
    prefix: &str,
) -> Result<()> {
    let patterns = (text(entry, "in")?, text(entry, "out")?);
    let (Some(path), (Some("/in/*.txt"), Some("/out/*.txt"))) = (text(entry, "path")?, patterns)
    else {
        let warning = "of `extend`, only a folder with /in/*.txt and /out/*.txt can be taken";
        problem.warnings.push(warning.into());
        problem.mark_as_unsupported(Unsupported::MissingTests);
        return Ok(());
    };
    // Every suite names such a folder, which is there only if the user has put cases into it.
    let folder = suites_folder.join(path);
    if !disk::is_folder(&folder.join("in"))? {
        return Ok(());
    }
    let mut config = TestGroupConfig::without_package(&folder);
    let mut suite = load_suite(&folder, Format::Plain, &mut config, RuledBy::Comparison)?;
    for case in &mut suite.cases {
        case.name = format!("{prefix}{}", case.name.trim_start_matches("in/"));
    }
    cases::add_cases(problem, suite, "", false);
    Ok(())
}

/// Some cases may have a time limit or a comparison of their own, and here a problem has one of each.
fn refuse_own_rules(problem: &mut ImportedProblem, cases: &Yaml, suite: &Yaml) {
    for key in ["timelimit", "match"] {
        if !is_absent(&cases[key]) && cases[key] != suite[key] {
            problem.warnings.push(format!("some of its cases have a `{key}` of their own"));
            problem.mark_as_unsupported(Unsupported::BrokenSettings);
        }
    }
}

/// A misspelt `out` or `cases` would otherwise leave answers unchecked.
fn check_keys(mapping: &Yaml, known: &[&str]) -> Result<()> {
    let keys = mapping.as_hash().context(format!("expected the keys {}", known.join(", ")))?.keys();
    for key in keys.filter_map(Yaml::as_str) {
        if !known.contains(&key) {
            bail!("`{key}` is none of the keys {}", known.join(", "));
        }
    }
    Ok(())
}

fn text<'a>(mapping: &'a Yaml, key: &str) -> Result<Option<&'a str>> {
    match &mapping[key] {
        Yaml::String(text) => Ok(Some(text)),
        other if is_absent(other) => Ok(None),
        _ => bail!("`{key}` must be a text"),
    }
}

fn list<'a>(mapping: &'a Yaml, key: &str) -> Result<&'a [Yaml]> {
    match &mapping[key] {
        Yaml::Array(items) => Ok(items),
        other if is_absent(other) => Ok(&[]),
        _ => bail!("`{key}` must be a list"),
    }
}

fn is_absent(value: &Yaml) -> bool {
    value.is_null() || value.is_badvalue()
}
