//! Integers parsed side by side.
//!
//! One at a time, each integer must be measured before the next can be found. Here bit masks first
//! find where hundreds end, and then all are parsed backwards from there, four at a time and with
//! no branches. A batch only takes what is plainly right and has arrived already. The rest, and
//! every error, is left to `read_in`.

use crate::simd::{self, Cpu, Four, Pattern};
use crate::window::{array, is_space, Buffer, Window};
use crate::Integer;
use std::ops::RangeInclusive;

pub(crate) const SIZE: usize = 256;

/// How far back from its end an integer is looked at.
const BEHIND: usize = 24;

pub(crate) struct Batch {
    pub values: [i64; SIZE],
    /// Each less [`BEHIND`]. With room for the rest of the last block.
    ends: [u16; SIZE + 64],
    /// Where the search for ends stopped, and the line breaks up to there.
    searched: (usize, u64),
    fours: [Four; SIZE / 4],
}

impl Batch {
    pub fn new() -> Self {
        Self {
            values: [0; SIZE],
            ends: [0; SIZE + 64],
            searched: (0, 0),
            fours: [Four::START; SIZE / 4],
        }
    }

    /// Parses up to `most` integers into `values`, without moving the window. Returns how many.
    pub fn parse<T: Integer>(
        &mut self,
        window: &Window,
        most: usize,
        range: &RangeInclusive<T>,
    ) -> usize {
        let (bytes, start) = window.whole();
        if start < BEHIND || !is_space(bytes[start]) {
            return 0;
        }
        simd::accelerated(
            #[inline(always)]
            |cpu| {
                let count = self.find_ends::<T>(cpu, bytes, start, most);
                _ = self.add_digits::<0>(cpu, bytes, count)
                    && self.add_digits::<1>(cpu, bytes, count)
                    && self.add_digits::<2>(cpu, bytes, count);
                self.finish(count, range)
            },
        )
    }

    /// Moves the window past the first `count` integers.
    pub fn commit(&self, window: &mut Window, count: usize) {
        let (bytes, start) = window.whole();
        let end = self.ends[..count].last().map_or(start, |&end| usize::from(end) + BEHIND);
        let (searched, breaks) = self.searched;
        let lines =
            breaks - bytes[end..searched].iter().filter(|&&byte| byte == b'\n').count() as u64;
        let mut rest = end - start;
        if lines > 0 {
            rest = bytes[..end].iter().rev().take_while(|&&byte| byte != b'\n').count();
            window.break_line(end - start - rest);
            window.line += lines - 1;
        }
        window.advance(rest);
    }

    #[inline(always)]
    fn find_ends<T: Integer>(
        &mut self,
        cpu: Cpu,
        bytes: &Buffer,
        mut at: usize,
        most: usize,
    ) -> usize {
        let (mut count, mut breaks, mut unusual) = (0, 0, 0);
        while count < most.min(SIZE) && unusual == 0 {
            let block = array(&bytes[at as u16 as usize..]);
            let (digit, lf) = (cpu.digits(block), cpu.find(block, &Pattern::of(b'\n')));
            let minus =
                if T::try_from(-1).is_ok() { cpu.find(block, &Pattern::of(b'-')) } else { 0 };
            let mut blank = cpu.find(block, &Pattern::of(b' ')) | lf;
            unusual = (digit << 1 & minus) | (minus << 1 & !digit);
            // Most files have no CR, and are spared the search for it.
            if digit | blank | minus != u64::MAX {
                let cr = cpu.find(block, &Pattern::of(b'\r'));
                blank |= cr;
                unusual |= !(digit | blank | minus) | (cr << 1 & !lf);
            }
            let mut ends = digit << 1 & blank & !unusual & unusual.wrapping_sub(1);

            let found = ends.count_ones() as usize;
            // Four are written whether or not there are so many, which spares a branch for each.
            for four in self.ends[count..][..(found + 3) & !3].chunks_exact_mut(4) {
                for end in four {
                    *end = (at - BEHIND + ends.trailing_zeros() as usize) as u16;
                    ends &= ends.wrapping_sub(1);
                }
            }
            // Blocks overlap by a byte, so that each byte's predecessor is in the same mask.
            (count, breaks, at) =
                (count + found, breaks + u64::from((lf << 1).count_ones()), at + 63);
        }
        // The spare lanes of the last four repeat a real integer, so that they raise no alarm.
        count = count.min(most).min(SIZE);
        let last = self.ends[count.saturating_sub(1)];
        self.ends[count..][..3].fill(last);
        self.searched = (at, breaks);
        count
    }

    /// Takes in eight more bytes of each integer, and says whether any is longer still.
    #[inline(always)]
    fn add_digits<const WORD: u16>(&mut self, cpu: Cpu, bytes: &Buffer, count: usize) -> bool {
        let mut is_longer = false;
        for (four, ends) in
            self.fours.iter_mut().zip(self.ends.chunks_exact(4)).take((count + 3) / 4)
        {
            let word = |lane: usize| {
                let at = usize::from(ends[lane]) + BEHIND - 8 * usize::from(WORD + 1);
                u64::from_le_bytes(*array(&bytes[at..]))
            };
            let so_far = if WORD == 0 { Four::START } else { *four };
            let unfinished;
            (*four, unfinished) = cpu.prepend::<WORD>([word(0), word(1), word(2), word(3)], so_far);
            is_longer |= unfinished;
        }
        is_longer
    }

    /// Returns how many values there are before the first that is too long or out of range.
    #[inline(always)]
    fn finish<T: Integer>(&mut self, count: usize, range: &RangeInclusive<T>) -> usize {
        // A bound past `i64` is drawn in far enough that it can only refuse too much.
        let bound = |bound: T| {
            bound.try_into().unwrap_or(if bound < T::narrow(0) { i64::MIN } else { i64::MAX })
        };
        let (low, high) = (bound(*range.start()), bound(*range.end()).min(i64::MAX - 1));
        let check = |four: &Four, lane: usize| {
            let (magnitude, state) = (four.magnitudes[lane], four.states[lane]);
            let value = if state == 0 { magnitude } else { magnitude.wrapping_neg() } as i64;
            (value, (magnitude | state) | -i64::from((value < low) | (value > high)) as u64)
        };
        let mut faults = [0; 4];
        for (four, values) in
            self.fours.iter().zip(self.values.chunks_exact_mut(4)).take((count + 3) / 4)
        {
            for lane in 0..4 {
                let (value, fault) = check(four, lane);
                values[lane] = value;
                faults[lane] |= fault;
            }
        }
        if faults.iter().all(|fault| fault >> 63 == 0) {
            count
        } else {
            (0..count)
                .take_while(|&index| check(&self.fours[index / 4], index % 4).1 >> 63 == 0)
                .count()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Batch, SIZE};
    use crate::{Integer, Scanner};

    /// The slow path would hide a batch that gave up.
    #[test]
    fn plain_integers_fill_a_batch() {
        for digits in 0..19 {
            let value = |index: i64| {
                (9_123_456_789_012_345_678 - index)
                    / (-10_i64).pow(digits + index as u32 % 2 * (18 - digits))
                    * [1, 1, -1][index as usize % 3]
            };
            let text: String = (0..300)
                .map(|index| format!("{}{}", [" ", "\n", "\r\n"][index as usize % 3], value(index)))
                .collect();
            let text = format!("{:024}{text}", 0);
            let (mut input, mut batch) = (Scanner::from(&*text), Batch::new());
            input.count().unwrap();
            assert_eq!(batch.parse(&input.window, SIZE, &i128::ALL), SIZE);
            assert!(batch.values.into_iter().eq((0..SIZE as i64).map(value)));
            assert_eq!(batch.parse(&input.window, 1, &(value(0)..=value(0))), 1);
        }
    }
}
