//! Makes the one file to submit, and decides whether it is fit to hand over.
//!
//! The `bundler` library makes and proves the text. Where the proof does not cover all that an answer
//! can depend on, the library also compiles the file, and that is judged here.
//!
//! No file is written here, since `bundle` and `watch` each have their own place for it.

use super::file;
use crate::build::{self, Build};
use crate::context::{Context, Notice};
use crate::verify::{self, CaseResult, ProblemWithCases, Task};
use crate::workspace::{self, Problem, Program, Workspace};
use anyhow::{Result, ensure};
use bundler::{BundleRequest, Bundling, Finding, JudgeProfile, Misfit, Proof, Pruning};
use cargo_metadata::semver::Version;
use judge::{Case, Expected};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread;

pub enum BundleResult {
    NotCompiled(CompileError),
    Bundled(Box<CheckedBundle>),
}

/// What does not compile, with the compiler's message.
pub enum CompileError {
    Solver(String),
    /// The crate compiles, and its one file does not.
    Bundle(String),
}

/// A bundle that compiles, and what its checks have found.
pub struct CheckedBundle {
    pub source: String,
    /// How much of the source is the solver.
    pub solver_bytes: usize,
    /// The online judge that it is for.
    pub judge: Arc<JudgeProfile>,
    /// The release of the compiler with which it was checked.
    pub compiler: Version,
    pub pruning: Pruning,
    pub finding: Finding,
    /// How many cases could have shown a wrong answer.
    pub checked_cases: usize,
    /// Why it should not be submitted.
    pub faults: Vec<BundleFault>,
}

pub enum BundleFault {
    /// Its judge would not take it, if the judge's profile is up to date.
    Misfit(Misfit),
    /// These functions are not what they are in the crate.
    Differs(BTreeSet<String>),
    /// The problem is not green.
    SolverFails(CaseResult),
    /// The solver passes this case, and its bundle does not.
    FileFails(CaseResult),
}

/// Judges a problem's solver, and bundles it.
pub fn bundle(workspace: &Workspace, problem: &Problem, context: &Context) -> Result<BundleResult> {
    let loaded = ProblemWithCases::load(workspace, problem.clone())?;
    loaded.tell_of_unused_files(context);
    let mut tasks = loaded.solver_tasks();
    // A problem with no cases gets its file, and the summary says that nothing has judged it.
    if !loaded.has_cases() {
        tasks.retain(|task| task.case().is_some_and(|it| it.expected != Expected::InvalidInput));
    }
    let programs = tasks.iter().flat_map(Task::programs).chain([&problem.solver]).collect();
    let build = build_for_bundling(workspace, programs, context)?;

    let failure = verify::first_failure(workspace, &tasks, &build, None, context)?;
    let tasks_for_file = if failure.is_none() { &tasks[..] } else { &[] };
    let mut result = bundle_built(workspace, problem, &build, tasks_for_file, context)?;
    if let BundleResult::Bundled(bundle) = &mut result {
        bundle.faults.extend(failure.map(BundleFault::SolverFails));
    }
    Ok(result)
}

/// Builds some programs, and meanwhile resolves the dependencies that the bundler will ask for.
pub fn build_for_bundling(
    workspace: &Workspace,
    programs: Vec<&Program>,
    context: &Context,
) -> Result<Build> {
    // The compiler's warnings are for verify to show, but a long build still gets its progress bar.
    let without_warnings = Context { inherit_stderr: context.inherit_stderr, ..context.silent() };
    thread::scope(|scope| {
        // The workspace keeps the graph for later, when any error in it will come up again.
        scope.spawn(|| _ = workspace.dependency_graph());
        build::build(workspace, programs, &without_warnings)
    })
}

/// Bundles a solver that `build` holds. The file has to pass `passed_tasks`, as the solver has.
pub fn bundle_built(
    workspace: &Workspace,
    problem: &Problem,
    build: &Build,
    passed_tasks: &[Task],
    context: &Context,
) -> Result<BundleResult> {
    if let Err(failure) = build.executable(&problem.solver) {
        return Ok(BundleResult::NotCompiled(CompileError::Solver(failure.message)));
    }

    let solver = problem.cargo_solver();
    let mut graph = workspace.dependency_graph()?;
    let reloaded;
    // Under watch, `cargo update` may have chosen other versions since the graph was resolved.
    if !graph.knows_all(build.artifacts(solver)) {
        reloaded = workspace.reload()?;
        graph = reloaded.dependency_graph()?;
    }
    let request = BundleRequest {
        graph: &graph.metadata,
        package: &solver.package,
        target: &solver.target,
        artifacts: build.artifacts(solver),
        build_scripts: build.build_scripts(solver),
        is_built_as_on_judge: build.is_as_on_judge(solver),
        profile: &problem.judge,
        marker: &file::marker(),
        rustc: &workspace::rustc(),
        rustc_version: &graph.compiler.description,
        rustc_release: &graph.compiler.release,
        cache_folder: &workspace.state_folder().join("bundler"),
        launcher: &context.launcher,
        cancel: &context.cancel,
    };
    // This comes first, since another version is the likeliest cause of any trouble that follows.
    for version in bundler::other_versions(&request)? {
        context.notify(Notice::OtherCrateVersion { judge: problem.judge.name.clone(), version });
    }

    // Judging is one more step after the bundler's.
    context.start("bundling", bundler::STEP_COUNT + 1);
    let bundle = match bundler::bundle(&request, &|| context.step())? {
        Bundling::Bundled(bundle) => bundle,
        Bundling::NotCompiled { compiler_message } => {
            return Ok(BundleResult::NotCompiled(CompileError::Bundle(compiler_message)));
        }
    };

    let mut faults = Vec::new();
    if let Proof::Differs { functions } = &bundle.finding.proof {
        faults.push(BundleFault::Differs(functions.clone()));
    }
    faults.extend(bundle.misfits.into_iter().map(BundleFault::Misfit));
    if let Some(file) = &bundle.executable {
        let failure = verify::first_failure(workspace, passed_tasks, build, Some(file), context)?;
        faults.extend(failure.map(BundleFault::FileFails));
    } else if !passed_tasks.is_empty() {
        let is_what_passed = build.sources_have_same_text();
        ensure!(is_what_passed, "{} was saved while it was being bundled; try again", problem.name);
    }
    context.step();

    Ok(BundleResult::Bundled(Box::new(CheckedBundle {
        source: file::seal(&bundle.source),
        solver_bytes: bundle.solver_bytes,
        judge: Arc::clone(&problem.judge),
        compiler: graph.compiler.release.clone(),
        pruning: bundle.pruning,
        finding: bundle.finding,
        checked_cases: count_checked_cases(problem, passed_tasks),
        faults,
    })))
}

/// A case with no answer is only run, unless an interactor rules on it.
fn count_checked_cases(problem: &Problem, tasks: &[Task]) -> usize {
    let is_checked = |case: &&Case| {
        problem.settings.interactor.is_some() || case.expected != Expected::NoAnswerNeeded
    };
    tasks.iter().filter_map(Task::case).filter(is_checked).count()
}
