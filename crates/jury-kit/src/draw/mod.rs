//! Random draws, recorded so that a failing input can be shrunk.
//!
//! Each draw is an *offset* from the simplest choice. `cargo xtask stress` lowers and deletes offsets
//! and replays the generator on the result. So whatever offsets a method is given, it must return a
//! legal value. And users keep seeds, so no method may ever change what it takes from a seed.
//!
//! A method with shapes, such as `tree`, records only what came out and not how it was chosen. A
//! path is then just some edges, and can lose any one of them.

mod chance;
mod graphs;
mod integers;
mod lists;
mod orders;
mod record;
#[cfg(test)]
mod tests;
mod words;

use chance::Chance;
use lists::ShapedItem;
use record::Record;
use std::ops::RangeInclusive;

/// A generator's source of chance. The same seed gives the same draws on every platform.
///
/// ```
/// let mut draw = jury_kit::Draw::seeded(1, 100);
/// let n = draw.size(1..=8);
/// let word = draw.word(n, "ab");
/// let edges = draw.tree(n);
/// assert_eq!((word.len(), edges.len()), (n, n - 1));
/// ```
#[derive(Debug)]
pub struct Draw {
    source: Source,
    /// This is `None` unless somebody is going to read it, since it is larger than the input.
    record: Option<Record>,
    shaped_item: Option<ShapedItem>,
}

#[derive(Debug)]
enum Source {
    Random(Chance),
    Replay(std::vec::IntoIter<u64>),
}

impl Draw {
    /// Random draws. `scale` runs from 0, for tiny sizes, to 100, for their full ranges.
    pub fn seeded(seed: u64, scale: u32) -> Self {
        Self::new(Source::Random(Chance::growing(seed, scale)))
    }

    pub(crate) fn largest(seed: u64) -> Self {
        Self::new(Source::Random(Chance::largest(seed)))
    }

    /// The given offsets, each cut to its range, and then zeros.
    pub(crate) fn replay(offsets: Vec<u64>) -> Self {
        Self::new(Source::Replay(offsets.into_iter()))
    }

    fn new(source: Source) -> Self {
        Self { source, record: None, shaped_item: None }
    }

    pub(crate) fn start_recording(&mut self) {
        self.record = Some(Record::default());
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    /// Whether this input is for `stress --largest`, where no brute force has to answer it. It costs
    /// nothing, and draws nothing.
    ///
    /// ```
    /// let mut draw = jury_kit::Draw::seeded(1, 100);
    /// let most = if draw.is_largest() { 200_000 } else { 8 };
    /// assert!(draw.size(1..=most) <= 8);
    /// ```
    pub fn is_largest(&self) -> bool {
        matches!(&self.source, Source::Random(chance) if chance.is_largest())
    }

    /// A length or a count. It starts near the low end and grows as a stress run goes on.
    /// Under `stress --largest` it is always at the high end.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "cannot draw from {range:?}");
        let span = (range.end() - range.start()) as u64;
        let size = range.start() + self.offset(span, |chance| chance.size(span)) as usize;
        if let Some(record) = &mut self.record
            && span > 0
        {
            record.mark_as_count(size);
        }
        size
    }

    /// One of `choices`, each as likely as the next. It shrinks towards the first.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        let span = choices.len().checked_sub(1).expect("cannot pick from nothing") as u64;
        choices[self.offset(span, |chance| chance.up_to(span)) as usize].clone()
    }

    /// Makes and records one draw, from 0 to `span`.
    #[track_caller]
    fn offset(&mut self, span: u64, random: impl FnOnce(&mut Chance) -> u64) -> u64 {
        let offset = match &mut self.source {
            Source::Random(chance) => random(chance),
            Source::Replay(offsets) => offsets.next().unwrap_or(0).min(span),
        };
        self.note(offset, span);
        offset
    }

    /// Makes `count` draws from 0 to `span`, which the caller is to record once it has made them legal.
    fn unrecorded_offsets(
        &mut self,
        count: usize,
        span: u64,
        random: impl FnOnce(&mut Chance) -> Vec<u64>,
    ) -> Vec<u64> {
        match &mut self.source {
            Source::Random(chance) => random(chance),
            Source::Replay(offsets) => {
                (0..count).map(|_| offsets.next().unwrap_or(0).min(span)).collect()
            }
        }
    }

    /// Records a draw, with the line of the generator that has asked for it.
    #[track_caller]
    fn note(&mut self, offset: u64, span: u64) {
        if let Some(record) = &mut self.record {
            record.push(offset, span, std::panic::Location::caller());
        }
    }

    fn next_index(&self) -> usize {
        self.record.as_ref().map_or(0, Record::draw_count)
    }
}
