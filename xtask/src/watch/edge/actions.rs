//! Carries out what the round asks for.

use super::keyboard::Errand;
use super::session::{Session, View};
use crate::jury::Sizes;
use crate::scaffold::{
    AddedCase, AnswerOrigin, ExtraProgram, add_program, apply_suggestion, describe_new_case,
    drop_case, files_of_case, save_typed_case,
};
use crate::ui::clipboard::{self, Delivery};
use crate::ui::text::escape_line;
use crate::watch::state::effect::{Editable, Effect, News};
use crate::watch::state::event::{Cause, Event, ReadyFile};
use crate::watch::view::json::print_json;
use crate::watch::view::lines::print_news;
use crate::workspace::{Config, Placeholders, Recent};
use anyhow::{Context as _, Result, ensure};
use judge::Suggestion;

impl Session {
    /// Gives the round every event that is waiting, with those that its effects lead to. It is an error only if
    /// the view can no longer be written.
    pub fn settle(&mut self) -> Result<()> {
        while let Some(event) = self.events.pop_front() {
            for effect in self.round.handle(event) {
                if let Effect::Tell(news) = &effect {
                    self.tell(news)?;
                }
                let result = self.carry_out(effect);
                self.report(result);
            }
        }
        Ok(())
    }

    fn tell(&self, news: &News) -> Result<()> {
        match self.view {
            // It is drawn from the round itself.
            View::Board { .. } => Ok(()),
            View::Lines => print_news(&self.round, news),
            View::Json => print_json(&self.round, news, &self.workspace.root),
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Result<()> {
        match effect {
            Effect::Cancel(id) => self.cancels[&id].cancel(),
            Effect::Start(job) => self.start_job(job),
            Effect::Withdraw(problem) => self.withdraw(&problem),
            Effect::Forget(problem) => {
                self.saves.forget(&problem);
                if let Some(named) = &mut self.named {
                    named.insert(problem.clone());
                }
                Recent::update(&self.workspace, |recent| recent.round.retain(|it| *it != problem));
            }
            Effect::AddTasks(tasks) => self.add_tasks(tasks),
            Effect::Reload => {
                let changes = self.reload().into_iter().map(|name| (name, Cause::Elsewhere));
                self.push(Event::Changed(changes.collect()));
            }
            Effect::Copy(file) => self.copy(&file)?,
            Effect::Submit { problem, file } => self.submit(&problem, &file)?,
            Effect::Edit { problem, what } => self.edit(&problem, &what)?,
            Effect::SaveCase { problem, input, answer } => {
                self.save_case(&problem, &input, answer.as_deref())?
            }
            Effect::DropCase { problem, case } => {
                drop_case(&self.workspace.problem_named(&problem)?, &case)?;
                self.look_after_changing(&problem);
                self.push(Event::Message(format!("Deleted the case {}.", escape_line(case))));
            }
            Effect::PrepareStress { problem, sizes } => self.prepare_stress(problem, sizes)?,
            Effect::Apply { problem, suggestion } => self.apply(&problem, suggestion)?,
            Effect::Quit(ending) => self.ending = Some(ending),
            Effect::Tell(_) => {}
        }
        Ok(())
    }

    fn copy(&mut self, ReadyFile { path, editions, source, .. }: &ReadyFile) -> Result<()> {
        let message =
            match clipboard::copy(source).with_context(|| format!("cannot copy {path}"))? {
                Delivery::Confirmed => format!("Copied {path}, for edition {editions}."),
                Delivery::Unconfirmed => {
                    format!("Sent {path} to the terminal's clipboard, for edition {editions}.")
                }
            };
        self.push(Event::Message(message));
        Ok(())
    }

    fn submit(&mut self, name: &str, file: &ReadyFile) -> Result<()> {
        let problem = self.workspace.problem_named(name)?;
        let file = &self.workspace.root.join(&file.path);
        let values = Placeholders { file, url: &problem.settings.url, problem: name };
        let command = Config::load(&self.workspace)?.submit(&values)?;
        self.send_on_errand(Errand::Submit { command, problem: problem.name });
        Ok(())
    }

    fn edit(&mut self, name: &str, what: &Editable) -> Result<()> {
        let problem = self.workspace.problem_named(name)?;
        let paths = match what {
            Editable::Solver => vec![problem.solver.source().to_owned()],
            Editable::Jury => {
                // Where there is a brute force, the jury has only the generator.
                let programs =
                    problem.jury.iter().chain(&problem.generator).chain(&problem.brute_force);
                programs.map(|program| program.source().to_owned()).collect()
            }
            Editable::Case(case) => files_of_case(&problem, case)?,
        };
        ensure!(!paths.is_empty(), "{name} has no jury. Press s to start one.");
        let config = Config::load(&self.workspace)?;
        // Not every editor takes several files at once.
        for file in &paths {
            let values = Placeholders { file, url: &problem.settings.url, problem: name };
            self.send_on_errand(Errand::Edit(config.editor(&values)?));
        }
        Ok(())
    }

    fn send_on_errand(&mut self, errand: Errand) {
        if let View::Board { errands, .. } = &mut self.view {
            errands.push(errand);
        }
    }

    fn save_case(&mut self, problem: &str, input: &str, answer: Option<&str>) -> Result<()> {
        let case = save_typed_case(&self.workspace, problem, input, answer)?;
        let added = AddedCase { input: case.input.clone(), answer: AnswerOrigin::User };
        // The row must know that it is outdated before it asks for an answer.
        self.look_after_changing(problem);
        self.push(Event::CaseSaved(answer.is_none().then_some(case)));
        if answer.is_some() {
            self.push(Event::Message(describe_new_case(&self.workspace, &added)));
        }
        Ok(())
    }

    fn prepare_stress(&mut self, name: String, sizes: Sizes) -> Result<()> {
        let problem = self.workspace.problem_named(&name)?;
        if problem.jury.is_some() || problem.generator.is_some() {
            self.push(Event::StressReady { problem: name, sizes });
            return Ok(());
        }
        let package = self.workspace.problem_package_named(&name)?;
        let path = add_program(&self.workspace, package, ExtraProgram::Jury)?;
        self.look_after_changing(&name);
        let path = self.workspace.display_path(&path);
        self.push(Event::Message(format!(
            "Stress needs a jury, so {path} was added. Press j to write it."
        )));
        Ok(())
    }

    fn apply(&mut self, name: &str, suggestion: Suggestion) -> Result<()> {
        let problem = self.workspace.problem_named(name)?;
        let line = apply_suggestion(&self.workspace, &problem, suggestion)?;
        self.look_after_changing(name);
        let manifest = self.workspace.display_path(&problem.folder.join("Cargo.toml"));
        self.push(Event::Message(format!("Wrote {line} into {manifest}.")));
        Ok(())
    }
}
