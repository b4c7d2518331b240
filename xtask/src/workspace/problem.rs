//! One problem's crate.

use super::{Profile, Program, Workspace};
use crate::model::RefereeSetting;
use crate::model::settings::Settings;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Problem {
    pub name: String,
    pub folder: Utf8PathBuf,
    pub fixtures: Utf8PathBuf,
    pub settings: Settings,
    pub solver: Program,
    pub jury: Option<Program>,
    pub generator: Option<Program>,
    pub brute_force: Option<Program>,
    /// The referees that the settings name by their sources.
    pub sources: BTreeMap<String, Program>,
    /// Each known-wrong solution, by the name of its file or folder.
    pub wrong: Vec<(String, Program)>,
    /// Where the manifest and the files disagree about those programs.
    pub faults: Vec<String>,
    /// What looks like one of them, and is not used.
    pub notes: Vec<String>,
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
        let mut declared = |path: &str, cure: String| {
            let path = Some(folder.join(path)).filter(|path| path.exists())?;
            let target = examples().find(|target| target.src_path == path);
            if target.is_none() {
                faults.push(format!(
                    "{} would never run: declare it {cure}",
                    workspace.relative(&path)
                ));
            }
            Some(Program::new(package, target?))
        };
        let add = |what: &str| format!("with `cargo xtask add {name} {what}`");
        let jury = declared("jury/main.rs", add("jury")).map(|jury| jury.in_profile(Profile::Jury));
        let mut notes = Vec::new();
        for file in files::names_in(&folder.join("wrong"))? {
            let path = folder.join("wrong").join(&file);
            if let Some(stem) = file.strip_suffix(".rs") {
                declared(&format!("wrong/{file}"), add(&format!("wrong {}", text::quote(stem))));
            } else if path.join("main.rs").exists() {
                declared(&format!("wrong/{file}/main.rs"), "as an [[example]]".into());
            } else if !examples().any(|target| target.src_path.starts_with(&path))
                && path.extension() != Some("md")
            {
                notes.push(format!(
                    "wrong/{} is no Rust program, and is not run",
                    text::escape_line(file)
                ));
            }
        }
        let named = |target: &Target| {
            let path = target
                .src_path
                .strip_prefix(folder.join("wrong"))
                .ok()
                .filter(|_| target.src_path.exists())?;
            let path = files::slashed(&path.with_extension(""));
            Some((
                path.strip_suffix("/main").unwrap_or(&path).to_owned(),
                Program::new(package, target),
            ))
        };
        let mut wrong: Vec<_> = examples().filter_map(named).collect();
        wrong.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));

        let settings = Settings::parse(&package.metadata["problem"])?;
        ensure!(jury.is_some() || !settings.needs_jury(), "{}", no_jury(&name));
        let built_from = |source: &str| {
            let target = examples().find(|target| target.src_path == folder.join(source));
            target.map_or(Program::Foreign(folder.join(source)), |target| {
                Program::new(package, target).in_profile(Profile::Jury)
            })
        };
        let [generator, brute_force] = [&settings.generator, &settings.brute_force]
            .map(|setting| Some(built_from(&setting.as_ref()?.source)));
        let sources = settings
            .referees()
            .filter_map(RefereeSetting::source)
            .map(|source| (source.into(), built_from(source)))
            .collect();
        let (solver, fixtures) = (Program::new(package, solver), workspace.fixtures().join(&name));
        Ok(Self {
            name,
            folder,
            fixtures,
            settings,
            solver,
            jury,
            generator,
            brute_force,
            sources,
            wrong,
            faults,
            notes,
        })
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

    /// What makes inputs and answers them.
    pub fn jurors(&self) -> impl Iterator<Item = &Program> {
        [&self.jury, &self.generator, &self.brute_force].into_iter().flatten()
    }

    /// What must be built, besides a solution, to judge it.
    pub fn referees(&self) -> impl Iterator<Item = &Program> {
        self.jury.iter().filter(|_| self.settings.needs_jury()).chain(self.sources.values())
    }

    /// Takes a package's referees, whose sources lie in `folder`, unless it has one of its own.
    pub fn borrow_referees(&mut self, package: &Settings, folder: &Utf8Path) {
        let sources = package.referees().filter_map(RefereeSetting::source);
        if self.settings.referees().next().is_none() && !package.needs_jury() {
            self.sources = sources
                .map(|source| (source.into(), Program::Foreign(folder.join(source))))
                .collect();
            (self.settings.checker, self.settings.interactor) =
                (package.checker.clone(), package.interactor.clone());
        }
    }
}

fn no_jury(problem: &str) -> String {
    format!("{problem} has no jury; add one with `cargo xtask add {problem} jury`")
}
