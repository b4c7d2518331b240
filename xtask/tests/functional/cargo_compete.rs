//! `new --from` a repository of cargo-compete, for what only cargo can show. Its reader has its tests in
//! the `packages` library.

use crate::harness::Scratch;

/// Writes a cargo-compete package whose solver of `a` needs the library `mine`, and whose `b` is unsolved.
fn write_contest(scratch: &Scratch, folder: &str) {
    let manifest = r#"
        [package]
        name = "abc1"
        edition = "2018"
        [package.metadata.cargo-compete.bin]
        a = { problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
        b = { problem = "https://atcoder.jp/contests/abc1/tasks/abc1_b" }
        [dependencies]
        mine = { version = "=0.1.0", path = "../mine" }
        unused = "=99.0.0"
    "#;
    scratch.write(format!("{folder}/Cargo.toml"), manifest);
    // From edition 2024 on, `gen` is a keyword.
    let solver = "fn main() { let gen = mine::ANSWER; println!(\"{}\", gen); }";
    scratch.write(format!("{folder}/src/bin/a.rs"), solver);
    scratch.write(format!("{folder}/src/bin/b.rs"), "fn main() {\n    todo!();\n}\n");
    let suite = "{ type: Batch, timelimit: 20s, match: Lines, cases: [{ in: 1, out: 42 }] }";
    scratch.write(format!("{folder}/testcases/a.yml"), suite);
}

#[test]
fn a_cargo_compete_repository_moves_in_whole_or_not_at_all() {
    let scratch = Scratch::with_libraries();
    write_contest(&scratch, "../old/abc1");
    write_contest(&scratch, "../old/again");
    let library = |version: &str| format!("[package]\nname = 'mine'\nversion = '{version}'");
    scratch.write("../old/mine/src/lib.rs", "pub const ANSWER: u32 = 42;");

    scratch.write("../old/mine/Cargo.toml", library("0.2.0"));
    let lock_file = scratch.read("Cargo.lock");
    scratch.xtask("new --from ../old").expect(2, &["nothing was added", "mine"]);
    assert!(!scratch.has("crates/abc1-a") && !scratch.has("fixtures/abc1-a"));
    assert_eq!(scratch.read("Cargo.lock"), lock_file);

    scratch.write("../old/mine/Cargo.toml", library("0.1.7"));
    let added = "Added `abc1-a`, `abc1-b`, `abc1-a-2`, `abc1-b-2`, with 2 cases.";
    let loosened = "note: mine =0.1.0 has become ^0.1.0\n        for `abc1-a`, `abc1-a-2`";
    let default = "note: the memory limit is 256 MiB (only a default)\n        for each";
    scratch.xtask("new --from ../old").expect(0, &[added, loosened, default]);
    scratch.xtask("verify").expect(0, &["2 AC", "still cargo-compete's template"]);
    scratch.xtask("new --from ../old").expect(2, &["`abc1-a` is here already"]);
}
