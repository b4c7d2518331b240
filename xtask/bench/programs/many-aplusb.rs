//! A count, then that many pairs of integers up to 10^18: print each pair's sum on a line.

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let count = input.count()?;
    input.rows(count, 0..=10_u64.pow(18), |[a, b]| output.line(a + b))
}
