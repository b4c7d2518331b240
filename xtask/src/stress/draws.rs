//! A generator's random choices, and the files through which `jury-kit` gives and takes them.
//!
//! `crates/jury-kit/src/draw/record.rs` describes the record. An older `jury-kit` writes only its
//! offsets and items, and that must still be read.

use anyhow::{Context, Result};
use camino::Utf8Path;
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
    pub fn read(record: &Utf8Path) -> Result<Self> {
        let text = fs_err::read_to_string(record)?;
        Self::parse(&text).context("the jury's record of its draws is malformed")
    }

    pub fn parse(text: &str) -> Option<Self> {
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
                if draw >= length || draws.spans.len() != length || draws.sites.len() != length {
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
        Some(draws)
    }

    /// An order in which less is simpler: fewer draws, and among as many, smaller early ones.
    pub fn complexity(&self) -> (usize, &[u64]) {
        (self.offsets.len(), &self.offsets)
    }
}

fn numbers<T: FromStr>(line: &str) -> Option<Vec<T>> {
    line.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

/// Writes offsets for the jury's `--replay`.
pub fn write_replay(path: &Utf8Path, offsets: &[u64]) -> Result<()> {
    let words: Vec<String> = offsets.iter().map(u64::to_string).collect();
    Ok(fs_err::write(path, words.join(" "))?)
}
