//! The jury on which stress is timed.

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury};

fn main() {
    Jury::default().generator(generate).answer(answer).run()
}

fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    input.line((draw.int(0..=1_000_000_000), draw.int(0..=1_000_000_000)))
}

fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
    output.line(input.vec::<i128>(2)?.iter().sum::<i128>())
}
