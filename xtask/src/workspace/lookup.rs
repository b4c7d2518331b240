//! From what the user typed to a problem: its name, a path in it, its URL, its label, or its contest.
//!
//! A path may also name another solution. One that cargo cannot build must be refused, or the user would take
//! the solver's verdict for that one's.

use super::contest::{ContestPlace, TaskUrl};
use super::members::{Workspace, package_folder};
use super::problem::Problem;
use super::program::Program;
use super::recent::Recent;
use crate::build::VerdictFiles;
use crate::context::{Context, Notice};
use crate::ui::text;
use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Package, Target};
use std::sync::Arc;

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
        self.load_as_typed(self.problem_package(typed, context)?, typed)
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
            return Ok(vec![self.load_as_typed(package, typed)?]);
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
        if typed.starts_with("http://") || typed.starts_with("https://") {
            return self.problem_at_url(typed);
        }
        // A label comes before a path, since a crate may hold a stray file such as a compiled `a`.
        if let Some(package) = self.latest_with_label(typed, context)? {
            return Ok(Some(package));
        }
        let path = Utf8Path::new(typed);
        if let Some((package, _)) = self.owner_of_typed_path(path) {
            return Ok(Some(package));
        }
        // A path that was meant from some other folder, such as `crates/join-k`, still ends with the
        // name. One that exists is something else of that name, such as an old copy of the crate.
        if path.exists() {
            return Ok(None);
        }
        Ok(path.file_name().and_then(named))
    }

    /// The problem that holds a path, and that path as it is spelt from the workspace's root.
    ///
    /// The path must exist. Otherwise any word that is typed in a problem's folder would name that problem.
    fn owner_of_typed_path(&self, typed: &Utf8Path) -> Option<(&Arc<Package>, Utf8PathBuf)> {
        // Our own reports spell a path from the root, wherever they are run.
        let typed = [typed.to_owned(), self.root.join(typed)].into_iter().find(|it| it.exists())?;
        let mut spellings = Vec::from_iter(self.real_path(&typed));
        // A problem's folder may itself be a link that leads out of the workspace.
        if let Ok(absolute) = camino::absolute_utf8(typed) {
            spellings.push(files::normalize(&absolute));
        }
        spellings.into_iter().find_map(|path| Some((self.owner(&path)?, path)))
    }

    /// A problem, with the solution that `typed` is a path of in place of its solver.
    fn load_as_typed(&self, package: &Arc<Package>, typed: &str) -> Result<Problem> {
        let mut problem = Problem::load(package, self)?;
        let Some((_, path)) = self.owner_of_typed_path(Utf8Path::new(typed)) else {
            return Ok(problem);
        };
        if package.name == typed || !path.starts_with(&problem.folder) {
            return Ok(problem);
        }
        // The programs that serve the solver are no rivals of it.
        let mut own_programs = vec![&problem.solver];
        own_programs.extend(
            problem.jury.iter().chain(&problem.generator).chain(problem.referee_sources.values()),
        );
        if own_programs.iter().any(|program| path.starts_with(program.source())) {
            return Ok(problem);
        }

        let programs =
            package.targets.iter().filter(|target| target.is_bin() || target.is_example());
        let holders = programs.filter(|target| path.starts_with(home_of(target, &problem.folder)));
        let holder = holders.max_by_key(|target| home_of(target, &problem.folder).as_str().len());
        match holder {
            Some(target)
                if own_programs.iter().all(|program| program.source() != target.src_path) =>
            {
                problem.set_solution(self, &Program::cargo(package, target));
            }
            _ => ensure!(
                !is_stray_solution(self, &problem, &path),
                "{} is no program that cargo builds; put it into src/bin/, as Rust",
                self.display_path(&path)
            ),
        }
        Ok(problem)
    }

    /// A problem has several URLs on some judges, and on others a contest has one page for all.
    fn problem_at_url(&self, url: &str) -> Result<Option<&Arc<Package>>> {
        let task = TaskUrl::parse(url);
        let is_at_url = |package: &&Arc<Package>| {
            let stored = package.metadata["problem"]["url"].as_str().unwrap_or_default();
            stored.trim_end_matches('/') == url.trim_end_matches('/')
                || (task.is_some() && TaskUrl::parse(stored) == task)
        };
        let packages: Vec<&Arc<Package>> = self.problem_packages().filter(is_at_url).collect();
        ensure!(packages.len() < 2, ambiguity(url, &packages));
        Ok(packages.first().copied())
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
        bail!(ambiguity(label, &packages))
    }

    fn no_such_problem(&self, typed: &str) -> anyhow::Error {
        let name = Utf8Path::new(typed).file_name().unwrap_or(typed);
        let known = self.problem_packages().map(|package| package.name.as_str());
        anyhow::anyhow!("there is no problem `{typed}`{}", text::suggestion(name, known))
    }
}

fn ambiguity(typed: &str, packages: &[&Arc<Package>]) -> String {
    let names: Vec<&str> = packages.iter().rev().map(|package| package.name.as_str()).collect();
    format!("`{typed}` may be any of {}; give its whole name", text::list(&names))
}

/// `src/bin/dfs/main.rs` has that folder to itself, and `src/bin/dfs.rs` has only its file.
fn home_of<'a>(target: &'a Target, crate_folder: &Utf8Path) -> &'a Utf8Path {
    match (target.src_path.file_name(), target.src_path.parent()) {
        (Some("main.rs"), Some(folder)) if folder != crate_folder => folder,
        _ => &target.src_path,
    }
}

/// Whether a path in a crate may be a solution, in any language, that is neither built nor part of a verdict.
fn is_stray_solution(workspace: &Workspace, problem: &Problem, path: &Utf8Path) -> bool {
    match path.extension() {
        None | Some("md" | "txt" | "in") => false,
        Some("rs") => match fs_err::read_to_string(path) {
            Ok(text) => bundler::defines_main(&text),
            Err(_) => true,
        },
        Some(_) => !VerdictFiles::of_problem(workspace, problem).takes(path),
    }
}
