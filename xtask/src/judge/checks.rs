//! A judge's build wraps in silence where a build with checks panics. This asks the second.

use super::Judge;
use crate::model::{Case, Executable, Judgement, Note, Rules, Topic, Verdict};
use crate::{files, text};
use anyhow::Result;
use camino::Utf8Path;

impl Judge {
    /// Runs a failed case again on `checked`, and adds where that panics, if it is news. The files
    /// of the first run are overwritten.
    pub fn diagnose(
        &mut self,
        mut failure: Judgement,
        checked: &Executable,
        case: &Case,
        rules: &Rules,
    ) -> Result<Judgement> {
        self.variables = vec![("RUST_BACKTRACE".into(), "1".into())];
        // Reading the debug information takes memory too.
        let roomy = Rules { memory_kib: rules.jury_limits().memory_kib, ..rules.clone() };
        let again = self.judge(checked, case, &roomy);
        self.variables.clear();
        let Some(printed) = again?.printed else { return Ok(failure) };
        let start = fs_err::metadata(&printed.stderr)?.len().saturating_sub(64 << 10);
        let stderr = text::escape(files::slice(&printed.stderr, start, 64 << 10)?);
        let Some((place, message)) = panic_in(&stderr) else { return Ok(failure) };
        let is_known = failure.verdict == Verdict::RuntimeError
            && failure
                .says(Topic::Stderr)
                .is_some_and(|said| said.contains(&place) && said.contains(message));
        let is_overflow = message.contains("with overflow");
        if is_overflow || !is_known {
            // It explains more than any hint, and goes right below the reason.
            let text =
                format!("{} at {place}: {message}", if is_overflow { "overflow" } else { "panic" });
            failure.notes.retain(|note| note.topic != Topic::Hint);
            failure.notes.insert(
                failure.notes.len().min(1),
                Note { topic: Topic::Checks, text, whole: None },
            );
        }
        Ok(failure)
    }
}

/// The innermost place in the user's own code, as `main.rs:12`, and the message.
fn panic_in(stderr: &str) -> Option<(String, &str)> {
    let mut lines = stderr.rsplit_once(" panicked at ")?.1.lines();
    let (first, message) = (lines.next()?, lines.next()?);
    let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
    let is_own = |place: &&str| {
        ["/rustc/", "rustlib", "library/core", "library/alloc", "library/std", "io-util"]
            .iter()
            .all(|other| !place.contains(other))
    };
    let place = [first].into_iter().chain(frames).find(is_own).unwrap_or(first);
    let (path, rest) = place.split_once(".rs:")?;
    Some((format!("{}.rs:{}", Utf8Path::new(path).file_name()?, rest.split(':').next()?), message))
}
