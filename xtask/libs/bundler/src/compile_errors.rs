//! The errors of one run of rustc, and what can be learnt from them.
//!
//! The wording of an error changes between compilers. So what is read here may only feed a guess,
//! which the compiler and the proof then check.

use crate::prune::QuotedNames;
use crate::relocate::LIBRARIES_MODULE;
use crate::syntax::{Edits, words_in};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel};
use std::collections::{BTreeMap, BTreeSet};

/// rustc's codes for a bound that does not hold, mismatched types, and a method that is not found.
const TYPE_ERROR_CODES: [&str; 3] = ["E0277", "E0308", "E0599"];

/// At least one error.
pub struct CompileErrors {
    errors: Vec<Diagnostic>,
}

/// A replacement that rustc suggests, at offsets in the text that it compiled.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fix<'a> {
    file: &'a str,
    start: usize,
    end: usize,
    replacement: &'a str,
}

impl CompileErrors {
    /// Reads what `rustc --error-format=json` printed. Returns `None` if that holds no error.
    pub fn parse(stderr: &str) -> Option<Self> {
        let is_error = |diagnostic: &Diagnostic| diagnostic.level == DiagnosticLevel::Error;
        let errors: Vec<Diagnostic> = diagnostics_in(stderr).filter(is_error).collect();
        if errors.is_empty() { None } else { Some(Self { errors }) }
    }

    /// The errors as rustc would print them for a person.
    pub fn rendered(&self) -> String {
        self.errors.iter().filter_map(|error| error.rendered.as_deref()).collect()
    }

    /// For each error, the names that it puts between backticks. What is missing is among them.
    pub fn quoted_names(&self) -> Vec<QuotedNames> {
        // A mistake in a macro is reported once for each call.
        let distinct: BTreeSet<QuotedNames> = self.errors.iter().map(names_quoted_by).collect();
        distinct.into_iter().filter(|quoted| !quoted.names.is_empty()).collect()
    }

    /// The fixes that rustc is sure of, by the path of the file that each is for.
    pub fn sure_fixes(&self) -> BTreeMap<&str, Edits> {
        let mut edits_by_file: BTreeMap<&str, Edits> = BTreeMap::new();
        for fix in self.distinct_sure_fixes() {
            edits_by_file.entry(fix.file).or_default().replace(fix.start..fix.end, fix.replacement);
        }
        edits_by_file
    }

    /// This is a set, because a mistake in a macro is reported once for each call.
    fn distinct_sure_fixes(&self) -> BTreeSet<Fix<'_>> {
        let mut fixes = BTreeSet::new();
        let suggestions = self.errors.iter().flat_map(|error| &error.children);
        for span in suggestions.flat_map(|suggestion| &suggestion.spans) {
            if span.suggestion_applicability == Some(Applicability::MachineApplicable)
                && let Some(replacement) = &span.suggested_replacement
            {
                let start = span.byte_start as usize;
                let end = span.byte_end as usize;
                fixes.insert(Fix { file: &span.file_name, start, end, replacement });
            }
        }
        fixes
    }
}

/// The errors and warnings in what `rustc --error-format=json` printed.
pub fn diagnostics_in(stderr: &str) -> impl Iterator<Item = Diagnostic> {
    stderr.lines().filter_map(|line| serde_json::from_str(line).ok())
}

fn names_quoted_by(error: &Diagnostic) -> QuotedNames {
    let mut sentences = vec![&error.message];
    sentences.extend(error.spans.iter().filter_map(|span| span.label.as_ref()));
    for note in &error.children {
        // Such a note lists the impls that exist, and we want the one that does not.
        let lists_alternatives =
            note.message.contains("other types") || note.message.contains("is implemented for");
        if !lists_alternatives {
            sentences.push(&note.message);
        }
    }

    let mut names = BTreeSet::new();
    for sentence in sentences {
        // Every second piece stands between two backticks.
        for quotation in sentence.split('`').skip(1).step_by(2) {
            names.extend(words_in(quotation).map(String::from));
        }
    }
    // It is in the path of every library item, and so tells none from another.
    names.remove(LIBRARIES_MODULE);
    let code = error.code.as_ref().map(|code| code.code.as_str());
    QuotedNames { names, is_about_types: code.is_some_and(|code| TYPE_ERROR_CODES.contains(&code)) }
}

#[cfg(test)]
mod tests {
    use super::CompileErrors;
    use serde_json::{Value, json};

    fn diagnostic(level: &str, message: &str, spans: &[Value], children: &[Value]) -> Value {
        json!({ "level": level, "message": message, "spans": spans, "children": children })
    }

    /// A suggestion to insert `&` at an offset.
    fn suggestion(offset: usize, applicability: &str) -> Value {
        let span = json!({
            "file_name": "bundle.rs", "byte_start": offset, "byte_end": offset, "is_primary": true,
            "line_start": 1, "line_end": 1, "column_start": 1, "column_end": 1, "text": [],
            "suggested_replacement": "&", "suggestion_applicability": applicability,
        });
        diagnostic("help", "borrow it", &[span], &[])
    }

    #[test]
    fn output_without_an_error_is_not_a_compile_error() {
        let warning = diagnostic("warning", "unused", &[], &[]);
        assert!(CompileErrors::parse(&format!("Segmentation fault\n{warning}")).is_none());
    }

    #[test]
    fn quoted_names_leave_out_prose_and_the_impls_that_exist() {
        let notes = [
            diagnostic("note", "required by a bound in `draw`", &[], &[]),
            diagnostic("help", "the trait `Show` is implemented for `Heap`", &[], &[]),
        ];
        let message = "the trait bound `bundled::algo::Grid<u8>: Show` is not satisfied";
        let mut error = diagnostic("error", message, &[], &notes);
        error["code"] = json!({ "code": "E0277" });
        let quoted = CompileErrors::parse(&error.to_string()).unwrap().quoted_names();
        assert_eq!(Vec::from_iter(&quoted[0].names), ["Grid", "Show", "algo", "draw", "u8"]);
        assert!(quoted[0].is_about_types);
    }

    #[test]
    fn only_sure_fixes_are_applied_and_each_once() {
        let suggestions = [
            suggestion(7, "MachineApplicable"),
            suggestion(7, "MachineApplicable"),
            suggestion(9, "MaybeIncorrect"),
        ];
        let error = diagnostic("error", "mismatched types", &[], &suggestions);
        let errors = CompileErrors::parse(&error.to_string()).unwrap();
        let edits = errors.sure_fixes().remove("bundle.rs").unwrap();
        assert_eq!(edits.apply("solver a b"), "solver &a b");
    }
}
