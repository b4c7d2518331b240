//! Shows progress on stderr: a bar for work that proves long, and the notices on the way.
//!
//! There is one bar for the whole process, because every line that is printed has to get past it.

use super::terminal::print_remark;
use super::text::escape_line;
use crate::context::{Activity, Notice, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// Work that ends sooner than this gets no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(400);

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn show(progress: Progress) {
    match progress {
        Progress::Started { activity, steps } => start_bar(&activity, steps),
        Progress::Step => {
            if let Some(bar) = &*lock_bar() {
                bar.inc(1);
            }
        }
        Progress::Notice(notice) => print_remark(describe_notice(&notice)),
    }
}

/// Takes the bar off the screen for good.
pub fn clear_bar() {
    if let Some(bar) = lock_bar().take() {
        bar.finish_and_clear();
    }
}

/// Prints something while the bar is off the screen.
pub fn with_bar_hidden<T>(print: impl FnOnce() -> T) -> T {
    match &*lock_bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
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
        Notice::WrongFileNotRun { problem, file } => {
            format!(
                "note: {problem}: wrong/{} is no Rust program, and is not run",
                escape_line(file)
            )
        }
    }
}

fn start_bar(activity: &Activity, steps: usize) {
    let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} {elapsed}");
    let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
        .with_message(describe_activity(activity))
        .with_style(style.expect("the template is valid"));
    clear_bar();
    *lock_bar() = Some(bar.clone());

    thread::spawn(move || {
        thread::sleep(DELAY);
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(REDRAW_INTERVAL);
        }
    });
}

fn describe_activity(activity: &Activity) -> String {
    match activity {
        Activity::Building(name) => format!("building {}", escape_line(name)),
        Activity::Unpacking => "unpacking".into(),
        Activity::Copying => "copying".into(),
        Activity::Judging => "judging".into(),
        Activity::Bundling => "bundling".into(),
        Activity::Stressing => "stressing".into(),
        Activity::Shrinking => "shrinking".into(),
        Activity::TryingMoreSeeds => "trying more seeds".into(),
        Activity::Timing => "timing".into(),
    }
}

fn lock_bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().expect("printing does not panic")
}
