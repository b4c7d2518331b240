//! The jury of {{name}}, which plays the judge's side. A case's `.in` holds what it keeps secret.

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury, Ruling, Solver};

fn main() {
    Jury::default().generator(generate).interactor(interact).run()
}

fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let size = draw.size(1..=100);
    input.line((size, draw.int(1..=size)))
}

fn interact(input: &mut Scanner, solver: &mut Solver) -> Ruling {
    let (size, secret): (usize, usize) = input.read()?;
    solver.send(size)?;
    let (kind, value): (char, usize) = solver.read()?;
    todo!("reply to {kind} {value}, knowing {secret}")
}
