//! # RBS Game
//!
//! Follow the *balance*: brackets opened less brackets closed. Before Bob's last turn Alice must
//! leave at least `b`, or he closes one too many. But he may just as well open `b` more, and her
//! last turn must close them all:
//!
//! ```text
//! Alice leaves b    Bob plays ))..)    balance 0
//!                   Bob plays ((..(    balance 2b, so Alice needs a >= 2b
//! ```
//!
//! That much is also enough: she brings the balance back to `b` or `b + 1` on every turn. A
//! published editorial answers `a >= b`, overlooking the second line. The README proves both
//! directions.

use io_util::{Output, Result, Scanner};

const MAX: u64 = 1_000_000_000_000_000_000;

fn main() {
    io_util::run(solve)
}

pub fn solve(input: &mut Scanner, output: &mut Output) -> Result<()> {
    for _ in 0..input.count()? {
        let turns = input.read_in(1..=MAX)?;
        if turns % 2 == 0 {
            return Err(input.error(format!("expected an odd number of turns, found '{turns}'")));
        }
        let a = input.read_in(1..=MAX)?;
        let b = input.read_in(1..=MAX)?;
        output.line(u8::from(alice_wins(turns, a, b)))?;
    }
    input.expect_end()
}

fn alice_wins(turns: u64, a: u64, b: u64) -> bool {
    // The length is `a + rounds * (a + b)`. Only parities are multiplied, so nothing overflows.
    let rounds = turns / 2;
    let length_is_even = a % 2 == rounds % 2 * (a + b) % 2;
    // `&` and `|` do not branch, and these conditions are as good as random.
    length_is_even & ((turns == 1) | (a >= 2 * b))
}
