//! Instructions that not every processor has, chosen at run time, each with a portable twin.
//!
//! A bundle is compiled with the judge's flags, for a processor that is not known. So no
//! instruction here may run before it has been detected, and each must give the same result as its
//! twin.

// Safety: an `unsafe fn` here needs nothing but the processor features that it enables. Each call
// of one is behind a field of `Cpu`, which is set only once those features have been detected.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod digits;

use crate::window::prefix;
pub(crate) use digits::{Lanes, LANES};

/// The instructions at hand. [`accelerated`] gives one out.
///
/// ```
/// assert_eq!(io_util::simd::Cpu::PORTABLE.compress(0b1001, 0b1100), 0b10);
/// ```
#[derive(Clone, Copy, Debug)]
// Only x86-64 reads the fields.
#[allow(dead_code)]
pub struct Cpu {
    /// Whether every feature that `avx2::run` enables was detected. No call needs any others.
    avx2: bool,
    /// Whether `avx2` holds, and the `pext` instruction is also fast.
    pext: bool,
}

/// Runs `work` compiled for AVX2 and its bit instructions where the processor has them.
///
/// Only what is inlined into `work` gains, so mark it and its callees `#[inline(always)]`.
///
/// ```
/// let words = [u64::MAX; 100];
/// let ones: u32 = io_util::simd::accelerated(
///     #[inline(always)]
///     |_| words.iter().map(|word| word.count_ones()).sum(),
/// );
/// assert_eq!(ones, 6400);
/// ```
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce(Cpu) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Cpu { avx2: true, pext } = avx2::detect() {
        return unsafe { avx2::run(pext, work) };
    }
    work(Cpu::PORTABLE)
}

impl Cpu {
    /// Plain arithmetic only.
    pub const PORTABLE: Self = Self { avx2: false, pext: false };

    /// The bits of `bits` that `keep` selects, packed at the low end.
    ///
    /// ```
    /// let packed = io_util::simd::accelerated(|cpu| cpu.compress(0b1000_0001, 0b1001_0001));
    /// assert_eq!(packed, 0b101);
    /// ```
    #[inline(always)]
    pub fn compress(self, bits: u64, keep: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.pext {
            return unsafe { std::arch::x86_64::_pext_u64(bits, keep) };
        }
        // Each kept bit must move down by the number of gaps below it. Round `r` moves it by 2^r if
        // bit `r` of that number is set. With `keep` = 0b11001, the bits 3 and 4 have two gaps
        // below them, so they stay in round 0, and move down by two in round 1.
        let mut bits = bits & keep;
        let mut gaps = !keep;
        for round in 0..6 {
            // A running XOR marks the places that have an odd number of gaps at or below them.
            let odd = (0..6).fold(gaps, |odd, step| odd ^ odd << (1 << step));
            bits = bits & !odd | (bits & odd) >> (1 << round);
            // Dropping every other gap halves each number, which brings up its next bit.
            gaps &= !odd;
        }
        bits
    }

    /// One bit for each byte of `block` that matches `pattern`, with the first byte in the lowest.
    #[inline(always)]
    pub(crate) fn find(self, block: &[u8; 64], pattern: &Pattern) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            return unsafe { avx2::find(block, pattern) };
        }
        to_mask(block.map(|byte| byte | pattern.ignored[0] == pattern.wanted[0]))
    }
}

/// A byte to search for. A byte matches if, with the `ignored` bits set, it equals `wanted`.
///
/// Both are repeated to the width of a vector ahead of time, so that a search only has to load
/// them.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    ignored: [u8; 32],
    wanted: [u8; 32],
}

impl Pattern {
    /// Matches every byte that differs from `byte` in no bits but the `ignored` ones.
    #[inline]
    pub const fn new(byte: u8, ignored: u8) -> Self {
        Self { ignored: [ignored; 32], wanted: [byte | ignored; 32] }
    }
}

/// Packs 64 flags into a mask, with the first in the lowest bit.
#[inline]
fn to_mask(flags: [bool; 64]) -> u64 {
    // Each byte is 0 or 1. The multiplier has the bit `56 - 7 * i` set for each `i` below 8, which
    // moves byte `i` from bit `8 * i` to bit `56 + i`. No other product lands in the top byte.
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.map(u8::from).chunks(8).rfold(0, |mask, eight| mask << 8 | gather(*prefix(eight)))
}

// Safety: each `transmute` is between equal sizes, and any bits are a valid vector.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Cpu, Pattern};
    use std::arch::is_x86_feature_detected as has;
    use std::arch::x86_64::{__m256i, _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_or_si256};
    use std::mem::transmute;
    use std::sync::OnceLock;

    /// Asks the processor what it has, once in the life of the process.
    #[inline]
    pub fn detect() -> Cpu {
        static CPU: OnceLock<Cpu> = OnceLock::new();
        *CPU.get_or_init(|| {
            let avx2 =
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            // pext is very slow on AMD's processors before Zen 3, which have SSE4a but no VAES.
            Cpu { avx2, pext: avx2 && (!has!("sse4a") || has!("vaes")) }
        })
    }

    /// Calls `work`. What is inlined into this function is compiled with its features.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub unsafe fn run<R>(pext: bool, work: impl FnOnce(Cpu) -> R) -> R {
        work(Cpu { avx2: true, pext })
    }

    /// The vector twin of [`Cpu::find`].
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) unsafe fn find(block: &[u8; 64], pattern: &Pattern) -> u64 {
        let [ignored, wanted]: [__m256i; 2] = transmute([pattern.ignored, pattern.wanted]);
        mask(block, |half| _mm256_cmpeq_epi8(_mm256_or_si256(half, ignored), wanted))
    }

    /// Applies `test` to each half of `block`, and packs the top bit of each byte that it returns.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub unsafe fn mask(block: &[u8; 64], test: impl Fn(__m256i) -> __m256i) -> u64 {
        let [low, high]: [__m256i; 2] = transmute(*block);
        let bits = |half| u64::from(_mm256_movemask_epi8(test(half)) as u32);
        bits(low) | bits(high) << 32
    }
}

#[cfg(test)]
mod tests {
    use super::{accelerated, Cpu, Pattern};

    /// Steps a linear congruential generator, and returns its new state.
    pub fn next_random(state: &mut u64) -> u64 {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        *state
    }

    /// The 64 bytes from `first` on, wrapping after 255.
    pub fn consecutive_bytes(first: u8) -> [u8; 64] {
        std::array::from_fn(|index| first.wrapping_add(index as u8))
    }

    fn assert_finds(pattern: Pattern, matches: impl Fn(u8) -> bool) {
        for first in 0..=255 {
            let block = consecutive_bytes(first);
            let mut expected = 0;
            for (index, &byte) in block.iter().enumerate() {
                expected |= u64::from(matches(byte)) << index;
            }
            assert_eq!(accelerated(|cpu| cpu.find(&block, &pattern)), expected);
            assert_eq!(Cpu::PORTABLE.find(&block, &pattern), expected);
        }
    }

    #[test]
    fn both_paths_find_exactly_the_letter() {
        for letter in b'!'..=b'~' {
            assert_finds(Pattern::new(letter, 0), |byte| byte == letter);
            if letter.is_ascii_alphabetic() {
                assert_finds(Pattern::new(letter, 0x20), |byte| byte.eq_ignore_ascii_case(&letter));
            }
        }
    }

    fn compress_bit_by_bit(bits: u64, keep: u64) -> u64 {
        let mut packed = 0;
        for place in (0..64).rev() {
            if keep >> place & 1 == 1 {
                packed = packed << 1 | bits >> place & 1;
            }
        }
        packed
    }

    #[test]
    fn both_paths_compress_alike() {
        let mut state = 1;
        for _ in 0..10_000 {
            let bits = next_random(&mut state);
            let dense = next_random(&mut state);
            let sparse = dense & bits.rotate_left(29);
            for keep in [0, u64::MAX, dense, sparse] {
                let expected = compress_bit_by_bit(bits, keep);
                // Slow or not, the instruction is tested wherever it exists.
                let vector = accelerated(|cpu| Cpu { pext: cpu.avx2, ..cpu }.compress(bits, keep));
                assert_eq!(vector, expected);
                assert_eq!(Cpu::PORTABLE.compress(bits, keep), expected);
            }
        }
    }
}
