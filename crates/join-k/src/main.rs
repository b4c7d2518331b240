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

mod bits;

use bits::Bits;
use io_util::{Alphabet, Error, Output, Result, Scanner};

const MAX_SIZE: usize = 4096;
const CELLS: Alphabet<3> = Alphabet::new("cell", b".RB");
const EMPTY: usize = 0;
const RED: usize = 1;
const BLUE: usize = 2;

/// Up to 64 cells of a row, as a mask for each kind of cell.
type Block = [u64; 3];

fn main() {
    io_util::run(solve)
}

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut board = Vec::new();
    for case in 1..=input.count()? {
        let size = input.read_in(1..=MAX_SIZE)?;
        let k = input.read_in(1..)?;
        read_board(input, size, &mut board)?;
        writeln!(output, "Case #{case}: {}", winner(&slide(&board, size), size, k))?;
    }
    input.expect_end()
}

/// Row after row. Every piece must rest on another, or on the floor.
fn read_board(input: &mut Scanner, size: usize, board: &mut Vec<Block>) -> Result<()> {
    let mut start_above = input.position();
    let mut above = vec![0; blocks_in_row(size)];
    input.masks((size, size), &CELLS, board, |start, row| {
        for (index, (above, block)) in above.iter_mut().zip(row).enumerate() {
            if let floating @ 1.. = *above & block[EMPTY] {
                let place = start_above.right(64 * index + floating.trailing_zeros() as usize);
                return Err(Error::at(place, "this piece floats: the cell below it is empty"));
            }
            *above = block[RED] | block[BLUE];
        }
        start_above = start;
        Ok(())
    })
}

/// The red and the blue pieces, once each row has closed its gaps towards the right.
fn slide(board: &[Block], size: usize) -> [Bits; 2] {
    let rows = board.chunks(blocks_in_row(size));
    Bits::packed(size, rows.map(|row| row.iter().map(|block| [block[RED], block[BLUE]])))
}

fn winner([reds, blues]: &[Bits; 2], size: usize, k: usize) -> &'static str {
    let across = 1;
    let down = size + 1;
    let mut red_wins = false;
    let mut blue_wins = false;
    let mut marks = reds.clone();
    for step in [across, down, down + across, down - across] {
        // A single piece is a line of one, so for K = 1 each is its own next.
        marks.mark_followed([reds, blues], if k == 1 { 0 } else { step });
        if marks.keep_runs(k - 1, step) {
            red_wins |= marks.overlap(reds);
            blue_wins |= marks.overlap(blues);
        }
    }
    match (red_wins, blue_wins) {
        (true, true) => "Both",
        (true, false) => "Red",
        (false, true) => "Blue",
        (false, false) => "Neither",
    }
}

fn blocks_in_row(size: usize) -> usize {
    (size - 1) / 64 + 1
}
