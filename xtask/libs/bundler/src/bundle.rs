//! The library's entry point: the order of the passes, and what comes of them.

use crate::assemble;
use crate::budget::{Budget, OutOfTime};
use crate::crates::{self, Library, Origin};
use crate::ladder::{Candidate, Ladder, Outcome, Pruning};
use crate::libraries::Libraries;
use crate::misfit::{Misfit, misfits};
use crate::proof::{Finding, Proof, Prover, Subject};
use crate::request::BundleRequest;
use crate::rustc::{Compilation, Rustc};
use crate::{expand, on_judge, refusal, reuse, threads, trace};
use anyhow::{Result, ensure};
use cargo_metadata::Edition;
use files::Cache;
use sandbox::Executable;
use std::collections::BTreeSet;
use std::time::Instant;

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

/// Bundles a solver, and calls `on_step` after each slow step.
///
/// # Errors
///
/// Fails if the solver needs what no judge can run, such as native code or `env!`, if a file cannot
/// be read, or if the work is cancelled.
pub fn bundle(request: &BundleRequest, on_step: &dyn Fn()) -> Result<Bundling> {
    let cache = open_cache(request)?;
    let budget = Budget::new(request.cancel);
    let mut solver = crates::read_solver(request)?;
    let mut needed = BTreeSet::new();
    loop {
        // Only the first round counts its steps, since their number is fixed.
        let on_step = if needed.is_empty() { on_step } else { &|| {} };
        let started = Instant::now();
        let libraries = Libraries::of(request, &solver, &needed, &cache)?;
        budget.spend(started.elapsed());
        solver.dependencies = libraries.solver_dependencies.clone();
        on_step();

        let rustc = Rustc::new(request, &cache, &budget, &[&solver.text, &libraries.joined.text]);
        let subject = Subject {
            rustc: &rustc,
            solver: &solver,
            libraries: &libraries,
            profile: request.profile,
        };
        let name_culprit = |error: anyhow::Error| match libraries.largest() {
            Some(largest) if error.is::<OutOfTime>() => {
                refusal::not_bundled(&libraries, largest, error)
            }
            _ => error,
        };
        match find_text(subject, on_step).map_err(name_culprit)? {
            Outcome::Needs(more) => needed.extend(more),
            Outcome::NotCompiled(compiler_message) => {
                return Ok(Bundling::NotCompiled { compiler_message });
            }
            Outcome::Found(candidate) => {
                on_step();
                return finish(subject, candidate).map_err(name_culprit);
            }
        }
    }
}

/// Finds the text to hand over, in the cache if it is there.
fn find_text(subject: Subject, on_step: &dyn Fn()) -> Result<Outcome> {
    let Subject { rustc, solver, libraries, profile } = subject;
    // A procedural macro may read anything, so no key can stand in for running it.
    let expanded = match expand::expand_solver(subject)? {
        Compilation::Succeeded(expanded) => expanded,
        Compilation::Failed(errors) => return Ok(Outcome::NotCompiled(errors.rendered())),
    };
    let marker = rustc.request.marker;
    let key = rustc
        .cache
        .key("bundle")
        .with(&solver.origin)
        .with_text(&expanded.text)
        .with(libraries.digest)
        .with(libraries.linked_versions()?)
        .with(profile)
        .with(marker);
    if let Some(outcome) = rustc.cache.load(key) {
        return Ok(outcome);
    }

    let solver_part = assemble::solver_part(&expanded, &libraries.all, &libraries.joined, marker)?;
    let outcome = search(subject, &solver_part, on_step)?;
    // Whatever has kept a proof from being made may be gone the next time.
    let may_pass = match &outcome {
        Outcome::Found(candidate) => matches!(candidate.finding.proof, Proof::Impossible { .. }),
        Outcome::NotCompiled(_) => true,
        Outcome::Needs(_) => false,
    };
    if !may_pass {
        rustc.cache.store(key, &outcome)?;
    }
    Ok(outcome)
}

fn finish(subject: Subject, candidate: Candidate) -> Result<Bundling> {
    let Subject { rustc, solver, libraries, .. } = subject;
    let Candidate { source, pruning, finding, .. } = candidate;
    let submission = match on_judge::compile(subject, &source, &finding)? {
        Compilation::Succeeded(submission) => submission,
        Compilation::Failed(errors) => {
            return Ok(Bundling::NotCompiled { compiler_message: errors.rendered() });
        }
    };
    for code in libraries.all.iter().filter_map(Library::code).chain([solver]) {
        let Origin { inputs, crate_name, .. } = &code.origin;
        ensure!(
            inputs.are_unchanged(),
            "{crate_name} was saved while it was being bundled; try again"
        );
    }
    Ok(Bundling::Bundled(Box::new(Bundle {
        misfits: misfits(rustc.request, libraries, &submission, &finding),
        source: submission.source,
        executable: submission.executable,
        solver_bytes: solver.text.len(),
        pruning,
        finding,
    })))
}

/// Looks for a text, by the quickest way that works.
fn search(subject: Subject, solver_part: &str, on_step: &dyn Fn()) -> Result<Outcome> {
    let Subject { rustc, solver, libraries, .. } = subject;
    let mut editions = editions_to_try(subject);

    // The libraries are slow to compile the first time that they are met, and are cached after that.
    // If some are absent, their text may yet change, and so it is not compiled ahead of its use.
    let compile_traced = || trace::compile_libraries(rustc, libraries, &editions);
    let (prover, _) = threads::both(
        || Prover::new(subject),
        || libraries.absent().is_empty().then(compile_traced),
    );
    let prover = prover?;
    on_step();

    let mut running = libraries.absent();
    running.retain(|&id| prover.runs_code_of(&libraries.all[id].name));
    if let Some(refusal) = running.iter().find_map(|&id| refusal::unsupported(libraries, id)) {
        return Err(refusal);
    }
    if let Some(needs) = Outcome::needing(libraries, &running) {
        return Ok(needs);
    }

    let live_functions = prover.live_library_functions();
    let reuse_key = live_functions.map(|live| reuse::key(rustc.cache, libraries, &live, &editions));
    if let Some(key) = reuse_key
        && let Some(earlier) = reuse::load(rustc.cache, key, solver_part)?
    {
        // What `on_judge` makes goes into the cache, where it is found if this text is proved.
        let source = assemble::put_together(solver_part, &earlier.text)?;
        let (outcome, _) = threads::both(
            || Ladder::new(&prover, solver_part, &editions).attempt(&earlier.text, Pruning::Live),
            || on_judge::compile(subject, &source, &earlier.finding),
        );
        if let Some(found @ Outcome::Found(_)) = outcome? {
            return Ok(found);
        }
    }

    let mut whole = libraries.joined.text.clone();
    let mut live_lines = None;
    if let Some(traced) = compile_traced()? {
        whole = traced.text()?;
        live_lines = traced.live_lines(rustc, libraries, solver_part, solver.origin.edition)?;
        // Repairs go by the errors of the first edition, which must be one that the libraries suit.
        editions.sort_by_key(|&edition| edition != traced.edition);
    }
    let mut outcome =
        Ladder::new(&prover, solver_part, &editions).descend(&whole, live_lines.as_ref())?;

    if let Outcome::Found(candidate) = &mut outcome {
        prover.double_check(&mut candidate.finding)?;
        // A lighter pruning may have been forced by something that the next solver does not have.
        if let Some(key) = reuse_key
            && candidate.pruning == Pruning::Live
        {
            reuse::store(rustc.cache, key, candidate, solver_part)?;
        }
    }
    Ok(outcome)
}

/// The judge's editions and the solver's own, in the order in which they are preferred.
fn editions_to_try(subject: Subject) -> Vec<Edition> {
    let own = subject.solver.origin.edition;
    let is_wanted = |&edition: &Edition| edition != own && subject.profile.has_edition(edition);
    let mut editions = vec![own];
    editions.extend(JUDGE_EDITIONS.into_iter().filter(is_wanted));
    editions.sort_by_key(|&edition| !subject.profile.has_edition(edition));
    editions
}

/// The compiler and this program are in every key.
fn open_cache(request: &BundleRequest) -> Result<Cache> {
    // Another build of this program may bundle in another way. The launcher is that program, and
    // is still there when the file from which we were started has been replaced.
    let program = fs_err::metadata(request.launcher.program())?;
    let tools = format!("{} {} {:?}", request.rustc_version, program.len(), program.modified()?);
    Ok(Cache::open(request.cache_folder, &tools)?)
}
