//! The solver against the game searched.

#![allow(dead_code)] // Each included file has a `main`.

#[path = "../jury/main.rs"]
mod jury;
#[path = "../src/main.rs"]
mod solver;

use io_util::{Scanner, run_in_memory};
use jury_kit::Draw;
use std::collections::BTreeSet;

#[test]
fn every_game_within_the_judges_bounds() {
    for (turns, a) in (1..=49).step_by(2).flat_map(|turns| (1..=50).map(move |a| (turns, a))) {
        let games: String = (1..=50).map(|b| format!("{turns} {a} {b}\n")).collect();
        let input = format!("50\n{games}");
        let truth = run_in_memory(jury::answer, &input).unwrap();
        assert_eq!(run_in_memory(solver::solve, &input).unwrap(), truth, "n = {turns}, a = {a}");
    }
}

#[test]
fn numbers_at_our_limit_do_not_overflow() {
    let max = 10_u64.pow(18);
    for (turns, a, b, answer) in [
        (max - 1, max, max / 2, "1\n"),
        (max - 1, max, max / 2 + 2, "0\n"),
        (max - 1, max, max, "0\n"),
        // Alice has an even number of turns and Bob an odd one, so only b's parity counts.
        (max - 1, max - 1, 2, "1\n"),
        (max - 1, max, 1, "0\n"),
        (1, max, max, "1\n"),
    ] {
        assert_eq!(run_in_memory(solver::solve, format!("1 {turns} {a} {b}")).unwrap(), answer);
    }
}

#[test]
fn the_generator_reaches_the_judges_bounds() {
    let generate =
        |seed| run_in_memory(|_, input| jury::generate(&mut Draw::seeded(seed, 100), input), "");
    let inputs: String = (0..200).map(|seed| generate(seed).unwrap()).collect();
    let games: Vec<[u64; 3]> =
        inputs.lines().filter_map(|line| Scanner::from(line).read().ok()).collect();
    let seen = |index: usize| games.iter().map(|game| game[index]).collect::<BTreeSet<_>>();
    assert_eq!(
        [0, 1, 2].map(seen),
        [(1..=49).step_by(2).collect(), (1..=50).collect(), (1..=50).collect()]
    );
}
