//! Turns programs into executables, each *pinned* under a name of its own for as long as it is needed.

mod batch;
mod cargo;
mod foreign;
mod freshness;

use crate::caller::Caller;
use crate::model::{
    Executable, Flags, Judgement, Protocol, Referee, RefereeSetting, Rules, Verdict,
};
use crate::platform;
use crate::sandbox::Sandbox;
use crate::workspace::{Problem, Profile, Program, Unit, Workspace};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo::Cargo;
use cargo_metadata::{Artifact, PackageId};
use freshness::Receipts;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub struct Build {
    /// Its scratch folder holds the executables.
    sandbox: Sandbox,
    /// Each executable, or the compiler's message.
    outcomes: HashMap<Key, Result<Executable, String>>,
    /// All that was built along with each program.
    artifacts: HashMap<Key, Arc<[Artifact]>>,
}

type Key = (Utf8PathBuf, Option<(PackageId, String, Profile)>);

fn key(program: &Program) -> Key {
    program.unit().map_or((program.source().into(), None), unit_key)
}

fn unit_key(Unit { package, target, profile }: &Unit) -> Key {
    (target.src_path.clone(), Some((package.id.clone(), target.name.clone(), *profile)))
}

/// The compiler's warnings become notes.
pub fn build<'a>(
    workspace: &Workspace,
    programs: impl IntoIterator<Item = &'a Program>,
    caller: &Caller,
) -> Result<Build> {
    let home = workspace.own_folder()?;
    let sandbox = Sandbox::start_in(&home, &caller.cancel)?;
    let mut build = Build { sandbox, outcomes: HashMap::new(), artifacts: HashMap::new() };
    let mut seen = HashSet::new();
    let programs = programs.into_iter().filter(|program| seen.insert(key(program)));
    let (units, foreign): (Vec<_>, Vec<_>) = programs.partition(|program| program.unit().is_some());
    build.with_cargo(workspace, units.into_iter().filter_map(Program::unit).collect(), caller)?;
    for program in foreign {
        let outcome = foreign::build(program.source(), &home.join("programs"), caller)?;
        build.outcomes.insert(key(program), outcome);
    }
    Ok(build)
}

impl Build {
    fn with_cargo(
        &mut self,
        workspace: &Workspace,
        units: Vec<&Unit>,
        caller: &Caller,
    ) -> Result<()> {
        // Held until all is pinned, so that no other run replaces a file first.
        let home = workspace.own_folder()?;
        let lock = fs_err::File::create(home.join("lock"))?.into_file();
        _ = lock.lock();
        let (mut receipts, mut warned) =
            (Receipts::open(home.join("receipts"), &workspace.root)?, HashSet::new());
        // Read ahead of the compiler: a file that is swapped under it must not get a receipt.
        units.iter().for_each(|unit| _ = receipts.digest(unit.target.src_path.as_str()));
        for batch in &batch::batches(workspace, units) {
            let (sandbox, has_terminal) = (&mut self.sandbox, caller.lends_terminal);
            let mut cargo = Cargo { sandbox, workspace, profile: batch[0].profile, has_terminal };
            let mut messages = cargo.build(batch)?;
            let stale = receipts.stale(&messages.artifacts)?;
            if !stale.is_empty() {
                cargo.clean(stale)?;
                messages = cargo.build(batch)?;
                receipts.stale(&messages.artifacts)?;
            }
            for unit in batch {
                let outcome =
                    match messages.artifact(unit).and_then(|made| made.executable.as_ref()) {
                        Some(path) => Ok(self.pin(path)?),
                        None => Err(messages.errors(unit)),
                    };
                self.outcomes.insert(unit_key(unit), outcome);
            }
            let is_new = |warning: &&str| warned.insert(warning.to_string());
            messages
                .warnings()
                .into_iter()
                .filter(is_new)
                .for_each(|text| caller.note(text.trim_end()));
            let artifacts = Arc::from(messages.artifacts);
            self.artifacts
                .extend(batch.iter().map(|unit| (unit_key(unit), Arc::clone(&artifacts))));
        }
        Ok(())
    }

    /// A `CE` if it did not compile.
    pub fn executable(&self, program: &Program) -> Result<&Executable, Judgement> {
        self.outcomes[&key(program)]
            .as_ref()
            .map_err(|message| Judgement::not_compiled(program.name(), message))
    }

    /// `None` unless it was asked for and compiled.
    pub fn built(&self, program: &Program) -> Option<&Executable> {
        self.outcomes.get(&key(program))?.as_ref().ok()
    }

    /// A `JE` if it did not compile.
    pub fn referee(&self, program: &Program) -> Result<&Executable, Judgement> {
        self.executable(program)
            .map_err(|failure| Judgement { verdict: Verdict::JudgeError, ..failure })
    }

    /// A package as it went into `unit`, and not as a build script may have had it.
    pub fn library(&self, unit: &Unit, package: &PackageId) -> Option<&Artifact> {
        let all = self.artifacts[&unit_key(unit)].iter().filter(|made| made.package_id == *package);
        let rank = |made: &&Artifact| (made.executable.is_none(), made.profile.opt_level != "0");
        all.filter(|made| !made.target.is_custom_build()).max_by_key(rank)
    }

    /// A `JE` if a referee did not compile.
    pub fn rules(&self, problem: &Problem) -> Result<Rules, Judgement> {
        let referee = |setting: &RefereeSetting, role: &str| {
            let (protocol, executable) = match setting {
                RefereeSetting::Jury => {
                    let jury = problem.jury.as_ref().expect("a problem that needs a jury has one");
                    (Protocol::Testlib, self.referee(jury)?.with([role]))
                }
                RefereeSetting::Command { protocol, command } => {
                    (*protocol, Executable(command.clone()))
                }
                RefereeSetting::Source { protocol, source } => {
                    (*protocol, self.referee(&problem.sources[source])?.clone())
                }
            };
            Ok(Referee { protocol, executable, folder: problem.folder.clone() })
        };
        let settings = &problem.settings;
        Ok(Rules {
            problem: problem.name.clone(),
            evidence: self.sandbox.scratch.with_file_name("evidence").join(&problem.name),
            time: settings.time_limit(),
            memory_kib: settings.memory_limit_mib * 1024,
            files: settings.files(),
            comparison: settings.comparison(),
            flags: Flags::default(),
            checkers: settings
                .checker
                .iter()
                .map(|setting| referee(setting, "check"))
                .collect::<Result<_, _>>()?,
            interactor: settings
                .interactor
                .as_ref()
                .map(|setting| referee(setting, "interact"))
                .transpose()?,
        })
    }

    /// The next build replaces cargo's file, even while this one's cases run.
    fn pin(&self, built: &Utf8Path) -> Result<Executable> {
        let name = built.file_name().unwrap_or_default();
        let pinned = self.sandbox.scratch.join(format!("{}-{name}", self.outcomes.len()));
        platform::pin(built, &pinned)?;
        Ok(Executable(vec![pinned.into()]))
    }
}
