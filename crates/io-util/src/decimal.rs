//! Integers written eight digits at a time, without `fmt`.

use crate::{Output, Result};

const E8: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digits of each number below 10,000, the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        table[n as usize] = (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
        n += 1;
    }
    table
};

#[inline(always)]
fn eight_digits(n: u64) -> u64 {
    let four = |n: u32| u64::from(FOUR_DIGITS[n as usize]);
    four(n as u32 / 10_000) | four(n as u32 % 10_000) << 32
}

#[inline(always)]
pub(crate) fn print(output: &mut Output, negative: bool, n: u64) -> Result<()> {
    if n < 10 && !negative {
        return output.bytes(&[b'0' + n as u8]);
    }
    let room = output.room()?;
    room[0] = b'-';
    let mut length = usize::from(negative);
    let mut put = |digits: u64, skip: u32| {
        room[length..][..8].copy_from_slice(&((digits | ZEROS) >> (8 * skip)).to_le_bytes());
        length += 8 - skip as usize;
    };
    let mut head = |n| put(eight_digits(n), eight_digits(n).trailing_zeros() / 8);
    if n < E8 {
        head(n);
    } else if n < E8 * E8 {
        head(n / E8);
        put(eight_digits(n % E8), 0);
    } else {
        head(n / (E8 * E8));
        put(eight_digits(n / E8 % E8), 0);
        put(eight_digits(n % E8), 0);
    }
    output.length += length;
    Ok(())
}

pub(crate) fn print_wide(output: &mut Output, negative: bool, n: u128) -> Result<()> {
    if let Ok(n) = u64::try_from(n) {
        return print(output, negative, n);
    }
    print_wide(output, negative, n / E8 as u128)?;
    output.bytes(&(eight_digits((n % E8 as u128) as u64) | ZEROS).to_le_bytes())
}
