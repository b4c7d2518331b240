//! Searches the jury's random inputs for one that a solution fails, and shrinks it.

mod draws;
mod shrink;
mod trial;

pub use trial::{Failure, RAMP};

use crate::build;
use crate::caller::Caller;
use crate::judge;
use crate::jury::{Explanation, Jury, MissingRole};
use crate::model::{Judgement, Verdict};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use camino::Utf8PathBuf;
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
    /// With the input's number, counted from 1, and its size before shrinking.
    Failed {
        failure: &'a Failure,
        run: usize,
        found_bytes: usize,
    },
    Saved(Utf8PathBuf),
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
    let jury = Jury { executable: build.executable(jury)?, rules: &build.rules(problem)? };
    let stress = Stress { jury, solution };

    let (started, mut passed) = (Instant::now(), Vec::new());
    let Some(mut failure) = search(&stress, options, &mut passed, caller)? else {
        let (inputs, different) = (passed.len(), HashSet::<u64>::from_iter(passed).len());
        return report(Event::Passed { inputs, different, time: started.elapsed() }).map(|()| true);
    };
    let (run, found_bytes) = (passed.len() + 1, failure.input.len());
    if failure.judgement.verdict == Verdict::JudgeError {
        return report(Event::Failed { failure: &failure, run, found_bytes }).map(|()| false);
    }
    caller.stage(format!("shrinking input {run} of seed {}", options.seed), shrink::BUDGET);
    failure = stress.shrink(failure, caller)?;
    report(Event::Failed { failure: &failure, run, found_bytes })?;
    if options.solution.is_none() {
        report(Event::Saved(failure.save(&problem.fixtures)?))?;
    }
    match stress.jury.explain(&failure.input[..], &caller.cancel) {
        Err(error) if error.is::<MissingRole>() => Ok(false),
        explanation => report(Event::Explained(explanation?)).map(|()| false),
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
