//! A square of bits as one long string: row after row, with an empty column between rows.

use io_util::simd::accelerated;
use std::array::from_fn;

/// Words go four at a time, which makes one vector. The last four are always zero.
#[derive(Clone)]
pub struct Bits(Vec<u64>);

impl Bits {
    /// Two squares that share no bit, from their rows' words, with each row's bits pushed right.
    pub fn packed<Row>(size: usize, rows: impl Iterator<Item = Row>) -> [Self; 2]
    where
        Row: DoubleEndedIterator<Item = [u64; 2]>,
    {
        let zeros = || Self(vec![0; size * (size + 1) / 256 * 4 + 8]);
        accelerated(
            #[inline(always)]
            move |cpu| {
                let mut these = zeros();
                let mut those = zeros();
                for (index, row) in rows.enumerate() {
                    let mut end = index * (size + 1) + size;
                    for [this, that] in row.rev() {
                        end -= (this | that).count_ones() as usize;
                        these.put(end, cpu.compress(this, this | that));
                        those.put(end, cpu.compress(that, this | that));
                    }
                }
                [these, those]
            },
        )
    }

    /// Becomes the bits of either square that have another of the same, `step` further on.
    pub fn mark_followed(&mut self, [these, those]: [&Self; 2], step: usize) {
        accelerated(
            #[inline(always)]
            move |_| {
                for (index, marks) in self.0.chunks_exact_mut(4).enumerate() {
                    let (this, that) =
                        (these.and_ahead(4 * index, step), those.and_ahead(4 * index, step));
                    marks.copy_from_slice(&from_fn::<_, 4, _>(|word| this[word] | that[word]));
                }
            },
        )
    }

    /// Keeps the bits that start a run of `wanted`, `step` apart. Gives up once none is left.
    pub fn keep_runs(&mut self, wanted: usize, step: usize) -> bool {
        accelerated(
            #[inline(always)]
            move |_| {
                let mut length = 1;
                while length < wanted {
                    let more = length.min(wanted - length);
                    let mut left = [0; 4];
                    for at in (0..self.0.len() / 4).map(|index| 4 * index) {
                        let kept = self.and_ahead(at, more * step);
                        self.0[at..at + 4].copy_from_slice(&kept);
                        left = from_fn(|word| left[word] | kept[word]);
                    }
                    if left == [0; 4] {
                        return false;
                    }
                    length += more;
                }
                true
            },
        )
    }

    pub fn overlap(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(this, that)| this & that != 0)
    }

    /// The four words from `at` on, AND the bits that lie `distance` further on.
    #[inline(always)]
    fn and_ahead(&self, at: usize, distance: usize) -> [u64; 4] {
        let start = at + distance / 64;
        let shift = distance % 64;
        let Some(far) = self.0.get(start..start + 5) else { return [0; 4] };
        let near = &self.0[at..at + 4];
        from_fn(|word| near[word] & (far[word] >> shift | far[word + 1] << 1 << (63 - shift)))
    }

    #[inline(always)]
    fn put(&mut self, at: usize, word: u64) {
        let wide = u128::from(word) << (at % 64);
        self.0[at / 64] |= wide as u64;
        self.0[at / 64 + 1] |= (wide >> 64) as u64;
    }
}
