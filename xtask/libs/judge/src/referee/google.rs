//! The protocols of Google's archive.
//!
//! A checker gets `INPUT OUTPUT ANSWER`. An interactor has its tests built in, and gets only the number
//! of a test set, which we keep as the case's input. Either exits with 0 or 1.
//!
//! Under `google-status` there is one more argument, a file. The referee exits with 0 whatever it
//! finds, and writes `status: VALID` or `status: INVALID` there.

use super::protocol::{Decision, Files, Ruling, read_if_written};
use super::script_crash;
use crate::RefereeRole;
use camino::Utf8Path;
use sandbox::OutputFiles;
use std::io;

const STATUS_FILE: &str = "status.txt";

/// By this word a referee owns up to a fault of its own. Some then exit with 0 all the same.
const OWN_FAULT: &str = "JUDGE_ERROR";

const MAX_NUMBER_BYTES: u64 = 32;

/// `feedback` is the folder for the status file, if there is to be one.
pub(super) fn arguments(
    Files { input, output, answer }: Files,
    role: RefereeRole,
    feedback: Option<&Utf8Path>,
) -> io::Result<Vec<String>> {
    let mut arguments = match role {
        RefereeRole::Checker => vec![input.into(), output.into(), answer.into()],
        RefereeRole::Interactor => Vec::from_iter(test_set(&input)?.map(|it| it.to_string())),
    };
    arguments.extend(feedback.map(|folder| folder.join(STATUS_FILE).into()));
    Ok(arguments)
}

/// The number in a case's input. Returns `None` if that is anything else, such as the `-2` on which these
/// interactors only test themselves and exit with 0.
pub(crate) fn test_set(input: &Utf8Path) -> io::Result<Option<u32>> {
    let start = files::read_start(input, MAX_NUMBER_BYTES)?;
    Ok(String::from_utf8_lossy(&start).trim().parse().ok())
}

/// `code` is `None` if the referee did not exit by itself.
pub(super) fn ruling(
    code: Option<i32>,
    OutputFiles { stdout, stderr }: &OutputFiles,
    role: RefereeRole,
) -> io::Result<Ruling> {
    let words = read_if_written(stderr)?.unwrap_or_default();
    // Some interactors do not provide for a solver that ends too soon.
    let has_met_the_end = words.lines().next_back().is_some_and(|it| it.starts_with("EOFError"));
    let decision = match (code, role) {
        _ if words.contains(OWN_FAULT) => Decision::Fault,
        (Some(0), _) => Decision::Accept,
        (Some(1), _) if !script_crash::holds_a_report(&words) => Decision::Reject,
        (Some(1), RefereeRole::Checker) => Decision::RejectOrCrash,
        (Some(1), RefereeRole::Interactor) if has_met_the_end => Decision::Reject,
        _ => Decision::Fault,
    };
    // A few checkers give their reasons on stdout.
    Ok(Ruling { decision, score: None, messages: vec![stderr.clone(), stdout.clone()] })
}

pub(super) fn ruling_by_status(code: Option<i32>, feedback: &Utf8Path) -> io::Result<Ruling> {
    let file = feedback.join(STATUS_FILE);
    let text = read_if_written(&file)?.unwrap_or_default();
    let status = text.lines().find_map(|line| line.strip_prefix("status: "));
    let decision = match (code, status.map(str::trim)) {
        _ if text.contains(OWN_FAULT) => Decision::Fault,
        (Some(0), Some("VALID")) => Decision::Accept,
        (Some(0), Some("INVALID")) => Decision::Reject,
        _ => Decision::Fault,
    };
    Ok(Ruling { decision, score: None, messages: vec![file] })
}
