//! The jury of {{name}}: the rules played literally, with none of the solver's logic.

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury};

fn main() {
    Jury::default().generator(generate).answer(answer).run()
}

/// One legal input, small enough for `answer`.
fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let values = draw.list(1..=10, |draw| draw.int(-100..=100));
    input.line(values.len())?;
    input.line(values)?;
    todo!("make these lines fit the statement, and end with Ok(())")
}

fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
    let values: Vec<i64> = input.list()?;
    output.line(brute_force(&values))
}

fn brute_force(values: &[i64]) -> i64 {
    todo!("try everything on {values:?}")
}
