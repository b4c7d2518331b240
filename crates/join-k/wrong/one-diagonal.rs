//! Looks across, down and along one diagonal, and forgets the other.

#[path = "../jury/rules.rs"]
mod rules;

use rules::Board;

fn main() {
    io_util::run(|input, output| {
        for case in 1..=input.count()? {
            let (board, k) = Board::read(input)?;
            let settled = board.turned().settled();
            writeln!(
                output,
                "Case #{case}: {}",
                settled.winner(&settled.lines(k, &rules::DIRECTIONS[..3]))
            )?;
        }
        Ok(())
    })
}
