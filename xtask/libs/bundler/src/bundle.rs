//! The library's entry point: the order of the passes, and what comes of them.

use crate::assemble;
use crate::cache::{Cache, Key};
use crate::crates::{self, CrateCode, Library};
use crate::ladder::{Candidate, Ladder, Pruning};
use crate::libraries::Libraries;
use crate::misfit::{Misfit, misfits};
use crate::proof::{Finding, Precompiled, Proof, Prover, Subject};
use crate::request::BundleRequest;
use crate::rustc::{Compilation, Rustc};
use crate::{expand, on_judge, reuse, threads, trace};
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use sandbox::Executable;
use serde::{Deserialize, Serialize};
use std::iter;

/// How many times [`bundle()`] calls `on_step` at the most.
pub const STEP_COUNT: usize = 3;

/// The editions in which a bundle is tried beside its solver's, the preferred one first.
const JUDGE_EDITIONS: [Edition; 2] = [Edition::E2024, Edition::E2021];

/// How an attempt to bundle ended.
#[derive(Debug)]
pub enum Bundling {
    /// The text compiles in no edition, even with nothing pruned.
    NotCompiled {
        compiler_message: String,
    },
    Bundled(Box<Bundle>),
}

/// One source file that compiles. It has not been run on any case.
#[derive(Debug)]
pub struct Bundle {
    pub source: String,
    /// The size of the solver's own text, with its modules.
    pub solver_bytes: usize,
    pub pruning: Pruning,
    pub finding: Finding,
    /// The source as its judge would compile it, unless its crate's verdicts hold for it.
    pub executable: Option<Executable>,
    /// Why its judge would not take it.
    pub misfits: Vec<Misfit>,
}

/// The part of a [`Bundle`] that is slow to make, and so is cached.
#[derive(Serialize, Deserialize)]
struct Made {
    source: String,
    pruning: Pruning,
    finding: Finding,
}

/// Bundles a solver, and calls `on_step` after each slow step.
///
/// # Errors
///
/// Fails if the solver needs what no judge can run, such as native code or `env!`, if a file cannot
/// be read, or if the work is cancelled.
pub fn bundle(request: &BundleRequest, on_step: &dyn Fn()) -> Result<Bundling> {
    let cache = Cache::for_request(request)?;
    let mut solver = crates::read_solver(request)?;
    let libraries = Libraries::of(request, &solver, &cache)?;
    solver.dependencies = libraries.solver_dependencies.clone();
    let rustc = Rustc::new(request, &cache, &[&solver.text, &libraries.joined.text]);
    on_step();

    // A procedural macro may read anything, so no key can stand in for running it.
    let subject = Subject {
        rustc: &rustc,
        solver: &solver,
        libraries: &libraries,
        profile: request.profile,
        is_built_as_on_judge: request.is_built_as_on_judge,
    };
    let expanded = match expand::expand_solver(subject)? {
        Compilation::Succeeded(expanded) => expanded,
        Compilation::Failed(errors) => {
            return Ok(Bundling::NotCompiled { compiler_message: errors.rendered() });
        }
    };

    let key = cache
        .key("bundle")
        .with(&solver.origin)
        .with_text(&expanded.text)
        .with(libraries.digest)
        .with(libraries.linked_versions()?)
        .with(request.profile)
        .with(request.marker);
    let made = match cache.load(key) {
        Some(made) => made,
        None => match search(subject, &expanded, request.marker, on_step)? {
            Compilation::Succeeded(candidate) => remember(candidate, &cache, key)?,
            Compilation::Failed(errors) => {
                return Ok(Bundling::NotCompiled { compiler_message: errors.rendered() });
            }
        },
    };
    on_step();

    let Made { source, pruning, finding } = made;
    let submission = match on_judge::compile(subject, &source, &finding)? {
        Compilation::Succeeded(submission) => submission,
        Compilation::Failed(errors) => {
            return Ok(Bundling::NotCompiled { compiler_message: errors.rendered() });
        }
    };
    for code in libraries.all.iter().filter_map(Library::code).chain([&solver]) {
        ensure!(
            code.origin.inputs.are_unchanged(),
            "{} was saved while it was being bundled; try again",
            code.package_name
        );
    }
    Ok(Bundling::Bundled(Box::new(Bundle {
        misfits: misfits(request, &libraries, &submission, &finding),
        source: submission.source,
        executable: submission.executable,
        solver_bytes: solver.text.len(),
        pruning,
        finding,
    })))
}

/// Caches a bundle, unless its proof could not be made: the trouble may be gone the next time.
fn remember(candidate: Candidate, cache: &Cache, key: Key) -> Result<Made> {
    let made =
        Made { source: candidate.source, pruning: candidate.pruning, finding: candidate.finding };
    if !matches!(made.finding.proof, Proof::Impossible { .. }) {
        cache.store(key, &made)?;
    }
    Ok(made)
}

/// Finds the text to hand over, by the quickest way that works.
fn search(
    subject: Subject,
    expanded_solver: &CrateCode,
    marker: &str,
    on_step: &dyn Fn(),
) -> Result<Compilation<Candidate>> {
    let Subject { rustc, solver, libraries, .. } = subject;
    let solver_part =
        assemble::solver_part(expanded_solver, &libraries.all, &libraries.joined, marker)?;
    let mut editions = editions_to_try(subject);

    // The libraries are slow to compile the first time that they are met, and are cached after that.
    let (prover, (traced, precompiled)) = threads::both(
        || Prover::new(subject),
        || {
            let traced = trace::compile_libraries(rustc, libraries, &editions);
            (traced, precompile_likeliest_text(subject, &solver_part, &editions))
        },
    );
    let mut prover = prover?;
    prover.precompiled = precompiled;
    let traced = traced?;
    on_step();

    let live_functions = prover.live_library_functions();
    let reuse_key =
        live_functions.map(|live| reuse::key(rustc.cache, libraries, &live, solver.origin.edition));
    if let Some(key) = reuse_key
        && let Some(earlier) = reuse::load(rustc.cache, key, &solver_part)?
        && let Some(candidate) =
            Ladder::new(&prover, &solver_part, &editions).attempt(earlier.text, earlier.pruning)?
    {
        reuse::store_as_latest(subject, &candidate)?;
        return Ok(Compilation::Succeeded(candidate));
    }

    let mut whole = libraries.joined.text.clone();
    let mut live_lines = None;
    if let Some(traced) = traced {
        whole = traced.text()?;
        live_lines = traced.live_lines(rustc, libraries, &solver_part, solver.origin.edition)?;
        // Repairs go by the errors of the first edition, which must be one that the libraries suit.
        editions.sort_by_key(|&edition| edition != traced.edition);
    }
    let mut result = Ladder::new(&prover, &solver_part, &editions).descend(
        libraries,
        &whole,
        live_lines.as_ref(),
    )?;

    if let Compilation::Succeeded(candidate) = &mut result {
        prover.double_check(&mut candidate.finding)?;
        // A lighter pruning may have been forced by something that the next solver does not have.
        if let Some(key) = reuse_key
            && candidate.pruning == Pruning::Live
        {
            reuse::store(rustc.cache, key, candidate, &solver_part)?;
            reuse::store_as_latest(subject, candidate)?;
        }
    }
    Ok(result)
}

/// Compiles the solver with the pruned libraries that it had last time, which most saves leave as
/// they were. That is only a head start: if anything goes wrong here, it will again when it counts.
fn precompile_likeliest_text(
    subject: Subject,
    solver_part: &str,
    editions: &[Edition],
) -> Option<Precompiled> {
    let (libraries, finding) = reuse::load_latest(subject)?;
    let text = assemble::put_together(solver_part, &libraries).ok()?;
    // What `on_judge` makes goes into the cache, where it is found if the text turns out to be the one.
    let (precompiled, _) = threads::both(
        || Precompiled::new(subject, text.clone(), editions),
        || on_judge::compile(subject, &text, &finding),
    );
    precompiled.ok()
}

/// The solver's own edition, and then the others that its judge has.
fn editions_to_try(subject: Subject) -> Vec<Edition> {
    let own = subject.solver.origin.edition;
    let is_wanted = |&edition: &Edition| edition != own && subject.profile.has_edition(edition);
    iter::once(own).chain(JUDGE_EDITIONS.into_iter().filter(is_wanted)).collect()
}
