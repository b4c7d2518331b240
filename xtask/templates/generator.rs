//! The jury of {{name}}. It makes the inputs for stress.
//!
//! To have it answer them too, write a function from a `Scanner` to an `Output`, and add `.answer(answer)`.

use io_util::{Output, Result};
use jury_kit::{Draw, Jury};

fn main() {
    Jury::default().generator(generate).run()
}

/// One legal input. If a brute force is to answer it, keep it small unless `draw.is_largest()`.
fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let values = draw.list(1..=10, |draw| draw.int(-100..=100));
    input.line(values.len())?;
    input.line(values)?;
    todo!("make these lines fit the statement, and end with Ok(())")
}
