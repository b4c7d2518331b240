//! Edits a generator's draws towards fewer and smaller ones, for as long as the failure stays.

use super::draws::Draws;
use anyhow::Result;
use std::collections::{BTreeSet, HashSet};

/// The most tries that one shrink makes.
pub const BUDGET: usize = 3000;

/// Edits that try pairs of draws wait until there are only this many.
const FEW: usize = 40;

/// What came of replaying edited draws.
pub struct Try {
    /// The draws that they really led to, if those still fail and are an improvement.
    pub better: Option<Draws>,
    /// Taken from the budget.
    pub cost: usize,
}

impl Try {
    pub fn worse(cost: usize) -> Self {
        Self { better: None, cost }
    }
}

pub fn shrink(draws: Draws, attempt: impl FnMut(&[u64]) -> Result<Try>) -> Result<()> {
    let mut shrinker = Shrinker { best: draws, attempt, tried: HashSet::new(), budget: BUDGET };
    shrinker.improves(Vec::new())?;
    let mut before = None;
    while shrinker.budget > 0 && before.as_ref() != Some(&shrinker.best.offsets) {
        before = Some(shrinker.best.offsets.clone());
        shrinker.drop_items()?;
        shrinker.zero_blocks()?;
        shrinker.bisect(1)?;
        shrinker.bisect(2)?;
        shrinker.lower_equals()?;
        if before.as_ref() == Some(&shrinker.best.offsets) {
            shrinker.drop_blocks()?;
            shrinker.lower_pairs()?;
        }
    }
    Ok(())
}

struct Shrinker<F> {
    best: Draws,
    attempt: F,
    tried: HashSet<Vec<u64>>,
    budget: usize,
}

impl<F: FnMut(&[u64]) -> Result<Try>> Shrinker<F> {
    fn improves(&mut self, offsets: Vec<u64>) -> Result<bool> {
        if self.budget == 0 || offsets == self.best.offsets || self.tried.contains(&offsets) {
            return Ok(false);
        }
        let Try { better, cost } = (self.attempt)(&offsets)?;
        self.budget = self.budget.saturating_sub(cost);
        // Long ones hardly repeat, and would fill memory.
        self.tried.extend((offsets.len() < 1000).then_some(offsets));
        Ok(better.map(|better| self.best = better).is_some())
    }

    /// `edit` gives `None` where it does not apply.
    fn tries(&mut self, edit: impl FnOnce(&mut Vec<u64>) -> Option<()>) -> Result<bool> {
        if self.budget == 0 {
            return Ok(false);
        }
        let mut offsets = self.best.offsets.clone();
        edit(&mut offsets).map_or(Ok(false), |()| self.improves(offsets))
    }

    /// Takes runs of items out of each list, the outer lists first.
    fn drop_items(&mut self) -> Result<()> {
        let mut from = 0;
        while let Some((&list, items)) = self.best.lists.range(from..).next() {
            for count in halves(items.len()) {
                let mut first = 0;
                while let Some(run) =
                    self.best.lists.get(&list).and_then(|items| items.get(first..first + count))
                {
                    let draws = run[0].start..run[count - 1].end;
                    if !self.tries(|offsets| {
                        offsets.drain(draws);
                        lower(offsets, list, count)
                    })? {
                        first += count;
                    }
                }
            }
            from = list + 1;
        }
        Ok(())
    }

    fn zero_blocks(&mut self) -> Result<()> {
        for length in halves(self.best.offsets.len()).take(5) {
            for start in (0..self.best.offsets.len()).step_by(length) {
                self.tries(|offsets| {
                    offsets.get_mut(start..start + length).map(|block| block.fill(0))
                })?;
            }
        }
        Ok(())
    }

    /// Signed values alternate in sign, so a stride of two looks among those of one sign.
    fn bisect(&mut self, stride: u64) -> Result<()> {
        for index in 0..self.best.offsets.len() {
            // Zero goes first, as it works so often.
            let mut low = 0;
            while let Some(&now) = self.best.offsets.get(index).filter(|&&now| low < now / stride) {
                let middle = if low == 0 { 0 } else { low.midpoint(now / stride) };
                let lower = middle * stride + now % stride;
                if !self.tries(|offsets| offsets.get_mut(index).map(|offset| *offset = lower))? {
                    low = middle + 1;
                }
            }
        }
        Ok(())
    }

    /// A failure often needs some values to be equal, whatever they are.
    fn lower_equals(&mut self) -> Result<()> {
        for value in BTreeSet::from_iter(self.best.offsets.clone()) {
            for lower in [0, value / 2, value.saturating_sub(1)] {
                self.tries(|offsets| {
                    offsets
                        .iter_mut()
                        .filter(|offset| **offset == value)
                        .for_each(|offset| *offset = lower);
                    Some(())
                })?;
            }
        }
        Ok(())
    }

    /// For a generator that loops by hand: drops a block, and lowers what counted it.
    fn drop_blocks(&mut self) -> Result<()> {
        for (length, start) in (1..=4).flat_map(|length| (0..FEW).map(move |start| (length, start)))
        {
            for count in [None].into_iter().chain((0..start.min(3)).map(Some)) {
                self.tries(|offsets| {
                    offsets.get(start..start + length)?;
                    offsets.drain(start..start + length);
                    count.map_or(Some(()), |count| lower(offsets, count, 1))
                })?;
            }
        }
        Ok(())
    }

    /// One value often bounds another.
    fn lower_pairs(&mut self) -> Result<()> {
        for (first, second) in
            (0..FEW).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            self.tries(|offsets| {
                lower(offsets, first, 1).and_then(|()| lower(offsets, second, 1))
            })?;
        }
        Ok(())
    }
}

fn lower(offsets: &mut [u64], index: usize, by: usize) -> Option<()> {
    offsets[index] = offsets.get(index)?.checked_sub(by as u64)?;
    Some(())
}

/// `length`, its half, and so on down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |length| Some(length / 2)).take_while(|&length| length > 0)
}

#[cfg(test)]
mod tests {
    use super::{BUDGET, Draws, Try, shrink};

    /// Shrinks a list drawn as a count and a loop. Also returns the number of tries.
    fn smallest(list: &[u64], fails: fn(&[u64]) -> bool) -> (Vec<u64>, usize) {
        let (mut best, mut tries) = ([&[list.len() as u64], list].concat(), 0);
        let draws = |offsets: &[u64]| Draws { offsets: offsets.into(), ..Draws::default() };
        let result = shrink(draws(&best), |offsets| {
            tries += 1;
            let mut replayed = offsets.to_vec();
            replayed.resize(1 + offsets.first().map_or(0, |&count| count.min(500) as usize), 0);
            let is_better =
                fails(&replayed[1..]) && (replayed.len(), &replayed) < (best.len(), &best);
            Ok(Try { better: is_better.then(|| best = replayed).map(|()| draws(&best)), cost: 1 })
        });
        result.unwrap();
        (best.split_off(1), tries)
    }

    #[test]
    fn lists_shrink_to_the_least_that_still_fails() {
        assert_eq!(smallest(&[5, 3, 900_000, 7], |list| list.iter().any(|&n| n > 1000)).0, [1001]);
        assert_eq!(
            smallest(&[1, 77, 77, 9], |list| list.windows(2).any(|w| w[0] == w[1] && w[0] > 2)).0,
            [3, 3]
        );
        assert_eq!(
            smallest(&[4, 9, 8], |list| list.windows(2).any(|w| w[0] == w[1] + 1)).0,
            [1, 0]
        );
    }

    #[test]
    fn a_value_shrinks_among_those_of_its_own_sign() {
        for start in (1..200).map(|half| 2 * half) {
            assert_eq!(smallest(&[start], |list| list.iter().any(|&n| n > 0 && n % 2 == 0)).0, [2]);
        }
    }

    #[test]
    fn the_budget_holds() {
        assert_eq!(smallest(&[u64::MAX; 400], |list| list == [u64::MAX; 400]).1, BUDGET);
    }
}
