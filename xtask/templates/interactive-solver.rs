//! # {{title}}

use io_util::prelude::*;

fn main() {
    buffered(solve)
}

/// Ask with `out!("?", x)` and hear the reply with `read!(i64)`, which flushes the question first.
fn solve() {
    input! {}
}
