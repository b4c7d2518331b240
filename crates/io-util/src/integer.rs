//! Reads integers: eight digits at a time when all is usual, and through `str::parse` otherwise.
//!
//! The fast path may give up on any token, but must never accept one that the slow path would
//! refuse. Only the slow path waits for input and makes errors, so the two cannot disagree about a
//! message.
//!
//! The fast path treats a `u64` as eight bytes, with the first byte of the text in the lowest. The
//! examples below list bytes in the order of the text.

use crate::window::is_space;
use crate::{Bounds, Readable, Result, Scanner};
use std::fmt::Display;
use std::ops::{Bound, RangeInclusive};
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
        let (value, length) = match input.peek_integer() {
            Some(parsed) => parsed,
            None => input.parse_slowly()?,
        };
        // Both paths end here, which lets a caller's loop keep the cursor in a register.
        input.window.advance(length);
        Ok(value)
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
        let (value, length) = match self.peek_integer() {
            Some((value, length)) if range.contains(&value) => (value, length),
            _ => self.parse_slowly_in(range)?,
        };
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

    /// The fast path. It returns the value and the length of the next token, which is left unread.
    #[inline(always)]
    fn peek_integer<T: Integer>(&mut self) -> Option<(T, usize)> {
        self.skip_separator();
        let signed = T::try_from(-1).is_ok();
        let (value, length) = parse_fast(self.window.lookahead(), signed)?;
        T::try_from(value).is_ok().then_some((T::narrow(value), length))
    }

    /// The slow path. It returns the same, or else the error.
    #[cold]
    #[inline(never)]
    fn parse_slowly<T: Integer>(&mut self) -> Result<(T, usize)> {
        let text = self.peek_number()?;
        // `parse` refuses `-0` for an unsigned type, though it is in range.
        let is_minus_zero = text.starts_with("-0") && text.parse() == Ok(0_i8);
        if let Ok(value) = if is_minus_zero { "0" } else { text }.parse() {
            return Ok((value, text.len()));
        }
        // A type's own bounds are only worth naming to someone who wrote a number.
        let (min, max) = T::ALL.into_inner();
        let expected = match self.peek_token()? {
            [.., b'0'..=b'9'] => format!("an integer from {min} to {max}"),
            _ => "an integer".into(),
        };
        Err(self.unexpected(&expected))
    }

    /// The slow path for an integer within `range`. It is apart so that most bundles can do without.
    #[cold]
    #[inline(never)]
    fn parse_slowly_in<T: Integer>(&mut self, range: impl Bounds<T>) -> Result<(T, usize)> {
        let (min, max) = T::ALL.into_inner();
        let is_whole_type = range.contains(&min) && range.contains(&max);
        match self.parse_slowly() {
            Ok((value, length)) if range.contains(&value) => return Ok((value, length)),
            Err(error) if is_whole_type || error.position().is_none() => return Err(error),
            _ => {}
        }
        let low = if let Bound::Included(&low) = range.start_bound() { low } else { min };
        let high = match range.end_bound() {
            Bound::Included(high) => high.to_string(),
            // `Integer` has no subtraction, so the last value is worked out in a type that has.
            Bound::Excluded(&end) => match end.try_into() {
                Ok(end) => (i128::from(end) - 1).to_string(),
                Err(_) => format!("below {end}"),
            },
            Bound::Unbounded => max.to_string(),
        };
        let expected = format!("an integer from {low} to {high}");
        Err(self.unexpected(&expected))
    }
}

/// Multiplying a byte by this repeats it eight times.
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The text `00000000`. XOR with it turns the characters of digits into their values, and back.
pub const ZEROS: u64 = EACH_BYTE * 0x30;

/// The powers of ten, by exponent.
const TENS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];

/// The value and the length of the integer at the start of `text`, which is a window's lookahead.
///
/// It gives up unless the token is at most 19 bytes long, fits `i64`, and is followed by an ASCII
/// blank that has arrived. A minus is accepted only if `signed`. For a short token such as `-42`:
///
/// ```text
/// text        -  4  2  ␣  7  ␣  1  5
/// first       0  4  2  ?  7  ?  1  5    the digits' values, with the minus as a zero
/// blanks      .  .  .  1  .  1  .  .    the first mark gives the length, 3
/// shifted     0  0  0  0  0  0  4  2    what follows the token is pushed out
/// ```
#[inline(always)]
fn parse_fast(text: &[u8], signed: bool) -> Option<(i64, usize)> {
    let word = |at: usize| u64::from_le_bytes(text[at..][..8].try_into().unwrap());
    let digits = |at| word(at) ^ ZEROS;
    // The sign is handled by arithmetic on 0 or 1, because random signs would defeat a branch.
    let minus = u64::from(signed && text[0] == b'-');
    // 0x1D is `b'-' ^ b'0'`, so a minus becomes a leading zero.
    let first = digits(0) ^ (minus * 0x1D);
    let finish = |magnitude: u64, length: usize| {
        if !is_space(text[length]) {
            return None;
        }
        // In two's complement, to negate is to flip every bit and add one.
        let value = (magnitude ^ minus.wrapping_neg()).wrapping_add(minus);
        Some((value as i64, length))
    };

    // Bit 4 is set in every digit and in no blank. The next token cannot be started until this
    // one's length is known, so the length comes from that one bit, and the bytes are checked
    // afterwards. The first byte is left out, as it may be a minus.
    let blanks = !word(0) & ((EACH_BYTE * 0x10) << 8);
    if blanks != 0 {
        // `bit` is `8 * length + 4`, so the shift is by `8 * (8 - length)`.
        let bit = blanks.trailing_zeros();
        let length = bit as usize / 8;
        let shifted = first << (68 - bit);
        // A minus alone is no number.
        if length as u64 <= minus || non_digit(shifted).is_some() {
            return None;
        }
        return finish(value_of(shifted), length);
    }

    // The token is at least eight bytes long, so it ends in the second word or in the third.
    if non_digit(first).is_some() {
        return None;
    }
    if let Some(count) = non_digit(digits(8)) {
        return finish(append(value_of(first), digits(8), count), 8 + count);
    }
    // Up to 19 digits cannot overflow `u64`, and then the top bit shows whether they fit `i64`.
    let count = non_digit(digits(16)).filter(|&count| count <= 3)?;
    let magnitude = append(value_of(first) * TENS[8] + value_of(digits(8)), digits(16), count);
    if magnitude >> 63 != 0 {
        return None;
    }
    finish(magnitude, 16 + count)
}

/// The index of the first byte that is not from 0 to 9, or `None` if all eight are.
///
/// Adding 0x76 sets a byte's top bit from 10 on, since 10 + 0x76 is 0x80. The OR catches a byte so
/// large that the sum wraps. A carry out of such a byte can only spoil the bytes after it.
#[inline(always)]
fn non_digit(digits: u64) -> Option<usize> {
    let marks = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    (marks != 0).then(|| marks.trailing_zeros() as usize / 8)
}

/// Appends the first `count` of `digits` to `value`. `count` is from 0 to 7.
#[inline(always)]
fn append(value: u64, digits: u64, count: usize) -> u64 {
    // The shift is in two steps, because a single shift by 64 would overflow.
    value * TENS[count] + value_of(digits << 8 << (56 - 8 * count))
}

/// The number that eight digits spell, given one in each byte.
///
/// Each multiplication adds every field, scaled, to the field after it. The shift and the mask then
/// keep every other sum, in fields that are twice as wide:
///
/// ```text
/// digits    1  2  3  4  5  6  7  8
/// pairs     12    34    56    78       10 * first + second
/// fours     1234        5678           100 * first + second
/// result    12345678                   10,000 * first + second
/// ```
#[inline(always)]
pub fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use super::parse_fast;
    use crate::window::LOOKAHEAD;

    /// The slow path would hide a fast path that gave up.
    #[test]
    fn usual_integers_take_the_fast_path() {
        for cut in 0..19 {
            let positive = 9_123_456_789_012_345_678 / 10_i64.pow(cut);
            for value in [positive, -positive / 10] {
                let text = format!("{value:<LOOKAHEAD$}");
                let length = text.trim_end().len();
                assert_eq!(parse_fast(text.as_bytes(), true), Some((value, length)));
            }
        }
    }
}
