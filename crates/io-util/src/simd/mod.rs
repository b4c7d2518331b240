//! Instructions that not every processor has, chosen at run time, each with a portable twin.

// Safety: each `unsafe fn` here needs only the features that it enables.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod digits;

use crate::window::array;
pub(crate) use digits::Four;

/// The instructions at hand. [`accelerated`] gives one out.
///
/// ```
/// assert_eq!(io_util::simd::Cpu::PORTABLE.compress(0b1001, 0b1100), 0b10);
/// ```
#[derive(Clone, Copy)]
#[allow(dead_code)]
pub struct Cpu {
    // Safety: true only once the features of `avx2::run` were detected. No call needs others.
    // Only x86-64 reads them.
    avx2: bool,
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
        // A bit moves down by the number of gaps below it, one binary digit of that number a round.
        let (mut bits, mut gaps) = (bits & keep, !keep);
        for round in 0..6 {
            let odd = (0..6).fold(gaps, |odd, step| odd ^ odd << (1 << step));
            bits = bits & !odd | (bits & odd) >> (1 << round);
            gaps &= !odd;
        }
        bits
    }

    /// One bit for each byte that matches.
    #[inline(always)]
    pub(crate) fn find(self, block: &[u8; 64], pattern: &Pattern) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            return unsafe { avx2::find(block, pattern) };
        }
        mask(block.map(|own| own | pattern.fold[0] == pattern.byte[0]))
    }
}

/// A byte, in either case if it is a letter, spread over a vector.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    fold: [u8; 32],
    byte: [u8; 32],
}

impl Pattern {
    #[inline]
    pub const fn of(byte: u8) -> Self {
        let fold = if byte.is_ascii_alphabetic() { 0x20 } else { 0 };
        Self { fold: [fold; 32], byte: [byte | fold; 32] }
    }
}

#[inline]
fn mask(hits: [bool; 64]) -> u64 {
    let gather = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    hits.map(u8::from).chunks(8).rfold(0, |mask, eight| mask << 8 | gather(*array(eight)))
}

// Safety: each `transmute` is between equal sizes, and any bits are a valid vector.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Cpu, Pattern};
    use std::arch::is_x86_feature_detected as has;
    use std::arch::x86_64::{__m256i, _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_or_si256};
    use std::mem::transmute;
    use std::sync::OnceLock;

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

    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub unsafe fn run<R>(pext: bool, work: impl FnOnce(Cpu) -> R) -> R {
        work(Cpu { avx2: true, pext })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) unsafe fn find(block: &[u8; 64], pattern: &Pattern) -> u64 {
        let [fold, byte]: [__m256i; 2] = transmute([pattern.fold, pattern.byte]);
        mask(block, |half| _mm256_cmpeq_epi8(_mm256_or_si256(half, fold), byte))
    }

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

    #[test]
    fn both_paths_find_exactly_the_letter() {
        for (letter, start) in
            (b'!'..=b'~').flat_map(|letter| (0..=255_u8).map(move |start| (letter, start)))
        {
            let block = std::array::from_fn(|index| start.wrapping_add(index as u8));
            let expected =
                (0..64).map(|i| u64::from(block[i].eq_ignore_ascii_case(&letter)) << i).sum();
            assert_eq!(
                [
                    accelerated(|cpu| cpu.find(&block, &Pattern::of(letter))),
                    Cpu::PORTABLE.find(&block, &Pattern::of(letter))
                ],
                [expected; 2]
            );
        }
    }

    #[test]
    fn both_paths_compress_alike() {
        let mut random = 1_u64;
        for _ in 0..10_000 {
            let bits = random;
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            for keep in [0, u64::MAX, random, random & bits.rotate_left(29)] {
                let kept = (0..64).rev().filter(|bit| keep >> bit & 1 == 1);
                let expected = kept.fold(0, |packed, bit| packed << 1 | bits >> bit & 1);
                // Slow or not, the instruction is tested wherever it exists.
                let vector = accelerated(|cpu| Cpu { pext: cpu.avx2, ..cpu }.compress(bits, keep));
                assert_eq!(vector, expected);
                assert_eq!(Cpu::PORTABLE.compress(bits, keep), expected);
            }
        }
    }
}
