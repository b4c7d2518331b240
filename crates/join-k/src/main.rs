//! # Rotate
//!
//! The board need not be turned. After a clockwise turn its right wall is the floor, so the pieces
//! settle as if each row had slid to the right, and a line is a line from any side:
//!
//! ```text
//! . R . .              . . . R
//! . R B .    slides    . . R B
//! B R B .      to      . B R B
//! ```
//!
//! Each colour is one long string of bits, row after row, with an empty column between rows so that
//! no line wraps. Each of the four directions is then a fixed step along that string. Mark the
//! pieces whose next one has the same colour: a line of K is a run of K - 1 marks. Shifting by `n`
//! steps and AND-ing turns runs of `n` into runs of `2n`, so that takes log K passes.

use io_util::simd::{Cpu, accelerated};
use io_util::{Alphabet, Error, Output, Result, Scanner};
use std::array::from_fn;

const MAX_SIZE: usize = 4096;
const CELLS: Alphabet<3> = Alphabet::new("cell", b".RB");

/// Bits go four words at a time, which makes one vector.
type Bits = Vec<[u64; 4]>;

fn main() {
    io_util::run(solve)
}

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for case in 1..=input.count()? {
        let size = input.read_in(1..=MAX_SIZE)?;
        let k = input.read_in(1..=usize::MAX)?;
        let winner = accelerated(
            #[inline(always)]
            |cpu| Ok::<_, Error>(winner(&read_and_slide(input, size, cpu)?, size, k)),
        )?;
        writeln!(output, "Case #{case}: {winner}")?;
    }
    input.expect_end()
}

/// The red and the blue pieces of a board, each row slid to the right.
#[inline(always)]
fn read_and_slide(input: &mut Scanner, size: usize, cpu: Cpu) -> Result<[Bits; 2]> {
    let [mut reds, mut blues] = from_fn(|_| vec![[0; 4]; size * (size + 1) / 256 + 2]);
    let mut row = vec![(0, 0); size.div_ceil(64)];
    for index in 0..size {
        let above = input.position();
        let (mut block, mut floating) = (0, size);
        input.letters(cpu, size, &CELLS, |[empty, red, blue]| {
            let (red_above, blue_above) = std::mem::replace(&mut row[block], (red, blue));
            if let unsupported @ 1.. = (red_above | blue_above) & empty {
                floating = floating.min(64 * block + unsupported.trailing_zeros() as usize);
            }
            block += 1;
        })?;
        if floating < size {
            let cause = "this piece floats: the cell below it is empty";
            return Err(Error::at(above.right(floating), cause));
        }

        let mut wall = index * (size + 1) + size;
        for &(red, blue) in row.iter().rev() {
            let (count, slid) = ((red | blue).count_ones(), cpu.compress(red, red | blue));
            wall -= count as usize;
            put(&mut reds, wall, slid);
            put(&mut blues, wall, !slid & !u64::MAX.unbounded_shl(count));
        }
    }
    Ok([reds, blues])
}

#[inline(always)]
fn winner([reds, blues]: &[Bits; 2], size: usize, k: usize) -> &'static str {
    let (across, down) = (1, size + 1);
    let (mut red_wins, mut blue_wins) = (false, false);
    let mut starts = reds.clone();
    for step in [across, down, down + across, down - across] {
        // A single piece is a line of one, so for K = 1 each is its own next.
        let first = step * usize::from(k > 1);
        for (at, marks) in starts.iter_mut().enumerate() {
            let (red, blue) = (and_ahead(reds, at, first), and_ahead(blues, at, first));
            *marks = from_fn(|word| red[word] | blue[word]);
        }
        if keep_runs(&mut starts, step, k - 1) {
            red_wins |= overlap(&starts, reds);
            blue_wins |= overlap(&starts, blues);
        }
    }
    match (red_wins, blue_wins) {
        (true, true) => "Both",
        (true, false) => "Red",
        (false, true) => "Blue",
        (false, false) => "Neither",
    }
}

/// Keeps the bits that start a run of `wanted`, `step` apart. Gives up once none is left.
#[inline(always)]
fn keep_runs(bits: &mut Bits, step: usize, wanted: usize) -> bool {
    let mut length = 1;
    while length < wanted {
        let (more, mut any) = (length.min(wanted - length), [0; 4]);
        for at in 0..bits.len() {
            bits[at] = and_ahead(bits, at, more * step);
            any = from_fn(|word| any[word] | bits[at][word]);
        }
        if any == [0; 4] {
            return false;
        }
        length += more;
    }
    true
}

/// `bits[at]`, AND the bits that lie `distance` further on. The last four words are always zero.
#[inline(always)]
fn and_ahead(bits: &Bits, at: usize, distance: usize) -> [u64; 4] {
    let (start, shift) = (4 * at + distance / 64, distance % 64);
    let Some(far) = bits.as_flattened().get(start..start + 5) else { return [0; 4] };
    from_fn(|word| bits[at][word] & (far[word] >> shift | far[word + 1] << 1 << (63 - shift)))
}

#[inline(always)]
fn put(bits: &mut Bits, at: usize, pieces: u64) {
    let (words, pieces) = (bits.as_flattened_mut(), u128::from(pieces) << (at % 64));
    words[at / 64] |= pieces as u64;
    words[at / 64 + 1] |= (pieces >> 64) as u64;
}

#[inline(always)]
fn overlap(these: &Bits, those: &Bits) -> bool {
    these.as_flattened().iter().zip(those.as_flattened()).any(|(this, that)| this & that != 0)
}
