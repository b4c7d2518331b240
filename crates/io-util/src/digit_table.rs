//! The table from which integers are printed.
//!
//! The compiler interprets the loop below whenever it compiles a bundle. With one step for each number,
//! that would take a fifth of its time, so a step fills a row of ten.

#![allow(unsafe_code)]

/// The four digits of each number below 10,000, one in each byte, with the first in the lowest.
pub static FOUR_DIGITS: [u32; 10_000] = {
    let mut rows = [[0; 10]; 1000];
    let mut n = 0;
    while n < 1000 {
        // Row `n` has the numbers that start with the digits of `n`, which an earlier row has given.
        let head = rows[n / 10][n % 10] >> 8;
        rows[n] = [
            head,
            head | 0x100_0000,
            head | 0x200_0000,
            head | 0x300_0000,
            head | 0x400_0000,
            head | 0x500_0000,
            head | 0x600_0000,
            head | 0x700_0000,
            head | 0x800_0000,
            head | 0x900_0000,
        ];
        n += 1;
    }
    // SAFETY: An array has no padding, so its rows lie in memory as one array of all their items.
    unsafe { std::mem::transmute::<_, [u32; 10_000]>(rows) }
};
