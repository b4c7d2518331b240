//! A count, then that many signed 32-bit integers: print their total.

use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve)
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let count = input.count()?;
    let mut total = 0;
    input.rows(count, i32::MIN..=i32::MAX, |[value]| {
        total += i64::from(value);
        Ok(())
    })?;
    output.line(total)
}
