//! The one function through which a round changes.
//!
//! It keeps three promises, whatever the order of the events. No file is offered that is older than a save.
//! Every save is judged in the end. And a copy that was asked for is made, or is refused aloud.

use super::effect::{Effect, Job, News, Work};
use super::event::{Cause, Entrance, Event, JobId, JobNews, Outcome, ProblemKind, ReadyFile};
use super::round::{Pane, Round};
use super::row::{File, Row, Stage};
use crate::jury::Sizes;
use crate::ui::notes::describe_panic;
use crate::ui::paragraph::Paragraph;
use crate::ui::text::escape_line;
use crate::verify::{FileKind, Score};
use packages::BrowserTask;
use std::collections::BTreeMap;

impl Round {
    /// Takes in an event, and returns what is to be done about it.
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Listening { port } => {
                self.port = Some(port);
                self.tell(News::Listening { port });
            }
            Event::WorkspaceRead(Ok(problems)) => self.on_workspace(problems),
            Event::WorkspaceRead(Err(why)) => {
                if self.breakage.replace(why.clone()).as_ref() != Some(&why) {
                    self.tell(News::Remark(why.into()));
                }
            }
            Event::TasksSent(tasks) => self.on_tasks(tasks),
            Event::Joined(problem, entrance) => self.on_joined(problem, entrance),
            Event::Changed(changes) => self.on_changes(changes),
            Event::Key(key) => self.on_key(key),
            Event::Pasted(text) => match &mut self.form {
                Some(form) => form.push(&text),
                None => self.say("What was pasted is ignored. Press t to paste a case."),
            },
            Event::CaseSaved(waiting) => {
                if let Some(form) = self.form.take()
                    && let Some(row) = self.rows.get_mut(&form.problem)
                {
                    row.unanswered.extend(waiting);
                }
                self.show(Pane::Report);
            }
            Event::StressReady { problem, sizes } => self.on_stress_ready(&problem, sizes),
            Event::Submitted(output) => {
                self.pane = Pane::Submission(output);
                // The verdict or the error is at the end.
                self.scroll = usize::MAX;
            }
            Event::Drawn { page, last_scroll } => {
                self.page = page;
                self.scroll = self.scroll.min(last_scroll);
            }
            Event::Progress(id, news) => self.on_progress(id, news),
            Event::Finished(id, outcome) => self.on_finished(id, outcome),
            Event::Message(text) => self.say(text),
            Event::Quit(ending) => self.effects.push(Effect::Quit(ending)),
        }

        if self.selected_row().is_none() {
            self.selected = self.names().first().map(|name| (*name).to_owned());
        }
        if self.breakage.is_none() && !self.kept_tasks.is_empty() {
            self.effects.push(Effect::AddTasks(std::mem::take(&mut self.kept_tasks)));
        }
        self.settle_awaited_copy();
        self.schedule();
        std::mem::take(&mut self.effects)
    }

    fn on_workspace(&mut self, problems: BTreeMap<String, ProblemKind>) {
        let was_broken = self.breakage.take().is_some();
        for name in Vec::from_iter(self.rows.keys().cloned()) {
            if !problems.contains_key(&name) {
                // Its files are still followed, so it rejoins if it comes back, as from `git stash`.
                self.remove_row(&name);
                self.effects.push(Effect::Withdraw(name));
            } else if was_broken && self.rows[&name].stage == Stage::Error {
                self.outdate(&name);
            }
        }
        self.problems = problems;
    }

    fn on_tasks(&mut self, tasks: Vec<BrowserTask>) {
        if self.breakage.is_some() {
            for task in &tasks {
                let title = escape_line(&task.problem.settings.title);
                self.say(format!("{title} will be added once the workspace can be read again, if watch is still running."));
            }
        }
        self.kept_tasks.extend(tasks);
    }

    fn on_joined(&mut self, problem: String, entrance: Entrance) {
        // Of a whole contest the first task ends up selected, and no task takes over from a save that is
        // being judged.
        let is_idle = |row: &Row| matches!(row.stage, Stage::Judged | Stage::Error);
        let may_select = self.selected_row().is_none_or(|(_, row)| is_idle(row));
        if may_select && matches!(entrance, Entrance::Added { .. } | Entrance::Resent) {
            self.selected = Some(problem.clone());
        }
        if self.rows.contains_key(&problem) {
            return;
        }
        let row = self.row(&problem);
        match entrance {
            Entrance::Added { notes } => {
                for note in notes {
                    self.add_note(&problem, note);
                }
                return self.tell(News::Added(problem));
            }
            Entrance::Resent | Entrance::Untouched => {}
            Entrance::Restored { score, file } => {
                row.stage = Stage::Judged;
                row.report.score = score;
                row.file = File::Ready(file);
                self.selected = Some(problem.clone());
            }
        }
        self.tell(News::Row(problem));
    }

    fn on_changes(&mut self, mut changes: Vec<(String, Cause)>) {
        changes.retain(|(problem, _)| self.problems.contains_key(problem));
        // The last is judged first. After a library's save that is the selected problem, and the others
        // follow from the top of the board.
        let (mut elsewhere, own): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|(_, cause)| *cause == Cause::Elsewhere);
        elsewhere.sort_by(|a, b| alphanumeric_sort::compare_str(&b.0, &a.0));
        elsewhere.sort_by_key(|(problem, _)| self.selected.as_ref() == Some(problem));

        for (problem, cause) in elsewhere.into_iter().chain(own) {
            if cause == Cause::Cases && self.is_doing(&problem, Work::writes_cases) {
                self.outdate(&problem);
                continue;
            }
            if cause != Cause::Elsewhere {
                self.follow_save(&problem);
            }
            // Saving the same text asks for a verdict, and one may be on its way already.
            if cause == Cause::SavedAgain && self.row(&problem).may_turn_green() {
                self.row(&problem).turn = self.next_number();
            } else {
                self.cancel_jobs(|job| job.work.writes_cases());
                self.outdate(&problem);
            }
        }
    }

    /// Shows the report of a problem that was saved. Whoever is reading its outputs goes on with those.
    fn follow_save(&mut self, problem: &str) {
        if self.selected.as_deref() != Some(problem) || self.pane != Pane::Outputs {
            self.show(Pane::Report);
        }
        self.selected = Some(problem.to_owned());
        // That a file was copied must not pass for news of this save.
        self.message = None;
    }

    fn on_stress_ready(&mut self, problem: &str, sizes: Sizes) {
        self.cancel_jobs(|job| matches!(job.work, Work::Stress(_)));
        let row = self.row(problem);
        row.wanted_stress = Some(sizes);
        row.stress_report.clear();
        self.show(Pane::Stress);
    }

    fn on_progress(&mut self, id: JobId, news: JobNews) {
        let Some(Job { problem, .. }) = self.job(id).cloned() else { return };
        match news {
            JobNews::Verdict(build, result) => {
                if self.row(&problem).report.add(build, &result) {
                    self.tell(News::Failure(problem.clone()));
                }
                self.tell(News::Verdict { problem, build, result });
            }
            JobNews::Note(note) => self.add_note(&problem, note),
            JobNews::StressReport(part) => self.row(&problem).stress_report.push(part),
            JobNews::StressProgress(text) => self.row(&problem).stress_progress = Some(text),
        }
    }

    fn on_finished(&mut self, id: JobId, outcome: Outcome) {
        let Some(Job { problem, work, .. }) = self.job(id).cloned() else { return };
        self.running.retain(|job| job.id != id);
        let row = self.row(&problem);
        match (work, outcome) {
            (Work::Stress(_), outcome) => {
                row.wanted_stress = None;
                row.stress_progress = None;
                if let Outcome::Failed(why) = outcome {
                    row.stress_report.push(why.into());
                }
            }
            (Work::AnswerCase(case), outcome) => {
                row.unanswered.retain(|other| *other != case);
                // A note on its row would be gone with the verdict that follows.
                if let Outcome::Failed(why) = outcome {
                    self.say(why);
                }
            }
            (_, Outcome::Judged { score, compiles }) => self.on_judged(&problem, score, compiles),
            (_, Outcome::Bundled { file, notes, is_wanted_on_clipboard }) => {
                self.on_bundled(&problem, file, notes);
                // A library's save passes several problems, and only one of them is being worked on.
                let is_green =
                    self.rows[&problem].ready_file().is_some_and(|it| it.kind == FileKind::Green);
                if is_wanted_on_clipboard && is_green && self.selected.as_ref() == Some(&problem) {
                    self.awaited_copy.get_or_insert(problem);
                }
            }
            (Work::Bundle(_), Outcome::Failed(why)) => {
                self.on_bundled(&problem, None, vec![why.into()])
            }
            (_, Outcome::Failed(why)) => {
                row.stage = Stage::Error;
                self.add_note(&problem, why.into());
                self.tell(News::Row(problem));
            }
            (_, Outcome::StillTheTemplate | Outcome::Done) => {
                row.stage = Stage::New;
                self.tell(News::Row(problem));
            }
        }
    }

    fn on_judged(&mut self, problem: &str, score: Score, compiles: bool) {
        let row = self.row(problem);
        row.stage = Stage::Judged;
        row.report.score = score;
        if !row.report.score.is_green() {
            row.file = if compiles { File::Coming(FileKind::Unchecked) } else { File::None };
            return;
        }
        row.file = File::Coming(FileKind::Green);
        row.report.failure = None;
        if let Some(panic) = row.report.quick_panic.take() {
            let panic = escape_line(describe_panic(&panic).replace('\n', ", "));
            self.add_note(
                problem,
                format!("warning: {problem} passes, but with checks on: {panic}").into(),
            );
        }
    }

    fn on_bundled(&mut self, problem: &str, file: Option<ReadyFile>, notes: Vec<Paragraph>) {
        for note in notes {
            self.add_note(problem, note);
        }
        let news = if file.is_some() { News::File } else { News::Row };
        self.row(problem).file = file.map_or(File::Refused, File::Ready);
        self.tell(news(problem.to_owned()));
    }

    /// Copies the file that the user is waiting for, or says that it will not come.
    fn settle_awaited_copy(&mut self) {
        let Some(problem) = self.awaited_copy.take() else { return };
        let row = self.rows.get(&problem);
        if let Some(file) = row.and_then(Row::ready_file)
            && file.kind == FileKind::Green
        {
            self.effects.push(Effect::Copy(file.clone()));
        } else if row.is_some_and(Row::may_turn_green) && self.breakage.is_none() {
            self.awaited_copy = Some(problem);
        } else {
            self.say(format!("{problem} was not copied."));
        }
    }
}
