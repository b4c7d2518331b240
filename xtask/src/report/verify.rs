//! One line a case, the evidence under each failure, and a summary.

use super::terminal::{badge, field, figures, reasons, say};
use crate::files;
use crate::model::{Expected, Judgement, Topic};
use crate::text::{escape_line, plural, quote};
use crate::verify::{Event, Finding, Options, Status, Tally, Task};
use anyhow::Result;
use console::style;
use std::collections::BTreeSet;

pub struct Report<'a> {
    options: &'a Options,
    /// Of the widest name.
    width: usize,
    /// Each problem that did not build, with the compiler's message.
    broken: BTreeSet<(String, String)>,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, width: 0, broken: BTreeSet::new() }
    }

    pub fn event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Planned(tasks) => {
                let widths = tasks.iter().map(|task| name(task).chars().count());
                self.width = widths.max().unwrap_or(0).min(60);
                Ok(())
            }
            Event::Done(task, finding) => self.line(task, finding).map_or(Ok(()), say),
            Event::Finished(tally) => say(self.summary(tally)),
        }
    }

    /// `None` where it would only repeat the compiler's message.
    fn line(&mut self, task: &Task, finding: &Finding) -> Option<String> {
        let name = format!("{:1$}", name(task), self.width);
        if let Finding::Case(judgement, _) | Finding::NotRejected(judgement) = finding
            && let Some(message) = judgement.says(Topic::Compiler)
        {
            let what = if task.case().is_some() { task.problem() } else { name.trim_end() };
            let is_news = self.broken.insert((task.problem().into(), message.into()));
            return is_news
                .then(|| format!("{}  {what}{}", badge(judgement.verdict), reasons(judgement)));
        }
        Some(match finding {
            Finding::Case(judgement, snapshot) => {
                let figures = judgement.usage.map(figures).unwrap_or_default();
                let head = format!("{}  {name}  {figures}", badge(judgement.verdict));
                let snapshot = snapshot.as_ref().map(snapshot_note).unwrap_or_default();
                format!("{}{snapshot}{}", head.trim_end(), self.evidence(task, judgement))
            }
            Finding::Rejected { case, verdict } => {
                format!(
                    "{}  {name}  rejected: {verdict} on {}",
                    style("ok ").green().bold(),
                    escape_line(case)
                )
            }
            Finding::NotRejected(judgement) => {
                format!("{}  {}{}", badge(judgement.verdict), name.trim_end(), reasons(judgement))
            }
        })
    }

    fn evidence(&self, task: &Task, judgement: &Judgement) -> String {
        match task {
            Task::Case(problem, case)
                if judgement.is_failure() && !matches!(case.expected, Expected::Stray(_)) =>
            {
                let folder = self
                    .options
                    .fixtures
                    .as_ref()
                    .map(|folder| format!(" --fixtures {}", quote(folder.as_str())));
                let rerun = format!(
                    "cargo xtask verify {}{} --case {}",
                    problem.name,
                    folder.unwrap_or_default(),
                    quote(&case.name)
                );
                reasons(judgement) + &field("rerun", &rerun)
            }
            _ => reasons(judgement),
        }
    }

    fn summary(&self, tally: &Tally) -> String {
        let verdicts = tally.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let others = [
            (tally.wrong_rejected, "wrong solution", "rejected"),
            (tally.wrong_not_rejected, "wrong solution", "not rejected"),
            (tally.snapshots_written, "snapshot", "written"),
            (tally.snapshots_missing, "snapshot", "not recorded yet"),
            (tally.snapshots_changed, "snapshot", "changed"),
        ];
        let others = others.into_iter().filter(|other| other.0 > 0);
        let counts = verdicts
            .chain(others.map(|(count, noun, state)| format!("{} {state}", plural(count, noun))));
        let counts = counts.collect::<Vec<_>>().join(", ");
        if counts.is_empty() {
            "Nothing falls in this shard.".into()
        } else if tally.passes(self.options.snapshots) {
            format!("\n{} {counts}", style("Passed:").green().bold())
        } else if tally.answers_are_right() {
            let problems: String =
                self.options.problems.iter().map(|name| quote(name) + " ").collect();
            let case = self.options.case.as_ref().map(|case| format!("--case {} ", quote(case)));
            let problems = problems + &case.unwrap_or_default();
            let review = if tally.snapshots_changed > 0 {
                ", or look first: cargo insta review --workspace"
            } else {
                ""
            };
            let right = style("Every answer is right:").green().bold();
            format!(
                "\n{right} {counts}\nTo record the output: cargo xtask verify {problems}--accept{review}"
            )
        } else {
            format!("\n{} {counts}", style("Failed:").red().bold())
        }
    }
}

fn name(task: &Task) -> String {
    escape_line(match task {
        Task::Wrong { problem, program, .. } => {
            let source = program.source();
            format!(
                "{} {}",
                problem.name,
                files::slashed(source.strip_prefix(&problem.folder).unwrap_or(source))
            )
        }
        _ => format!("{} {}", task.problem(), task.case().unwrap_or_default()),
    })
}

fn snapshot_note(status: &Status) -> String {
    match status {
        Status::Matches | Status::Spared => String::new(),
        Status::Missing => format!("  {}", style("no snapshot yet").yellow()),
        Status::Written => "  snapshot written".into(),
        Status::Changed([was, now]) => format!(
            "  {}{}{}",
            style("snapshot changed").yellow(),
            field("was", was),
            field("now", now)
        ),
    }
}
