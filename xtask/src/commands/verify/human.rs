//! One line a case, the evidence under each failure, and a summary.

use super::Args;
use super::plan::Task;
use super::record::{Finding, Record};
use crate::commands::Outcome;
use crate::judge::{Judgement, Topic, Verdict};
use crate::sandbox::Usage;
use crate::snapshot::Status;
use crate::terminal::{self, badge, field, milliseconds, reasons};
use crate::text::{escape_line, plural, quote};
use console::style;
use std::collections::{BTreeMap, BTreeSet};

pub struct Report<'a> {
    args: &'a Args,
    /// Of the widest name.
    width: usize,
    verdicts: BTreeMap<Verdict, usize>,
    rejected: usize,
    not_rejected: usize,
    written: usize,
    unrecorded: usize,
    changed: usize,
    /// Problems whose compiler message has been shown.
    broken: BTreeSet<String>,
}

impl<'a> Report<'a> {
    pub fn new(tasks: &[Task], args: &'a Args) -> Self {
        let width = tasks.iter().map(|task| name(task).chars().count()).max().unwrap_or(0).min(60);
        let (verdicts, broken) = Default::default();
        Self {
            args,
            width,
            verdicts,
            rejected: 0,
            not_rejected: 0,
            written: 0,
            unrecorded: 0,
            changed: 0,
            broken,
        }
    }

    pub fn count(&mut self, record: &Record) {
        match &record.finding {
            Finding::Rejected { .. } => self.rejected += 1,
            Finding::NotRejected(_) => self.not_rejected += 1,
            Finding::Case(judgement, snapshot) => {
                *self.verdicts.entry(judgement.verdict).or_default() += 1;
                match snapshot {
                    Some(Status::Missing) => self.unrecorded += 1,
                    Some(Status::Changed(_)) => self.changed += 1,
                    Some(Status::Written) => self.written += 1,
                    Some(Status::Matches) | None => {}
                }
            }
        }
    }

    pub fn outcome(&self) -> Outcome {
        if self.answers_are_right() && self.unrecorded + self.changed == 0 {
            Outcome::Success
        } else {
            Outcome::Failure
        }
    }

    fn answers_are_right(&self) -> bool {
        self.not_rejected == 0 && self.verdicts.keys().all(|&verdict| verdict == Verdict::Accepted)
    }

    /// `None` for a case of a crate that is already known not to compile.
    pub fn line(&mut self, Record { task, finding }: &Record) -> Option<String> {
        let name = format!("{:1$}", name(task), self.width);
        Some(match finding {
            Finding::Case(judgement, _)
                if judgement.notes.iter().any(|note| note.0 == Topic::Compiler) =>
            {
                self.broken.insert(task.problem().into()).then_some(())?;
                format!("{}  {}{}", badge(judgement.verdict), task.problem(), reasons(judgement))
            }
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
            Task::Case(problem, case) if !judgement.is_accepted() => {
                let folder = self
                    .args
                    .fixtures
                    .as_ref()
                    .map(|folder| format!(" --fixtures {}", quote(folder.as_str())));
                let rerun = format!(
                    "cargo xtask verify {}{} --case {}",
                    problem.name,
                    folder.unwrap_or_default(),
                    quote(&case.name)
                );
                reasons(judgement) + &terminal::input(&case.input) + &field("rerun", &rerun)
            }
            _ => reasons(judgement),
        }
    }

    pub fn summary(&self) -> String {
        let verdicts = self.verdicts.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let others = [
            (self.rejected, "wrong solution", "rejected"),
            (self.not_rejected, "wrong solution", "not rejected"),
            (self.written, "snapshot", "written"),
            (self.unrecorded, "snapshot", "not recorded yet"),
            (self.changed, "snapshot", "changed"),
        ];
        let others = others.into_iter().filter(|other| other.0 > 0);
        let counts = verdicts
            .chain(others.map(|(count, noun, state)| format!("{} {state}", plural(count, noun))));
        let counts = counts.collect::<Vec<_>>().join(", ");
        if counts.is_empty() {
            "Nothing falls in this shard.".into()
        } else if self.outcome() == Outcome::Success {
            format!("\n{} {counts}", style("Passed:").green().bold())
        } else if self.answers_are_right() {
            let problems: String =
                self.args.problems.iter().map(|name| quote(name) + " ").collect();
            let case = self.args.case.as_ref().map(|case| format!("--case {} ", quote(case)));
            let problems = problems + &case.unwrap_or_default();
            let review = if self.changed > 0 { ", or look first: cargo insta review" } else { "" };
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
        Task::Wrong { problem, name, .. } => format!("{} wrong/{name}.rs", problem.name),
        _ => format!("{} {}", task.problem(), task.case().unwrap_or_default()),
    })
}

fn figures(usage: Usage) -> String {
    let cpu = usage.cpu.map_or("?".into(), |cpu| milliseconds(cpu).to_string());
    let peak = usage.peak_kib.map_or("?".into(), |kib| format!("{:.1}", kib as f64 / 1024.0));
    style(format!("{cpu:>4} ms cpu {:>4} ms wall {peak:>6} MiB", milliseconds(usage.wall)))
        .dim()
        .to_string()
}

fn snapshot_note(status: &Status) -> String {
    match status {
        Status::Matches => String::new(),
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
