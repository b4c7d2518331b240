//! Turns the board the wrong way, so that the pieces slide to the left.

#[path = "../jury/rules.rs"]
mod rules;

use rules::Board;

fn main() {
    io_util::run(|input, output| {
        for case in 1..=input.count()? {
            let (board, k) = Board::read(input)?;
            let settled = board.turned().turned().turned().settled();
            writeln!(
                output,
                "Case #{case}: {}",
                settled.winner(&settled.lines(k, &rules::DIRECTIONS))
            )?;
        }
        Ok(())
    })
}
