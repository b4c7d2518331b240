//! A verify for people: one line for each task, the evidence under each failure, and a summary.
//!
//! Every failure of a case ends with the command that runs just that case again.

use super::options::VerifyOptions;
use super::run::VerifyEvent;
use super::score::Score;
use super::snapshot::SnapshotStatus;
use super::summary::{Group, Summary};
use super::task::{Task, TaskResult};
use crate::ui::notes::{Notes, Topic, excerpt_text};
use crate::ui::paragraph::{Field, Paragraph, field, with_fields};
use crate::ui::terminal::{badge, milliseconds, print_result, usage_columns};
use crate::ui::text::{escape_line, plural, shell_quote};
use crate::workspace::ProblemDefect;
use anyhow::Result;
use console::style;
use judge::{Excerpt, Expected, Judgement, Reason, Verdict};
use std::collections::BTreeSet;

/// One very long name must not push every line's figures off the screen.
const MAX_NAME_WIDTH: usize = 60;

pub struct VerifyReport<'a> {
    options: &'a VerifyOptions,
    /// The width of the widest task's name, to which the others are padded.
    name_width: usize,
    /// The faults of whole problems that have been shown, each with its problem's name.
    shown_faults: BTreeSet<(String, String)>,
    shown_unsolved: BTreeSet<String>,
    /// The problem that failed last. Its warnings have been shown, with its first failure.
    last_failed_problem: Option<String>,
}

impl<'a> VerifyReport<'a> {
    pub fn new(options: &'a VerifyOptions) -> Self {
        Self {
            options,
            name_width: 0,
            shown_faults: BTreeSet::new(),
            shown_unsolved: BTreeSet::new(),
            last_failed_problem: None,
        }
    }

    pub fn show(&mut self, event: VerifyEvent) -> Result<()> {
        match event {
            VerifyEvent::Planned(tasks) => {
                let widths = tasks.iter().map(|task| task_name(task).chars().count());
                self.name_width = widths.max().unwrap_or(0).min(MAX_NAME_WIDTH);
                Ok(())
            }
            VerifyEvent::Done(task, result) => {
                if self.repeats_a_fault(task, result) {
                    return Ok(());
                }
                print_result(self.describe_result(task, result))
            }
            VerifyEvent::Unsolved(task, result) => {
                let problem = task.subject();
                if !self.shown_unsolved.insert(problem.to_owned()) {
                    return Ok(());
                }
                print_result(self.describe_unsolved(problem, result))
            }
            VerifyEvent::Skipped { problem, reason } => {
                let reason = escape_line(reason);
                let badge = style("-- ").yellow();
                print_result(format!("{badge}  {problem:0$}  skipped: {reason}", self.name_width))
            }
            VerifyEvent::Finished(summary) => {
                // A group of which only some cases have run cannot be said to have passed.
                if self.options.case.is_none()
                    && self.options.shard.is_none()
                    && !summary.groups.is_empty()
                {
                    print_result(describe_groups(summary))?;
                }
                print_result(self.describe_summary(summary))
            }
        }
    }

    /// A program that does not compile fails all its cases, and so does a feature that is not
    /// supported. Each is shown only once.
    fn repeats_a_fault(&mut self, task: &Task, result: &TaskResult) -> bool {
        let fault = match (result, result.judgement().map(|judgement| &judgement.reason)) {
            (TaskResult::NotBuilt(failure), _) => failure.message.clone(),
            (_, Some(Reason::Unsupported(features))) => format!("{features:?}"),
            _ => return false,
        };
        !self.shown_faults.insert((task.subject().into(), fault))
    }

    fn describe_result(&mut self, task: &Task, result: &TaskResult) -> Paragraph {
        let name = task_name(task);
        let padded_name = format!("{name:0$}", self.name_width);
        let badge = badge(result.verdict());
        let mut fields = Vec::new();

        let headline = match result {
            TaskResult::Rejected { case, verdict } => {
                let ok = style("ok ").green().bold();
                format!("{ok}  {padded_name}  rejected: {verdict} on {}", escape_line(case))
            }
            // The one line stands for all the problem's cases.
            TaskResult::NotBuilt(_) if task.case().is_some() => {
                format!("{badge}  {}", task.subject())
            }
            _ => match result.judgement().and_then(Judgement::usage) {
                Some(usage) => {
                    let mut headline = format!("{badge}  {padded_name}  {}", usage_columns(usage));
                    if let Some(check) = result.snapshot() {
                        headline += &snapshot_remark(&check.status);
                        fields.extend(snapshot_fields(&check.status));
                    }
                    headline
                }
                None => format!("{badge}  {name}"),
            },
        };
        let mut notes = Notes::of_result(task.subject(), result);
        if result.verdict().is_failure() {
            let problem = task.subject().to_owned();
            if self.last_failed_problem.replace(problem.clone()) == Some(problem) {
                notes = notes.without(&[Topic::Warning]);
            }
        }
        fields.extend(notes.fields());
        if let Some(command) = self.rerun_command(task, result) {
            fields.push(field("rerun", &command));
        }
        with_fields(headline, &fields)
    }

    /// One line stands for all the failures of a solver that is still the template.
    fn describe_unsolved(&self, problem: &str, result: &TaskResult) -> String {
        let badge = style("new").cyan().bold();
        let mut line =
            format!("{badge}  {problem:0$}  unsolved: still the template", self.name_width);
        match result {
            TaskResult::Defect(ProblemDefect::NoCases { .. }) => line += ", and it has no cases",
            TaskResult::Defect(ProblemDefect::NoInteractor) => {
                line += ", and it has no interactor yet"
            }
            _ => {}
        }
        line
    }

    /// The command that judges just this case, if it has failed and is a real case.
    fn rerun_command(&self, task: &Task, result: &TaskResult) -> Option<String> {
        let case = task.case()?;
        if !result.judgement()?.is_failure() || matches!(case.expected, Expected::Malformed(_)) {
            return None;
        }
        let mut command = format!("cargo xtask verify {}", shell_quote(task.subject()));
        if let Some(folder) = &self.options.fixtures {
            command += &format!(" --fixtures {}", shell_quote(folder.as_str()));
        }
        if let Some(limit) = self.options.time_limit_ms {
            command += &format!(" --time-limit {limit}");
        }
        Some(format!("{command} --case {}", shell_quote(&case.name)))
    }

    fn describe_summary(&self, summary: &Summary) -> String {
        let mut counts = counts(summary).join(", ");
        if counts.is_empty() {
            return "Nothing falls in this shard.".into();
        }
        if let Some(limit) = self.options.time_limit_ms {
            counts += &format!(", with a time limit of {limit} ms in place of the judge's");
        }
        if summary.verdicts.is_empty() && summary.skipped > 0 && summary.answers_are_right() {
            return format!("\nNothing was judged: {counts}");
        }
        if summary.passes(self.options.snapshots) {
            return format!("\n{} {counts}", style("Passed:").green().bold());
        }
        if !summary.answers_are_right() {
            let mut text = format!("\n{} {counts}", style("Failed:").red().bold());
            if !summary.has_failure() {
                text += "\nTo leave a problem out, put skip = \"reason\" into its [package.metadata.problem].";
            }
            return text;
        }

        // Only snapshots stand in the way.
        let mut advice = format!("To record the output: {}", self.accept_command());
        if summary.snapshots_changed > 0 {
            advice += ", or look first: cargo insta review --workspace";
        }
        format!("\n{} {counts}\n{advice}", style("Every answer is right:").green().bold())
    }

    fn accept_command(&self) -> String {
        let mut words = vec!["cargo xtask verify".to_owned()];
        words.extend(self.options.problems.iter().map(|name| shell_quote(name)));
        if let Some(case) = &self.options.case {
            words.push(format!("--case {}", shell_quote(case)));
        }
        words.push("--accept".into());
        words.join(" ")
    }
}

/// A line for each problem, such as `tidy-numbers: set 1 passed, set 2 failed (WA)`.
fn describe_groups(summary: &Summary) -> String {
    let mut text = String::new();
    for (problem, groups) in &summary.groups {
        // Only the passes of an unsolved problem are counted.
        if summary.unsolved.contains(problem) {
            continue;
        }
        let parts: Vec<String> = groups.iter().map(describe_group).collect();
        text += &format!("\n{problem}: {}", parts.join(", "));
    }
    text
}

fn describe_group(Group { name, failure }: &Group) -> String {
    let number = name.trim_start_matches("subtask").trim_start_matches("group");
    let name = match number.parse::<u32>() {
        Ok(number) => format!("set {number}"),
        Err(_) => escape_line(name),
    };
    match failure {
        None => format!("{name} passed"),
        Some(Verdict::JudgeError | Verdict::CompileError) => format!("{name} was not judged"),
        Some(verdict) => format!("{name} failed ({verdict})"),
    }
}

/// The summary's parts, such as "3 AC" and "1 snapshot written".
fn counts(summary: &Summary) -> Vec<String> {
    let mut counts = Vec::new();
    for (verdict, count) in &summary.verdicts {
        counts.push(format!("{count} {verdict}"));
    }
    for (count, noun, state) in [
        (summary.unsolved.len(), "problem", "unsolved"),
        (summary.skipped, "problem", "skipped"),
        (summary.wrong_solutions_rejected, "wrong solution", "rejected"),
        (summary.wrong_solutions_not_rejected, "wrong solution", "not rejected"),
        (summary.files_not_judged, "file", "not judged"),
        (summary.snapshots_written, "snapshot", "written"),
        (summary.snapshots_missing, "snapshot", "not recorded yet"),
        (summary.snapshots_changed, "snapshot", "changed"),
    ] {
        if count > 0 {
            counts.push(format!("{} {state}", plural(count, noun)));
        }
    }
    counts
}

/// The problem, and then the case or the wrong solution's file.
fn task_name(task: &Task) -> String {
    escape_line(match task {
        Task::Case(problem, case) => format!("{} {}", problem.subject(), case.name),
        Task::WrongSolution { problem, solution, .. } => {
            let source = solution.program.source();
            let file = source.strip_prefix(&problem.folder).unwrap_or(source);
            format!("{} {}", problem.name, files::with_forward_slashes(file))
        }
        Task::Defect { problem, .. } => problem.clone(),
    })
}

/// What a case's line says of its snapshot, with the blanks before it.
fn snapshot_remark(status: &SnapshotStatus) -> String {
    match status {
        SnapshotStatus::Matches | SnapshotStatus::NotRequired => String::new(),
        SnapshotStatus::Missing => format!("  {}", style("no snapshot yet").yellow()),
        SnapshotStatus::Written => "  snapshot written".into(),
        SnapshotStatus::Changed { .. } | SnapshotStatus::Unreadable(_) => {
            format!("  {}", style("snapshot changed").yellow())
        }
    }
}

fn snapshot_fields(status: &SnapshotStatus) -> Vec<Field> {
    let shown = |line: &Option<String>| match line {
        Some(line) => excerpt_text(&Excerpt::start_of(line.as_bytes(), 1)),
        None => "(nothing)".to_owned(),
    };
    match status {
        SnapshotStatus::Changed { was, now } => {
            vec![field("was", &shown(was)), field("now", &shown(now))]
        }
        SnapshotStatus::Unreadable(cause) => vec![field("was", &format!("(unreadable: {cause})"))],
        _ => Vec::new(),
    }
}

/// The first failure, or else how many cases have passed.
pub fn describe_score(score: &Score) -> String {
    if score.lacks_interactor {
        return format!("{}  no interactor yet", style("-- ").cyan());
    }
    if let Some(failure) = &score.first_failure {
        let case = escape_line(failure.case.as_deref().unwrap_or_default());
        return format!("{}  {case}", badge(failure.verdict)).trim_end().to_owned();
    }
    let ran = if score.ran > 0 { format!(", {} RAN", score.ran) } else { String::new() };
    let time = milliseconds(score.slowest);
    format!("{}  {} passed{ran}, {time} ms", badge(Verdict::Accepted), score.passed)
}
