//! The solver against the game searched.

#![allow(dead_code)] // Each included file has a `main`.

#[path = "../jury/main.rs"]
mod jury;
#[path = "../src/main.rs"]
mod solver;

use io_util::run_in_memory;
use jury_kit::Draw;

fn check(input: &str) {
    let truth = run_in_memory(jury::answer, input).unwrap();
    assert_eq!(run_in_memory(solver::solve, input).unwrap(), truth, "on\n{input}");
}

#[test]
fn every_circle_of_up_to_fourteen_coins() {
    for count in 1..=14 {
        let coins = |bits: usize| (0..count).map(move |place| ['D', 'U'][bits >> place & 1]);
        let case = |bits| format!("{count}\n{}\n", coins(bits).collect::<String>());
        check(&format!("{}\n{}", 1 << count, (0..1 << count).map(case).collect::<String>()));
    }
}

#[test]
fn generated_inputs_up_to_the_judges_bounds() {
    let generate =
        |seed| run_in_memory(|_, input| jury::generate(&mut Draw::seeded(seed, 100), input), "");
    let inputs: Vec<_> = (0..30).map(|seed| generate(seed).unwrap()).collect();
    assert!(inputs.iter().any(|input| input.starts_with("100\n") && input.contains("\n100\n")));
    inputs.iter().for_each(|input| check(input));
}
