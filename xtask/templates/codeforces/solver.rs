//! # {{title}}

use io_util::prelude::*;

fn main() {
    buffered(|| {
        for _ in 0..read!(usize) {
            solve();
        }
    })
}

fn solve() {
    input! {}
}
