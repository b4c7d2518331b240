//! A Kattis problem package, in the legacy format or that of 2025-09. Google's archive is nearly that.

use super::yaml::{self, scalar, words};
use crate::import::LARGEST_BYTES;
use crate::import::draft::{Draft, Role};
use crate::model::{Protocol, RefereeSetting};
use crate::source::foreign;
use crate::{files, text};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use yaml_rust2::Yaml;

pub const MARK: &str = "problem.yaml";

/// What the format calls typical.
const MEMORY_MIB: u64 = 2048;

pub fn describe(package: &Utf8Path, draft: &mut Draft) -> Result<()> {
    let problem = yaml::salvage(&package.join(MARK))?.0;
    // A name may be given in several languages.
    let name = &problem["name"];
    let any_name = name.as_hash().and_then(|names| names.values().next());
    if let Some(title) = [name, &name["en"]].into_iter().chain(any_name).find_map(scalar) {
        draft.settings.title = title;
    }
    draft.settings.url =
        scalar(&problem["source_url"]).or(scalar(&problem["source"]["url"])).unwrap_or_default();

    let legacy_time = || files::read_text(&package.join(".timelimit"), LARGEST_BYTES).ok();
    let number = |text: Option<String>| text?.trim().parse::<f64>().ok();
    let seconds = number(scalar(&problem["limits"]["time_limit"]).or_else(legacy_time));
    draft.settings.memory_limit_mib = MEMORY_MIB;
    draft.set_limits(
        seconds.map(|seconds| seconds * 1000.0),
        number(scalar(&problem["limits"]["memory"])),
    );
    for kind in ["multi-pass", "submit-answer"].into_iter().filter(|kind| is(&problem, kind)) {
        draft.remarks.push(format!("its type is `{kind}`; here each case is run once"));
    }

    let role = if is(&problem, "interactive") { Role::Interactor } else { Role::Checker };
    let (programs, is_stated) = (validators(package)?, has_validator(package, &problem));
    if is_stated && programs.is_empty() {
        draft.remarks.push(format!("it speaks of a validator, and has none; {}", role.advice()));
    }
    for program in programs {
        let doubt = if !is_stated {
            "problem.yaml does not say to use it"
        } else if !may_accept(&program)? {
            "it never exits with 42, so it does not speak Kattis's protocol"
        } else {
            draft.add_referee(role, Protocol::Kattis, &program, &[])?;
            continue;
        };
        let name = files::slashed(program.strip_prefix(package)?);
        draft.remarks.push(format!(
            "{} is left out: {doubt}; {}",
            text::escape_line(name),
            role.advice()
        ));
    }
    if role == Role::Interactor {
        draft.settings.interactor.get_or_insert(RefereeSetting::Jury);
    }
    Ok(())
}

fn is(problem: &Yaml, kind: &str) -> bool {
    [&problem["type"], &problem["validation"]].into_iter().flat_map(words).any(|word| word == kind)
}

pub fn has_validator(package: &Utf8Path, problem: &Yaml) -> bool {
    // Since the legacy format, a validator counts by being there.
    let is_legacy = scalar(&problem["problem_format_version"])
        .is_none_or(|version| version.starts_with("legacy"));
    ["custom", "interactive"].iter().any(|kind| is(problem, kind))
        || package.join("output_validator").is_dir()
        || (!is_legacy && package.join("output_validators").is_dir())
}

/// Each is a file or a folder.
fn validators(package: &Utf8Path) -> Result<Vec<Utf8PathBuf>> {
    let within = |folder: &Utf8Path| {
        files::names_in(folder)
            .map(|names| Vec::from_iter(names.iter().map(|name| folder.join(name))))
    };
    let recent = package.join("output_validator");
    Ok(match &within(&recent)?[..] {
        [] => within(&package.join("output_validators"))?
            .into_iter()
            .filter(|path| !matches!(path.extension(), Some("h" | "hpp" | "md" | "txt")))
            .collect(),
        [only] => vec![only.clone()],
        _ => vec![recent],
    })
}

/// Whether its text holds the exit code that accepts. Google's checkers are declared as custom
/// validators, but follow conventions of their own.
fn may_accept(program: &Utf8Path) -> Result<bool> {
    for file in foreign::lay_out(program, &[])?.files.values() {
        let text = String::from_utf8_lossy(&files::slice(file, 0, LARGEST_BYTES)?).to_lowercase();
        // A script may hold the number for other reasons, so there it must be an exit code or a constant.
        let is_script = foreign::Language::of(file) == Some(foreign::Language::Python);
        let has_42 =
            |line: &&str| line.split(|c: char| !c.is_alphanumeric()).any(|word| word == "42");
        let is_exit = |line: &str| {
            !is_script
                || ["exit", "return", "quit", "ac", "ok", "correct", " if "]
                    .iter()
                    .any(|sign| line.contains(sign))
        };
        if text.lines().filter(has_42).any(is_exit) {
            return Ok(true);
        }
    }
    Ok(false)
}
