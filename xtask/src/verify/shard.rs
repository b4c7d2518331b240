//! Divides a verify among several machines.
//!
//! A shard is an unbroken part of the list of tasks, and not every N-th task. That way each machine
//! builds only the problems in its part.

use anyhow::{Context, Result};
use std::ops::Range;
use std::str::FromStr;

/// One of several equal parts, as in `2/4`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// Which part it is, counted from 1.
    number: u32,
    count: u32,
}

impl Shard {
    /// This shard's indices, in a list of `length` tasks.
    pub fn part_of(self, length: usize) -> Range<usize> {
        let end_of_part =
            |number: u32| (length as u64 * u64::from(number)).div_ceil(self.count.into()) as usize;
        end_of_part(self.number - 1)..end_of_part(self.number)
    }

    fn parse(text: &str) -> Option<Self> {
        let (number, count) = text.split_once('/')?;
        let shard = Self { number: number.parse().ok()?, count: count.parse().ok()? };
        (1..=shard.count).contains(&shard.number).then_some(shard)
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).context("expected I/N with I from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn the_shards_cover_every_task_once_and_in_order() {
        for length in 0..12 {
            for count in 1..9 {
                let parts = (1..=count).map(|number| Shard { number, count }.part_of(length));
                assert!(parts.flatten().eq(0..length), "{count} shards of {length}");
            }
        }
    }

    #[test]
    fn a_shard_is_one_of_its_count() {
        assert!("2/2".parse::<Shard>().is_ok());
        for text in ["0/2", "3/2", "1/0", "2", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
