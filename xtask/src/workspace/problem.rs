//! One problem's crate.

use super::{Profile, Program, Workspace};
use crate::model::settings::Settings;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Package;
use std::sync::Arc;

pub struct Problem {
    pub name: String,
    pub folder: Utf8PathBuf,
    pub fixtures: Utf8PathBuf,
    pub settings: Settings,
    pub solver: Program,
    pub jury: Option<Program>,
    /// Each known-wrong solution, by the name of its file.
    pub wrong: Vec<(String, Program)>,
    /// Where the manifest and the files disagree about those programs.
    pub faults: Vec<String>,
}

impl Problem {
    pub(super) fn new(package: &Arc<Package>, workspace: &Workspace) -> Result<Self> {
        Self::read(package, workspace).context(workspace.relative(&package.manifest_path))
    }

    fn read(package: &Arc<Package>, workspace: &Workspace) -> Result<Self> {
        let name = package.name.to_string();
        let folder = package.manifest_path.with_file_name("").components().collect::<Utf8PathBuf>();
        let solver = package.targets.iter().find(|target| target.is_bin() && target.name == name);
        let solver = solver.with_context(|| format!("a problem needs a binary named `{name}`"))?;

        let mut faults = Vec::new();
        let examples = || package.targets.iter().filter(|target| target.is_example());
        for gone in examples().filter(|target| !target.src_path.exists()) {
            let path = workspace.relative(&gone.src_path);
            faults.push(format!(
                "{path} is gone: restore it, or delete its [[example]] from Cargo.toml"
            ));
        }
        let mut declared = |path: &str, role: &str| {
            let path = Some(folder.join(path)).filter(|path| path.exists())?;
            let target = examples().find(|target| target.src_path == path);
            if target.is_none() {
                let path = workspace.relative(&path);
                faults.push(format!(
                    "{path} would never run: declare it with `cargo xtask add {name} {role}`"
                ));
            }
            Some(Program::new(package, target?))
        };
        let jury =
            declared("jury/main.rs", "jury").map(|jury| Program { profile: Profile::Jury, ..jury });
        let mut wrong = Vec::new();
        for stem in files::names_in(&folder.join("wrong"))?
            .iter()
            .filter_map(|file| file.strip_suffix(".rs"))
        {
            let program =
                declared(&format!("wrong/{stem}.rs"), &format!("wrong {}", text::quote(stem)));
            wrong.extend(program.map(|program| (stem.into(), program)));
        }

        let settings = Settings::parse(&package.metadata["problem"])?;
        ensure!(jury.is_some() || !settings.needs_jury(), "{}", no_jury(&name));
        let (solver, fixtures) = (Program::new(package, solver), workspace.fixtures().join(&name));
        Ok(Self { name, folder, fixtures, settings, solver, jury, wrong, faults })
    }

    pub fn jury(&self) -> Result<&Program> {
        self.jury.as_ref().with_context(|| no_jury(&self.name))
    }

    /// The known-wrong solution of this name, or else the solver.
    pub fn solution(&self, wrong: Option<&str>) -> Result<&Program> {
        let Some(wanted) = wrong else { return Ok(&self.solver) };
        match self.wrong.iter().find(|(name, program)| name == wanted || program.name() == wanted) {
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
}

fn no_jury(problem: &str) -> String {
    format!("{problem} has no jury; add one with `cargo xtask add {problem} jury`")
}
