//! The one value that holds a whole round, and the small steps that every kind of event uses.

use super::case_form::CaseForm;
use super::effect::{Effect, Job, News, Work};
use super::event::{JobId, ProblemKind};
use super::row::{File, Report, Row, Stage};
use crate::ui::paragraph::Paragraph;
use packages::BrowserTask;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Round {
    pub rows: BTreeMap<String, Row>,
    /// The problem on which the keys act.
    pub selected: Option<String>,
    /// All the workspace's problems, as cargo last described them.
    pub problems: BTreeMap<String, ProblemKind>,
    /// Why cargo cannot read the workspace, for as long as it cannot.
    pub breakage: Option<String>,
    /// The tasks that have not been added yet. The browser never sends one twice by itself.
    pub kept_tasks: Vec<BrowserTask>,
    pub port: Option<u16>,

    pub running: Vec<Job>,
    /// The last number that was given to a job or to a row's turn.
    pub(super) counter: u64,

    /// The latest piece of news that belongs to no report.
    pub message: Option<String>,
    pub pane: Pane,
    /// How many lines of the pane are above the screen, and how many a page has.
    pub scroll: usize,
    pub(super) page: usize,
    pub form: Option<CaseForm>,
    /// A key that acts only if it is pressed again, on this problem.
    pub(super) unconfirmed: Option<(char, String)>,
    /// The problem whose file is to be copied as soon as it is there, if it turns out green.
    pub awaited_copy: Option<String>,

    /// What the event that is being handled has asked for so far.
    pub(super) effects: Vec<Effect>,
}

/// What is shown below the rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    Report,
    Outputs,
    Stress,
    Keys,
    /// What the user's `submit` command has printed, already escaped.
    Submission(String),
}

impl Round {
    /// The names of the problems on the board, in their natural order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.rows.keys().map(String::as_str).collect();
        names.sort_by(|a, b| alphanumeric_sort::compare_str(a, b));
        names
    }

    pub fn selected_row(&self) -> Option<(&str, &Row)> {
        let name = self.selected.as_deref()?;
        Some((name, self.rows.get(name)?))
    }

    pub fn is_doing(&self, problem: &str, is_it: impl Fn(&Work) -> bool) -> bool {
        self.running.iter().any(|job| job.problem == problem && is_it(&job.work))
    }

    pub fn is_judging(&self, problem: &str) -> bool {
        self.is_doing(problem, |work| *work == Work::Judge)
    }

    /// This job, unless it has ended or was cancelled.
    pub fn job(&self, id: JobId) -> Option<&Job> {
        self.running.iter().find(|job| job.id == id)
    }

    /// Takes back a problem's verdict and its file, and has it judged before any other.
    pub(super) fn outdate(&mut self, problem: &str) {
        self.cancel_jobs(|job| job.problem == problem && !job.work.writes_cases());
        self.unconfirmed.take_if(|(_, unconfirmed)| unconfirmed == problem);
        self.effects.push(Effect::Withdraw(problem.to_owned()));
        let turn = self.next_number();
        let row = self.row(problem);
        row.stage = Stage::Unjudged;
        row.file = File::None;
        row.report = Report::default();
        row.turn = turn;
    }

    pub(super) fn remove_row(&mut self, problem: &str) {
        self.cancel_jobs(|job| job.problem == problem);
        self.rows.remove(problem);
    }

    /// A row still wants the work that was cancelled, unless that was stress: its time is soon up anyway.
    pub(super) fn cancel_jobs(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        let cancelled: Vec<Job> = self.running.extract_if(.., |job| is_unwanted(job)).collect();
        for job in cancelled {
            self.effects.push(Effect::Cancel(job.id));
            if let Work::Stress(_) = job.work {
                let row = self.row(&job.problem);
                row.wanted_stress = None;
                row.stress_progress = None;
                row.stress_report.push("It was cut short. Press s to start again.".into());
            }
        }
    }

    pub(super) fn row(&mut self, problem: &str) -> &mut Row {
        self.rows.entry(problem.to_owned()).or_default()
    }

    pub(super) fn next_number(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }

    pub(super) fn show(&mut self, pane: Pane) {
        self.pane = pane;
        self.scroll = 0;
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.tell(News::Remark(text.clone().into()));
        self.message = Some(text);
    }

    pub(super) fn add_note(&mut self, problem: &str, note: Paragraph) {
        let notes = &mut self.row(problem).report.notes;
        if !notes.contains(&note) {
            notes.push(note.clone());
            self.tell(News::Remark(note));
        }
    }

    pub(super) fn tell(&mut self, news: News) {
        self.effects.push(Effect::Tell(news));
    }
}
