//! What the board knows of one problem: its line, and its last report. Every text here is escaped.

use crate::bundle::join_editions;
use crate::ui::notes::{Notes, describe_panic};
use crate::ui::terminal::{badge, milliseconds, usage_columns, with_fields};
use crate::ui::text::{escape_line, plural};
use crate::verify::{FileKind, Score, Task, TaskResult};
use crate::watch::event::Stage;
use bundler::Edition;
use console::style;
use judge::{Judgement, Panic, Suggestion, Verdict};

/// The streams of this many cases are kept, since a package may have thousands.
const MAX_OUTPUTS: usize = 50;

#[derive(Default)]
pub struct Row {
    pub progress: Progress,
    /// The verdicts of the build that is being judged, or that was judged last.
    pub score: Score,
    pub file: File,
    /// The first failure, with its evidence.
    pub failure: Option<String>,
    /// The setting that its hint names.
    pub suggestion: Option<Suggestion>,
    /// The warnings and errors since it was last saved.
    pub notes: Vec<String>,
    /// What each case has printed.
    pub outputs: Vec<String>,
    /// The report of a stress run.
    pub stress: Vec<String>,
    /// The quick build's score, which stays in view until the judge's build has a verdict of its own.
    quick_score: Option<Score>,
    /// Where the quick build panicked. The judge's build may pass over the same overflow in silence.
    quick_panic: Option<Panic>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Progress {
    /// It has not been judged in this round.
    #[default]
    New,
    Waiting,
    Judging,
    Judged,
    /// It could not be judged, and a note says why.
    Error,
}

/// A problem's file to submit.
#[derive(Default)]
pub enum File {
    #[default]
    None,
    Coming(FileKind),
    Ready {
        kind: FileKind,
        path: String,
        editions: Vec<Edition>,
    },
    /// The solver compiles and its bundle is not fit to submit. A note says why.
    Refused,
}

impl Row {
    pub fn start(&mut self, problem: &str, stage: Stage) {
        match stage {
            Stage::QuickBuild => {
                let stress = std::mem::take(&mut self.stress);
                *self = Self { progress: Progress::Judging, stress, ..Self::default() };
            }
            Stage::JudgesBuild => self.quick_score = Some(std::mem::take(&mut self.score)),
            Stage::Bundle => {
                self.finish_judging(File::Coming(FileKind::Green));
                self.failure = None;
                self.suggestion = None;
                if let Some(panic) = self.quick_panic.take() {
                    let panic = escape_line(describe_panic(&panic).replace('\n', ", "));
                    self.notes
                        .push(format!("warning: {problem} passes, but with checks on: {panic}"));
                }
            }
        }
    }

    pub fn finish_judging(&mut self, file: File) {
        self.progress = Progress::Judged;
        self.quick_score = None;
        self.file = file;
    }

    /// Counts a verdict. Only a build's first failure is reported.
    pub fn add_verdict(&mut self, task: &Task, result: &TaskResult) {
        let had_failed = self.score.first_failure.is_some();
        self.score.add(task, result);
        self.add_output(task, result);
        let Some(failure) = &self.score.first_failure else { return };
        if had_failed {
            return;
        }
        let judgement = result.judgement();
        if self.quick_score.is_none() {
            self.quick_panic = judgement.and_then(|it| it.evidence.checked_panic.clone());
        }
        self.suggestion = judgement.and_then(Judgement::suggestion);
        let case = escape_line(failure.case.as_deref().unwrap_or_default());
        let headline = format!("{}  {} {case}", badge(failure.verdict), task.problem_name());
        let fields = Notes::of_result(task.problem_name(), result).fields();
        self.failure = Some(with_fields(headline.trim_end(), &fields));
    }

    fn add_output(&mut self, task: &Task, result: &TaskResult) {
        let TaskResult::Judged { judgement, printed: Some(printed), .. } = result else { return };
        if self.outputs.len() == MAX_OUTPUTS {
            self.outputs.push(format!("(Only the first {MAX_OUTPUTS} cases are shown.)"));
        }
        if self.outputs.len() < MAX_OUTPUTS {
            let case = escape_line(task.case_name().unwrap_or_default());
            let usage = usage_columns(judgement.usage().unwrap_or_default());
            let headline = format!("{}  {case}  {usage}", badge(judgement.verdict()));
            self.outputs.push(with_fields(headline, &Notes::of_printed(printed).fields()));
        }
    }

    /// What follows the problem's name on its line.
    pub fn status(&self, problem: &str) -> String {
        let verdict = match self.progress {
            Progress::New => {
                return format!("{}  crates/{problem}/src/main.rs", style("new").cyan());
            }
            Progress::Waiting => return format!("{}  waiting", style("...").dim()),
            Progress::Error => return style("error").red().to_string(),
            Progress::Judging => self.verdict_so_far(),
            Progress::Judged => describe_score(&self.score),
        };
        let mut status = match &self.file {
            File::None => verdict,
            File::Coming(_) => format!("{verdict}  {}", style("bundling").dim()),
            File::Refused => format!("{verdict}  {}", style("no bundle").red()),
            File::Ready { kind: FileKind::Green, path, .. } => {
                format!("{verdict}  {}", style(path).bold())
            }
            File::Ready { path, .. } => format!("{verdict}  {}", style(path).yellow()),
        };
        if !self.notes.is_empty() && self.progress == Progress::Judged {
            status += &format!("  {}", style(plural(self.notes.len(), "note")).yellow());
        }
        status
    }

    /// The editions in which its file may be submitted, as in `edition 2021 or 2024`.
    pub fn editions(&self) -> Option<String> {
        let File::Ready { editions, .. } = &self.file else { return None };
        Some(format!("edition {}", join_editions(editions, " or ")))
    }

    fn verdict_so_far(&self) -> String {
        let dots = style("...").dim();
        match &self.quick_score {
            _ if self.score.first_failure.is_some() => describe_score(&self.score),
            Some(quick) if quick.first_failure.is_some() => describe_score(quick),
            Some(quick) => format!("{dots}  {} right so far", quick.passed),
            None => dots.to_string(),
        }
    }
}

/// The first failure, or else how many cases have passed.
pub fn describe_score(score: &Score) -> String {
    if let Some(failure) = &score.first_failure {
        let case = escape_line(failure.case.as_deref().unwrap_or_default());
        return format!("{}  {case}", badge(failure.verdict)).trim_end().to_owned();
    }
    let ran = if score.ran > 0 { format!(", {} RAN", score.ran) } else { String::new() };
    let time = milliseconds(score.slowest);
    format!("{}  {} passed{ran}, {time} ms", badge(Verdict::Accepted), score.passed)
}
