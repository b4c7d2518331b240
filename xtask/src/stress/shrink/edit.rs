//! One change to the offsets, in terms of their lists.
//!
//! Draws are only marked until the edit is finished, so that every index keeps its meaning meanwhile.

use super::lists::List;
use std::ops::Range;

#[derive(Clone)]
pub struct Edit {
    /// A draw that is dropped is `None`.
    offsets: Vec<Option<u64>>,
}

impl Edit {
    pub fn of(offsets: &[u64]) -> Self {
        Self { offsets: offsets.iter().copied().map(Some).collect() }
    }

    /// Takes some items out of a list, and lowers its count. Returns `None` if the list would fall
    /// below its least length.
    pub fn drop_items(
        mut self,
        count_draw: usize,
        list: &List,
        items: Range<usize>,
    ) -> Option<Self> {
        let count = self.offsets[count_draw]?.checked_sub(items.len() as u64)?;
        self.offsets[count_draw] = Some(count);
        for &draw in list.items[items].iter().flatten() {
            self.offsets[draw] = None;
        }
        Some(self)
    }

    /// Has the references to a list follow their items, once those at `dropped` are gone. A reference
    /// to one of those gets the item at `heir`, which must be an earlier one if there is any.
    pub fn close_gap(self, list: &List, dropped: Range<usize>, heir: usize) -> Self {
        self.renumber(list, |position| {
            if dropped.contains(&position) {
                heir
            } else if position >= dropped.end {
                position - dropped.len()
            } else {
                position
            }
        })
    }

    /// Changes each reference to a list.
    pub fn renumber(mut self, list: &List, new_position: impl Fn(usize) -> usize) -> Self {
        for &draw in &list.references {
            if let Some(offset) = &mut self.offsets[draw] {
                *offset = new_position(*offset as usize) as u64;
            }
        }
        self
    }

    /// Swaps two items, draw by draw. Returns `None` if they have different numbers of draws.
    pub fn swap(mut self, first: &[usize], second: &[usize]) -> Option<Self> {
        if first.len() != second.len() {
            return None;
        }
        for (&a, &b) in first.iter().zip(second) {
            self.offsets.swap(a, b);
        }
        Some(self)
    }

    pub fn finish(self) -> Vec<u64> {
        self.offsets.into_iter().flatten().collect()
    }
}
