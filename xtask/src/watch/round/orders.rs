//! What a round does on the user's keys.

use super::Round;
use crate::build::Digester;
use crate::scaffold::{self, AddedCase, AnswerOrigin, ExtraProgram};
use crate::watch::event::WatchEvent;
use crate::watch::job::Work;
use crate::watch::queue::Turn;
use crate::watch::remote::{CurrentFile, Order, ProblemView};
use anyhow::Result;
use judge::Suggestion;

impl Round<'_> {
    pub fn on_order(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Judge { problem } => {
                // The user may be asking because we have missed something.
                self.reload()?;
                self.judge_first(&problem)?;
                self.add_kept_tasks()
            }
            Order::Stress { problem } => match self.stress(&problem) {
                Ok(()) => Ok(()),
                Err(error) => {
                    self.tell(WatchEvent::StressFailed { problem: &problem, error: &error })
                }
            },
            Order::AddCase { problem, input, answer } => {
                let added = self.add_case(&problem, &input, answer.as_deref());
                self.report(None, added)
            }
            Order::Apply { problem, suggestion } => {
                let applied = self.apply(&problem, suggestion);
                self.report(None, applied)
            }
        }
    }

    /// A problem with its file to submit, unless that has turned out to be stale.
    pub fn view(&mut self, name: &str) -> Result<ProblemView> {
        let problem = self.workspace.problem_named(name)?;
        let Some(player) = self.players.get(name) else {
            return Ok(ProblemView { problem, file: None });
        };
        let mut file = None;
        if let Some(standing) = &player.standing
            && let Some(record) = standing.file.clone()
        {
            let digest = Digester::new(&self.workspace).digest(&player.files);
            match standing.read_file(&self.workspace, name) {
                Some(source) if digest.gives_same_verdicts(standing.digest) => {
                    let path = record.kind.path(&self.workspace, name);
                    file = Some(CurrentFile { record, path, source });
                }
                _ => self.judge_first(name)?,
            }
        }
        Ok(ProblemView { problem, file })
    }

    fn add_case(&mut self, problem: &str, input: &str, answer: Option<&str>) -> Result<()> {
        let case = scaffold::save_typed_case(&self.workspace, problem, input, answer)?;
        self.judge_first(problem)?;
        if answer.is_none() {
            self.queue.put_next(Turn { problem: problem.to_owned(), work: Work::AnswerCase(case) });
            return Ok(());
        }
        self.tell(WatchEvent::CaseAdded {
            case: &AddedCase { input: case.input, answer: AnswerOrigin::User },
        })
    }

    fn stress(&mut self, name: &str) -> Result<()> {
        let problem = self.workspace.problem_named(name)?;
        if problem.jury.is_some() || problem.generator.is_some() {
            let turn = Turn { problem: problem.name, work: Work::Stress };
            // The verdict on a save that has just been made comes first.
            if self.queue.is_judging(name) {
                self.queue.put_last(turn);
            } else {
                self.queue.interrupt_with(turn);
            }
            return Ok(());
        }
        let package = self.workspace.problem_package_named(name)?;
        let path = scaffold::add_program(&self.workspace, package, ExtraProgram::Jury)?;
        self.reload()?;
        self.tell(WatchEvent::JuryAdded { path: &path })
    }

    fn apply(&mut self, name: &str, suggestion: Suggestion) -> Result<()> {
        let problem = self.workspace.problem_named(name)?;
        let line = scaffold::apply_suggestion(&self.workspace, &problem, suggestion)?;
        let manifest = problem.folder.join("Cargo.toml");
        self.on_changes_at(std::slice::from_ref(&manifest), false)?;
        self.tell(WatchEvent::SettingApplied { line: &line, manifest: &manifest })
    }
}
