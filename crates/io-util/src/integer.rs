//! Integers: eight digits at a time when all is usual, and through `str::parse` otherwise.

use crate::window::{array, is_space, AHEAD};
use crate::{Bounds, Readable, Result, Scanner};
use std::fmt::Display;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::str::FromStr;

/// The primitive integer types, which [`Scanner::read_in`] can bound.
///
/// ```
/// assert_eq!(<u8 as io_util::Integer>::ALL, 0..=255);
/// ```
pub trait Integer: Copy + Ord + Display + FromStr + TryFrom<i64> + TryInto<i64> {
    /// Every value of the type.
    const ALL: RangeInclusive<Self>;

    /// `value as Self`.
    fn narrow(value: i64) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            const ALL: RangeInclusive<Self> = Self::MIN..=Self::MAX;

            #[inline]
            fn narrow(value: i64) -> Self {
                value as _
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<T: Integer> Readable for T {
    #[inline(always)]
    fn read(input: &mut Scanner) -> Result<Self> {
        input.read_in(Self::ALL)
    }
}

impl Scanner<'_> {
    /// Reads an integer within any range: `1..=n`, `0..n` or `1..`.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("50 51");
    /// assert_eq!(input.read_in(1..=50)?, 50);
    /// assert_eq!(
    ///     input.read_in(1..=50).unwrap_err().to_string(),
    ///     "line 1, column 4: expected an integer from 1 to 50, found '51'"
    /// );
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: impl Bounds<T>) -> Result<T> {
        self.skip_separator();
        let usual = usual_integer(self.window.ahead(), T::try_from(-1).is_ok());
        let (value, length) = match usual.map(|(value, length)| (T::try_from(value), length)) {
            Some((Ok(value), length)) if range.contains(&value) => (value, length),
            _ => {
                self.unusual_integer((range.start_bound().cloned(), range.end_bound().cloned()))?
            }
        };
        // Both paths end here, which lets a caller's loop keep the cursor in a register.
        self.window.advance(length);
        Ok(value)
    }

    /// Reads a `usize`. Loop over this: `0..input.read()?` would infer `i32` and accept -1.
    ///
    /// ```
    /// assert_eq!(io_util::Scanner::from("3").count()?, 3);
    /// assert!(io_util::Scanner::from("-1").count().is_err());
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        self.read()
    }

    /// Reads an index from 1 to `length`, and returns it counted from 0.
    ///
    /// ```
    /// let mut input = io_util::Scanner::from("5 6");
    /// assert_eq!(input.index(5)?, 4);
    /// assert!(input.index(5).is_err());
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn index(&mut self, length: usize) -> Result<usize> {
        Ok(self.read_in(1..=length)? - 1)
    }

    #[cold]
    #[inline(never)]
    fn unusual_integer<T: Integer>(&mut self, range: (Bound<T>, Bound<T>)) -> Result<(T, usize)> {
        let parse = |text: &str| {
            let minus_zero = text.starts_with("-0") && text.parse() == Ok(0_i8);
            let value = text[minus_zero.into()..].parse().ok();
            value.filter(|value| range.contains(value))
        };
        if let Some(found) = self.number(parse)? {
            return Ok(found);
        }
        let ((min, max), minus_one) =
            (T::ALL.into_inner(), |n: i64| (i128::from(n) - 1).to_string());
        let low = if let Bound::Included(low) = range.0 { low } else { min };
        let high = match range.1 {
            Bound::Included(high) => high.to_string(),
            Bound::Excluded(end) => end.try_into().map_or(format!("below {end}"), minus_one),
            Bound::Unbounded => max.to_string(),
        };
        // A type's own bounds are only worth naming to someone who wrote a number.
        let numeric = matches!(self.short_token()?, [.., b'0'..=b'9']);
        Err(match numeric || low != min || !range.contains(&max) {
            true => self.unexpected(format!("an integer from {low} to {high}")),
            false => self.unexpected("an integer"),
        })
    }
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = EACH_BYTE * 0x30;
const TENS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];

/// The value and length of a token of up to 19 digits whose closing blank has arrived.
#[inline(always)]
fn usual_integer(text: &[u8; AHEAD], signed: bool) -> Option<(i64, usize)> {
    let word = |at: usize| u64::from_le_bytes(*array(&text[at..]));
    // A minus becomes a leading zero: random signs would defeat a branch.
    let minus = u64::from(signed && text[0] == b'-');
    let first = word(0) ^ ZEROS ^ (minus * 0x1D);
    let done = |magnitude: u64, length: usize| {
        let value = (magnitude ^ minus.wrapping_neg()).wrapping_add(minus);
        is_space(text[length]).then_some((value as i64, length))
    };
    // The next token waits for this length, so it comes from one bit and is checked after.
    let ends = !word(0) & ((EACH_BYTE * 0x10) << 8);
    if ends != 0 {
        let bits = ends.trailing_zeros();
        let (first, count) = (first << (68 - bits), bits as usize / 8);
        let is_plain = count as u64 > minus && count_digits(first).is_none();
        return done(value_of(first), count).filter(|_| is_plain);
    }
    if count_digits(first).is_some() {
        return None;
    }
    let digits = |at: usize| word(at) ^ ZEROS;
    if let Some(count) = count_digits(digits(8)) {
        return done(append(value_of(first), digits(8), count), 8 + count);
    }
    let count = count_digits(digits(16)).filter(|&count| count <= 3)?;
    let magnitude = append(value_of(first) * TENS[8] + value_of(digits(8)), digits(16), count);
    done(magnitude, 16 + count).filter(|_| magnitude >> 63 == 0)
}

/// How many of the low bytes are below ten, unless all are.
#[inline(always)]
fn count_digits(digits: u64) -> Option<usize> {
    let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    (others != 0).then(|| others.trailing_zeros() as usize / 8)
}

#[inline(always)]
fn append(value: u64, digits: u64, count: usize) -> u64 {
    value * TENS[count] + value_of(digits << 8 << (56 - 8 * count))
}

/// Joins eight digits into pairs, then fours, then one number.
#[inline(always)]
pub(crate) fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    /// The slow path would hide a fast path that gave up.
    #[test]
    fn usual_integers_take_the_fast_path() {
        for value in (0..19)
            .map(|digits| 9_123_456_789_012_345_678 / 10_i64.pow(digits))
            .flat_map(|n| [n, -n / 10])
        {
            let (token, mut text) = (value.to_string(), [b' '; super::AHEAD]);
            text[..token.len()].copy_from_slice(token.as_bytes());
            assert_eq!(super::usual_integer(&text, true), Some((value, token.len())));
        }
    }
}
