//! Many queries on 100,000 cells: kind 1 sets a cell, and kind 2 prints it plus a value.

use io_util::prelude::*;

fn main() {
    buffered(solve)
}

fn solve() {
    input! { queries: usize }
    let mut cells = vec![0; 100_000];
    for _ in 0..queries {
        input! { kind: u8, at: Usize1, value: i64 }
        if kind == 1 {
            cells[at] = value;
        } else {
            out!(cells[at] + value);
        }
    }
}
