//! Programs timed in turn, round after round.

use super::workload::Goal;
use crate::caller::Caller;
use crate::model::{End, Executable, Limits, Usage};
use crate::sandbox::{Job, Sandbox, Streams};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::time::Duration;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(60),
    memory_kib: 4 << 20,
    output_bytes: 1 << 30,
};

/// One program on one input.
pub struct Entry {
    pub label: String,
    pub executable: Executable,
    pub input: Utf8PathBuf,
    pub role: Role,
    /// What the first entry should achieve against this one.
    pub goal: Option<Goal>,
    /// One for each round.
    pub usages: Vec<Usage>,
}

#[derive(PartialEq)]
pub enum Role {
    /// It must print what the first entry prints.
    Rival,
    /// It prints something else, and is there for its time.
    Yardstick,
}

impl Entry {
    pub fn new(label: &str, executable: &Executable, input: &Utf8Path, role: Role) -> Self {
        let (label, executable, input) = (label.into(), executable.clone(), input.into());
        Self { label, executable, input, role, goal: None, usages: Vec::new() }
    }

    /// The same, with `cat` feeding it.
    pub fn piped(&self) -> Self {
        let shell =
            Executable(vec!["sh".into()]).with(["-c", r#"cat "$0" | "$@""#, self.input.as_str()]);
        let label = format!("{}, piped", self.label);
        Self::new(&label, &shell.with(&self.executable.0), &self.input, Role::Yardstick)
    }

    pub fn seconds(&self) -> Spread {
        Spread::of(self.usages.iter().map(|usage| usage.wall.as_secs_f64()))
    }

    /// This one's time over the other's, round by round, so that a slow spell touches both.
    pub fn over(&self, other: &Self) -> Spread {
        Spread::of(
            self.usages.iter().zip(&other.usages).map(|(a, b)| a.wall.div_duration_f64(b.wall)),
        )
    }
}

/// Checks that rivals agree, which also warms the caches, and then times all in turn for `rounds`.
pub fn race(
    sandbox: &mut Sandbox,
    entries: &mut [Entry],
    rounds: usize,
    caller: &Caller,
) -> Result<()> {
    let mut answer = None;
    for round in 0..=rounds {
        for entry in entries.iter_mut() {
            let job = sandbox.job("bench", entry.executable.clone(), LIMITS);
            let streams = if round == 0 { Streams::Files } else { Streams::Mute };
            let job = Job { stdin: Some(entry.input.clone()), streams, ..job };
            let run = sandbox.run(&job)?;
            ensure!(run.end == End::Exited(0), "{} {}", entry.label, run.end);
            if round > 0 {
                entry.usages.push(run.usage);
            } else if entry.role == Role::Rival {
                let digest = bytewise::digest(&job.printed.stdout)?;
                ensure!(*answer.get_or_insert(digest) == digest, Disagreement(entry.label.clone()));
            }
        }
        caller.step();
    }
    Ok(())
}

#[derive(Debug)]
pub struct Disagreement(String);

impl std::fmt::Display for Disagreement {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} gives another answer than ours", self.0)
    }
}

/// A median, between its quartiles.
#[derive(Debug, PartialEq)]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let [low, median, high] = [1, 2, 3].map(|quarter| values[values.len() * quarter / 4]);
        Self { low, median, high }
    }
}

#[cfg(test)]
mod tests {
    use super::Spread;

    #[test]
    fn a_spread_is_the_quartiles() {
        let spread = Spread::of([7.0, 1.0, 5.0, 3.0, 2.0, 6.0, 4.0].into_iter());
        assert_eq!(spread, Spread { low: 2.0, median: 4.0, high: 6.0 });
    }
}
