//! Holds the jury to the fixtures: a jury that shares the solver's mistake would find nothing.

use crate::caller::Caller;
use crate::files;
use crate::judge::{Judge, cleaned};
use crate::jury::{Jury, Reply};
use crate::model::{Expected, Judgement, Limits, Suite};
use crate::text::plural;
use anyhow::Result;
use std::time::{Duration, Instant};

/// For one case, and for them all. Brute force is not meant for a judge's largest.
const PATIENCE: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(3)];

/// The first case whose answer the jury contradicts, with the evidence.
pub fn audit<'a>(
    jury: &Jury,
    suite: &'a Suite,
    caller: &Caller,
) -> Result<Option<(&'a str, Judgement)>> {
    if jury.rules.interactor.is_some() {
        return Ok(None);
    }
    let answered = suite.valid().filter_map(|case| {
        if let Expected::Answer(answer) = &case.expected { Some((case, answer)) } else { None }
    });
    let mut cases = Vec::from_iter(answered);
    cases.sort_by_cached_key(|(case, _)| files::length(&case.input).unwrap_or(0));
    let limits = Limits { cpu: PATIENCE[0], wall: PATIENCE[1], ..jury.rules.jury_limits() };
    let (mut judge, started, mut agreed) = (Judge::start(&caller.cancel)?, Instant::now(), 0);
    for (case, answer) in cases.iter().take_while(|_| started.elapsed() < PATIENCE[1]) {
        let input = cleaned(&case.input, judge.sandbox.scratch.join("clean.in"))?;
        let Reply { output, fault: None } = jury.answer(&mut judge.sandbox, &input, limits)? else {
            continue;
        };
        match judge.assess(&input, &output, answer, &jury.rules.under(case.flags.as_ref()))? {
            judgement if judgement.is_accepted() => agreed += 1,
            mut judgement => {
                judgement.notes.iter_mut().for_each(|note| note.whole = None);
                return Ok(Some((&case.name, judgement)));
            }
        }
    }
    if agreed < cases.len() {
        let (fixtures, skipped) = (plural(agreed, "fixture"), cases.len() - agreed);
        caller.note(format!(
            "The jury agrees with {fixtures}; {skipped} skipped, as too big for it to answer."
        ));
    }
    Ok(None)
}
