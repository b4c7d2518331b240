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
        let size = draw.size(1..=50);
        (draw.int(1..=size + 1), random_board(draw, size))
    });
    input.line(cases.len())?;
    for (k, Board(rows)) in cases {
        input.line((rows.len(), k))?;
        input.join(rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()), "\n")?;
    }
    Ok(())
}

/// Pieces are dropped in as in play, so none floats, and shrinking can take any one back.
fn random_board(draw: &mut Draw, size: usize) -> Board {
    let mix = draw.pick(&["RB", "RRRRB", "RBBBB"]).as_bytes();
    let columns: Vec<usize> = (0..size).collect();
    let mut rows = vec![vec![EMPTY; size]; size];
    let drops = draw.int(0..=2 * size * size);
    for (column, piece) in draw.list(0..=drops, |draw| (draw.pick(&columns), draw.pick(mix))) {
        if let Some(row) = rows.iter_mut().rfind(|row| row[column] == EMPTY) {
            row[column] = piece;
        }
    }
    Board(rows)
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
