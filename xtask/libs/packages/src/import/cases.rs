//! Turns a package's cases into the files of a fixture folder.
//!
//! Whatever their names were, they become `NAME.in` and `NAME.ans`. Each case must be judged after
//! the import just as it is where it lies, so its validator arguments come along.

use super::{ImportedProblem, NewFile};
use crate::warning::{describe_case_defect, list_names};
use crate::{Suite, Warning};
use judge::{Expected, Unsupported, ValidatorArgs};
use std::collections::{BTreeMap, BTreeSet};

/// The folders into which one problem's cases are usually sorted, without their numbers.
const USUAL_FOLDERS: [&str; 11] = [
    "data", "group", "in", "input", "invalid", "limits", "sample", "samples", "secret", "stress",
    "subtask",
];

const FLAGS_ARE_IN_FILES: &str = "the cases keep their validator flags in test_group.yaml";

/// An imported case's name, and its validator arguments.
struct CaseArgs {
    name: String,
    args: ValidatorArgs,
}

/// Adds the suite's cases to the problem, whose referees must be known by now. The cases' names
/// lose `name_prefix`. `has_validator` says whether the package asks for a validator of its own.
pub(super) fn add_cases(
    problem: &mut ImportedProblem,
    suite: Suite,
    name_prefix: &str,
    has_validator: bool,
) {
    problem.warnings.extend(suite.warnings);
    let any_has_args = suite.cases.iter().any(|case| case.validator_args.is_some());

    let mut case_args = Vec::new();
    for case in suite.cases {
        let name = case.name.strip_prefix(name_prefix).unwrap_or(&case.name).to_owned();
        if let Some(feature) = case.unsupported {
            problem.mark_as_unsupported(feature);
        }
        match case.expected {
            Expected::Malformed(defect) => {
                problem.warnings.push(format!("left out: {}", describe_case_defect(&defect)));
                problem.mark_as_unsupported(Unsupported::MissingTests);
                continue;
            }
            Expected::Answer(answer) => {
                problem.fixtures.push(NewFile::copy_of(format!("{name}.ans"), answer));
            }
            Expected::CheckerOnly => {
                problem.fixtures.push(NewFile::with_text(format!("{name}.ans"), ""));
            }
            Expected::MissingAnswer if problem.settings.interactor.is_none() => {
                problem.warnings.push(format!("{name}.in came with no answer"));
            }
            Expected::MissingAnswer | Expected::InvalidInput | Expected::NoAnswerNeeded => {}
        }
        problem.fixtures.push(NewFile::copy_of(format!("{name}.in"), case.input));
        case_args.push(CaseArgs { name, args: case.validator_args.unwrap_or_default() });
    }

    if any_has_args {
        keep_validator_args(problem, &case_args, has_validator);
    }
}

/// A folder of cases is always one problem. This warns if it looks like a whole contest's, as it does
/// with `tests/a/` and `tests/b/`.
pub(super) fn warn_of_several_problems(suite: &Suite) -> Option<Warning> {
    let is_usual =
        |name: &&str| USUAL_FOLDERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let mut folders = BTreeSet::new();
    for case in suite.valid() {
        let Some((folder, _)) = case.name.rsplit_once('/') else { continue };
        let steps: Vec<&str> = folder.split('/').take_while(|step| !is_usual(step)).collect();
        if !steps.is_empty() {
            folders.insert(steps.join("/"));
        }
    }
    if folders.len() < 2 {
        return None;
    }
    Some(format!(
        "the cases of several folders have become one problem: {}; \
         if those are separate problems, import each folder by itself",
        list_names(&Vec::from_iter(folders))
    ))
}

/// Puts the arguments that all cases share into the settings. If the settings cannot say
/// everything, the cases keep their arguments in YAML files as well.
fn keep_validator_args(problem: &mut ImportedProblem, cases: &[CaseArgs], has_validator: bool) {
    let shared = common_prefix(cases.iter());
    let parsed = shared.parse();
    problem.settings.adopt_comparison(parsed.comparison);
    problem.states_comparison = true;

    let all_agree = cases.iter().all(|case| case.args == shared);
    if !all_agree {
        problem.fixtures.extend(files_for_each_group(cases));
        problem.warnings.push(format!("its groups differ, so {FLAGS_ARE_IN_FILES}"));
        return;
    }
    // A package's own validator needs the very words, and not what they would mean to us.
    let settings_say_it_all = !has_validator
        && parsed.unknown.is_empty()
        && problem.settings.comparison() == parsed.comparison;
    if !settings_say_it_all {
        problem.fixtures.push(args_file("test_group.yaml".to_owned(), &shared));
        problem.warnings.push(FLAGS_ARE_IN_FILES.to_owned());
    }
}

/// The words with which the arguments of every case start.
fn common_prefix<'a>(mut cases: impl Iterator<Item = &'a CaseArgs>) -> ValidatorArgs {
    let Some(first) = cases.next() else { return ValidatorArgs::default() };
    let mut prefix = first.args.0.clone();
    for case in cases {
        let shared_length = prefix.iter().zip(&case.args.0).take_while(|(a, b)| a == b).count();
        prefix.truncate(shared_length);
    }
    ValidatorArgs(prefix)
}

/// A `test_group.yaml` for each folder, with the arguments of its first case, and a `NAME.yaml` for
/// each case whose arguments differ from those.
fn files_for_each_group(cases: &[CaseArgs]) -> Vec<NewFile> {
    let mut args_by_file: BTreeMap<String, &ValidatorArgs> = BTreeMap::new();
    for case in cases {
        let group_file = match case.name.rsplit_once('/') {
            Some((folder, _)) => format!("{folder}/test_group.yaml"),
            None => "test_group.yaml".to_owned(),
        };
        let group_args = *args_by_file.entry(group_file).or_insert(&case.args);
        if *group_args != case.args {
            args_by_file.insert(format!("{}.yaml", case.name), &case.args);
        }
    }
    // The user's own cases, and those of stress, are held to what the secret ones agree on.
    let secret_args = common_prefix(cases.iter().filter(|case| case.name.starts_with("secret/")));
    if !secret_args.0.is_empty() {
        args_by_file.entry("test_group.yaml".to_owned()).or_insert(&secret_args);
    }
    args_by_file.into_iter().map(|(path, args)| args_file(path, args)).collect()
}

fn args_file(path: String, args: &ValidatorArgs) -> NewFile {
    // A list in JSON is a list in YAML too, and comes with its quoting done.
    let list = serde_json::json!(args.0);
    NewFile::with_text(path, format!("output_validator_args: {list}\n"))
}
