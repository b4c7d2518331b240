//! A generator's recorded draws, in the files through which `jury-kit` gives and takes them.

use anyhow::{Context, Result};
use camino::Utf8Path;
use std::collections::BTreeMap;
use std::ops::Range;

/// Both lie in the scratch folder, where the jury runs.
pub const RECORD: &str = "draws.recorded";
pub const REPLAY: &str = "draws.replay";

#[derive(Clone, Default)]
pub struct Draws {
    /// Each is a distance from the simplest choice.
    pub offsets: Vec<u64>,
    /// For the draw that gave a list its length, the draws that made each item.
    pub lists: BTreeMap<usize, Vec<Range<usize>>>,
}

impl Draws {
    pub fn complexity(&self) -> (usize, &[u64]) {
        (self.offsets.len(), &self.offsets)
    }
}

pub fn read(scratch: &Utf8Path) -> Result<Draws> {
    let text = fs_err::read_to_string(scratch.join(RECORD))?;
    parse(&text).context("the jury's record of its draws is malformed")
}

fn parse(text: &str) -> Option<Draws> {
    let mut lines = text.lines().map(str::split_whitespace);
    let offsets = lines.next()?.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let mut draws = Draws { offsets, lists: BTreeMap::new() };
    for mut words in lines {
        let mut index = || words.next()?.parse().ok().filter(|&index| index <= draws.offsets.len());
        let (length, start, end) = (index()?, index()?, index()?);
        draws.lists.entry(length).or_default().push(start..end);
    }
    Some(draws)
}

pub fn write(scratch: &Utf8Path, offsets: &[u64]) -> Result<()> {
    let path = scratch.join(REPLAY);
    crate::files::remove_if_present(&path)?;
    Ok(fs_err::write(path, offsets.iter().map(|offset| format!("{offset} ")).collect::<String>())?)
}
