//! Guesses which parts of the libraries a solver needs. A proof follows, so a guess may be wrong.
//!
//! `survey` divides the text into parts, `names` says which parts some code means, `reach` follows
//! that from the solver, and `cut` takes out the rest.

mod cut;
mod mentions;
mod names;
mod reach;
mod survey;

pub use cut::Pruned;
pub use reach::Guess;

use crate::source::Source;
use anyhow::Result;
use names::Names;
use std::collections::BTreeSet;
use survey::Part;

pub struct Pruner<'a> {
    source: Source<'a>,
    parts: Vec<Part>,
    names: Names,
}

impl<'a> Pruner<'a> {
    /// `barred` are the crates that must not be imported in passing.
    pub fn new(whole: &'a str, live_lines: &BTreeSet<usize>, barred: &[&str]) -> Result<Self> {
        let source = Source::parse(whole)?;
        let parts = survey::survey(&source, live_lines);
        Ok(Self { names: Names::new(&parts, barred), source, parts })
    }

    pub fn prune(&self, guess: &Guess) -> Pruned {
        cut::cut(
            &self.source,
            &self.parts,
            &reach::reach(&self.source, &self.parts, &self.names, guess),
        )
    }
}
