//! One problem's crate: its settings, and the programs in it.
//!
//! Cargo builds only the examples that a manifest declares. So a jury or a wrong solution whose
//! file and manifest disagree must be recorded as a defect, or it would be skipped in silence.

use super::judges::{JudgeProfiles, judge_for_url, judge_named};
use super::members::{Workspace, package_folder};
use super::program::{BuildProfile, CargoProgram, Program};
use crate::ui::text;
use anyhow::{Context, Result, bail};
use bundler::JudgeProfile;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use judge::Protocol;
use packages::Settings;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Where a crate keeps its jury.
pub const JURY_PATH: &str = "jury/main.rs";

/// A problem, with every program that belongs to it.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// The crate's folder.
    pub folder: Utf8PathBuf,
    /// The folder of its cases, which may not exist.
    pub fixtures: Utf8PathBuf,
    pub settings: Settings,
    /// The online judge that it is for. The solver and the wrong solutions get that judge's flags.
    pub judge: Arc<JudgeProfile>,
    /// What is judged: its own solver, unless the user has named another solution.
    pub solver: Program,
    /// The path of that other solution, from the root. Its verdicts are not the problem's.
    pub other_solution: Option<String>,
    /// The same with overflow checks, and quick enough for the largest inputs. It is `None` if `solver`
    /// has such checks itself.
    pub checked_solver: Option<Program>,
    /// Whether the manifest says how outputs are compared, so that `tokens` is no mere default.
    pub states_comparison: bool,
    pub jury: Option<Program>,
    /// A program that takes the place of the jury's generator.
    pub generator: Option<Program>,
    /// A program that takes the place of the jury's answer.
    pub brute_force: Option<Program>,
    /// The referees that the settings name by a source, under that name.
    pub referee_sources: BTreeMap<String, Program>,
    pub wrong_solutions: Vec<WrongSolution>,
    pub defects: Vec<ProblemDefect>,
    /// The names of the files in `wrong/` that are no Rust programs.
    pub ignored_wrong_files: Vec<String>,
}

/// A solution that is known to be wrong, and that the fixtures must therefore reject.
#[derive(Clone, Debug)]
pub struct WrongSolution {
    /// The name of its file or its folder in `wrong/`, without `.rs`.
    pub name: String,
    pub program: Program,
}

/// Something that is wrong with a problem as a whole. Each is a `JE`. A path is spelt from the root.
#[derive(Clone, Debug)]
pub enum ProblemDefect {
    /// The manifest declares an example whose file, at this path, is not there.
    ExampleIsGone(String),
    /// A program's file is there, and the manifest does not declare it.
    NotDeclared { path: String, program: Undeclared },
    /// There is no case that could show an answer to be right.
    NoCases { folder: String, is_interactive: bool },
    /// The problem is interactive, and its jury is still the template.
    NoInteractor,
    /// The solver is still the template, so any case that it passes is passed by accident.
    StillTheTemplate,
    /// There are fixtures under this name, and no such problem.
    NoCrate,
}

/// The kinds of program that have to be declared.
#[derive(Clone, Debug)]
pub enum Undeclared {
    Jury,
    /// `wrong/NAME.rs`, with that name.
    WrongFile(String),
    /// `wrong/NAME/main.rs`.
    WrongFolder,
}

impl Problem {
    pub fn cargo_solver(&self) -> &CargoProgram {
        self.solver.as_cargo().expect("a solver is a crate's binary")
    }

    /// Reads a problem from its package and its folder.
    pub fn load(package: &Arc<Package>, workspace: &Workspace) -> Result<Self> {
        let judges = workspace.judge_profiles()?;
        Self::read(package, workspace, judges)
            .context(workspace.display_path(&package.manifest_path))
    }

    fn read(package: &Arc<Package>, workspace: &Workspace, judges: &JudgeProfiles) -> Result<Self> {
        let name = package.name.to_string();
        let folder = package_folder(package).to_owned();
        let solver = package.targets.iter().find(|target| target.is_bin() && target.name == name);
        let solver = solver.with_context(|| format!("a problem needs a binary named `{name}`"))?;
        let settings = Settings::parse(&package.metadata["problem"])?;
        let mut judge = match &settings.judge {
            Some(name) => judge_named(judges, name)?,
            None => judge_for_url(judges, &settings.url),
        };
        if let Some(kib) = settings.source_limit_kib {
            judge.source_limit_bytes = Some(kib as usize * 1024);
            judge.sure = true;
        }
        let judge = Arc::new(judge);

        let jury_path = folder.join(JURY_PATH);
        let mut jury = None;
        if jury_path.exists() && example_at(package, &jury_path).is_some() {
            jury = Some(helper_at(package, jury_path, None));
        }
        let helper = |source: &str| helper_at(package, folder.join(source), None);
        let mut referee_sources = BTreeMap::new();
        for referee in settings.referees() {
            let Some(source) = referee.source() else { continue };
            let program = helper_at(package, folder.join(source), referee.protocol());
            referee_sources.insert(source.to_owned(), program);
        }

        let solver = Program::cargo(package, solver).for_judge(&judge);
        let mut problem = Self {
            fixtures: workspace.fixtures_folder().join(&name),
            checked_solver: Some(solver.in_profile(BuildProfile::Jury)),
            solver,
            other_solution: None,
            states_comparison: package.metadata["problem"].get("compare").is_some(),
            jury,
            generator: settings.generator.as_ref().map(|setting| helper(&setting.source)),
            brute_force: settings.brute_force.as_ref().map(|setting| helper(&setting.source)),
            referee_sources,
            wrong_solutions: wrong_solutions(package, &judge),
            defects: Vec::new(),
            ignored_wrong_files: Vec::new(),
            name,
            folder,
            settings,
            judge,
        };
        if problem.settings.needs_jury() {
            problem.require_jury()?;
        }
        problem.check_declarations(package, workspace)?;
        Ok(problem)
    }

    /// Records where the manifest's examples and the files on disk disagree.
    fn check_declarations(&mut self, package: &Package, workspace: &Workspace) -> Result<()> {
        for example in examples(package) {
            if !example.src_path.exists() {
                let path = workspace.display_path(&example.src_path);
                self.defects.push(ProblemDefect::ExampleIsGone(path));
            }
        }

        let mut programs = vec![(self.folder.join(JURY_PATH), Undeclared::Jury)];
        let wrong_folder = self.folder.join("wrong");
        for file in files::names_in(&wrong_folder)? {
            let path = wrong_folder.join(&file);
            let holds_an_example = examples(package).any(|other| other.src_path.starts_with(&path));
            if let Some(name) = file.strip_suffix(".rs") {
                programs.push((path, Undeclared::WrongFile(name.to_owned())));
            } else if path.join("main.rs").exists() {
                programs.push((path.join("main.rs"), Undeclared::WrongFolder));
            } else if !holds_an_example && path.extension() != Some("md") {
                self.ignored_wrong_files.push(file);
            }
        }
        for (path, program) in programs {
            if example_at(package, &path).is_none() && path.exists() {
                let path = workspace.display_path(&path);
                self.defects.push(ProblemDefect::NotDeclared { path, program });
            }
        }
        Ok(())
    }

    /// Makes this a problem for another judge than that of its URL.
    pub fn set_judge(&mut self, judge: JudgeProfile) {
        self.judge = Arc::new(judge);
        self.solver = self.solver.for_judge(&self.judge);
        self.checked_solver = Some(self.solver.in_profile(BuildProfile::Jury));
        for wrong in &mut self.wrong_solutions {
            wrong.program = wrong.program.for_judge(&self.judge);
        }
    }

    /// Has another of the crate's programs judged in place of its solver.
    pub fn set_solution(&mut self, workspace: &Workspace, solution: &Program) {
        self.solver = solution.for_judge(&self.judge);
        self.checked_solver = Some(self.solver.in_profile(BuildProfile::Jury));
        self.other_solution = Some(workspace.display_path(solution.source()));
        self.wrong_solutions.clear();
    }

    /// How a command line names what is judged: by the problem's name, or by another solution's path.
    pub fn subject(&self) -> &str {
        self.other_solution.as_deref().unwrap_or(&self.name)
    }

    /// For a command that knows only a problem's own solver, whose verdict must not pass for another's.
    pub fn require_own_solver(&self) -> Result<()> {
        if let Some(path) = &self.other_solution {
            bail!(
                "{path} is not the solver of {}; only verify, run, stress and bundle take it",
                self.name
            );
        }
        Ok(())
    }

    /// The jury, or an error that says how to add one.
    pub fn require_jury(&self) -> Result<&Program> {
        let name = &self.name;
        let advice = || format!("{name} has no jury; add one with `cargo xtask add {name} jury`");
        self.jury.as_ref().with_context(advice)
    }

    /// A known-wrong solution, by the name of its file or of its example.
    pub fn wrong_solution(&self, name: &str) -> Result<&Program> {
        for wrong in &self.wrong_solutions {
            if wrong.name == name || wrong.program.name() == name {
                return Ok(&wrong.program);
            }
        }
        let known = self.wrong_solutions.iter().map(|wrong| wrong.name.as_str());
        bail!("{} has no wrong/{name}.rs{}", self.name, text::suggestion(name, known))
    }

    /// The programs that must be built, beside a solution, in order to judge it.
    pub fn referee_programs(&self) -> Vec<&Program> {
        let mut programs = Vec::new();
        if self.settings.needs_jury() {
            programs.extend(&self.jury);
        }
        programs.extend(self.referee_sources.values());
        programs
    }

    /// The programs that must be built in order to make inputs, answer them and judge them.
    pub fn jury_programs(&self) -> Vec<&Program> {
        let mut programs = Vec::new();
        programs.extend(&self.jury);
        programs.extend(&self.generator);
        programs.extend(&self.brute_force);
        programs.extend(self.referee_sources.values());
        programs
    }

    /// Takes on what goes with the cases of a judge's package. The sources of its referees are in
    /// `folder`.
    pub fn borrow_from(&mut self, package: &Settings, folder: &Utf8Path) {
        if !self.settings.borrow_from(package) {
            return;
        }
        for referee in package.referees() {
            let Some(source) = referee.source() else { continue };
            let program = Program::foreign(folder.join(source), referee.protocol());
            self.referee_sources.insert(source.to_owned(), program);
        }
    }
}

fn examples(package: &Package) -> impl Iterator<Item = &Target> {
    package.targets.iter().filter(|target| target.is_example())
}

fn example_at<'a>(package: &'a Package, path: &Utf8Path) -> Option<&'a Target> {
    examples(package).find(|example| example.src_path == path)
}

/// A jury, a referee, a generator or a brute force. Cargo builds it if the manifest declares it.
fn helper_at(package: &Arc<Package>, source: Utf8PathBuf, protocol: Option<Protocol>) -> Program {
    match example_at(package, &source) {
        Some(example) => Program::cargo(package, example).in_profile(BuildProfile::Jury),
        None => Program::foreign(source, protocol),
    }
}

/// The examples below `wrong/`, in natural order.
fn wrong_solutions(package: &Arc<Package>, judge: &Arc<JudgeProfile>) -> Vec<WrongSolution> {
    let folder = package_folder(package).join("wrong");
    let mut solutions = Vec::new();
    for example in examples(package).filter(|example| example.src_path.exists()) {
        let Ok(relative) = example.src_path.strip_prefix(&folder) else { continue };
        let path = files::with_forward_slashes(&relative.with_extension(""));
        let name = path.strip_suffix("/main").unwrap_or(&path).to_owned();
        let program = Program::cargo(package, example).for_judge(judge);
        solutions.push(WrongSolution { name, program });
    }
    solutions.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    solutions
}
