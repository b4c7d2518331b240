//! Joins a problem's settings with its built referees, into the rules that the judge takes.

use super::programs::{Build, BuildFailure};
use crate::workspace::Problem;
use judge::{Protocol, Referee, RefereeRole, Rules, SpecialRules, ValidatorArgs};
use packages::RefereeSetting;
use sandbox::Executable;

impl Build {
    /// The rules of a problem. This build must have been asked for its referees.
    pub fn rules(&self, problem: &Problem) -> Result<Rules, BuildFailure> {
        let settings = &problem.settings;
        let mut checkers = Vec::new();
        for setting in &settings.checker {
            checkers.push(self.referee(problem, setting, RefereeRole::Checker)?);
        }
        let interactor = match &settings.interactor {
            Some(setting) => Some(self.referee(problem, setting, RefereeRole::Interactor)?),
            None => None,
        };
        Ok(Rules {
            time_limit: settings.time_limit(),
            memory_limit_kib: settings.memory_limit_mib * 1024,
            named_files: settings.named_files(),
            comparison: settings.comparison(),
            validator_args: ValidatorArgs::default(),
            checkers,
            interactor,
            special: SpecialRules {
                judge_usually_ignores_case: problem.judge.ignores_case,
                ..settings.special_rules()
            },
        })
    }

    fn referee(
        &self,
        problem: &Problem,
        setting: &RefereeSetting,
        role: RefereeRole,
    ) -> Result<Referee, BuildFailure> {
        let (protocol, executable) = match setting {
            RefereeSetting::Jury => {
                let jury = problem.jury.as_ref().expect("a problem that needs a jury has one");
                let subcommand = match role {
                    RefereeRole::Checker => "check",
                    RefereeRole::Interactor => "interact",
                };
                (Protocol::Testlib, self.jury_executable(jury)?.arg(subcommand))
            }
            RefereeSetting::Command { protocol, command } => {
                (*protocol, Executable::from_words(command).expect("an empty command is refused"))
            }
            RefereeSetting::Source { protocol, source } => {
                (*protocol, self.jury_executable(&problem.referee_sources[source])?.clone())
            }
        };
        Ok(Referee { protocol, executable, folder: problem.folder.clone() })
    }
}
