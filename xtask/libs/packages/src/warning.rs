//! The words for what a reader could not use.

use judge::{CaseDefect, DefectKind, Unsupported};

const MAX_LISTED_NAMES: usize = 12;

/// One line about something in a folder, a package or a task that is not used as its author may have
/// meant. No code may decide anything by it.
///
/// Names are kept just as they were found, so whoever prints a warning must escape it.
pub type Warning = String;

/// The first few of `names`, each in backticks, and how many more there are.
pub(crate) fn list_names(names: &[String]) -> String {
    let mut parts = Vec::new();
    for name in names.iter().take(MAX_LISTED_NAMES) {
        parts.push(format!("`{name}`"));
    }
    if names.len() > MAX_LISTED_NAMES {
        parts.push(format!("and {} more", names.len() - MAX_LISTED_NAMES));
    }
    parts.join(", ")
}

/// Says what is wrong with a file that was meant for a case, and what to do about it.
pub fn describe_case_defect(CaseDefect { file, kind }: &CaseDefect) -> String {
    let predicate = match kind {
        DefectKind::NoInput => "has no input: add the .in, or delete it",
        DefectKind::AddedTxtExtension => "is no case: drop the .txt that an editor added",
        DefectKind::UnusualNames => {
            "looks like half of a case: name the two files NAME.in and NAME.ans"
        }
        DefectKind::Packed => "may hold cases, and is not opened: unpack it, or move it away",
        DefectKind::NotAFile => "is not a file",
        DefectKind::BrokenLink => "is a link to nothing",
        DefectKind::NameNotUnicode => "has a name that is not Unicode",
        DefectKind::MissingPiece => "lacks one of its pieces",
    };
    format!("{file} {predicate}")
}

/// A clause that says what a package needs, and that we cannot do it.
pub fn describe_unsupported(feature: Unsupported) -> String {
    let feature = match feature {
        Unsupported::MissingChecker => {
            return "its checker is missing, or is not one that we can take; add a `checker`"
                .into();
        }
        Unsupported::MissingInteractor => {
            return "its interactor is missing, or is not one that we can take".into();
        }
        Unsupported::UnknownFlags => {
            return "its validator flags are not those of the default validator".into();
        }
        Unsupported::OtherLanguages => return "its `languages` do not allow Rust".into(),
        Unsupported::BrokenSettings => {
            return "one of its settings that decides verdicts is misspelt or cannot be read"
                .into();
        }
        Unsupported::MissingTests => {
            return "some of its tests are missing (`missing-tests`)".into();
        }
        Unsupported::NotImported => {
            return "it is in a package whose own rules are not used here; import that with \
                    `new --from`, or judge on it with `verify --fixtures`"
                .into();
        }
        Unsupported::Args => "command-line arguments for the solver (`args`)",
        Unsupported::CaseFiles => "files for the solver's folder (`CASE.files/`)",
        Unsupported::IncludedFiles => "included files or a grader, to be compiled with the solver",
        Unsupported::NamedFiles => "an input and an output that are one file, or are in a folder",
        Unsupported::StaticValidator => "a static validator (`static_validator/`)",
        Unsupported::SubmitAnswer => "the type `submit-answer`",
        Unsupported::CustomGrader => "a custom grader (`grading: custom`)",
        Unsupported::MinimisedScore => "a score that is better when lower (`objective: min`)",
        Unsupported::ValidatorChoice => "a choice among several validators",
        Unsupported::UnknownType => "an unknown `type` or `problem_format_version`",
        Unsupported::UnknownPasses => "a multi-pass run of an unknown kind (`run-count`)",
    };
    format!("it needs {feature}, and that is not supported")
}
