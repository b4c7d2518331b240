//! The three solvers on their own fixtures, damaged at random.

use crate::scratch::{Scratch, repository};

#[test]
fn a_solver_answers_or_refuses_and_never_crashes_or_hangs() {
    let mut random = fastrand::Rng::with_seed(1);
    for (problem, case) in [
        ("join-k", "both-colours"),
        ("rbs-game", "odd-length"),
        ("coin-games", "last-coin-decides"),
    ] {
        let (scratch, name) = (Scratch::new(), format!("damaged-{problem}"));
        let original =
            std::fs::read(repository().join(format!("fixtures/{problem}/{case}.in"))).unwrap();
        for index in 0..300 {
            let (mut bytes, at) = (original.clone(), random.usize(..original.len() - 2));
            let damage = random
                .choice(["", "0", "-", "99999999999999999", ".", "R", "U", "\r", "\0", "é"])
                .unwrap();
            bytes.splice(at..at + random.usize(..3), damage.bytes());
            scratch.write(format!("damaged/invalid/{index}.in"), bytes);
        }
        // Under `invalid/`, AC is a refusal and WA is an answer.
        let records = scratch
            .borrow(problem, &name)
            .xtask(&format!("verify {name} --fixtures damaged --format json"))
            .json();
        let count =
            |verdict: &str| records.iter().filter(|record| record["verdict"] == verdict).count();
        assert!(count("AC") > 0 && count("WA") > 0 && count("AC") + count("WA") == 300);
    }
}
