//! From what the user typed to a problem: its name, a path in it, its label, or its contest.
//!
//! A path names a problem, and it is always that problem's solver that is judged. So the path of
//! another solution must be refused, or the user would take the solver's verdict for that one's.

use super::contest::ContestPlace;
use super::members::{Workspace, package_folder};
use super::problem::Problem;
use super::program::Program;
use super::recent::Recent;
use crate::context::{Context, Notice};
use crate::ui::text;
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;
use packages::{Language, RefereeSetting};
use std::sync::Arc;

/// The extensions of the languages that contestants use and that we do not build.
const OTHER_LANGUAGES: &[&str] = &[
    "cr", "cs", "d", "dart", "fs", "go", "hs", "java", "jl", "js", "kt", "lisp", "lua", "ml",
    "nim", "pas", "php", "pl", "rb", "scala", "swift", "ts", "zig",
];

impl Workspace {
    pub fn problems(&self) -> Result<Vec<Problem>> {
        self.problem_packages().map(|package| Problem::load(package, self)).collect()
    }

    /// The problem of exactly this name.
    pub fn problem_named(&self, name: &str) -> Result<Problem> {
        Problem::load(self.problem_package_named(name)?, self)
    }

    pub fn problem_package_named(&self, name: &str) -> Result<&Arc<Package>> {
        let package = self.problem_packages().find(|package| package.name == name);
        package.ok_or_else(|| self.no_such_problem(name))
    }

    /// The problem that `typed` names.
    pub fn problem(&self, typed: &str, context: &Context) -> Result<Problem> {
        Problem::load(self.problem_package(typed, context)?, self)
    }

    /// As [`Workspace::problem`]. With nothing typed, it is the one whose folder we are in.
    pub fn problem_or_here(&self, typed: Option<&str>, context: &Context) -> Result<Problem> {
        if let Some(typed) = typed {
            return self.problem(typed, context);
        }
        match self.owner_of_typed_path(Utf8Path::new(".")) {
            Some((package, _)) => Problem::load(package, self),
            None => bail!("name a PROBLEM, or run this in a problem's folder"),
        }
    }

    /// The problem that `typed` names, or else all the problems of the contest that it names.
    pub fn problem_or_contest(&self, typed: &str, context: &Context) -> Result<Vec<Problem>> {
        if let Some(package) = self.find_problem_package(typed, context)? {
            return Ok(vec![Problem::load(package, self)?]);
        }
        let mut contest = Vec::new();
        for package in self.problem_packages() {
            let places = ContestPlace::all_of(package);
            if places.iter().any(|place| place.is_in_contest(typed)) {
                contest.push(Problem::load(package, self)?);
            }
        }
        if contest.is_empty() {
            return Err(self.no_such_problem(typed));
        }
        Ok(contest)
    }

    /// The package of the problem that `typed` names, even if its settings cannot be read.
    pub fn problem_package(&self, typed: &str, context: &Context) -> Result<&Arc<Package>> {
        self.find_problem_package(typed, context)?.ok_or_else(|| self.no_such_problem(typed))
    }

    /// Whether an absolute path is in a problem's crate or among its fixtures.
    pub fn is_in_problem(&self, path: &Utf8Path, package: &Package) -> bool {
        path.starts_with(package_folder(package))
            || path.starts_with(self.fixtures_folder().join(package.name.as_str()))
    }

    fn owner(&self, path: &Utf8Path) -> Option<&Arc<Package>> {
        self.problem_packages().find(|package| self.is_in_problem(path, package))
    }

    /// Tries each way to name a problem in turn. An exact name wins.
    fn find_problem_package(
        &self,
        typed: &str,
        context: &Context,
    ) -> Result<Option<&Arc<Package>>> {
        let named = |name: &str| self.problem_packages().find(|package| package.name == name);
        if let Some(package) = named(typed) {
            return Ok(Some(package));
        }
        let path = Utf8Path::new(typed);
        if let Some((package, path)) = self.owner_of_typed_path(path) {
            self.refuse_another_solution(package, &path)?;
            return Ok(Some(package));
        }
        // A path that was meant from some other folder, such as `crates/join-k`, still ends with the
        // name. One that exists is something else of that name, such as an old copy of the crate.
        if !path.exists()
            && let Some(package) = path.file_name().and_then(named)
        {
            return Ok(Some(package));
        }
        self.latest_with_label(typed, context)
    }

    /// The problem that holds a path, and that path as it is spelt from the workspace's root.
    fn owner_of_typed_path(&self, typed: &Utf8Path) -> Option<(&Arc<Package>, Utf8PathBuf)> {
        let mut spellings = Vec::from_iter(self.real_path(typed));
        // A problem's folder may itself be a link that leads out of the workspace.
        if let Ok(absolute) = camino::absolute_utf8(typed) {
            spellings.push(files::normalize(&absolute));
        }
        spellings.into_iter().find_map(|path| Some((self.owner(&path)?, path)))
    }

    fn refuse_another_solution(&self, package: &Arc<Package>, path: &Utf8Path) -> Result<()> {
        if !path.is_dir() && !is_source_file(path) {
            return Ok(());
        }
        let problem = Problem::load(package, self)?;
        if is_another_solution(&problem, package, path) {
            bail!(
                "{} is not the solver of {}; only {} is judged, run and bundled",
                self.display_path(path),
                problem.name,
                self.display_path(problem.solver.source()),
            );
        }
        Ok(())
    }

    /// Of the problems that have this label, the one that arrived last.
    fn latest_with_label(&self, label: &str, context: &Context) -> Result<Option<&Arc<Package>>> {
        let has_label = |package: &&Arc<Package>| {
            let mut labels = ContestPlace::all_of(package).into_iter().filter_map(|it| it.label);
            labels.any(|other| other.eq_ignore_ascii_case(label))
        };
        let packages: Vec<&Arc<Package>> = self.problem_packages().filter(has_label).collect();
        if packages.len() < 2 {
            return Ok(packages.first().copied());
        }
        for problem in Recent::load(self).arrivals.into_iter().rev() {
            if let Some(package) = packages.iter().find(|package| package.name == problem) {
                context.notify(Notice::LabelMeans { label: label.to_owned(), problem });
                return Ok(Some(package));
            }
        }
        let names: Vec<&str> = packages.iter().rev().map(|it| it.name.as_str()).collect();
        bail!("`{label}` may be any of {}; give its whole name", text::list(&names))
    }

    fn no_such_problem(&self, typed: &str) -> anyhow::Error {
        let name = Utf8Path::new(typed).file_name().unwrap_or(typed);
        let known = self.problem_packages().map(|package| package.name.as_str());
        anyhow::anyhow!("there is no problem `{typed}`{}", text::suggestion(name, known))
    }
}

/// Whether a source file or a folder in a problem is a program that competes with its solver.
fn is_another_solution(problem: &Problem, package: &Package, path: &Utf8Path) -> bool {
    // The programs that serve the solver are no rivals of it.
    let mut own_programs = vec![&problem.solver];
    own_programs.extend(&problem.jury);
    own_programs.extend(&problem.generator);
    own_programs.extend(problem.referee_sources.values());
    let own_sources: Vec<&Utf8Path> = own_programs.into_iter().map(Program::source).collect();
    if own_sources.iter().any(|source| path.starts_with(source)) {
        return false;
    }
    if is_in_a_referees_command(problem, path) {
        return false;
    }

    for target in package.targets.iter().filter(|target| target.is_bin() || target.is_example()) {
        // `src/bin/dfs/main.rs` has that folder to itself, and `src/bin/dfs.rs` has only its file.
        let home = match (target.src_path.file_name(), target.src_path.parent()) {
            (Some("main.rs"), Some(folder)) => folder,
            _ => &target.src_path,
        };
        let is_own = own_sources.iter().any(|source| source.starts_with(home));
        if !is_own && path.starts_with(home) {
            return true;
        }
    }

    // What is left is a folder, a module, or a solution that the manifest does not declare.
    if Language::of(path) != Some(Language::Rust) {
        return is_source_file(path);
    }
    match fs_err::read_to_string(path) {
        Ok(text) => bundler::defines_main(&text),
        Err(_) => true,
    }
}

fn is_source_file(path: &Utf8Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !path.is_dir() && (Language::of(path).is_some() || OTHER_LANGUAGES.contains(&extension))
}

/// Whether a referee is run as, say, `java Checker.java`, and `path` is that file.
fn is_in_a_referees_command(problem: &Problem, path: &Utf8Path) -> bool {
    for referee in problem.settings.referees() {
        let RefereeSetting::Command { command, .. } = referee else { continue };
        if command.iter().any(|word| files::normalize(&problem.folder.join(word)) == path) {
            return true;
        }
    }
    false
}
