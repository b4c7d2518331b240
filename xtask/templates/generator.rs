//! The jury of {{name}}. It makes inputs, and `brute.rs` answers them.

use io_util::{Output, Result};
use jury_kit::{Draw, Jury};

fn main() {
    Jury::default().generator(generate).run()
}

/// One legal input, small enough for the brute force.
fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let values = draw.list(1..=10, |draw| draw.int(-100..=100));
    input.line(values.len())?;
    input.line(values)
}
