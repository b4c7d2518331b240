//! Turns programs into executables, each *pinned* under a name of its own for as long as it is needed.

mod batch;
mod cargo;
mod freshness;

use crate::caller::Caller;
use crate::model::settings::{Protocol, RefereeSetting};
use crate::model::{Executable, Flags, Judgement, Referee, Rules, Verdict};
use crate::platform;
use crate::sandbox::Sandbox;
use crate::workspace::{Problem, Profile, Program, Workspace};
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

type Key = (Utf8PathBuf, String, Profile);

fn key(program: &Program) -> Key {
    (
        program.target.src_path.clone(),
        format!("{} {}", program.package.name, program.name()),
        program.profile,
    )
}

/// The compiler's warnings become notes.
pub fn build<'a>(
    workspace: &Workspace,
    programs: impl IntoIterator<Item = &'a Program>,
    caller: &Caller,
) -> Result<Build> {
    let home = workspace.target.join("xtask");
    fs_err::create_dir_all(&home)?;
    let sandbox = Sandbox::start_in(&home, &caller.cancel)?;
    let mut build = Build { sandbox, outcomes: HashMap::new(), artifacts: HashMap::new() };
    let (mut seen, mut warned) = (HashSet::new(), HashSet::new());
    let programs: Vec<_> =
        programs.into_iter().filter(|program| seen.insert(key(program))).collect();

    // Held until all is pinned, so that no other run replaces a file first.
    let lock = fs_err::File::create(home.join("lock"))?.into_file();
    _ = lock.lock();
    let mut receipts = Receipts::open(home.join("receipts"), &workspace.root)?;
    // Read ahead of the compiler: a file that is swapped under it must not get a receipt.
    programs.iter().for_each(|program| _ = receipts.digest(program.target.src_path.as_str()));
    for batch in &batch::batches(workspace, programs) {
        let mut cargo = Cargo {
            sandbox: &mut build.sandbox,
            workspace,
            profile: batch[0].profile,
            has_terminal: caller.lends_terminal,
        };
        let mut messages = cargo.build(batch)?;
        let stale = receipts.stale(&messages.artifacts)?;
        if !stale.is_empty() {
            cargo.clean(stale)?;
            messages = cargo.build(batch)?;
            receipts.stale(&messages.artifacts)?;
        }
        for program in batch {
            let outcome = match messages.artifact(program).and_then(|made| made.executable.as_ref())
            {
                Some(path) => Ok(build.pin(path)?),
                None => Err(messages.errors(program)),
            };
            build.outcomes.insert(key(program), outcome);
        }
        let is_new = |warning: &&str| warned.insert(warning.to_string());
        messages
            .warnings()
            .into_iter()
            .filter(is_new)
            .for_each(|text| caller.note(text.trim_end()));
        let artifacts = Arc::from(messages.artifacts);
        build.artifacts.extend(batch.iter().map(|program| (key(program), Arc::clone(&artifacts))));
    }
    Ok(build)
}

impl Build {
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

    /// A package as it went into `program`, and not as a build script may have had it.
    pub fn library(&self, program: &Program, package: &PackageId) -> Option<&Artifact> {
        let all = self.artifacts[&key(program)].iter().filter(|made| made.package_id == *package);
        let rank = |made: &&Artifact| (made.executable.is_none(), made.profile.opt_level != "0");
        all.filter(|made| !made.target.is_custom_build()).max_by_key(rank)
    }

    /// A `JE` if a referee did not compile.
    pub fn rules(&self, problem: &Problem) -> Result<Rules, Judgement> {
        let jury = problem.referees().next().map(|jury| self.referee(jury)).transpose()?;
        let referee = |setting: &Option<RefereeSetting>, role: &str| {
            let (protocol, executable) = match setting.as_ref()? {
                RefereeSetting::Jury => (Protocol::Testlib, jury?.with([role])),
                RefereeSetting::Command { protocol, command } => {
                    (*protocol, Executable(command.clone()))
                }
            };
            Some(Referee { protocol, executable, folder: problem.folder.clone() })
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
            checker: referee(&settings.checker, "check"),
            interactor: referee(&settings.interactor, "interact"),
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
