//! The jury of RBS Game, which searches the game instead of trusting a formula.

mod picture;
mod rules;

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury};
use rules::Game;

/// The search takes time and memory quadratic in the number of brackets.
const LONGEST: u128 = 10_000;

fn main() {
    Jury::default().generator(generate).answer(answer).explain(explain).run()
}

pub fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    // Zeros give the plainest real game: Bob has a turn, and a and b are even, as in every
    // published example. Counterexamples shrink towards that, and away from mere accidents of
    // parity.
    let brackets = |draw: &mut Draw| 2 * draw.int(1..=25) - draw.pick(&[0, 0, 0, 1]);
    let games =
        draw.list(1..=20, |draw| (2 * (draw.int(1..=25) % 25) + 1, brackets(draw), brackets(draw)));
    input.line(games.len())?;
    input.lines(games)
}

pub fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for _ in 0..input.count()? {
        let too_large = "too large to search: the jury stops at 10000 brackets";
        let game = read_game(input)?.ok_or_else(|| input.error(too_large))?;
        output.line(u8::from(game.search().alice_wins(0, 0)))?;
    }
    Ok(())
}

fn explain(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for case in 1..=input.count()? {
        match read_game(input)? {
            Some(game) => picture::draw(case, &game, output)?,
            None => {
                writeln!(output, "Case {case}: too large to search: over {LONGEST} brackets\n")?
            }
        }
    }
    input.expect_end()
}

/// `None` for a game that is too long to search.
fn read_game(input: &mut Scanner) -> Result<Option<Game>> {
    let mut number = || input.read_in(1..=u64::MAX).map(u128::from);
    let turns = number()?;
    let a = number()?;
    let b = number()?;
    if turns % 2 == 0 {
        return Err(input.error("the number of turns must be odd"));
    }
    let length = turns.div_ceil(2) * a + turns / 2 * b;
    Ok((length <= LONGEST).then_some(Game { turns: turns as usize, a: a as usize, b: b as usize }))
}
