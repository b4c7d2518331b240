//! # Coin Games
//!
//! A move takes away one `U` and flips its two neighbours. Each flip changes the number of `U` by
//! one, so the two flips together leave its parity alone, and taking the coin changes it:
//!
//! ```text
//! U[U]U -> DD   -3        U[U]D -> DU   -1        D[U]D -> UU   +1
//! ```
//!
//! Whoever faces an odd count has a move, and leaves an even count, whatever is played. Only an
//! even count can be zero, so Alice wins exactly when the count starts odd.

use io_util::{Alphabet, Output, Result, Scanner};

const MAX_COINS: usize = 1_000_000_000;
const COINS: Alphabet<2> = Alphabet::new("coin", b"UD");

fn main() {
    io_util::run(solve)
}

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for _ in 0..input.count()? {
        let coins = input.read_in(1..=MAX_COINS)?;
        let [facing_up, _facing_down] = input.tally(coins, &COINS)?;
        output.yes_no(facing_up % 2 == 1)?;
    }
    input.expect_end()
}
