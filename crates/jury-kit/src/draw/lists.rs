//! Lists, and the shapes that they take under `--largest`.
//!
//! An item can be anything, so a list cannot be sorted or filled once it is made. Instead each item is
//! told how far up their ranges its integers are to lie.

use super::{Chance, Draw, Source};
use std::ops::RangeInclusive;
use std::panic::Location;

#[derive(Clone, Copy)]
enum Shape {
    AllEqual,
    AllAtTheTop,
    Sorted,
    Reversed,
    Random,
}

/// Their number shares no factor with that of any other shapes, so that the pairings change.
const SHAPES: [Shape; 7] = [
    Shape::AllEqual,
    Shape::AllAtTheTop,
    Shape::Sorted,
    Shape::Reversed,
    Shape::Random,
    Shape::Random,
    Shape::Random,
];

/// The item that is being drawn, in a list that has a shape.
#[derive(Debug)]
pub struct ShapedItem {
    /// Its integers lie this many steps up their ranges, out of `steps`.
    step: u64,
    steps: u64,
    /// The calls of `int` that it has made so far.
    sites: Vec<&'static Location<'static>>,
}

impl Draw {
    /// A list whose length is a [`size`](Self::size). Shrinking can drop any of its items.
    ///
    /// Under `--largest`, the [`int`](Self::int)s of its items are by turns all equal, all at the top of
    /// their range, sorted, reversed and random.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        length: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let length_draw = self.next_index();
        let length = self.size(length);
        let steps = length.saturating_sub(1).max(1) as u64;
        let (shape, equal_step) = match self.chance_if_largest() {
            Some(chance) => (chance.shape(&SHAPES), chance.up_to(steps)),
            None => (Shape::Random, 0),
        };

        let outer_item = self.shaped_item.take();
        let mut list = Vec::new();
        for index in 0..length as u64 {
            let step = match shape {
                Shape::AllEqual => Some(equal_step),
                Shape::AllAtTheTop => Some(steps),
                Shape::Sorted => Some(index),
                Shape::Reversed => Some(steps - index),
                Shape::Random => None,
            };
            self.shaped_item = step.map(|step| ShapedItem { step, steps, sites: Vec::new() });
            let start = self.next_index();
            list.push(item(self));
            if let Some(record) = &mut self.record {
                record.end_item(length_draw, start);
            }
        }
        self.shaped_item = outer_item;
        list
    }

    fn chance_if_largest(&mut self) -> Option<&mut Chance> {
        match &mut self.source {
            Source::Random(chance) if chance.is_largest() => Some(chance),
            _ => None,
        }
    }
}

impl ShapedItem {
    /// How far above the low end of its range an integer is to lie, from 0 to `span`.
    ///
    /// Returns `None` for a call that this item has made before. That may be a loop which draws until
    /// the value suits it, and would never end if it always got the same one.
    #[track_caller]
    pub fn height(&mut self, span: u64) -> Option<u64> {
        let site = Location::caller();
        if self.sites.contains(&site) {
            return None;
        }
        self.sites.push(site);
        Some((u128::from(span) * u128::from(self.step) / u128::from(self.steps)) as u64)
    }
}
