//! The solver against the board really turned.

#![allow(dead_code)] // Each included file has a `main`.

#[path = "../jury/main.rs"]
mod jury;
#[path = "../src/main.rs"]
mod solver;

use io_util::run_in_memory;
use jury_kit::Draw;

/// Columns are listed from the floor up.
fn case(columns: &[Vec<char>], k: usize) -> String {
    let size = columns.len();
    let row = |height| {
        columns.iter().map(move |column| *column.get(height).unwrap_or(&'.')).chain(['\n'])
    };
    format!("{size} {k}\n{}", (0..size).rev().flat_map(row).collect::<String>())
}

/// Returns the answers.
fn check(cases: &[String]) -> String {
    let input = format!("{}\n{}", cases.len(), cases.concat());
    let ours = run_in_memory(solver::solve, &input).unwrap();
    let truth = run_in_memory(jury::answer, &input).unwrap();
    assert_eq!(ours.lines().count(), cases.len());
    for ((ours, truth), case) in ours.lines().zip(truth.lines()).zip(cases) {
        assert_eq!(ours, truth, "on\n{case}");
    }
    ours
}

#[test]
fn every_board_up_to_four_by_four() {
    for size in 1..=4_usize {
        // A stack is the bits of a number below its leading one.
        let stack =
            |code: usize| (0..code.ilog2()).map(|bit| ['R', 'B'][code >> bit & 1]).collect();
        let stacks: Vec<Vec<char>> = (1..2 << size).map(stack).collect();
        // There are 923,521 boards of size four, so they get only the judge's values of K.
        let ks = if size < 4 { 1..=size + 1 } else { 3..=4 };
        let mut cases = Vec::new();
        for board in 0..stacks.len().pow(size as u32) {
            let column = |index| stacks[board / stacks.len().pow(index) % stacks.len()].clone();
            let columns: Vec<_> = (0..size as u32).map(column).collect();
            cases.extend(ks.clone().map(|k| case(&columns, k)));
            if cases.len() > 10_000 {
                check(&std::mem::take(&mut cases));
            }
        }
        check(&cases);
    }
}

#[test]
fn random_boards_around_the_word_sizes() {
    let mut draw = Draw::seeded(1, 100);
    for size in [62, 63, 64, 65, 127, 128, 129] {
        let mut random_case = |_| {
            let rare = draw.pick(&[2, 5, 40, 1000]);
            let mut mix = vec![draw.pick(&['R', 'B']); rare];
            mix[0] = if mix[0] == 'R' { 'B' } else { 'R' };
            let lowest = draw.pick(&[0, size - 2]);
            let columns: Vec<_> =
                (0..size).map(|_| draw.list(lowest..=size, |draw| draw.pick(&mix))).collect();
            case(&columns, draw.int(2..=size + 1))
        };
        let answers = check(&(0..40).map(&mut random_case).collect::<Vec<_>>());
        assert!(["Red", "Blue", "Both", "Neither"].iter().all(|word| answers.contains(word)));
    }
}

#[test]
fn the_largest_board_has_a_line_only_as_long_as_its_diagonal() {
    // The board is full, so nothing slides. Blue is the diagonal, less the piece in row `gap`.
    let solve = |gap| {
        let row =
            |row| (0..4096).map(move |column| if column == row && row != gap { 'B' } else { 'R' });
        let rows: String = (0..4096).flat_map(|index| row(index).chain(['\n'])).collect();
        run_in_memory(solver::solve, format!("1\n4096 4096\n{rows}")).unwrap()
    };
    assert_eq!(solve(4096), "Case #1: Both\n");
    assert_eq!(solve(2000), "Case #1: Red\n");
}

#[test]
fn the_first_floating_piece_is_named_wherever_it_stands() {
    for column in [0, 63, 64, 100, 128] {
        let mut top = ".".repeat(129) + "R";
        top.replace_range(column..=column, "b");
        let input = format!("1\n130 3\n\n  {top}\n\n{}\n", ".".repeat(130));
        let place = run_in_memory(solver::solve, input).unwrap_err().position().unwrap();
        assert_eq!((place.line, place.column), (4, column as u64 + 3));
    }
}

#[test]
fn the_generator_reaches_the_judges_bounds() {
    let generate =
        |seed| run_in_memory(|_, input| jury::generate(&mut Draw::seeded(seed, 100), input), "");
    let inputs: Vec<_> = (0..30).map(|seed| generate(seed).unwrap()).collect();
    assert!(inputs.iter().any(|input| input.starts_with("100\n")));
    assert!(inputs.iter().any(|input| input.contains("\n50 50\n")));
}
