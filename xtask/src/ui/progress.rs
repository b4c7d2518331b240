//! Shows progress on stderr: a bar for work that proves long, and the notices on the way.

use super::bar::{advance_bar, start_bar};
use super::terminal::print_remark;
use super::text::escape_line;
use crate::context::{Notice, Progress};

pub fn show(progress: Progress) {
    match progress {
        Progress::Started { activity, steps } => start_bar(&activity, steps),
        Progress::Step => advance_bar(),
        Progress::Notice(notice) => print_remark(describe_notice(&notice)),
    }
}

pub fn describe_notice(notice: &Notice) -> String {
    match notice {
        Notice::WaitingForLock(file) => format!(
            "Waiting for another build in this workspace, which has locked {file}. \
             If it was stopped with Ctrl-Z, resume it or end it."
        ),
        Notice::LabelMeans { label, problem } => format!("`{label}` is {problem}."),
        Notice::OtherLayout { problem, case, line } => format!(
            "note: {problem} passes {}, but line {line} of its output is not spaced as in the answer; \
             if the judge minds that, set compare = \"lines\"",
            escape_line(case)
        ),
        Notice::CompilerWarning(warning) => warning.clone(),
        Notice::Package { problem: Some(problem), warning } => {
            format!("note: {problem}: {}", escape_line(warning))
        }
        Notice::Package { problem: None, warning } => {
            format!("note: {}", escape_line(warning))
        }
        Notice::OtherCrateVersion { judge, version } => {
            crate::bundle::describe_other_version(judge, version)
        }
        Notice::MuchStderr { problem, case, bytes } => format!(
            "warning: {problem} wrote {} KiB to stderr on {}; debug prints cost time on the judge too",
            bytes >> 10,
            escape_line(case)
        ),
    }
}
