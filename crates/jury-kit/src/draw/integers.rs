//! Integers, alone or all different.

use super::{Chance, Draw};
use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::RangeInclusive;

/// Half of all values are among the simplest this many, so that they often collide.
const SMALL_SPAN: u64 = 20;

impl Draw {
    /// A value: often close to zero, so that values collide, sometimes at an end, else anywhere.
    ///
    /// It shrinks towards zero, or the end that is nearest to it.
    ///
    /// # Panics
    /// If the range is empty, or holds more than 2^64 values.
    #[track_caller]
    pub fn int<T: Copy + Debug + TryInto<i128> + TryFrom<i128>>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> T {
        let values = Values::of(&range);
        if let Some(item) = &mut self.shaped_item
            && let Some(height) = item.height(values.span)
        {
            return from_i128(values.low + i128::from(height));
        }
        let offset = self.offset(values.span, |chance| match chance.up_to(7) {
            0 => values.ends()[chance.below(4)],
            1..=3 => chance.up_to(values.span),
            _ => chance.up_to(chance.reach(values.span.min(SMALL_SPAN))),
        });
        values.at(offset)
    }

    /// `count` different values of a range, in any order. They are often packed close together, and
    /// sometimes take in the range's far end. They shrink as [`int`](Self::int) does.
    ///
    /// It takes O(count log count) time, however wide the range is.
    ///
    /// ```
    /// let mut values = jury_kit::Draw::seeded(1, 100).distinct(3, -1..=1);
    /// values.sort();
    /// assert_eq!(values, [-1, 0, 1]);
    /// ```
    ///
    /// # Panics
    /// If the range is empty, holds fewer than `count` values, or holds more than 2^64.
    #[track_caller]
    pub fn distinct<T: Copy + Debug + TryInto<i128> + TryFrom<i128>>(
        &mut self,
        count: usize,
        range: RangeInclusive<T>,
    ) -> Vec<T> {
        let values = Values::of(&range);
        let span = values.span;
        assert!(
            count.saturating_sub(1) as u64 <= span,
            "cannot draw {count} distinct values from {range:?}, which holds only {}",
            u128::from(span) + 1
        );
        let wanted = self.unrecorded_offsets(count, span, |chance| scatter(chance, count, span));

        // Only a replay can repeat an offset. It then gets the simplest one that is free.
        let mut taken = HashSet::with_capacity(count);
        let mut simplest = 0..=span;
        let mut distinct = Vec::with_capacity(count);
        for mut offset in wanted {
            while !taken.insert(offset) {
                offset = simplest.next().expect("the range holds enough values");
            }
            self.note(offset, span);
            distinct.push(values.at(offset));
        }
        distinct
    }
}

/// `count` different offsets from 0 to `span`.
fn scatter(chance: &mut Chance, count: usize, span: u64) -> Vec<u64> {
    let packed = span.min(2 * count as u64);
    let most = chance.shape(&[span, packed]);
    let mut offsets = chance.sample(count, most);
    if let Some(last) = offsets.last_mut()
        && chance.one_in(4)
    {
        *last = span;
    }
    chance.shuffle(&mut offsets);
    offsets
}

/// The values of a range, from the simplest on. That is 0, 1, -1, 2, -2 and so on, counted from the
/// `origin`. Once the shorter side has run out, they go on along the longer one.
struct Values {
    low: i128,
    origin: i128,
    /// How many values lie on the shorter side of the origin.
    shorter_side: i128,
    is_longer_above: bool,
    /// The offset of the last value.
    span: u64,
}

impl Values {
    #[track_caller]
    fn of<T: Copy + Debug + TryInto<i128>>(range: &RangeInclusive<T>) -> Self {
        if let (Ok(low), Ok(high)) = ((*range.start()).try_into(), (*range.end()).try_into())
            && let Some(Ok(span)) = i128::checked_sub(high, low).map(u64::try_from)
        {
            let origin = 0.clamp(low, high);
            let shorter_side = (origin - low).min(high - origin);
            let is_longer_above = high - origin > shorter_side;
            return Self { low, origin, shorter_side, is_longer_above, span };
        }
        panic!("cannot draw from {range:?}");
    }

    /// The offsets of the range's two ends. The last two stand for the end of the shorter side, which
    /// is one or the other of them.
    fn ends(&self) -> [u64; 4] {
        let both_sides = 2 * self.shorter_side as u64;
        [self.span, self.span, both_sides, both_sides.saturating_sub(1)]
    }

    fn at<T: TryFrom<i128>>(&self, offset: u64) -> T {
        let offset = i128::from(offset);
        let step = if offset > 2 * self.shorter_side {
            let distance = offset - self.shorter_side;
            if self.is_longer_above { distance } else { -distance }
        } else if offset % 2 == 0 {
            -offset / 2
        } else {
            (offset + 1) / 2
        };
        from_i128(self.origin + step)
    }
}

fn from_i128<T: TryFrom<i128>>(value: i128) -> T {
    T::try_from(value).ok().expect("the value lies within the range")
}
