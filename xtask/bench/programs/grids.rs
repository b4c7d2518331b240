//! Many grids of characters: print how many walls each has.

use io_util::prelude::*;

fn main() {
    buffered(solve)
}

fn solve() {
    input! { tests: usize }
    for _ in 0..tests {
        input! { height: usize, _width: usize, grid: [Chars; height] }
        out!(grid.iter().flatten().filter(|&&cell| cell == '#').count());
    }
}
