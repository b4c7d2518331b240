//! What a package says about itself: its `problem.yaml`, in the legacy format or in that of 2025-09,
//! and the folders whose mere presence means something.
//!
//! It must not decide what to do about any of that, since the fixture loader and the importer each need
//! a different part.

use super::yaml::{self, scalar};
use super::{Constants, features, keys, validators};
use crate::format::KATTIS_MARKER;
use crate::warning::list_names;
use crate::{Warning, disk};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Unsupported, ValidatorArgs};
use yaml_rust2::Yaml;

/// The parts of `problem.yaml` that we use.
pub(crate) struct ProblemYaml {
    /// DOMjudge's packages may have no such file.
    pub path: Utf8PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    /// Whether it is from Google's archive, which only borrows this layout.
    pub is_googles: bool,
    pub limits: Limits,
    pub constants: Constants,
    /// The arguments that come first for every case.
    pub validator_args: Vec<String>,
    /// Whether the package asks for an output validator of its own, in place of the default one.
    pub has_validator: bool,
    /// The output validators that it holds, each of which is a file or a folder.
    pub validators: Vec<Utf8PathBuf>,
    /// What it needs on every case, and we cannot do.
    pub unsupported: Vec<Unsupported>,
    /// What could not be used of the file.
    pub warnings: Vec<Warning>,
    /// The words of `type` and of the legacy `validation`, such as `interactive` or `custom`.
    types: Vec<String>,
}

/// The values under `limits`.
pub(crate) struct Limits {
    pub seconds: Option<f64>,
    pub memory_mib: Option<f64>,
    pub output_mib: Option<f64>,
    pub code_kib: Option<f64>,
    pub validation_seconds: Option<f64>,
    pub validation_memory_mib: Option<f64>,
    pub passes: Option<f64>,
}

impl ProblemYaml {
    /// Reads the `problem.yaml` at the top of `package`.
    pub(crate) fn read(package: &Utf8Path) -> Result<Self> {
        let path = package.join(KATTIS_MARKER);
        let mut salvaged = yaml::Salvaged::whole(Yaml::Null);
        if disk::is_file(&path)? {
            salvaged = yaml::salvage(&path)?;
        }
        let document = &salvaged.document;

        let mut types = yaml::words(&document["type"]);
        types.extend(yaml::words(&document["validation"]));
        let is_googles = is_googles(package, document)?;
        let mut validator_args = yaml::validator_args(document).unwrap_or_default();
        // Nearly every package there has a tolerance, even if its answers are counts.
        if is_googles && !validator_args.is_empty() {
            validator_args.push(ValidatorArgs::EXACT_INTEGERS.to_owned());
        }
        let validators = validators::find(package)?;
        let asks_for_validator =
            types.iter().any(|word| ["custom", "interactive", "multi-pass"].contains(&&**word));
        let has_validator =
            asks_for_validator || (!validators.is_empty() && implies_validator(package, document)?);

        let mut warnings = Vec::new();
        for first_line in &salvaged.broken_entries {
            warnings
                .push(format!("problem.yaml is not valid YAML, so this is left out: {first_line}"));
        }
        let unusable_keys = unusable_keys(document);
        if !unusable_keys.is_empty() {
            let names = list_names(&unusable_keys);
            warnings.push(format!("these in problem.yaml are not understood: {names}"));
        }
        let mut unsupported = features::unsupported(package, document, &types)?;
        if unusable_keys.iter().chain(&salvaged.lost_keys).any(|key| keys::may_decide_verdicts(key))
        {
            unsupported.push(Unsupported::BrokenSettings);
        }

        Ok(Self {
            path,
            title: title(&document["name"]),
            url: scalar(&document["source_url"]).or(scalar(&document["source"]["url"])),
            is_googles,
            limits: Limits::of(&document["limits"]),
            constants: Constants::of(&document["constants"]),
            validator_args,
            has_validator,
            validators,
            unsupported,
            warnings,
            types,
        })
    }

    /// Whether the problem is of this type, such as `interactive`. It may be of several.
    pub(crate) fn has_type(&self, problem_type: &str) -> bool {
        self.types.iter().any(|word| word == problem_type)
    }
}

impl Limits {
    fn of(limits: &Yaml) -> Self {
        let limit = |key: &str| number(&limits[key]);
        Self {
            seconds: limit("time_limit"),
            memory_mib: limit("memory"),
            output_mib: limit("output"),
            code_kib: limit("code"),
            validation_seconds: limit("validation_time"),
            validation_memory_mib: limit("validation_memory"),
            passes: limit("validation_passes"),
        }
    }
}

fn number(value: &Yaml) -> Option<f64> {
    scalar(value)?.trim().parse().ok()
}

/// The keys that the format does not have, and the limits that are no numbers, each with its value.
fn unusable_keys(document: &Yaml) -> Vec<String> {
    let limits = &document["limits"];
    let mut unusable = keys::unknown(document, keys::PROBLEM_KEYS);
    unusable.extend(keys::unknown(limits, &[keys::LIMITS_IN_USE, keys::OTHER_LIMITS].concat()));
    for &key in keys::LIMITS_IN_USE {
        if let Some(text) = scalar(&limits[key])
            && number(&limits[key]).is_none()
        {
            unusable.push(format!("limits.{key}: {text}"));
        }
    }
    unusable
}

/// `name` is a text, or a text for each language. English is taken if it is there.
fn title(name: &Yaml) -> Option<String> {
    let Yaml::Hash(by_language) = name else { return scalar(name) };
    scalar(&name["en"]).or(scalar(by_language.values().next()?))
}

/// A problem of Google's that someone has really brought into Kattis's format has a version, or a
/// statement in LaTeX.
fn is_googles(package: &Utf8Path, document: &Yaml) -> Result<bool> {
    if document["author"].as_str() != Some("Google")
        || !document["problem_format_version"].is_badvalue()
    {
        return Ok(false);
    }
    let statements = files::names_in(&package.join("problem_statement"))?;
    Ok(!statements.iter().any(|name| name.ends_with(".tex")))
}

/// The legacy format has to ask for its validator. In later ones, it is enough that it is there.
fn implies_validator(package: &Utf8Path, document: &Yaml) -> Result<bool> {
    let version = scalar(&document["problem_format_version"]);
    let is_legacy = version.is_none_or(|version| version.starts_with("legacy"));
    Ok(!is_legacy || disk::is_folder(&package.join("output_validator"))?)
}
