//! Decimal digits, for four integers at a time.

use super::Cpu;

/// Four integers, read backwards from their ends.
#[derive(Clone, Copy)]
pub(crate) struct Four {
    /// The top bit is set in one that is too large.
    pub magnitudes: [u64; 4],
    /// All ones until an integer's start is seen; then 0, or positive for a minus.
    pub states: [u64; 4],
}

impl Four {
    pub const START: Self = Self { magnitudes: [0; 4], states: [u64::MAX; 4] };
}

/// More than this in the third word is too large, and this shows it without overflow.
const TOO_LARGE: u64 = 923;

impl Cpu {
    /// One bit for each byte that is a digit.
    #[inline(always)]
    pub(crate) fn digits(self, block: &[u8; 64]) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            return unsafe { avx2::digits(block) };
        }
        super::mask(block.map(|byte| byte.is_ascii_digit()))
    }

    /// Takes in the `WORD`-th eight bytes from each end, and says whether any goes on.
    /// The bytes of an integer and the one before it must be digits or below `0`.
    #[inline(always)]
    pub(crate) fn prepend<const WORD: u16>(self, words: [u64; 4], mut four: Four) -> (Four, bool) {
        let (scale, most) =
            (100_000_000_u64.pow(WORD.into()), if WORD == 2 { TOO_LARGE } else { u64::MAX });
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            return unsafe { avx2::prepend(words, four, scale, most) };
        }
        for (lane, word) in words.into_iter().enumerate() {
            if four.states[lane] == u64::MAX {
                let bits = (!word & 0x1010_1010_1010_1010).leading_zeros() & !7;
                let digits =
                    word & 0x0F0F_0F0F_0F0F_0F0F & !u64::MAX.checked_shr(bits).unwrap_or(0);
                four.magnitudes[lane] += crate::integer::value_of(digits).min(most) * scale;
                four.states[lane] =
                    word.checked_shl(bits).map_or(u64::MAX, |rest| u64::from(rest >> 56 == 0x2D));
            }
        }
        (four, four.states.contains(&u64::MAX))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::Four;
    use std::arch::x86_64::{self as x86, __m256i};
    use std::mem::transmute;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub unsafe fn digits(block: &[u8; 64]) -> u64 {
        // Adding 70 makes the digits the ten largest signed bytes.
        let (lift, floor) = (x86::_mm256_set1_epi8(70), x86::_mm256_set1_epi8(117));
        crate::simd::avx2::mask(block, |half| {
            x86::_mm256_cmpgt_epi8(x86::_mm256_add_epi8(half, lift), floor)
        })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) unsafe fn prepend(
        words: [u64; 4],
        four: Four,
        scale: u64,
        most: u64,
    ) -> (Four, bool) {
        use x86::{
            _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not,
            _mm256_cmpeq_epi64 as equal, _mm256_mul_epu32 as multiply, _mm256_or_si256 as or,
            _mm256_set1_epi64x as lanes, _mm256_set1_epi8 as bytes, _mm256_srli_epi64 as right,
        };
        // Safety, here and below: the sizes are equal, and any bits are valid on both sides.
        let [words, magnitudes, states]: [__m256i; 3] =
            transmute([words, four.magnitudes, four.states]);
        let unfinished = equal(states, lanes(-1));

        // With the last digit lowest, a borrow runs through the digits and stops at what is before.
        let (even, odd) = (0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
        let words = x86::_mm256_shuffle_epi8(words, x86::_mm256_setr_epi64x(even, odd, even, odd));
        let others = x86::_mm256_cmpgt_epi8(bytes(b'0' as i8), words);
        let reached = and(x86::_mm256_xor_si256(others, add(others, lanes(-1))), unfinished);
        let minus = and(reached, x86::_mm256_cmpeq_epi8(words, bytes(b'-' as i8)));
        let states = or(minus, and_not(and_not(equal(others, lanes(0)), unfinished), states));

        let digits = and(reached, x86::_mm256_subs_epu8(words, bytes(b'0' as i8)));
        let pairs = x86::_mm256_maddubs_epi16(digits, x86::_mm256_set1_epi16(0x0A01));
        let fours = x86::_mm256_madd_epi16(pairs, x86::_mm256_set1_epi32(0x0064_0001));
        let value = add(multiply(right::<32>(fours), lanes(10_000)), and(fours, lanes(0xFFFF)));
        let value = x86::_mm256_min_epu32(value, lanes(most as i64));
        let high = x86::_mm256_slli_epi64::<32>(multiply(value, lanes((scale >> 32) as i64)));
        let magnitudes = add(magnitudes, add(multiply(value, lanes(scale as i64)), high));

        let is_longer = x86::_mm256_testz_si256(states, lanes(i64::MIN)) == 0;
        let [magnitudes, states]: [[u64; 4]; 2] = transmute([magnitudes, states]);
        (Four { magnitudes, states }, is_longer)
    }
}

#[cfg(test)]
mod tests {
    use super::{Cpu, Four};
    use crate::simd::accelerated;

    #[test]
    fn both_paths_find_the_same_digits() {
        for start in 0..=255_u8 {
            let block = std::array::from_fn(|index| start.wrapping_add(index as u8));
            assert_eq!(accelerated(|cpu| cpu.digits(&block)), Cpu::PORTABLE.digits(&block));
        }
    }

    #[test]
    fn both_paths_read_the_same_integers() {
        let mut random = 1_u64;
        let mut text = || {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let digits = format!("{:024}", u128::from(random).pow(2) % 10_u128.pow(24));
            let start = (random >> 40) as usize % 25;
            let before = ["-", " ", "\n"][(random >> 50) as usize % 3];
            format!("{}{before}{}", &digits[..start], &digits[start..])
        };
        for _ in 0..5000 {
            let texts = [text(), text(), text(), text()];
            let word =
                |text: &str, at| u64::from_le_bytes(*crate::window::array(&text.as_bytes()[at..]));
            let words = |at: usize| [0, 1, 2, 3].map(|lane| word(&texts[lane], at));
            let read = |cpu: Cpu| {
                let (four, first) = cpu.prepend::<0>(words(17), Four::START);
                let (four, second) = cpu.prepend::<1>(words(9), four);
                let (four, third) = cpu.prepend::<2>(words(1), four);
                (
                    four.magnitudes,
                    four.states.map(|state| (state == 0, state >> 63)),
                    [first, second, third],
                )
            };
            assert_eq!(accelerated(read), read(Cpu::PORTABLE), "{texts:?}");
        }
    }
}
