//! One problem's crate.

use super::Workspace;
use super::build::{Binaries, Program};
use super::settings::{Referee, Settings};
use crate::judge::{Protocol, Rules, Validator};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Package;

pub struct Problem {
    pub name: String,
    pub folder: Utf8PathBuf,
    pub fixtures: Utf8PathBuf,
    pub settings: Settings,
    pub solver: Program,
    pub jury: Option<Program>,
    /// Each known-wrong solution, by the name of its file.
    pub wrong: Vec<(String, Program)>,
}

impl Problem {
    pub(super) fn new(package: &Package, workspace: &Workspace) -> Result<Self> {
        Self::read(package, workspace).context(workspace.relative(&package.manifest_path))
    }

    fn read(package: &Package, workspace: &Workspace) -> Result<Self> {
        let name = package.name.to_string();
        let folder = package.manifest_path.with_file_name("").components().collect::<Utf8PathBuf>();
        let example = |path: &str, role: &str| {
            let target =
                package.targets.iter().find(|t| t.is_example() && t.src_path == folder.join(path));
            let program = target.map(|target| Program::new(package, target));
            program.with_context(|| {
                format!("{path} would never run; declare it with `cargo xtask add {name} {role}`")
            })
        };

        let mut binaries = package.targets.iter().filter(|target| target.is_bin());
        let solver = binaries.find(|target| target.name == name);
        let solver = solver.with_context(|| format!("a problem needs a binary named `{name}`"))?;
        let jury = folder
            .join("jury/main.rs")
            .exists()
            .then(|| example("jury/main.rs", "jury"))
            .transpose()?;
        let mut wrong = Vec::new();
        for entry in folder.join("wrong").read_dir_utf8().into_iter().flatten() {
            let entry = entry?;
            if let Some(stem) =
                entry.file_name().strip_suffix(".rs").filter(|s| !s.starts_with('.'))
            {
                wrong.push((
                    stem.to_owned(),
                    example(&format!("wrong/{stem}.rs"), &format!("wrong {stem}"))?,
                ));
            }
        }
        wrong.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));

        let settings = Settings::parse(&package.metadata["problem"])?;
        ensure!(jury.is_some() || !settings.needs_jury(), "{}", no_jury(&name));
        let (solver, fixtures) = (Program::new(package, solver), workspace.fixtures().join(&name));
        Ok(Self { name, folder, fixtures, settings, solver, jury, wrong })
    }

    pub fn jury(&self) -> Result<&Program> {
        self.jury.as_ref().with_context(|| no_jury(&self.name))
    }

    pub fn wrong_solution(&self, wanted: &str) -> Result<&Program> {
        match self.wrong.iter().find(|(name, program)| name == wanted || program.name == wanted) {
            Some((_, program)) => Ok(program),
            None => {
                let known =
                    text::suggestion(wanted, self.wrong.iter().map(|(name, _)| name.as_str()));
                bail!("{} has no wrong/{wanted}.rs{known}", self.name)
            }
        }
    }

    /// What must be built, besides a solution, to judge it.
    pub fn referees(&self) -> impl Iterator<Item = &Program> {
        self.jury.iter().filter(|_| self.settings.needs_jury())
    }

    pub fn require_rules(&self, binaries: &Binaries) -> Result<Rules> {
        self.rules(binaries).map_err(|message| anyhow!("the jury does not compile\n{message}"))
    }

    /// The rules of the problem, or the compiler's message if its jury is needed and broken.
    pub fn rules(&self, binaries: &Binaries) -> Result<Rules, String> {
        let jury = self.referees().next().map(|jury| binaries.get(jury)).transpose()?;
        let validator = |referee: &Option<Referee>, role: &str| {
            let (protocol, command) = match referee.as_ref()? {
                Referee::Jury => (Protocol::Testlib, vec![jury?.to_string(), role.into()]),
                Referee::Command { protocol, command } => (*protocol, command.clone()),
            };
            Some(Validator { protocol, command, folder: self.folder.clone() })
        };
        Ok(Rules {
            time: self.settings.time_limit(),
            memory_kib: self.settings.memory_limit_mib * 1024,
            comparison: self.settings.comparison(),
            checker: validator(&self.settings.checker, "check"),
            interactor: validator(&self.settings.interactor, "interact"),
        })
    }
}

fn no_jury(problem: &str) -> String {
    format!("{problem} has no jury; add one with `cargo xtask add {problem} jury`")
}
