//! The jury of Rotate, which turns the board and drops the pieces.

mod picture;
mod rules;

use io_util::{Output, Result, Scanner};
use jury_kit::{Draw, Jury};
use rules::{Board, DIRECTIONS, EMPTY};

fn main() {
    Jury::default().generator(generate).answer(answer).explain(explain).run()
}

pub fn generate(draw: &mut Draw, input: &mut Output) -> Result<()> {
    let cases = draw.list(1..=100, |draw| {
        let board = random_board(draw);
        (draw.int(1..=board.0.len() + 1), board)
    });
    input.line(cases.len())?;
    for (k, Board(rows)) in cases {
        input.line((rows.len(), k))?;
        input.lines(rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()))?;
    }
    Ok(())
}

/// Each column is a stack from the floor up, so no piece floats, however shrinking edits it.
fn random_board(draw: &mut Draw) -> Board {
    let mix = draw.pick(&["RB", "RRRRB", "RBBBB"]).as_bytes();
    let stacks = draw.list(1..=50, |draw| draw.list(0..=50, |draw| draw.pick(mix)));
    let row = |height| stacks.iter().map(|stack| *stack.get(height).unwrap_or(&EMPTY)).collect();
    Board((0..stacks.len()).rev().map(row).collect())
}

pub fn answer(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for case in 1..=input.count()? {
        let (board, k) = Board::read(input)?;
        let settled = board.turned().settled();
        writeln!(output, "Case #{case}: {}", settled.winner(&settled.lines(k, &DIRECTIONS)))?;
    }
    Ok(())
}

fn explain(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for case in 1..=input.count()? {
        let (board, k) = Board::read(input)?;
        picture::draw(case, &board, k, output)?;
    }
    input.expect_end()
}
