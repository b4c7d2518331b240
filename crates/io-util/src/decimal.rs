//! Writes integers eight digits at a time.
//!
//! It must not go through `fmt`, which takes several times as long as the rest of a fast solver.
//!
//! A number is cut into groups of eight digits. Each group becomes a `u64` with one digit in each
//! byte, which is stored with one write. Only the first group loses its leading zeros:
//!
//! ```text
//! 1234567890   groups   00000012           34567890
//!              bytes    0 0 0 0 0 0 1 2    3 4 5 6 7 8 9 0    lowest byte first
//!              text     "12"               "34567890"
//! ```

use crate::digit_table::FOUR_DIGITS;
use crate::integer::ZEROS;
use crate::{Output, Result};

/// 10⁸, the base in which a group is one digit.
const E8: u64 = 100_000_000;

/// The eight digits of a number below 10⁸, one in each byte, with the first in the lowest.
#[inline(always)]
fn eight_digits(n: u64) -> u64 {
    let four = |n: u32| u64::from(FOUR_DIGITS[n as usize]);
    four(n as u32 / 10_000) | four(n as u32 % 10_000) << 32
}

/// Writes the magnitude `n`, after a minus sign if `negative`.
#[inline(always)]
pub fn append(output: &mut Output, negative: bool, n: u64) -> Result<()> {
    // Single digits are common answers. This also takes care of 0, which is all leading zeros.
    if n < 10 && !negative {
        return output.bytes(&[b'0' + n as u8]);
    }
    let room = output.room()?;
    // The sign is always written, which spares a branch. If it is not wanted, a digit replaces it.
    room[0] = b'-';
    let mut length = usize::from(negative);
    // Appends a group without its first `skip` digits. All eight bytes are stored, and the spare
    // ones are overwritten by whatever comes next.
    let mut push = |digits: u64, skip: u32| {
        room[length..][..8].copy_from_slice(&((digits | ZEROS) >> (8 * skip)).to_le_bytes());
        length += 8 - skip as usize;
    };
    // Leading zeros are the lowest bytes, so the count of trailing zero bits finds them.
    let mut push_first = |n| push(eight_digits(n), eight_digits(n).trailing_zeros() / 8);
    if n < E8 {
        push_first(n);
    } else if n < E8 * E8 {
        push_first(n / E8);
        push(eight_digits(n % E8), 0);
    } else {
        push_first(n / (E8 * E8));
        push(eight_digits(n / E8 % E8), 0);
        push(eight_digits(n % E8), 0);
    }
    output.length += length;
    Ok(())
}

/// [`append()`] for 128 bits. Division is slow there, so it is used only until the rest fits `u64`.
pub fn append_wide(output: &mut Output, negative: bool, n: u128) -> Result<()> {
    if let Ok(n) = u64::try_from(n) {
        return append(output, negative, n);
    }
    append_wide(output, negative, n / u128::from(E8))?;
    let last_group = (n % u128::from(E8)) as u64;
    output.bytes(&(eight_digits(last_group) | ZEROS).to_le_bytes())
}
