//! The keys that the format's YAML files may have, in any of its versions.
//!
//! Tools add keys of their own, so an unknown one is only named. But one that resembles a key on which
//! verdicts depend was surely meant for that, and no verdict may be given without it.

use super::yaml::{self, scalar};
use yaml_rust2::Yaml;

pub(super) const PROBLEM_KEYS: &[&str] = &[
    "allow_file_writing",
    "author",
    "constants",
    "credits",
    "embargo_until",
    "grading",
    "keywords",
    "languages",
    "license",
    "limits",
    "name",
    "output_validator_args",
    "output_validator_flags",
    "problem_format_version",
    "rights_owner",
    "scoring",
    "source",
    "source_url",
    "type",
    "uuid",
    "validation",
    "validator_flags",
    "version",
];

/// The keys under `limits` whose values we take.
pub(super) const LIMITS_IN_USE: &[&str] = &[
    "code",
    "memory",
    "output",
    "time_limit",
    "validation_memory",
    "validation_passes",
    "validation_time",
];

pub(super) const OTHER_LIMITS: &[&str] = &[
    "compilation_memory",
    "compilation_time",
    "time_multiplier",
    "time_multipliers",
    "time_resolution",
    "time_safety_margin",
    "validation_output",
];

/// The keys of a test group's file, and of a single case's.
pub(super) const GROUP_KEYS: &[&str] = &[
    "accept_score",
    "args",
    "description",
    "full_feedback",
    "grader_flags",
    "grading",
    "hint",
    "input_validator_args",
    "input_validator_flags",
    "input_visualizer_args",
    "max_score",
    "on_reject",
    "output_validator_args",
    "output_validator_flags",
    "output_visualizer_args",
    "range",
    "reject_score",
    "require_pass",
    "score_aggregation",
    "scoring",
    "static_validation_score",
    "static_validator_args",
    "validator_flags",
];

/// How the keys start on which a verdict may depend, without their underscores.
const DECIDING_KEYS: [&str; 11] = [
    "args",
    "constants",
    "grading",
    "languages",
    "limits",
    "memory",
    "outputvalidator",
    "problemformat",
    "timelimit",
    "type",
    "validat",
];

/// The keys of `mapping` that are not `known`. If it is only a text, as when a colon lacks its space,
/// each of its words counts as one.
pub(super) fn unknown(mapping: &Yaml, known: &[&str]) -> Vec<String> {
    let Yaml::Hash(entries) = mapping else { return yaml::words(mapping) };
    let keys = entries.keys().filter_map(scalar);
    keys.filter(|key| !known.contains(&key.as_str())).collect()
}

/// Whether this may be a key on which verdicts depend, in other spelling or with one slip of the hand.
pub(super) fn may_decide_verdicts(key: &str) -> bool {
    let mut letters = key.to_ascii_lowercase();
    letters.retain(|character| character.is_ascii_alphabetic());
    DECIDING_KEYS.iter().any(|deciding| {
        // A slip may also have dropped or added a letter.
        let mut lengths = deciding.len() - 1..=deciding.len() + 1;
        lengths.any(|length| {
            let start = &letters[..length.min(letters.len())];
            strsim::osa_distance(start, deciding) <= 1
        })
    })
}
