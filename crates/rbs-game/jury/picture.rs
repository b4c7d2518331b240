//! One game, a line a turn. The winner plays to win, and the loser holds out as well as can be.

use super::rules::{Game, Outcomes, Player};
use io_util::{Output, Result};
use jury_kit::Paint;

const MOST_TURNS: usize = 49;
const WIDEST: usize = 60;

pub fn draw(case: usize, game: &Game, output: &mut Output) -> Result<()> {
    let (Game { turns, a, b }, outcomes) = (game, game.search());
    let verdict = if outcomes.alice_wins(0, 0) { "1, Alice wins" } else { "0, Bob wins" };
    output
        .line(Paint::Bold.on(format!("Case {case}: n = {turns}, a = {a}, b = {b}: {verdict}")))?;
    let width = game.schedule().map(|(_, count)| count).max().unwrap_or(0);
    if *turns > MOST_TURNS || width > WIDEST {
        return writeln!(
            output,
            "  too large to draw: over {MOST_TURNS} turns, or {WIDEST} brackets in one\n"
        );
    }

    let mut written = 0;
    let mut balance = 0;
    for (turn, (player, count)) in (1..).zip(game.schedule()) {
        written += count;
        let bobs_reply = if turn < *turns { *b } else { 0 };
        let opened = best_move(player, count, balance, written, bobs_reply, &outcomes);
        balance += 2 * opened as i64 - count as i64;
        let brackets = "(".repeat(opened) + &")".repeat(count - opened);
        let (name, paint) = match player {
            Player::Alice => ("Alice", Paint::Green),
            Player::Bob => ("Bob", Paint::Yellow),
        };
        let play = paint.on(format!("{name:<5}  {brackets:<width$}"));
        writeln!(output, "  turn {turn:>2}  {play}  balance {balance}")?;
        if balance < 0 {
            break;
        }
    }
    match balance {
        0 => writeln!(output, "  every bracket is matched\n"),
        ..0 => writeln!(output, "  a bracket was closed that was never opened\n"),
        _ => writeln!(output, "  {balance} left open\n"),
    }
}

/// How many of `count` brackets to open. They go first, which keeps the balance highest.
fn best_move(
    player: Player,
    count: usize,
    balance: i64,
    written: usize,
    bobs_reply: usize,
    outcomes: &Outcomes,
) -> usize {
    let merit = |&opened: &usize| {
        let balance = balance + 2 * opened as i64 - count as i64;
        let alice_wins = outcomes.alice_wins(written, balance);
        match player {
            // Losing or not, she stays out of Bob's reach, with as little to close as she can.
            Player::Alice => {
                (alice_wins, balance >= bobs_reply as i64, -(balance - bobs_reply as i64).abs())
            }
            // He ends the game if he can, and else leaves her the most to close.
            Player::Bob => (!alice_wins, balance < 0, balance),
        }
    };
    (0..=count).max_by_key(merit).unwrap_or(0)
}
