//! Searches the jury's random inputs for one that a solution fails, and shrinks it.

mod audit;
mod draws;
mod failure;
mod shrink;
mod trial;

pub use failure::Failure;
pub use trial::{Pass, RAMP, SHRINKING_TIME, Sizes};

use crate::build;
use crate::caller::Caller;
use crate::import::cases;
use crate::judge;
use crate::jury::{Explanation, Jury, MissingRole};
use crate::model::{Judgement, Verdict};
use crate::workspace::{Problem, Profile, Workspace};
use anyhow::Result;
use camino::Utf8Path;
use failure::Saved;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use trial::{Stress, Trial};

/// Unless told how many inputs to try, whichever of these comes first ends the search.
const DEFAULT_RUNS: usize = 2000;
const LARGEST_RUNS: usize = 20;
const DEFAULT_TIME: Duration = Duration::from_secs(6);

pub struct Options {
    pub seed: u64,
    pub sizes: Sizes,
    pub runs: Option<NonZeroUsize>,
    /// A known-wrong solution, to try in place of the solver.
    pub solution: Option<String>,
}

pub enum Event<'a> {
    NotCompiled(Judgement),
    Passed(&'a [Pass], Duration),
    /// The jury's answer is not this fixture's.
    Contradicted(&'a str, Judgement),
    /// With the input's number, counted from 1.
    Found(&'a Failure, usize),
    /// With the place where the failure is safe meanwhile.
    Shrinking(&'a Failure, Option<&'a Utf8Path>),
    /// The failure at its smallest, and its size when it was found.
    Shrunk(&'a Failure, usize),
    Saved(&'a Utf8Path),
    Explained(Explanation),
}

/// Whether every input passed.
pub fn stress(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
    caller: &Caller,
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<bool> {
    let program = problem.solution(options.solution.as_deref())?;
    if problem.generator.is_none() {
        problem.jury()?;
    }
    let build = build::build(
        workspace,
        problem.jurors().chain(problem.referees()).chain([program]),
        caller,
    )?;
    let solution = match build.executable(program) {
        Ok(solution) => solution,
        Err(judgement) => return report(Event::NotCompiled(judgement)).map(|()| false),
    };
    // A broken jury is a set-up error, and any other broken referee a `JE`.
    problem.jury.iter().try_for_each(|jury| build.referee(jury).map(drop))?;
    let mut jury = match Jury::of(problem, &build) {
        Ok(jury) => jury,
        Err(judgement) => return report(Event::NotCompiled(judgement)).map(|()| false),
    };
    jury.rules = jury.rules.under(cases::flags_for(&problem.fixtures, "stress/")?.as_ref());
    let stress = Stress { jury, solution, sizes: options.sizes };
    if options.sizes == Sizes::Growing {
        if problem.brute_force.as_ref().is_some_and(|brute| {
            bytewise::identical(brute.source(), program.source()).is_ok_and(|same| same)
        }) {
            caller.note(
                "warning: the brute force is still a copy of the solver, so they agree on anything",
            );
        }
        if let Some((case, judgement)) =
            audit::audit(&stress.jury, &cases::find(&problem.fixtures)?, caller)?
        {
            return report(Event::Contradicted(case, judgement)).map(|()| false);
        }
    }

    let (started, mut passes) = (Instant::now(), Vec::new());
    let Some(found) = search(&stress, options, &mut passes, caller)? else {
        return report(Event::Passed(&passes, started.elapsed())).map(|()| true);
    };
    report(Event::Found(&found, passes.len() + 1))?;
    if found.judgement.verdict == Verdict::JudgeError {
        return report(Event::Shrunk(&without_pointers(found), 0)).map(|()| false);
    }

    // It is saved before anything else, and in the end replaced by a smaller one. A folder that
    // takes nothing is reported at that second try, after the failure.
    let folder =
        problem.fixtures.join(if options.sizes == Sizes::Growing { "stress" } else { "limits" });
    let save =
        |failure: &Failure| options.solution.is_none().then(|| failure.save(&folder)).transpose();
    let (first, found_bytes, mut failure) =
        (save(&found).ok().flatten(), found.input.len(), without_pointers(found));
    if options.sizes == Sizes::Growing {
        report(Event::Shrinking(&failure, first.as_ref().map(|saved| &*saved.input)))?;
        failure = without_pointers(match stress.jury.records_draws() {
            true => stress.shrink(failure, caller)?,
            false => stress.resample(failure, options.seed, passes.len() + 1, caller)?,
        });
    }
    if matches!(failure.judgement.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        let checked = program.in_profile(Profile::Quick);
        let build = build::build(workspace, [&checked], &caller.deaf()).ok();
        stress.examine(
            &mut failure,
            build.as_ref().and_then(|build| build.built(&checked)),
            caller,
        )?;
    }
    report(Event::Shrunk(&failure, found_bytes))?;
    if let Some(saved) = save(&failure)? {
        first.filter(|first| first.input != saved.input).map(Saved::undo).transpose()?;
        report(Event::Saved(&saved.input))?;
    }
    match (options.sizes == Sizes::Growing)
        .then(|| stress.jury.explain(&failure.input[..], &caller.cancel))
    {
        Some(Err(error)) if error.is::<MissingRole>() => Ok(false),
        Some(explanation) => report(Event::Explained(explanation?)).map(|()| false),
        None => Ok(false),
    }
}

/// The files that its notes quote have gone with their sandbox.
fn without_pointers(mut failure: Failure) -> Failure {
    failure.judgement.notes.iter_mut().for_each(|note| note.whole = None);
    failure
}

/// The first failure. `passes` gets each input before it.
fn search(
    stress: &Stress,
    options: &Options,
    passes: &mut Vec<Pass>,
    caller: &Caller,
) -> Result<Option<Failure>> {
    // The largest inputs go one at a time, so that their times are true.
    let (runs, jobs) = if options.sizes == Sizes::Growing {
        (DEFAULT_RUNS, judge::cores())
    } else {
        (LARGEST_RUNS, NonZeroUsize::MIN)
    };
    let (most, started) = (options.runs.map_or(runs, NonZeroUsize::get), Instant::now());
    caller.stage("stressing", most);
    let trial = |judge: &mut _, run| stress.trial(judge, options.seed, run);
    let failure = judge::in_order(&caller.cancel, jobs, most, trial, |trial| {
        match trial {
            Trial::Failed(failure) => return Ok(ControlFlow::Break(Some(*failure))),
            Trial::Passed(pass) => passes.push(pass),
        }
        caller.step();
        let out_of_time = options.runs.is_none() && started.elapsed() > DEFAULT_TIME;
        Ok(if out_of_time { ControlFlow::Break(None) } else { ControlFlow::Continue(()) })
    });
    Ok(failure?.flatten())
}
