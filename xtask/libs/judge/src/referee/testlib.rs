//! testlib's protocol: `INPUT OUTPUT ANSWER`, with the ruling in the exit code and words on stderr.
//!
//! A score is only in those words. `quitp(80)` exits with 7, and prints `points 80`. `_pc(N)` exits with
//! N and prints `partially correct (N)`, so by its exit code alone `_pc(0)` would be a pass.

use super::protocol::{Decision, Files, Ruling, parse_score, read_if_written};
use super::script_crash;
use camino::Utf8Path;
use std::io;

const POINTS_CODE: i32 = 7;

pub(super) fn arguments(Files { input, output, answer }: Files) -> Vec<String> {
    vec![input.into(), output.into(), answer.into()]
}

/// `code` is `None` if the referee did not exit by itself.
pub(super) fn ruling(code: Option<i32>, stderr: &Utf8Path) -> io::Result<Ruling> {
    let words = read_if_written(stderr)?.unwrap_or_default();
    let partial_score = code.and_then(|code| partial_score(&words, code));
    let points = if code == Some(POINTS_CODE) { points(&words) } else { None };

    let decision = match code {
        _ if partial_score.is_some() => Decision::Reject,
        Some(0) => Decision::Accept,
        Some(POINTS_CODE) if points == Some(0.0) => Decision::Reject,
        Some(POINTS_CODE) if points.is_some() => Decision::Accept,
        // An interpreter exits with these two codes too, when its script has crashed.
        Some(1 | 2) if !script_crash::holds_a_report(&words) => Decision::Reject,
        Some(8) => Decision::Reject,
        _ => Decision::Fault,
    };
    Ok(Ruling { decision, score: partial_score.or(points), messages: vec![stderr.to_owned()] })
}

fn partial_score(words: &str, code: i32) -> Option<f64> {
    let rest = words.lines().find_map(|line| line.strip_prefix("partially correct ("))?;
    let score: i32 = rest.split_once(')')?.0.parse().ok()?;
    // On Unix, an exit code has only eight bits.
    (score % 256 == code % 256).then_some(score.into())
}

fn points(words: &str) -> Option<f64> {
    let rest = words.lines().rev().find_map(|line| line.strip_prefix("points "))?;
    parse_score(rest.split_whitespace().next()?)
}
