//! Edits a generator's random draws towards fewer and smaller ones, for as long as the failure stays.
//!
//! The input itself is never edited, since that would soon make it illegal: a count would no longer
//! match its list. Instead the generator runs again on the edited draws. Whatever it is given, it
//! makes a legal input, because it brings each draw into its range and takes a missing one for 0.
//!
//! A draw is stored as an *offset*: how far it is from the simplest value of its range. So 0 is
//! always the simplest, and a smaller offset is always simpler.
//!
//! # An example
//!
//! A generator draws a length and then that many numbers. The solver fails if any is over 1000. The
//! search has found `[5, 3, 900000, 7]`, whose draws are `4 5 3 900000 7`.
//!
//! | Pass | Draws tried | Input | Still fails? |
//! |---|---|---|---|
//! | the simplest of all | none | `[]` | no |
//! | [`Shrinker::drop_list_items`] | `2 900000 7` | `[900000, 7]` | yes, so it is kept |
//! | | `1 7` | `[7]` | no |
//! | | `1 900000` | `[900000]` | yes |
//! | [`Shrinker::zero_blocks`] | `1 0` | `[0]` | no |
//! | [`Shrinker::lower_each`] | `1 450000`, `1 225000`, ... | | yes, down to `1 1001` |
//!
//! The passes in this file see only numbers. Those in `list_passes` see the things that `lists` has
//! made out among them, such as a tree's vertices and edges.
//!
//! The passes repeat until none of them helps, or the budget is spent. This module runs nothing and
//! knows no verdicts: its caller says whether an edit was an improvement.

mod edit;
mod list_passes;
mod lists;

use super::draws::Draws;
use anyhow::Result;
use lists::List;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

/// The most tries that one shrink makes.
pub const BUDGET: usize = 3000;

/// The passes that try many combinations look only at this many draws, from the start.
const MAX_COMBINED_DRAWS: usize = 40;

/// Longer sequences hardly ever repeat, and remembering them would fill memory.
const MAX_REMEMBERED_LENGTH: usize = 1000;

/// [`Shrinker::zero_blocks`] tries blocks of this many sizes: all the draws, their halves, and so on.
const ZEROED_BLOCK_SIZES: usize = 5;

/// [`Shrinker::drop_blocks`] takes an item to be at most this many draws long.
const MAX_ITEM_DRAWS: usize = 4;

/// [`Shrinker::drop_blocks`] looks for a loop's count among this many draws, from the start.
const MAX_COUNT_INDEX: usize = 3;

/// What came of replaying edited draws.
pub struct Attempt {
    /// The draws that the generator really made, if their input still fails and is an improvement.
    pub better: Option<Draws>,
    /// How much of the budget the attempt has used. A slow one, as for a `TLE`, costs more than 1.
    pub cost: usize,
}

impl Attempt {
    pub fn no_better(cost: usize) -> Self {
        Self { better: None, cost }
    }
}

/// Shrinks `draws`. `attempt` is given each edit, and keeps the best failure for itself.
pub fn shrink(draws: Draws, mut attempt: impl FnMut(&[u64]) -> Result<Attempt>) -> Result<()> {
    let mut shrinker = Shrinker {
        lists: lists::find(&draws),
        best: draws,
        attempt: &mut attempt,
        tried: HashSet::new(),
        budget: BUDGET,
    };
    shrinker.try_offsets(Vec::new())?;
    while shrinker.budget > 0 {
        let before = shrinker.best.offsets.clone();
        shrinker.drop_list_items()?;
        shrinker.contract_edges()?;
        shrinker.zero_blocks()?;
        shrinker.lower_each(Stride::AnyValue)?;
        shrinker.lower_each(Stride::SameSign)?;
        shrinker.lower_equal_values()?;
        shrinker.put_in_order()?;
        // These take many tries, so they wait until the others have nothing more to give.
        if shrinker.best.offsets == before {
            shrinker.exchange_values()?;
            shrinker.drop_blocks()?;
            shrinker.lower_pairs()?;
        }
        if shrinker.best.offsets == before {
            break;
        }
    }
    Ok(())
}

struct Shrinker<'a> {
    /// The simplest draws that are known to fail. Any try may replace them with fewer, so each pass
    /// looks its indices up anew.
    best: Draws,
    /// The lists among those draws, each by the draw that has counted its items.
    lists: BTreeMap<usize, List>,
    attempt: &'a mut dyn FnMut(&[u64]) -> Result<Attempt>,
    tried: HashSet<Vec<u64>>,
    budget: usize,
}

/// Which smaller values [`Shrinker::lower_each`] searches among.
#[derive(Clone, Copy)]
enum Stride {
    AnyValue = 1,
    /// The offsets of a signed draw stand for 0, 1, -1, 2, -2 and so on. So every second one has the
    /// same sign, and a failure that needs a negative number is searched among those.
    SameSign = 2,
}

impl Shrinker<'_> {
    /// Sets large blocks of draws to their simplest value, since most have no part in the failure.
    fn zero_blocks(&mut self) -> Result<()> {
        for size in halvings(self.best.offsets.len()).take(ZEROED_BLOCK_SIZES) {
            for start in (0..self.best.offsets.len()).step_by(size) {
                let mut offsets = self.best.offsets.clone();
                if let Some(block) = offsets.get_mut(start..start + size) {
                    block.fill(0);
                    self.try_offsets(offsets)?;
                }
            }
        }
        Ok(())
    }

    /// Finds by binary search the least value of each draw that still fails.
    fn lower_each(&mut self, stride: Stride) -> Result<()> {
        let stride = stride as u64;
        for index in 0..self.best.offsets.len() {
            // We count in strides. Below `low` everything is taken to pass.
            let mut low = 0;
            while self.budget > 0
                && let Some(&current) = self.best.offsets.get(index)
                && low < current / stride
            {
                // Zero goes first, as it works so often.
                let middle = if low == 0 { 0 } else { low.midpoint(current / stride) };
                let mut offsets = self.best.offsets.clone();
                offsets[index] = middle * stride + current % stride;
                if !self.try_offsets(offsets)? {
                    low = middle + 1;
                }
            }
        }
        Ok(())
    }

    /// Lowers all the draws of one value together. A failure often needs some numbers to be equal,
    /// whatever they are, and then no one of them can be lowered alone.
    fn lower_equal_values(&mut self) -> Result<()> {
        let values: BTreeSet<u64> = self.best.offsets.iter().copied().collect();
        for value in values {
            for lower in [0, value / 2, value.saturating_sub(1)] {
                if self.budget == 0 {
                    return Ok(());
                }
                let replace = |&offset: &u64| if offset == value { lower } else { offset };
                self.try_offsets(self.best.offsets.iter().map(replace).collect())?;
            }
        }
        Ok(())
    }

    /// Exchanges two values throughout the draws of one call, so that the smaller comes first. A failure
    /// often needs only a pattern of letters, and then `ddda` becomes `aaad`.
    fn exchange_values(&mut self) -> Result<()> {
        for index in 0..MAX_COMBINED_DRAWS {
            let Draws { offsets, sites, .. } = &self.best;
            let Some(&site) = sites.get(index) else { break };
            let value = offsets[index];
            let later = (index..sites.len()).filter(|&other| sites[other] == site);
            let least = later.map(|other| offsets[other]).fold(value, u64::min);

            let mut exchanged = offsets.clone();
            for (offset, _) in exchanged.iter_mut().zip(sites).filter(|(_, other)| **other == site)
            {
                if *offset == value {
                    *offset = least;
                } else if *offset == least {
                    *offset = value;
                }
            }
            if exchanged < *offsets {
                self.try_offsets(exchanged)?;
            }
        }
        Ok(())
    }

    /// Does the work of [`Shrinker::drop_list_items`] for a loop that was not recognised as a
    /// list. It guesses where an item is, and which draw has counted it.
    fn drop_blocks(&mut self) -> Result<()> {
        for length in 1..=MAX_ITEM_DRAWS {
            for start in 0..MAX_COMBINED_DRAWS {
                self.try_dropping(start..start + length, None)?;
                for index in 0..start.min(MAX_COUNT_INDEX) {
                    self.try_dropping(start..start + length, Some(index))?;
                }
            }
        }
        Ok(())
    }

    /// Lowers two draws by one each. One number often bounds another, as n does k.
    fn lower_pairs(&mut self) -> Result<()> {
        for second in 0..MAX_COMBINED_DRAWS {
            for first in 0..second {
                let can_be_lowered =
                    |index| self.best.offsets.get(index).is_some_and(|&n: &u64| n > 0);
                if self.budget > 0 && can_be_lowered(first) && can_be_lowered(second) {
                    let mut offsets = self.best.offsets.clone();
                    offsets[first] -= 1;
                    offsets[second] -= 1;
                    self.try_offsets(offsets)?;
                }
            }
        }
        Ok(())
    }

    /// Tries the best draws without those in `dropped`. `counter` is an earlier draw that may have
    /// counted them as one item.
    fn try_dropping(&mut self, dropped: Range<usize>, counter: Option<usize>) -> Result<bool> {
        if self.budget == 0 || dropped.end > self.best.offsets.len() {
            return Ok(false);
        }
        let mut offsets = self.best.offsets.clone();
        offsets.drain(dropped);
        if let Some(counter) = counter {
            let Some(lower) = offsets[counter].checked_sub(1) else { return Ok(false) };
            offsets[counter] = lower;
        }
        self.try_offsets(offsets)
    }

    /// Whether `offsets` led to an improvement, which is then the best.
    fn try_offsets(&mut self, offsets: Vec<u64>) -> Result<bool> {
        if self.budget == 0 || offsets == self.best.offsets || self.tried.contains(&offsets) {
            return Ok(false);
        }
        let Attempt { better, cost } = (self.attempt)(&offsets)?;
        self.budget = self.budget.saturating_sub(cost);
        if offsets.len() < MAX_REMEMBERED_LENGTH {
            self.tried.insert(offsets);
        }
        let Some(better) = better else { return Ok(false) };
        self.lists = lists::find(&better);
        self.best = better;
        Ok(true)
    }
}

/// `length`, its half, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |length| Some(length / 2)).take_while(|&length| length > 0)
}

#[cfg(test)]
mod tests {
    use super::{Attempt, BUDGET, Draws, shrink};

    /// How a generator makes its list.
    #[derive(Clone, Copy)]
    enum Generator {
        /// With `Draw::list`, which records where each item is.
        List,
        LoopByHand,
    }

    /// Plays a generator that draws a length and then that many numbers.
    fn replay(generator: Generator, offsets: &[u64]) -> Draws {
        let length = offsets.first().map_or(0, |&length| length.min(500) as usize);
        let mut draws = Draws { offsets: offsets.to_vec(), ..Draws::default() };
        draws.offsets.resize(1 + length, 0);
        if let Generator::List = generator {
            draws.sites = (0..=length).map(|index| index.min(1)).collect();
            draws.items.insert(0, (1..=length).map(|index| index..index + 1).collect());
        }
        draws
    }

    struct Shrunk {
        list: Vec<u64>,
        tries: usize,
    }

    fn shrink_list(generator: Generator, list: &[u64], fails: fn(&[u64]) -> bool) -> Shrunk {
        let mut best = replay(generator, &[&[list.len() as u64], list].concat());
        let mut tries = 0;
        let attempt = |offsets: &[u64], best: &mut Draws| {
            let draws = replay(generator, offsets);
            if !fails(&draws.offsets[1..]) || draws.complexity() >= best.complexity() {
                return Attempt::no_better(1);
            }
            *best = draws.clone();
            Attempt { better: Some(draws), cost: 1 }
        };
        shrink(best.clone(), |offsets| {
            tries += 1;
            Ok(attempt(offsets, &mut best))
        })
        .unwrap();
        Shrunk { list: best.offsets[1..].to_vec(), tries }
    }

    #[test]
    fn lists_shrink_to_the_least_that_still_fails() {
        for generator in [Generator::List, Generator::LoopByHand] {
            let has_a_large_one = |list: &[u64]| list.iter().any(|&n| n > 1000);
            assert_eq!(shrink_list(generator, &[5, 3, 900_000, 7], has_a_large_one).list, [1001]);

            let has_twins = |list: &[u64]| list.windows(2).any(|w| w[0] == w[1] && w[0] > 2);
            assert_eq!(shrink_list(generator, &[1, 77, 77, 9], has_twins).list, [3, 3]);

            let steps_down = |list: &[u64]| list.windows(2).any(|w| w[0] == w[1] + 1);
            assert_eq!(shrink_list(generator, &[4, 9, 8], steps_down).list, [1, 0]);
        }
    }

    #[test]
    fn a_value_shrinks_among_those_of_its_own_sign() {
        let has_an_even_one = |list: &[u64]| list.iter().any(|&n| n > 0 && n % 2 == 0);
        for start in (2..400).step_by(2) {
            assert_eq!(shrink_list(Generator::LoopByHand, &[start], has_an_even_one).list, [2]);
        }
    }

    #[test]
    fn a_pattern_of_values_starts_with_the_least() {
        let is_aab = |list: &[u64]| matches!(list, [a, b, c] if a == b && b != c);
        assert_eq!(shrink_list(Generator::List, &[3, 3, 0], is_aab).list, [0, 0, 1]);
    }

    #[test]
    fn the_budget_holds() {
        let is_untouched = |list: &[u64]| list == [u64::MAX; 400];
        assert_eq!(
            shrink_list(Generator::LoopByHand, &[u64::MAX; 400], is_untouched).tries,
            BUDGET
        );
    }
}
