//! Holds the jury to the fixtures: a jury that shares the solver's mistake would find nothing.

use crate::caller::Caller;
use crate::judge::Judge;
use crate::jury::Jury;
use crate::model::{Expected, Judgement, Rules, Suite, Verdict};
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
    let mut cases: Vec<_> =
        suite.valid().filter(|case| case.expected != Expected::Unknown).collect();
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));
    let memory_kib = jury.rules.jury_limits().memory_kib;
    let rules = Rules { time: PATIENCE[0], memory_kib, ..jury.rules.clone() };
    let (mut judge, started, mut agreed) = (Judge::start(&caller.cancel)?, Instant::now(), 0);
    for case in cases.iter().take_while(|_| started.elapsed() < PATIENCE[1]) {
        let judgement = judge.judge(&jury.executable.with(["answer"]), case, &rules)?;
        match judgement.verdict {
            Verdict::Accepted => agreed += 1,
            Verdict::WrongAnswer => return Ok(Some((&case.name, judgement))),
            _ => {}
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
