//! Searches the jury's random inputs for one that a solution fails, and shrinks it.

mod audit;
mod draws;
mod failure;
mod shrink;
mod trial;

pub use failure::Failure;
pub use trial::{RAMP, SHRINKING_TIME};

use crate::build;
use crate::caller::Caller;
use crate::import::cases;
use crate::judge;
use crate::jury::{Explanation, Jury, MissingRole};
use crate::model::{Judgement, Verdict};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use camino::Utf8Path;
use failure::Saved;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use trial::{Stress, Trial};

/// Unless told how many inputs to try, whichever of these comes first ends the search.
const DEFAULT_RUNS: usize = 2000;
const DEFAULT_TIME: Duration = Duration::from_secs(6);

pub struct Options {
    pub seed: u64,
    pub runs: Option<NonZeroUsize>,
    /// A known-wrong solution, to try in place of the solver.
    pub solution: Option<String>,
}

pub enum Event<'a> {
    NotCompiled(Judgement),
    Passed {
        inputs: usize,
        different: usize,
        time: Duration,
    },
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
    let (jury, program) = (problem.jury()?, problem.solution(options.solution.as_deref())?);
    let build = build::build(workspace, [jury, program], caller)?;
    let solution = match build.executable(program) {
        Ok(solution) => solution,
        Err(judgement) => return report(Event::NotCompiled(judgement)).map(|()| false),
    };
    let rules =
        build.rules(problem)?.under(cases::flags_for(&problem.fixtures, "stress/")?.as_ref());
    let stress =
        Stress { jury: Jury { executable: build.executable(jury)?, rules: &rules }, solution };
    if let Some((case, judgement)) =
        audit::audit(&stress.jury, &cases::find(&problem.fixtures)?, caller)?
    {
        return report(Event::Contradicted(case, judgement)).map(|()| false);
    }

    let (started, mut passed) = (Instant::now(), Vec::new());
    let Some(failure) = search(&stress, options, &mut passed, caller)? else {
        let (inputs, different) = (passed.len(), HashSet::<u64>::from_iter(passed).len());
        return report(Event::Passed { inputs, different, time: started.elapsed() }).map(|()| true);
    };
    report(Event::Found(&failure, passed.len() + 1))?;
    match failure.judgement.verdict {
        Verdict::JudgeError => report(Event::Shrunk(&failure, 0))?,
        _ => follow_up(
            &stress,
            failure,
            options.solution.is_none().then_some(&problem.fixtures),
            caller,
            report,
        )?,
    }
    Ok(false)
}

/// Saves the failure before anything else, and in the end replaces it by a smaller one.
fn follow_up(
    stress: &Stress,
    found: Failure,
    fixtures: Option<&Utf8Path>,
    caller: &Caller,
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    // A folder that takes nothing is reported at the second try, after the failure.
    let first = fixtures.and_then(|fixtures| found.save(fixtures).ok());
    report(Event::Shrinking(&found, first.as_ref().map(|saved| &*saved.input)))?;
    let found_bytes = found.input.len();
    let smallest = stress.shrink(found, caller)?;
    report(Event::Shrunk(&smallest, found_bytes))?;
    if let Some(saved) = fixtures.map(|fixtures| smallest.save(fixtures)).transpose()? {
        first.filter(|first| first.input != saved.input).map(Saved::undo).transpose()?;
        report(Event::Saved(&saved.input))?;
    }
    match stress.jury.explain(&smallest.input[..], &caller.cancel) {
        Err(error) if error.is::<MissingRole>() => Ok(()),
        explanation => report(Event::Explained(explanation?)),
    }
}

/// The first failure. `passed` gets a digest of each input before it.
fn search(
    stress: &Stress,
    options: &Options,
    passed: &mut Vec<u64>,
    caller: &Caller,
) -> Result<Option<Failure>> {
    let (most, started) = (options.runs.map_or(DEFAULT_RUNS, NonZeroUsize::get), Instant::now());
    caller.stage("stressing", most);
    let trial = |judge: &mut _, run| stress.trial(judge, options.seed, run);
    let failure = judge::in_order(&caller.cancel, judge::cores(), most, trial, |trial| {
        match trial {
            Trial::Failed(failure) => return Ok(ControlFlow::Break(Some(*failure))),
            Trial::Passed(digest) => passed.push(digest),
        }
        caller.step();
        let out_of_time = options.runs.is_none() && started.elapsed() > DEFAULT_TIME;
        Ok(if out_of_time { ControlFlow::Break(None) } else { ControlFlow::Continue(()) })
    });
    Ok(failure?.flatten())
}
