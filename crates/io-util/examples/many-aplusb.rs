//! A count, then that many pairs of integers up to 10^18: print each pair's sum on a line.

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    const MAX: u64 = 10_u64.pow(18);
    for _ in 0..input.count()? {
        output.line(input.read_in(0..=MAX)? + input.read_in(0..=MAX)?)?;
    }
    Ok(())
}
