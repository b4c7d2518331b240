//! A Kattis problem package, in the legacy format or that of 2025-09.

use super::{Draft, LARGEST_BYTES};
use crate::files;
use crate::model::settings::{RefereeSetting, TOLERANCES};
use anyhow::{Context, Result};
use bytewise::Mode;
use camino::Utf8Path;
use walkdir::WalkDir;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

pub fn read(package: &Utf8Path) -> Result<Draft> {
    let problem = load(&package.join("problem.yaml"))?;
    let mut draft = Draft::default();
    draft.add_cases(package, "data/")?;

    // A name may be given in several languages.
    let name = &problem["name"];
    let any_name = name.as_hash().and_then(|names| names.values().next());
    let title = [name, &name["en"]].into_iter().chain(any_name).find_map(scalar);
    let folder = package.canonicalize_utf8()?.file_name().map(String::from);
    draft.settings.title = title.or(folder).unwrap_or_default();
    draft.settings.url =
        scalar(&problem["source_url"]).or(scalar(&problem["source"]["url"])).unwrap_or_default();

    let legacy_time = || files::read_text(&package.join(".timelimit"), LARGEST_BYTES).ok();
    let number = |text: Option<String>| text?.trim().parse::<f64>().ok();
    let seconds = number(scalar(&problem["limits"]["time_limit"]).or_else(legacy_time));
    draft.set_limits(
        seconds.map(|seconds| seconds * 1000.0),
        number(scalar(&problem["limits"]["memory"])),
    );

    let kinds = [words(&problem["type"]), words(&problem["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    if is("interactive") {
        draft.settings.interactor = Some(RefereeSetting::Jury);
    }
    for kind in ["scoring", "multi-pass", "submit-answer"].into_iter().filter(|kind| is(kind)) {
        draft
            .remarks
            .push(format!("its type is `{kind}`; here each case is run once, and passes or fails"));
    }
    if is("custom")
        || is("interactive")
        || ["output_validator", "output_validators"].iter().any(|name| package.join(name).is_dir())
    {
        let role = if is("interactive") { "interactor" } else { "checker" };
        draft.remarks.push(format!("its own validator was not carried over: build it, and set {role} = {{ protocol = \"kattis\", command = [...] }}"));
    }
    let flags = flags(package, &problem, &mut draft)?;
    apply(&flags, &mut draft);
    Ok(draft)
}

/// One comparison serves all cases: that of the secret data, where groups differ.
fn flags(package: &Utf8Path, problem: &Yaml, draft: &mut Draft) -> Result<Vec<String>> {
    let flags_in =
        |yaml: &Yaml| FLAG_KEYS.iter().flat_map(|&key| words(&yaml[key])).collect::<Vec<_>>();
    let mut groups = Vec::new();
    for entry in WalkDir::new(package.join("data")).sort_by_file_name() {
        let entry = entry?;
        if let Some(path) =
            Utf8Path::from_path(entry.path()).filter(|path| path.extension() == Some("yaml"))
        {
            groups.push((!path.starts_with(package.join("data/secret")), flags_in(&load(path)?)));
        }
    }
    groups.retain(|(_, flags)| !flags.is_empty());
    groups.sort_by_key(|(is_not_secret, _)| *is_not_secret);
    let chosen = groups.first().map(|(_, flags)| flags.clone()).unwrap_or_default();
    if groups.iter().any(|(_, flags)| *flags != chosen) {
        draft
            .remarks
            .push(format!("its groups differ in their flags; all now use `{}`", chosen.join(" ")));
    }
    Ok([flags_in(problem), chosen].concat())
}

fn apply(flags: &[String], Draft { settings, remarks, .. }: &mut Draft) {
    settings.ignore_case = true;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => settings.ignore_case = false,
            "space_change_sensitive" => settings.compare = Mode::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let given = flags.next().map_or("", String::as_str);
                let Some(value) =
                    given.parse::<f64>().ok().filter(|value| TOLERANCES.contains(value))
                else {
                    remarks.push(format!("`{flag} {given}` was not carried over: a tolerance must be at least 0 and below 1"));
                    continue;
                };
                settings.float_tolerance =
                    Some(settings.float_tolerance.map_or(value, |other| other.min(value)));
                if flag != "float_tolerance" {
                    remarks.push(format!(
                        "`{flag} {given}` became float-tolerance, which is absolute or relative"
                    ));
                }
            }
            _ => remarks.push(format!("the validator flag `{flag}` was not carried over")),
        }
    }
    if settings.float_tolerance.is_some() && std::mem::take(&mut settings.compare) != Mode::Tokens {
        remarks.push(
            "`space_change_sensitive` was not carried over: a tolerance compares tokens".into(),
        );
    }
}

fn load(path: &Utf8Path) -> Result<Yaml> {
    parse(&files::read_text(path, LARGEST_BYTES)?).with_context(|| format!("in {path}"))
}

fn parse(text: &str) -> Result<Yaml> {
    // The loader recurses and copies aliases, so a few bytes could exhaust stack or memory.
    let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(text), 0, 0);
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => break,
            Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Alias(_) => aliases += 1,
            _ => {}
        }
        anyhow::ensure!(
            depth <= 64 && aliases <= 12,
            "more than 64 levels, or more than 12 aliases"
        );
    }
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

fn scalar(yaml: &Yaml) -> Option<String> {
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The words of a string, or of a list of them.
fn words(yaml: &Yaml) -> Vec<String> {
    match yaml {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => scalar(yaml).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}
