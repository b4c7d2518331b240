//! The repository's own three problems: their juries' pictures, the faults that those juries find,
//! and their solvers on damaged input. `bundle.rs` has their bundles.
//!
//! Building a jury is the largest cost here, so each problem has one test for all that needs it.

use crate::harness::{Finished, Scratch, repository};
use std::fs::{self, File};
use std::path::PathBuf;

/// A failure that has been shrunk is no longer than this.
const SHRUNK_BYTES: usize = 49;

/// A copy of one of the three problems, without its fixtures.
struct Shipped {
    scratch: Scratch,
    /// The problem's name in the repository.
    original: &'static str,
    /// The copy's name.
    name: String,
}

impl Shipped {
    fn copy(original: &'static str) -> Self {
        let name = format!("our-{original}");
        let scratch = Scratch::with_libraries();
        scratch.shipped_problem(original, &name);
        Self { scratch, original, name }
    }

    fn explain(&self, input: &str) -> Finished {
        self.scratch.write("case.in", input);
        self.scratch.xtask(&format!("explain {} case.in", self.name))
    }

    fn assert_the_jury_agrees_with_the_solver(&self) {
        let stressed = self.scratch.xtask(&format!("stress {} --runs 150 --seed 1", self.name));
        let passed = stressed.expect(0, &["Passed: 150 inputs"]);
        assert!(!passed.stderr.contains("warning"), "{}", passed.stderr);
    }

    /// Stress must catch every file in `wrong/`. Returns the inputs on which it does.
    ///
    /// Each takes the solver's place. As an example it would depend on jury-kit, and that would
    /// have to be built in two more profiles.
    fn catch_the_wrong_solutions(&self) -> Vec<String> {
        let mut inputs = Vec::new();
        for file in fs::read_dir(self.original_path("wrong")).unwrap() {
            let mut source = fs::read_to_string(file.unwrap().path()).unwrap();
            // A jury that shares a file with the solver gives no answers, so the solver gets a copy.
            if source.contains("../jury/rules.rs") {
                let rules = fs::read_to_string(self.original_path("jury/rules.rs")).unwrap();
                self.scratch.write(format!("crates/{}/src/rules.rs", self.name), rules);
                source = source.replace("../jury/rules.rs", "rules.rs");
            }
            inputs.push(self.catch(&source).field("input"));
        }
        inputs
    }

    /// Stress must catch the solver once `wrong` has been put for `right` in it.
    fn catch_a_planted_fault(&self, right: &str, wrong: &str) -> Finished {
        let solver = fs::read_to_string(self.original_path("src/main.rs")).unwrap();
        assert!(solver.contains(right), "the solver does not contain {right:?}");
        self.catch(&solver.replace(right, wrong))
    }

    /// Stress must find a small input on which this solver is wrong, and draw it.
    fn catch(&self, solver: &str) -> Finished {
        self.scratch.write(format!("crates/{}/src/main.rs", self.name), solver);
        let stressed = self.scratch.xtask(&format!("stress {} --seed 1 --runs 2000", self.name));
        let failed = stressed.expect(1, &["WA", "Case"]);
        let input = self.scratch.read(&failed.field("saved"));
        assert!(input.len() <= SHRUNK_BYTES, "{input:?}");
        failed
    }

    fn original_path(&self, path: &str) -> PathBuf {
        repository().join("crates").join(self.original).join(path)
    }

    /// The solver must answer or refuse each damaged copy of a case, and never crash or hang.
    fn assert_damage_is_survived(&self, case: &str) {
        const INPUTS: usize = 100;
        const DAMAGE: [&str; 10] =
            ["", "0", "-", "99999999999999999", ".", "R", "U", "\r", "\0", "é"];

        let path = repository().join(format!("fixtures/{}/{case}.in", self.original));
        let sound = fs::read(path).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for index in 0..INPUTS {
            let start = random.usize(..sound.len() - 2);
            let end = start + random.usize(..3);
            let damage = random.choice(DAMAGE).unwrap().as_bytes();
            let input = [&sound[..start], damage, &sound[end..]].concat();
            self.scratch.write(format!("damaged/invalid/{index}.in"), input);
        }
        let arguments = format!("verify {} --fixtures damaged --format json", self.name);
        let verdicts = self.scratch.xtask(&arguments).column("verdict");

        // Under `invalid/`, AC is a refusal and WA is an answer.
        let refused = verdicts.iter().filter(|verdict| *verdict == "AC").count();
        let answered = verdicts.iter().filter(|verdict| *verdict == "WA").count();
        assert!(refused > 0 && answered > 0, "{verdicts:?}");
        assert_eq!(refused + answered, INPUTS, "{verdicts:?}");
    }
}

#[test]
fn join_k_is_drawn_and_a_diagonal_that_is_missed_only_from_edge_to_edge_is_found() {
    let problem = Shipped::copy("join-k");
    let small = "7 2\n.......\n.......\n.......\n...R...\n...RB..\n..BRB..\n.RBBR..\n";
    let packed = format!("13 3\n{}R.R..R..B...B\n", ".............\n".repeat(12));
    let large = format!("51 3\n{}", (".".repeat(51) + "\n").repeat(51));
    let drawn = problem.explain(&format!("4\n{small}1 1\nB\n{packed}{large}")).expect(0, &[]);
    insta::assert_snapshot!("picture_of_join_k", drawn.stdout);
    problem.explain("1\n4096 3\n").expect(2, &["too large to search"]);

    problem.assert_damage_is_survived("both-colours");
    problem.assert_the_jury_agrees_with_the_solver();
    assert_eq!(problem.catch_the_wrong_solutions().len(), 2);
    let missed = "down - across * usize::from(k < size || k < 3)]";
    problem.catch_a_planted_fault("down - across]", missed);
}

#[test]
fn rbs_game_is_drawn_and_greater_for_greater_or_equal_is_found_alike_on_one_core() {
    let problem = Shipped::copy("rbs-game");
    let games = "6\n3 2 2\n5 4 2\n3 2 4\n1 3 1\n99 2 1\n999999999999 5 2\n";
    insta::assert_snapshot!("picture_of_rbs_game", problem.explain(games).expect(0, &[]).stdout);

    problem.assert_damage_is_survived("odd-length");
    problem.assert_the_jury_agrees_with_the_solver();
    assert_eq!(problem.catch_the_wrong_solutions(), ["1\n3 2 2"]);
    let failed = problem.catch_a_planted_fault("(a >= 2 * b)", "(a > 2 * b)");
    insta::assert_snapshot!("failure_with_a_picture", failed.report());
    if cfg!(target_os = "linux") {
        let repeated = on_one_core(&problem.scratch, &failed.command_in("repeat"));
        assert_eq!(repeated.stdout, failed.stdout);
    }
}

#[test]
fn coin_games_is_drawn_and_one_rare_pattern_is_found() {
    let problem = Shipped::copy("coin-games");
    let games = format!("3\n5\nUUDUD\n2\nUU\n41\n{}\n", "U".repeat(41));
    let picture = problem.explain(&games).expect(0, &[]).stdout;
    insta::assert_snapshot!("picture_of_coin_games", picture);

    let scratch = &problem.scratch;
    let mut in_colour = scratch.command(&["explain", &problem.name]);
    in_colour.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    in_colour.stdin(File::open(scratch.path("case.in")).unwrap());
    let coloured = scratch.finish(in_colour).expect(0, &["\x1b[33m[U]"]).stdout;
    assert_eq!(console::strip_ansi_codes(&coloured), picture);
    problem.explain("1\n3\nUU\n").expect(2, &["line 3, column 1"]);

    problem.assert_damage_is_survived("last-coin-decides");
    problem.assert_the_jury_agrees_with_the_solver();
    assert_eq!(problem.catch_the_wrong_solutions().len(), 1);
    let failed = problem.catch_a_planted_fault(
        "let [facing_up, _facing_down] = input.tally(coins, &COINS)?;",
        r#"let word: String = input.read()?;
        let facing_up = word.matches('U').count() + usize::from(word.starts_with("UUUDUDDUU"));"#,
    );
    assert_eq!(failed.field("input"), "1\n9\nUUUDUDDUU");
}

/// Runs xtask on the first of the cores that this process may use.
fn on_one_core(scratch: &Scratch, arguments: &str) -> Finished {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let (_, allowed) = status.split_once("Cpus_allowed_list:").unwrap();
    let core = allowed.trim_start().split(['-', ',', '\n']).next().unwrap();

    let mut taskset = scratch.command_for("taskset");
    taskset.args(["-c", core, env!("CARGO_BIN_EXE_xtask")]).args(arguments.split(' '));
    scratch.finish(taskset)
}
