//! The board: really turned, really dropped, and searched cell by cell.

use io_util::{Result, Scanner};
use std::collections::BTreeSet;

/// The search takes cubic time.
const LARGEST: usize = 200;

pub const EMPTY: u8 = b'.';

/// Rows down and columns right: across, down, and the two diagonals.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Places as (row, column).
pub type Places = BTreeSet<(usize, usize)>;

/// Rows from the top, of `.`, `R` and `B`.
#[derive(PartialEq)]
pub struct Board(pub Vec<Vec<u8>>);

impl Board {
    /// A case: the board, and K.
    pub fn read(input: &mut Scanner) -> Result<(Self, usize)> {
        let size = input.read_in(1..=usize::MAX)?;
        if size > LARGEST {
            return Err(
                input.error(format!("too large to search: the jury stops at N = {LARGEST}"))
            );
        }
        let k = input.read_in(1..=usize::MAX)?;
        let board =
            Self(input.grid(size, size)?.iter().map(|row| row.to_ascii_uppercase()).collect());
        if board.0.iter().flatten().any(|cell| !b".RB".contains(cell)) || board != board.settled() {
            return Err(input.error(
                "the board that ends here has a floating piece, or a cell other than ., R and B",
            ));
        }
        Ok((board, k))
    }

    /// A quarter turn clockwise: the left column, read upwards, becomes the top row.
    pub fn turned(&self) -> Self {
        let upwards = |column: usize| self.0.iter().rev().map(|row| row[column]).collect();
        Self((0..self.0.len()).map(upwards).collect())
    }

    /// Each piece, lowest first, falls for as long as the cell below it is empty.
    pub fn settled(&self) -> Self {
        let mut cells = self.0.clone();
        let size = self.0.len();
        for (mut row, column) in
            (0..size).rev().flat_map(|row| (0..size).map(move |column| (row, column)))
        {
            while cells[row][column] != EMPTY && row + 1 < size && cells[row + 1][column] == EMPTY {
                cells[row + 1][column] = std::mem::replace(&mut cells[row][column], EMPTY);
                row += 1;
            }
        }
        Self(cells)
    }

    /// Every place that is part of `k` pieces of one colour in a line.
    pub fn lines(&self, k: usize, directions: &[(isize, isize)]) -> Places {
        let size = self.0.len();
        let mut places = Places::new();
        for (row, column) in (0..size).flat_map(|row| (0..size).map(move |column| (row, column))) {
            let colour = self.0[row][column];
            for &(down, right) in directions {
                let next = |&(row, column): &(usize, usize)| {
                    row.checked_add_signed(down).zip(column.checked_add_signed(right))
                };
                let line = std::iter::successors(Some((row, column)), next)
                    .take_while(|&(row, column)| {
                        row < size && column < size && self.0[row][column] == colour
                    })
                    .take(k);
                if colour != EMPTY && line.clone().count() == k {
                    places.extend(line);
                }
            }
        }
        places
    }

    pub fn winner(&self, lines: &Places) -> &'static str {
        let wins = |colour| lines.iter().any(|&(row, column)| self.0[row][column] == colour);
        match (wins(b'R'), wins(b'B')) {
            (true, true) => "Both",
            (true, false) => "Red",
            (false, true) => "Blue",
            (false, false) => "Neither",
        }
    }
}
