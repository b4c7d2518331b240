//! Lists everything that a verify will do, in the order in which it is reported.
//!
//! Nothing is built or run here, so that a shard can be cut from the list before any work is spent.

use super::options::VerifyOptions;
use super::task::Task;
use crate::context::{Context, Notice};
use crate::scaffold::{self, OpenPackages, is_still_the_template};
use crate::workspace::{Problem, ProblemDefect, Workspace, choose_cases};
use anyhow::{Context as _, Result, ensure};
use camino::Utf8Path;
use packages::Suite;
use std::collections::HashSet;

/// A problem, and the cases on which it is to be judged.
#[derive(Clone)]
pub struct ProblemWithCases {
    pub problem: Problem,
    pub suite: Suite,
    /// Whether its solver is still as `new` has written it.
    pub is_template: bool,
    /// What keeps it from being green, whatever its cases say.
    defects: Vec<ProblemDefect>,
}

/// The problems of one verify.
pub struct ChosenProblems {
    pub problems: Vec<ProblemWithCases>,
    /// If the cases come from a zip, this keeps them unpacked.
    _packages: Option<OpenPackages>,
}

impl ProblemWithCases {
    /// A problem with its own fixtures.
    pub fn load(workspace: &Workspace, problem: Problem) -> Result<Self> {
        let suite = packages::load_fixtures(&problem.fixtures, &problem.settings)?;
        Ok(Self::new(workspace, problem, suite))
    }

    fn new(workspace: &Workspace, problem: Problem, suite: Suite) -> Self {
        let is_template = is_still_the_template(workspace, &problem);
        let mut defects = problem.defects.clone();
        if scaffold::lacks_its_interactor(workspace, &problem) {
            defects.push(ProblemDefect::NoInteractor);
        } else if !suite.proves_anything(&problem.settings) {
            defects.push(ProblemDefect::NoCases {
                folder: workspace.display_path(&problem.fixtures),
                is_interactive: problem.settings.interactor.is_some(),
            });
        } else if is_template {
            defects.push(ProblemDefect::StillTheTemplate);
        }
        Self { problem, suite, is_template, defects }
    }

    /// The tasks that decide whether the problem is green. It is, if none of them fails.
    ///
    /// This is the only place that knows. verify, watch and bundle each run this list, and `list` shows
    /// what came of it. So whatever keeps a problem from being green must be a task here.
    pub fn solver_tasks(&self) -> Vec<Task<'_>> {
        let mut tasks = Vec::new();
        // Without an interactor, each case would only show that its template panics.
        if !self.defects.iter().any(|defect| matches!(defect, ProblemDefect::NoInteractor)) {
            for case in &self.suite.cases {
                tasks.push(Task::Case(&self.problem, case));
            }
        }
        for defect in self.defects.clone() {
            let problem = self.problem.name.clone();
            tasks.push(Task::Defect { problem, defect, built_first: None });
        }
        tasks
    }

    /// Names whatever looks as if it should be used, and is not.
    pub fn tell_of_unused_files(&self, context: &Context) {
        let mut warnings = Vec::new();
        if let Some(reason) = &self.problem.settings.skip {
            warnings.push(format!("a verify of all problems skips it: {reason}"));
        }
        for file in &self.problem.ignored_wrong_files {
            warnings.push(format!("wrong/{file} is no Rust program, and is not run"));
        }
        warnings.extend(self.suite.warnings.iter().cloned());
        for warning in warnings {
            context.notify(Notice::Package { problem: Some(self.problem.name.clone()), warning });
        }
    }

    /// Whether any case checks what the solver prints.
    pub fn has_cases(&self) -> bool {
        self.suite.proves_anything(&self.problem.settings)
    }
}

/// The problems that the options name. There is at least one.
pub fn problems_to_verify(
    workspace: &Workspace,
    options: &VerifyOptions,
    context: &Context,
) -> Result<Vec<Problem>> {
    let problems = named_problems(workspace, &options.problems, context)?;
    let root = &workspace.root;
    ensure!(!problems.is_empty(), "{root} has no problems; add one with `cargo xtask new NAME`");
    Ok(problems)
}

/// Takes out the problems that ask to be skipped, unless they were named themselves and not by a contest.
pub fn take_skipped(
    workspace: &Workspace,
    problems: &mut Vec<Problem>,
    options: &VerifyOptions,
    context: &Context,
) -> Vec<Problem> {
    let is_named = |problem: &Problem| {
        let mut named = options
            .problems
            .iter()
            .flat_map(|typed| workspace.problem_package(typed, &context.silent()));
        named.any(|package| package.name == problem.name)
    };
    problems
        .extract_if(.., |problem| problem.settings.skip.is_some() && !is_named(problem))
        .collect()
}

/// Finds the cases on which the problems are to be judged.
pub fn add_cases(
    workspace: &Workspace,
    mut problems: Vec<Problem>,
    options: &VerifyOptions,
    context: &Context,
) -> Result<ChosenProblems> {
    let Some(path) = &options.fixtures else {
        let load = |problem| ProblemWithCases::load(workspace, problem);
        let problems = problems.into_iter().map(load).collect::<Result<_>>()?;
        return Ok(ChosenProblems { problems, _packages: None });
    };

    let names_one = options.problems.len() == 1 && problems.len() == 1;
    ensure!(names_one, "--fixtures judges one problem: name exactly one");
    ensure!(path.is_dir() || packages::is_zip(path), "--fixtures: {path} is not a folder or a zip");
    with_package(workspace, problems.remove(0), path, context)
        .with_context(|| format!("--fixtures: {path}"))
}

/// The problems and contests that were typed, or all problems if none was.
pub fn named_problems(
    workspace: &Workspace,
    names: &[String],
    context: &Context,
) -> Result<Vec<Problem>> {
    if names.is_empty() {
        return workspace.problems();
    }
    let mut problems: Vec<Problem> = Vec::new();
    for name in names {
        for problem in workspace.problem_or_contest(name, context)? {
            // A problem may be named twice, as by itself and by its contest.
            problems.retain(|earlier| earlier.subject() != problem.subject());
            problems.push(problem);
        }
    }
    Ok(problems)
}

/// A problem with the cases of the package at `path`, and with its referees.
fn with_package(
    workspace: &Workspace,
    mut problem: Problem,
    path: &Utf8Path,
    context: &Context,
) -> Result<ChosenProblems> {
    let opened = OpenPackages::open(workspace, path, context)?;
    let package = opened.packages.single(&problem.settings)?;
    problem.borrow_from(&package.settings, &package.referee_folder);
    problem.fixtures = camino::absolute_utf8(path)?;
    let problem = ProblemWithCases::new(workspace, problem, package.suite);
    Ok(ChosenProblems { problems: vec![problem], _packages: Some(opened) })
}

/// The tasks of a whole verify.
pub fn all_tasks<'a>(
    workspace: &Workspace,
    problems: &'a [ProblemWithCases],
    options: &VerifyOptions,
    context: &Context,
) -> Result<Vec<Task<'a>>> {
    let mut tasks = Vec::new();
    if let Some(text) = &options.case {
        for ProblemWithCases { problem, suite, .. } in problems {
            let cases = choose_cases(&suite.cases, text);
            if cases.is_empty() && problems.len() > 1 && !options.problems.is_empty() {
                let warning = format!("it is not judged, since no case's name contains `{text}`");
                context.notify(Notice::Package { problem: Some(problem.name.clone()), warning });
            }
            for case in cases {
                tasks.push(Task::Case(problem, case));
            }
        }
        ensure!(problems.is_empty() || !tasks.is_empty(), "no case's name contains `{text}`");
    } else {
        for loaded in problems {
            tasks.extend(loaded.solver_tasks());
            // Somebody else's cases owe it to nobody to reject our wrong solutions.
            if loaded.has_cases() && options.fixtures.is_none() {
                let ProblemWithCases { problem, suite, .. } = loaded;
                for solution in &problem.wrong_solutions {
                    tasks.push(Task::WrongSolution { problem, suite, solution });
                }
            }
        }
        if options.problems.is_empty() {
            tasks.extend(fixtures_without_a_crate(workspace)?);
        }
    }
    if let Some(shard) = options.shard {
        tasks = tasks.drain(shard.part_of(tasks.len())).collect();
    }
    Ok(tasks)
}

/// A task for each fixture folder that no problem owns, since those cases would never be judged.
fn fixtures_without_a_crate(workspace: &Workspace) -> Result<Vec<Task<'static>>> {
    let problems: HashSet<&str> =
        workspace.problem_packages().map(|package| package.name.as_str()).collect();
    let fixtures = workspace.fixtures_folder();

    let mut tasks = Vec::new();
    for name in files::names_in(&fixtures)? {
        if problems.contains(name.as_str()) {
            continue;
        }
        let is_a_loose_input = name.ends_with(".in");
        if is_a_loose_input || packages::holds_cases(&fixtures.join(&name))? {
            let defect = ProblemDefect::NoCrate;
            tasks.push(Task::Defect { problem: name, defect, built_first: None });
        }
    }
    Ok(tasks)
}
