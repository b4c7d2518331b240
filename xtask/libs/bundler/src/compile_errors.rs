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
    pub errors: Vec<Diagnostic>,
}

impl CompileErrors {
    /// Returns `None` if there is no error among the diagnostics.
    pub fn among(mut diagnostics: Vec<Diagnostic>) -> Option<Self> {
        diagnostics.retain(|diagnostic| diagnostic.level == DiagnosticLevel::Error);
        if diagnostics.is_empty() { None } else { Some(Self { errors: diagnostics }) }
    }

    /// The offset in the text that was compiled at which the first error stands.
    pub fn first_offset(&self) -> Option<usize> {
        let span = self.errors[0].spans.iter().find(|span| span.is_primary)?;
        Some(span.byte_start as usize)
    }

    /// The lints that are errors by default, and that have caused some of these. rustc names each in
    /// a note, which starts with "`#[deny(static_mut_refs)]`".
    pub fn denied_lints(&self) -> Vec<&str> {
        let notes = self.errors.iter().flat_map(|error| &error.children);
        let denials = notes.filter_map(|note| note.message.strip_prefix("`#[deny("));
        denials.filter_map(|denial| denial.split(')').next()).collect()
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
}

/// The fixes that rustc is sure of, by the path of the file that each is for.
pub fn sure_fixes(diagnostics: &[Diagnostic]) -> BTreeMap<&str, Edits> {
    let mut edits_by_file: BTreeMap<&str, Edits> = BTreeMap::new();
    // A mistake in a macro is reported once for each call.
    let mut seen = BTreeSet::new();
    let suggestions = diagnostics.iter().flat_map(|diagnostic| &diagnostic.children);
    for span in suggestions.flat_map(|suggestion| &suggestion.spans) {
        if span.suggestion_applicability == Some(Applicability::MachineApplicable)
            && let Some(replacement) = &span.suggested_replacement
            && seen.insert((&span.file_name, span.byte_start, span.byte_end, replacement))
        {
            let range = span.byte_start as usize..span.byte_end as usize;
            edits_by_file.entry(&span.file_name).or_default().replace(range, replacement);
        }
    }
    edits_by_file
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
    use super::{CompileErrors, sure_fixes};
    use serde_json::{Value, json};

    fn diagnostic(level: &str, message: &str, spans: &[Value], children: &[Value]) -> Value {
        json!({ "level": level, "message": message, "spans": spans, "children": children })
    }

    fn errors_among(diagnostic: Value) -> Option<CompileErrors> {
        CompileErrors::among(vec![serde_json::from_value(diagnostic).unwrap()])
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
        assert!(errors_among(warning).is_none());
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
        let quoted = errors_among(error).unwrap().quoted_names();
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
        let errors = errors_among(error).unwrap();
        let edits = sure_fixes(&errors.errors).remove("bundle.rs").unwrap();
        assert_eq!(edits.apply("solver a b"), "solver &a b");
    }
}
