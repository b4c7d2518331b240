//! All that a round's events have told so far: a row for each problem, and a few messages.
//!
//! It draws nothing. For a reader with no screen, it says which lines are new after each event.

use super::describe_kept_task;
use super::row::{File, Progress, Row};
use crate::bundle::{faults, newer_compiler_note, warnings};
use crate::scaffold::{describe_new_case, describe_refusal, describe_updates};
use crate::stress::{Paragraph, StressReport};
use crate::ui::progress::describe_notice;
use crate::ui::text::{escape, escape_line};
use crate::verify::{FileKind, Standing};
use crate::watch::event::{Stage, WatchEvent};
use crate::workspace::Workspace;
use std::collections::BTreeMap;

pub struct Board {
    pub workspace: Workspace,
    pub rows: BTreeMap<String, Row>,
    /// The problem on which the keys act.
    pub selected: Option<String>,
    pub port: Option<u16>,
    /// Why cargo cannot read the workspace, for as long as it cannot.
    pub breakage: Option<String>,
    /// The latest piece of news that belongs to no report.
    pub message: Option<String>,
    /// The lines that the current event has made new.
    news: Vec<String>,
    /// The note on a newer compiler holds for every bundle, so it is shown only with the first.
    has_told_of_compiler: bool,
}

impl Board {
    pub fn new(workspace: &Workspace) -> Self {
        Self {
            workspace: workspace.clone(),
            rows: BTreeMap::new(),
            selected: None,
            port: None,
            breakage: None,
            message: None,
            news: Vec::new(),
            has_told_of_compiler: false,
        }
    }

    /// The problems' names, in their natural order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.rows.keys().map(String::as_str).collect();
        names.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
        names
    }

    pub fn selected_row(&self) -> Option<(&str, &Row)> {
        let name = self.selected.as_deref()?;
        Some((name, self.rows.get(name)?))
    }

    /// Takes an event in, and returns the lines that are new.
    pub fn apply(&mut self, event: WatchEvent) -> Vec<String> {
        self.take_in(event);
        if self.selected_row().is_none() {
            self.selected = self.names().first().map(|name| (*name).to_owned());
        }
        std::mem::take(&mut self.news)
    }

    fn take_in(&mut self, event: WatchEvent) {
        match event {
            WatchEvent::Listening { port } => {
                self.port = Some(port);
                self.news.push(format!(
                    "Listening on port {port}: click Competitive Companion's +. Ctrl-C ends."
                ));
            }
            WatchEvent::Added { problem, imported } => {
                self.select_unless_busy(problem);
                for warning in &imported.warnings {
                    self.add_note(problem, format!("{problem}: {}", escape_line(warning)));
                }
                self.announce_row(problem);
            }
            WatchEvent::Resent { problem, updates } => {
                self.select_unless_busy(problem);
                if !self.rows.contains_key(problem) {
                    self.announce_row(problem);
                }
                self.say(describe_updates(problem, updates));
            }
            WatchEvent::TaskKept { title } => self.say(describe_kept_task(title)),
            WatchEvent::RequestRefused(refusal) => self.say(escape(describe_refusal(refusal))),

            WatchEvent::Restored { problem, standing } => self.restore(problem, standing),
            WatchEvent::Saved { problem } => {
                // That a file was copied must not pass for news of this save.
                self.message = None;
                self.selected = Some(problem.to_owned());
            }
            WatchEvent::Waiting { problem } => {
                let row = self.row(problem);
                let stress = std::mem::take(&mut row.stress);
                *row = Row::default();
                row.progress = Progress::Waiting;
                row.stress = stress;
            }
            WatchEvent::Left { problem } => _ = self.rows.remove(problem),

            WatchEvent::Started { problem, stage } => {
                let known_notes = self.row(problem).notes.len();
                self.row(problem).start(problem, stage);
                if stage == Stage::Bundle {
                    let notes = self.rows[problem].notes[known_notes..].to_vec();
                    self.news.extend(notes);
                }
            }
            WatchEvent::Verdict { task, result, .. } => {
                let row = self.rows.entry(task.problem_name().to_owned()).or_default();
                let before = row.failure.clone();
                row.add_verdict(task, result);
                // Both builds usually fail in the same way, and that is news only once.
                if row.failure != before {
                    self.news.extend(row.failure.clone());
                }
            }
            WatchEvent::Failed { problem, gets_a_file } => {
                let file = if gets_a_file { File::Coming(FileKind::Unchecked) } else { File::None };
                self.row(problem).finish_judging(file);
            }
            WatchEvent::Bundled { problem, bundle, kind, path } => {
                for warning in warnings(bundle) {
                    self.add_note(problem, warning);
                }
                if !self.has_told_of_compiler
                    && let Some(note) = newer_compiler_note(bundle)
                {
                    self.say(note);
                    self.has_told_of_compiler = true;
                }
                let path = self.workspace.display_path(path);
                let editions = bundle.finding.editions.clone();
                self.row(problem).file = File::Ready { kind, path, editions };
                self.announce_row(problem);
            }
            WatchEvent::BundleRefused { problem, bundle } => {
                self.refuse_bundle(problem, faults(problem, bundle));
            }
            WatchEvent::BundleNotCompiled { problem, message } => {
                self.refuse_bundle(
                    problem,
                    format!("the bundle does not compile\n{}", escape(message)),
                );
            }

            WatchEvent::CaseAdded { case, .. } => {
                self.say(describe_new_case(&self.workspace, case))
            }
            WatchEvent::SettingApplied { line, manifest } => {
                self.say(format!("Wrote {line} into {}.", self.workspace.display_path(manifest)));
            }
            WatchEvent::JuryAdded { path } => {
                let path = self.workspace.display_path(path);
                self.say(format!("Stress needs a jury, so {path} was added. Press j to write it."));
            }
            WatchEvent::StressStarted { problem } => self.row(problem).stress.clear(),
            WatchEvent::Stress { problem, options, event } => {
                let report = StressReport { workspace: &self.workspace, problem, options };
                for paragraph in report.describe(event).unwrap_or_default() {
                    let (Paragraph::Result(text) | Paragraph::Remark(text)) = paragraph;
                    self.row(&problem.name).stress.push(text);
                }
            }
            WatchEvent::StressCancelled { problem } => {
                self.row(problem).stress.push("It was cut short. Press s to start again.".into());
            }

            WatchEvent::Notice { problem, notice } => {
                self.add_note(problem, escape(describe_notice(notice)));
            }
            WatchEvent::Error { problem: None, error } => self.say(escape(format!("{error:#}"))),
            WatchEvent::Error { problem: Some(problem), error } => {
                self.add_error(problem, escape(format!("{error:#}")));
            }
            WatchEvent::StressFailed { problem, error } => {
                self.row(problem).stress.push(escape(format!("{error:#}")));
            }
            WatchEvent::WorkspaceBroken(error) => {
                let text = escape(format!("{error:#}"));
                if self.breakage.replace(text.clone()).as_ref() != Some(&text) {
                    self.news.push(text);
                }
            }
            WatchEvent::WorkspaceMended => self.breakage = None,
        }
    }

    /// Selects a task that has arrived, unless the selected problem is new itself or is being judged. So
    /// of a whole contest, the first task ends up selected.
    fn select_unless_busy(&mut self, problem: &str) {
        let is_idle = |row: &Row| matches!(row.progress, Progress::Judged | Progress::Error);
        if self.selected_row().is_none_or(|(_, row)| is_idle(row)) {
            self.selected = Some(problem.to_owned());
        }
    }

    fn restore(&mut self, problem: &str, standing: &Standing) {
        let Some(file) = &standing.file else { return };
        let path = self.workspace.display_path(&file.kind.path(&self.workspace, problem));
        let row = self.row(problem);
        row.score = standing.score.clone();
        row.finish_judging(File::Ready { kind: file.kind, path, editions: file.editions.clone() });
        self.selected = Some(problem.to_owned());
        self.announce_row(problem);
    }

    fn refuse_bundle(&mut self, problem: &str, why: String) {
        self.add_note(problem, why);
        self.row(problem).file = File::Refused;
        self.announce_row(problem);
    }

    fn add_error(&mut self, problem: &str, text: String) {
        self.add_note(problem, text);
        let row = self.row(problem);
        match (&row.file, row.progress) {
            (File::Coming(_), _) => row.file = File::Refused,
            (_, Progress::Waiting | Progress::Judging) => row.progress = Progress::Error,
            _ => return,
        }
        self.announce_row(problem);
    }

    fn add_note(&mut self, problem: &str, text: String) {
        if !self.row(problem).notes.contains(&text) {
            self.row(problem).notes.push(text.clone());
            self.news.push(text);
        }
    }

    fn say(&mut self, text: String) {
        self.news.push(text.clone());
        self.message = Some(text);
    }

    fn announce_row(&mut self, problem: &str) {
        let row = self.row(problem);
        let editions = row.editions().map(|editions| format!("  ({editions})")).unwrap_or_default();
        let line = format!("{problem}  {}{editions}", row.status(problem));
        self.news.push(line);
    }

    fn row(&mut self, problem: &str) -> &mut Row {
        self.rows.entry(problem.to_owned()).or_default()
    }
}
