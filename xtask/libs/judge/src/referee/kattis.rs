//! Kattis's protocol: `INPUT ANSWER FEEDBACK_DIR/ ARGS...`, with the output on stdin.
//!
//! The exit code accepts or rejects. All else is said in files in the feedback folder.

use super::protocol::{Decision, Files, Ruling, parse_score, read_if_written};
use crate::{InvalidRuling, ValidatorArgs};
use camino::Utf8Path;
use std::io;

pub(super) const ACCEPT_CODE: i32 = 42;
const REJECT_CODE: i32 = 43;

const MESSAGE_FILES: [&str; 3] = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"];

/// The files of which one may hold a score, each with the highest that it may hold.
const SCORE_FILES: [(&str, f64); 2] = [("score.txt", f64::MAX), ("score_multiplier.txt", 1.0)];

const NEXT_INPUT_FILE: &str = "nextpass.in";

pub(super) fn arguments(files: Files, feedback: &Utf8Path, args: &ValidatorArgs) -> Vec<String> {
    // Validators append a file's name to the folder's, so that must end with a separator.
    let mut arguments = vec![files.input.into(), files.answer.into(), feedback.join("").into()];
    arguments.extend(args.0.iter().cloned());
    arguments
}

/// `code` is `None` if the referee did not exit by itself.
pub(super) fn ruling(
    code: Option<i32>,
    stderr: &Utf8Path,
    feedback: &Utf8Path,
    is_sample: bool,
) -> io::Result<Ruling> {
    let mut messages = MESSAGE_FILES.map(|name| feedback.join(name)).to_vec();
    messages.push(stderr.to_owned());
    let next_input = feedback.join(NEXT_INPUT_FILE);
    let decision = match (code, next_input.is_file()) {
        (Some(ACCEPT_CODE), false) => Decision::Accept,
        (Some(ACCEPT_CODE), true) => Decision::RunAgain(next_input),
        (Some(REJECT_CODE), false) => Decision::Reject,
        (Some(REJECT_CODE), true) => Decision::Invalid(InvalidRuling::PassAfterRejection),
        _ => Decision::Fault,
    };
    let mut ruling = Ruling { decision, score: None, messages };
    if !matches!(ruling.decision, Decision::Accept) {
        return Ok(ruling);
    }

    let mut scores = Vec::new();
    for (name, highest) in SCORE_FILES {
        if let Some(text) = read_if_written(&feedback.join(name))? {
            scores.push(parse_score(&text).filter(|&score| score <= highest));
        }
    }
    if let [score] = scores[..] {
        ruling.score = score;
    }
    // The format gives a sample no score, and validators often write 0 for it.
    if is_sample || scores.is_empty() {
        return Ok(ruling);
    }
    match ruling.score {
        None => ruling.decision = Decision::Invalid(InvalidRuling::Score),
        Some(0.0) => ruling.decision = Decision::Reject,
        Some(_) => {}
    }
    Ok(ruling)
}
