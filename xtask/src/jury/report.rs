//! Why a jury is at fault, and what its audit has found.

use super::audit::Agreement;
use super::failure::{Dependence, Juror, JuryFailure};
use crate::ui::notes::{Notes, Topic, excerpt_text, from_here};
use crate::ui::paragraph::{Paragraph, with_fields};
use crate::ui::text::{self, escape_line, plural};

/// `problem` is the name that a hint's commands need.
pub fn notes_on_failure(failure: &JuryFailure, problem: &str) -> Notes {
    let mut notes = Notes::default();
    notes.add(Topic::Reason, describe_jury_failure(failure));
    match failure {
        JuryFailure::Crashed { stderr, .. } => notes.add_excerpt(Topic::Stderr, stderr),
        JuryFailure::AnswerRejected { message, .. } => notes.add_excerpt(Topic::Message, message),
        JuryFailure::PrintedToStdout => {
            let hint = "write to its `Output` in place of println!, and debug with eprintln!";
            notes.add(Topic::Hint, hint);
        }
        JuryFailure::PrintedNothing(_) => {
            let hint = format!(
                "if an empty answer is right, add that case with `cargo xtask add {problem} case NAME --answer FILE`"
            );
            notes.add(Topic::Hint, hint);
        }
        JuryFailure::Contradicts { case, judgement, .. } => {
            notes.append(Notes::of_judgement(judgement, problem).without(&[Topic::Hint]));
            let mut paths = case.input.pieces.clone();
            paths.extend(case.answer().iter().flat_map(|answer| answer.pieces.clone()));
            let paths: Vec<String> = paths.iter().map(|path| from_here(path)).collect();
            let hint =
                format!("if it is the fixture that is wrong, delete {}", paths.join(" and "));
            notes.add(Topic::Hint, hint);
        }
        JuryFailure::NotIndependent(..) => {}
    }
    notes
}

pub fn describe_jury_failure(failure: &JuryFailure) -> String {
    match failure {
        JuryFailure::Crashed { juror, termination, .. } => {
            format!("the {} {termination}", juror_name(*juror))
        }
        JuryFailure::AnswerRejected { juror, .. } => {
            format!("the checker rejects the {}'s own answer", juror_name(*juror))
        }
        JuryFailure::PrintedToStdout => {
            "the jury printed to stdout, which would spoil the input".into()
        }
        JuryFailure::PrintedNothing(juror) => {
            format!("the {}'s answer is empty", juror_name(*juror))
        }
        JuryFailure::Contradicts { juror, case, .. } => {
            format!(
                "the {} contradicts the fixture {}",
                juror_name(*juror),
                escape_line(&case.name)
            )
        }
        JuryFailure::NotIndependent(juror, Dependence::Copy) => {
            format!("the {} is still a copy of the solver", juror_name(*juror))
        }
        JuryFailure::NotIndependent(juror, Dependence::SharedCode) => format!(
            "the {} uses the solver's own library or modules, so give it a copy of what it needs",
            juror_name(*juror)
        ),
    }
}

/// The jury's own message, such as where the input is illegal. Failing that, how it ended.
pub fn last_words(failure: &JuryFailure) -> String {
    match failure {
        JuryFailure::Crashed { stderr: Some(stderr), .. } => excerpt_text(stderr),
        _ => describe_jury_failure(failure),
    }
}

/// The remarks on a jury that is believed, laid out and escaped.
pub fn describe_agreement(agreement: &Agreement, problem: &str) -> Vec<Paragraph> {
    let Agreement { agreed, too_big, crashes, revisions } = agreement;
    let mut remarks = Vec::new();
    if let Some((case, failure)) = crashes.first() {
        let mut headline = format!("warning: answering the fixture {} crashed", escape_line(case));
        if crashes.len() > 1 {
            headline += &format!(", and so did {} more", crashes.len() - 1);
        }
        remarks.push(with_fields(headline, &notes_on_failure(failure, problem).fields()));
    }
    if *too_big > 0 {
        let agreed = plural(*agreed, "fixture");
        remarks.push(
            format!(
                "The jury agrees with {agreed}; {too_big} skipped, as too big for it to answer."
            )
            .into(),
        );
    }
    if !revisions.is_empty() {
        let cases: Vec<&str> = revisions.iter().map(|revision| revision.case.as_str()).collect();
        remarks.push(
            format!(
                "The jury has changed, and the answers that it gave have followed it: {}.",
                text::list(&cases)
            )
            .into(),
        );
    }
    remarks
}

pub fn juror_name(juror: Juror) -> &'static str {
    match juror {
        Juror::Jury => "jury",
        Juror::Generator => "generator",
        Juror::BruteForce => "brute force",
    }
}
