//! `sum`, an integer at a time, as most solvers read.

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let mut total = 0;
    for _ in 0..input.count()? {
        total += i64::from(input.read::<i32>()?);
    }
    output.line(total)
}
