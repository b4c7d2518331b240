//! # {{title}}

use io_util::prelude::*;

fn main() {
    buffered(solve)
}

fn solve() {
    input! {}
}
