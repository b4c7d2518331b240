//! `many-aplusb`, an integer at a time, as most solvers read.

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for _ in 0..input.count()? {
        let (a, b): (u64, u64) = input.read()?;
        output.line(a + b)?;
    }
    Ok(())
}
