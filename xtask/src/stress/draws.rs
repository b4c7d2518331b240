//! A generator's random choices, from the record that `crates/jury-kit/src/draw/record.rs` describes.

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

/// All the random choices that made one input. A draw is known by its index.
#[derive(Clone, Debug, Default)]
pub struct Draws {
    /// Each choice, as its distance from the simplest one. So smaller numbers make a simpler input.
    pub offsets: Vec<u64>,
    /// The largest offset that each draw could have had.
    pub spans: Vec<u64>,
    /// For each draw, a number for the call in the generator's source that made it.
    pub sites: Vec<usize>,
    /// For each draw that has counted things, how many.
    pub counts: BTreeMap<usize, usize>,
    /// For each draw that gave a list its length, the draws that made each item.
    pub items: BTreeMap<usize, Vec<Range<usize>>>,
}

impl Draws {
    /// The record is empty if none was asked for.
    pub fn read(record: &[u8]) -> Result<Self> {
        if record.is_empty() {
            return Ok(Self::default());
        }
        let draws = Self::parse(&String::from_utf8_lossy(record));
        draws.context("the jury's record of its draws is malformed")
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let mut draws = Self { offsets: numbers(lines.next()?)?, ..Self::default() };
        let length = draws.offsets.len();
        for line in lines {
            if let Some(rest) = line.strip_prefix("spans") {
                draws.spans = numbers(rest)?;
            } else if let Some(rest) = line.strip_prefix("sites") {
                draws.sites = numbers(rest)?;
            } else if let Some(rest) = line.strip_prefix("count") {
                let [draw, count] = numbers(rest)?[..] else { return None };
                if draw >= length {
                    return None;
                }
                draws.counts.insert(draw, count);
            } else {
                let [length_draw, start, end] = numbers(line)?[..] else { return None };
                if length_draw >= start || start > end || end > length {
                    return None;
                }
                draws.items.entry(length_draw).or_default().push(start..end);
            }
        }
        (draws.spans.len() == length && draws.sites.len() == length).then_some(draws)
    }

    /// An order in which less is simpler: fewer draws, and among as many, smaller early ones.
    pub fn complexity(&self) -> (usize, &[u64]) {
        (self.offsets.len(), &self.offsets)
    }
}

fn numbers<T: FromStr>(line: &str) -> Option<Vec<T>> {
    line.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}
