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
//! no line wraps. Each of the four directions is then a fixed step along that string. Shifting it
//! by `n` steps and AND-ing turns runs of `n` into runs of `2n`, so a line of K takes log K passes.

use io_util::simd::{Cpu, accelerated};
use io_util::{Alphabet, Error, Output, Result, Scanner};

const MAX_SIZE: usize = 4096;
const CELLS: Alphabet<3> = Alphabet::new("cell", b".RB");

fn main() {
    io_util::run(solve)
}

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for case in 1..=input.count()? {
        let size = input.read_in(1..=MAX_SIZE)?;
        let k = input.read_in(1..=usize::MAX)?;
        let [red, blue] = accelerated(
            #[inline(always)]
            |cpu| read_and_slide(input, size, cpu),
        )?;
        let winner = match (has_line(&red, size, k), has_line(&blue, size, k)) {
            (true, true) => "Both",
            (true, false) => "Red",
            (false, true) => "Blue",
            (false, false) => "Neither",
        };
        writeln!(output, "Case #{case}: {winner}")?;
    }
    input.expect_end()
}

/// The red and the blue pieces of a board, each row slid to the right.
#[inline(always)]
fn read_and_slide(input: &mut Scanner, size: usize, cpu: Cpu) -> Result<[Vec<u64>; 2]> {
    let [mut reds, mut blues] = [(); 2].map(|()| vec![0; size * (size + 1) / 64 + 2]);
    let mut blocks = [(0, 0); MAX_SIZE / 64];
    let blocks = &mut blocks[..size.div_ceil(64)];
    for row in 0..size {
        let row_above = input.position();
        let (mut index, mut floating) = (0, usize::MAX);
        input.letters(size, &CELLS, |[empty, red, blue]| {
            let (red_above, blue_above) = std::mem::replace(&mut blocks[index], (red, blue));
            let unsupported = (red_above | blue_above) & empty;
            if unsupported != 0 {
                floating = floating.min(64 * index + unsupported.trailing_zeros() as usize);
            }
            index += 1;
        })?;
        if floating < size {
            return Err(Error::at(
                row_above.right(floating),
                "this piece floats: the cell below it is empty",
            ));
        }

        let mut wall = row * (size + 1) + size;
        for &(red, blue) in blocks.iter().rev() {
            wall -= (red | blue).count_ones() as usize;
            put(&mut reds, wall, cpu.compress(red, red | blue));
            put(&mut blues, wall, cpu.compress(blue, red | blue));
        }
    }
    Ok([reds, blues])
}

#[inline(always)]
fn put(board: &mut [u64], at: usize, pieces: u64) {
    board[at / 64] |= pieces << (at % 64);
    board[at / 64 + 1] |= pieces >> 1 >> (63 - at % 64);
}

fn has_line(pieces: &[u64], size: usize, k: usize) -> bool {
    let (across, down) = (1, size + 1);
    k <= size
        && [across, down, down + across, down - across]
            .into_iter()
            .any(|step| has_run(pieces, step, k))
}

/// Whether `k` set bits follow each other, `step` apart.
fn has_run(bits: &[u64], step: usize, k: usize) -> bool {
    let (mut starts, mut length) = (bits.to_vec(), 1);
    while length < k && starts.iter().any(|&w| w != 0) {
        let more = length.min(k - length);
        let (words, shift) = (more * step / 64, more * step % 64);
        starts = starts
            .iter()
            .zip(starts[words..].windows(2))
            .map(|(here, far)| here & (far[0] >> shift | far[1] << 1 << (63 - shift)))
            .chain([0])
            .collect();
        length += more;
    }
    starts.iter().any(|&w| w != 0)
}
