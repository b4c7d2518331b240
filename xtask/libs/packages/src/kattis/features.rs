//! Finds what a whole package asks for that could change a verdict, and that we cannot do.
//!
//! `test_groups` does the same for single groups and cases.

use super::yaml::{self, scalar};
use crate::disk;
use anyhow::Result;
use camino::Utf8Path;
use judge::Unsupported;
use yaml_rust2::Yaml;

/// The words that `type` and the legacy `validation` may have.
const KNOWN_TYPES: [&str; 8] = [
    "custom",
    "default",
    "interactive",
    "multi-pass",
    "pass-fail",
    "score",
    "scoring",
    "submit-answer",
];

/// How the versions start that we have read. The drafts led up to 2025-09.
const KNOWN_VERSIONS: [&str; 4] = ["legacy", "draft", "2023-07", "2025-09"];

/// `types` are the words of `type` and of `validation`.
pub(super) fn unsupported(
    package: &Utf8Path,
    document: &Yaml,
    types: &[String],
) -> Result<Vec<Unsupported>> {
    let has_type = |wanted: &str| types.iter().any(|word| word == wanted);
    let has_folder = |path: &str| disk::is_folder(&package.join(path));
    let starts_with_any =
        |text: &str, starts: &[&str]| starts.iter().any(|it| text.starts_with(it));

    let version = scalar(&document["problem_format_version"]);
    let is_known = types.iter().all(|word| KNOWN_TYPES.contains(&&**word))
        && version.is_none_or(|version| starts_with_any(&version, &KNOWN_VERSIONS));
    let languages = yaml::words(&document["languages"]);
    let allows_rust =
        languages.is_empty() || languages.iter().any(|code| code == "all" || code == "rust");
    let is_minimised = ["grading", "scoring"]
        .iter()
        .any(|&key| document[key]["objective"].as_str() == Some("min"));

    let mut unsupported = Vec::new();
    for (is_needed, feature) in [
        (!is_known, Unsupported::UnknownType),
        (has_type("submit-answer"), Unsupported::SubmitAnswer),
        (!allows_rust, Unsupported::OtherLanguages),
        (is_minimised && has_type("custom"), Unsupported::MinimisedScore),
        (has_folder("include/rust")? || has_folder("include/default")?, Unsupported::IncludedFiles),
        (has_folder("static_validator")?, Unsupported::StaticValidator),
    ] {
        if is_needed {
            unsupported.push(feature);
        }
    }
    Ok(unsupported)
}
