//! Many arrays of integers: print the total of each.

use io_util::prelude::*;

fn main() {
    buffered(solve)
}

fn solve() {
    input! { tests: usize }
    for _ in 0..tests {
        input! { n: usize, values: [i64; n] }
        out!(values.iter().sum::<i64>());
    }
}
