//! `explain`, and the three juries' pictures.

use crate::scratch::{Ran, Scratch};

/// A copy of the problem, asked to explain `input`.
fn explaining(problem: &str, input: &str) -> (Scratch, String) {
    let (scratch, name) = (Scratch::new(), format!("drawn-{problem}"));
    let arguments = format!("explain {name} case.in");
    let picture = scratch
        .borrow(problem, &name)
        .write("case.in", input)
        .xtask(&arguments)
        .expect(0, &[])
        .stdout;
    (scratch, picture)
}

#[test]
fn join_k() {
    let small = "7 2\n.......\n.......\n.......\n...R...\n...RB..\n..BRB..\n.RBBR..\n";
    let packed = format!("13 3\n{}R.R..R..B...B\n", ".............\n".repeat(12));
    let large = format!("51 3\n{}", (".".repeat(51) + "\n").repeat(51));
    let (scratch, picture) = explaining("join-k", &format!("4\n{small}1 1\nB\n{packed}{large}"));
    insta::assert_snapshot!(picture);
    scratch
        .write("case.in", "1\n4096 3\n")
        .xtask("explain drawn-join-k case.in")
        .expect(2, &["too large to search"]);
}

#[test]
fn rbs_game() {
    let games = "6\n3 2 2\n5 4 2\n3 2 4\n1 3 1\n99 2 1\n999999999999 5 2\n";
    insta::assert_snapshot!(explaining("rbs-game", games).1);
}

#[test]
fn coin_games() {
    let (scratch, picture) =
        explaining("coin-games", &format!("3\n5\nUUDUD\n2\nUU\n41\n{}\n", "U".repeat(41)));
    insta::assert_snapshot!(picture);

    let mut coloured = scratch.command(&["explain", "drawn-coin-games"]);
    coloured
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .stdin(std::fs::File::open(scratch.root.join("case.in")).unwrap());
    let coloured = Ran::from(coloured.output().unwrap()).expect(0, &["\x1b[33m[U]"]).stdout;
    assert_eq!(console::strip_ansi_codes(&coloured), picture);
    scratch
        .write("case.in", "1\n3\nUU\n")
        .xtask("explain drawn-coin-games case.in")
        .expect(2, &["line 3, column 1"]);
}
