//! Holds the jury to the fixtures before it is trusted.
//!
//! A jury that shares the solver's mistake would find nothing, and report a pass. But a brute force
//! is not meant for a judge's largest cases, so a case that it cannot answer must not count against it.

use super::ask::{Jury, JuryFailure, Reply};
use anyhow::Result;
use judge::{Case, Judgement};
use packages::Suite;
use sandbox::{Limits, Sandbox, Termination};
use std::time::{Duration, Instant};

const CPU_TIME_PER_CASE: Duration = Duration::from_millis(500);
const TOTAL_TIME: Duration = Duration::from_secs(3);

pub enum Audit<'a> {
    Agrees(Agreement<'a>),
    /// The first case whose answer the jury contradicts. The judgement is on the jury's output.
    Contradicts {
        case: &'a str,
        judgement: Box<Judgement>,
    },
}

/// What became of the fixtures with answers, when the jury has contradicted none.
#[derive(Default)]
pub struct Agreement<'a> {
    pub agreed: usize,
    /// How many took the jury too much time or memory.
    pub too_big: usize,
    /// The names of those on which it failed in any other way, the smallest first.
    pub crashes: Vec<(&'a str, JuryFailure)>,
}

/// Has the jury answer the fixtures, the smallest first, for as long as the time lasts.
pub fn audit<'a>(jury: &Jury, suite: &'a Suite, sandbox: &mut Sandbox) -> Result<Audit<'a>> {
    let limits = Limits { cpu: CPU_TIME_PER_CASE, wall: TOTAL_TIME, ..jury.rules.referee_limits() };
    let started = Instant::now();
    let mut agreement = Agreement::default();
    for case in smallest_first(suite) {
        if started.elapsed() > TOTAL_TIME {
            agreement.too_big += 1;
            continue;
        }
        let prepared = judge::prepare(sandbox, case)?;
        match jury.answer(sandbox, &prepared, limits)? {
            Reply::Printed(output) => {
                let judgement = Box::new(jury.assess(sandbox, case, &output)?);
                if !judgement.is_accepted() {
                    return Ok(Audit::Contradicts { case: &case.name, judgement });
                }
                agreement.agreed += 1;
            }
            Reply::Failed(JuryFailure::Crashed { termination: Termination::Killed(_), .. }, _) => {
                agreement.too_big += 1;
            }
            Reply::Failed(failure, _) => agreement.crashes.push((&case.name, failure)),
            Reply::MissingRole(missing) => return Err(missing.into()),
        }
    }
    Ok(Audit::Agrees(agreement))
}

/// The cases that have answers.
pub fn smallest_first(suite: &Suite) -> Vec<&Case> {
    let mut cases: Vec<&Case> = suite.valid().filter(|case| case.answer().is_some()).collect();
    cases.sort_by_cached_key(|case| case.input.size().unwrap_or(0));
    cases
}
