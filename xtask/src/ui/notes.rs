//! Turns evidence into *notes*: the labelled texts that stand under a verdict, and in the JSON.
//!
//! Every command shows a failure through these, so that it reads the same everywhere. Whether a text
//! was cut is taken from the evidence, and must never be guessed from its dots.

use super::diff_table;
use super::paragraph::{Field, field};
use super::text::{dots_if, escape, escape_line, plural};
use super::verdict_sentences;
use crate::build::{BuildFailure, CompilerWarning};
use crate::verify::TaskResult;
use camino::Utf8Path;
use console::measure_text_width;
use judge::{
    Excerpt, Judgement, Mismatch, Panic, Place, Printed, Reason, Snippet, Source, Transcript,
};

const MAX_WARNINGS: usize = 4;

/// What a note is about. Its label is a key in the JSON output, so none may be renamed.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Reason,
    /// Which of several runs on one case has failed.
    Pass,
    Score,
    /// What a build with overflow checks does.
    Checks,
    Expected,
    Found,
    /// The answer and the output, side by side.
    Diff,
    Hint,
    /// The compiler's warnings about the solver.
    Warning,
    /// What a referee has said in accepting.
    Message,
    Stdout,
    Stderr,
    Transcript,
    Compiler,
    Input,
    /// Where the answer is from.
    Origin,
}

/// The notes on one verdict, in the order in which they are read. Their texts are escaped.
#[derive(Default)]
pub struct Notes {
    notes: Vec<(Topic, String)>,
    /// Whether the table shows the first difference whole, so that quoting it would only repeat it.
    has_whole_table: bool,
    /// The line that goes under the output's, to mark the wrong token.
    mark: Option<String>,
}

impl Topic {
    pub fn label(self) -> &'static str {
        match self {
            Self::Reason => "reason",
            Self::Pass => "pass",
            Self::Score => "score",
            Self::Checks => "checks",
            Self::Expected => "expected",
            Self::Found => "found",
            Self::Diff => "diff",
            Self::Hint => "hint",
            Self::Warning => "warning",
            Self::Message => "message",
            Self::Stdout => "stdout",
            Self::Stderr => "stderr",
            Self::Transcript => "transcript",
            Self::Compiler => "compiler",
            Self::Input => "input",
            Self::Origin => "origin",
        }
    }
}

impl Notes {
    pub fn of_result(problem: &str, result: &TaskResult) -> Self {
        let mut notes = Self::default();
        match result {
            TaskResult::Judged { judgement, warnings, is_jurys_answer, .. } => {
                notes = Self::of_judgement(judgement, problem);
                if *is_jurys_answer {
                    notes.add(Topic::Origin, format!(
                        "the jury gave this answer; if it is wrong, mend the jury and stress {problem} again"));
                }
                notes.add_warnings(warnings);
            }
            TaskResult::NotBuilt(failure) => return Self::of_build_failure(failure),
            TaskResult::Defect(defect) => {
                notes.add(Topic::Reason, verdict_sentences::describe_defect(problem, defect));
                if let Some(hint) = verdict_sentences::hint_for_defect(problem, defect) {
                    notes.add(Topic::Hint, hint);
                }
            }
            TaskResult::NotRejected => {
                let reason = "no fixture rejects this known-wrong solution: add a case that does";
                notes.add(Topic::Reason, reason);
            }
            TaskResult::Rejected { .. } => {}
        }
        notes
    }

    /// `problem` is the name that a hint's commands need.
    pub fn of_judgement(judgement: &Judgement, problem: &str) -> Self {
        let evidence = &judgement.evidence;
        let mut notes = Self::default();
        notes.add_reason(&judgement.reason);
        if let Some(pass) = evidence.later_pass {
            notes.add(Topic::Pass, pass.to_string());
        }
        if let Some(score) = evidence.score {
            notes.add(Topic::Score, score.to_string());
        }
        if let Some(panic) = &evidence.checked_panic {
            notes.add(Topic::Checks, describe_panic(panic));
        }
        if let Some(place) = &evidence.failed_read {
            notes.add(
                Topic::Checks,
                format!("the read that failed is at {}", describe_place(place)),
            );
        }
        if let Reason::Mismatch(mismatch) = &judgement.reason {
            notes.add_mismatch(mismatch);
        }
        if let Reason::RefereeFailed { message, .. } = &judgement.reason {
            notes.add_excerpt(Topic::Hint, message);
        }
        // A panic explains more than a guess, and a guess beside it would only mislead.
        if (evidence.checked_panic.is_none() || matches!(judgement.reason, Reason::Overflow))
            && let Some(hint) = verdict_sentences::hint(judgement, problem)
        {
            notes.add(Topic::Hint, hint);
        }
        notes.add_excerpt(Topic::Message, &evidence.message);
        notes.add_excerpt(Topic::Stdout, &evidence.stdout);
        notes.add_excerpt(Topic::Stderr, &evidence.stderr);
        notes.add_transcript(&evidence.transcript);
        notes.add_excerpt(Topic::Input, &evidence.input);
        notes
    }

    pub fn of_printed(printed: &Printed) -> Self {
        let mut notes = Self::default();
        notes.add_excerpt(Topic::Stdout, &printed.stdout);
        notes.add_excerpt(Topic::Stderr, &printed.stderr);
        notes.add_transcript(&printed.transcript);
        notes.add_excerpt(Topic::Message, &printed.message);
        notes
    }

    pub fn of_build_failure(failure: &BuildFailure) -> Self {
        let mut notes = Self::default();
        notes.add(Topic::Reason, format!("{} does not compile", failure.program));
        notes.add(Topic::Compiler, &failure.message);
        notes
    }

    /// Leaves out the notes on some topics, for a report that shows those in its own way.
    pub fn without(mut self, topics: &[Topic]) -> Self {
        self.notes.retain(|(topic, _)| !topics.contains(topic));
        self
    }

    /// Adds all but the reason of some other notes.
    pub fn append(&mut self, other: Self) {
        let Self { notes, has_whole_table, mark } = other.without(&[Topic::Reason]);
        self.notes.extend(notes);
        self.has_whole_table = has_whole_table;
        self.mark = mark;
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Topic, String)> {
        self.notes.iter()
    }

    /// The notes as fields for a terminal.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = Vec::new();
        for (topic, text) in &self.notes {
            let repeats_the_table =
                self.has_whole_table && matches!(topic, Topic::Expected | Topic::Found);
            if repeats_the_table {
                continue;
            }
            let mut lines: Vec<&str> = text.split('\n').collect();
            if let (Topic::Found, Some(mark)) = (topic, &self.mark) {
                lines.insert(1, mark);
            }
            fields.push(field(topic.label(), &lines.join("\n")));
        }
        fields
    }

    pub fn add(&mut self, topic: Topic, text: impl AsRef<[u8]>) {
        self.notes.push((topic, escape(text)));
    }

    pub fn add_excerpt(&mut self, topic: Topic, excerpt: &Option<Excerpt>) {
        if let Some(excerpt) = excerpt {
            self.add(topic, excerpt_text(excerpt));
        }
    }

    fn add_transcript(&mut self, transcript: &Option<Transcript>) {
        if let Some(transcript) = transcript {
            self.add(Topic::Transcript, transcript_text(transcript) + &pointer(&transcript.source));
        }
    }

    /// They go just below the reason, since a long table could push them off the screen.
    fn add_warnings(&mut self, warnings: &[CompilerWarning]) {
        let mut lines = Vec::new();
        for CompilerWarning { place, message } in warnings.iter().take(MAX_WARNINGS) {
            lines.push(format!("{}: {message}", describe_place(place)));
        }
        if warnings.len() > MAX_WARNINGS {
            lines.push(format!("and {} more", warnings.len() - MAX_WARNINGS));
        }
        if !lines.is_empty() {
            self.notes.insert(1, (Topic::Warning, escape(lines.join("\n"))));
        }
    }

    fn add_reason(&mut self, reason: &Reason) {
        let Some(mut text) = verdict_sentences::describe(reason) else { return };
        if let Reason::Rejected { message: Some(message), .. } = reason {
            text += ": ";
            text += excerpt_text(message).trim();
        }
        self.add(Topic::Reason, text);
    }

    fn add_mismatch(&mut self, mismatch: &Mismatch) {
        self.add(Topic::Expected, quoted_line(&mismatch.expected));
        self.add(Topic::Found, quoted_line(&mismatch.found));
        self.mark = mark_under_wrong_token(mismatch);
        if let Some(table) = &mismatch.table {
            self.add(Topic::Diff, diff_table::draw(table) + &pointer(&table.source));
            self.has_whole_table = !table.has_cut_cells();
        }
    }
}

/// An excerpt's lines, with dots wherever something was left out.
pub fn excerpt_text(excerpt: &Excerpt) -> String {
    let mut lines = Vec::new();
    if excerpt.has_earlier_lines {
        lines.push("...".to_owned());
    }
    for line in &excerpt.lines {
        lines.push(escape(&line.bytes) + dots_if(line.is_cut_after));
    }
    if excerpt.has_later_lines {
        lines.push("...".to_owned());
    }
    lines.join("\n") + &pointer(&excerpt.source)
}

pub fn describe_panic(panic: &Panic) -> String {
    let kind = if panic.is_overflow { "overflow" } else { "panic" };
    let mut text = format!("{kind} at {}: {}", describe_place(&panic.place), panic.message);
    if let Some(place) = &panic.called_from {
        text += &format!("\ncalled from {}", describe_place(place));
    }
    text
}

fn describe_place(place: &Place) -> String {
    format!("{}:{}", place.file, place.line)
}

/// The line at a difference. It stands in quotes, so that blanks at its ends can be seen.
fn quoted_line(excerpt: &Option<Excerpt>) -> String {
    let Some(excerpt) = excerpt else { return "(nothing more)".into() };
    let mut text = String::new();
    for Snippet { bytes, is_cut_before, is_cut_after } in &excerpt.lines {
        text += &format!(
            "{}'{}'{}",
            dots_if(*is_cut_before),
            escape_line(bytes),
            dots_if(*is_cut_after)
        );
    }
    text + &pointer(&excerpt.source)
}

/// Carets that stand under the wrong token of [`quoted_line`].
fn mark_under_wrong_token(mismatch: &Mismatch) -> Option<String> {
    let found = &mismatch.token_to_point_out()?.found;
    let line = mismatch.found.as_ref()?.lines.first()?;
    let before =
        format!("{}'{}", dots_if(line.is_cut_before), escape_line(&line.bytes[..found.start]));
    let width = measure_text_width(&escape_line(&found.token));
    Some(" ".repeat(measure_text_width(&before)) + &"^".repeat(width))
}

fn transcript_text(transcript: &Transcript) -> String {
    let tail = &transcript.tail;
    let mut lines = Vec::new();
    if tail.earlier_lines > 0 {
        lines.push(format!("... {}", plural(tail.earlier_lines, "earlier line")));
    }
    for line in &tail.lines {
        let bytes = line.bytes.strip_suffix(b"\r").unwrap_or(&line.bytes);
        lines.push(format!("{}{}{}", line.side.label(), escape(bytes), dots_if(line.is_cut)));
    }
    let ending = if tail.last_line_is_open { " (no line break)" } else { "" };
    let total = plural(tail.earlier_lines + tail.lines.len(), "line");
    format!("{}{ending}\n({total} in all)", lines.join("\n"))
}

/// A last line that says where the rest of a text is. It is empty if there is no rest, or no file.
fn pointer(source: &Option<Source>) -> String {
    let (what, path) = match source {
        Some(Source::Whole(path)) => ("the whole", path),
        Some(Source::Part(path)) => ("more of it", path),
        Some(Source::Temporary { .. }) | None => return String::new(),
    };
    format!("\n(cut; {what} is in {})", from_here(path))
}

/// A path as the user can type it, from the folder that they are in.
pub fn from_here(path: &Utf8Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_string()
}
