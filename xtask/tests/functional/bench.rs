//! `bench`, on a small input. No time is asserted.
#![cfg(unix)]

use crate::scratch::Scratch;

#[test]
fn a_table_is_printed_missing_peers_are_skipped_and_answers_must_agree() {
    let scratch = Scratch::new();
    scratch.copy("xtask/peers/idiomatic.rs", "xtask/peers/idiomatic.rs");
    let arguments = "bench sum-small --megabytes 1 --rounds 1";
    let ran = scratch.xtask(arguments).expect(
        0,
        &["ours / this", "ours, plain read", "ours, CRLF", "ours, piped", "proconio skipped"],
    );
    assert!(
        ran.stdout.lines().any(|line| line.contains("idiomatic Rust") && line.contains(" to "))
    );
    scratch.edit("xtask/peers/idiomatic.rs", "take(count)", "take(count / 2)");
    scratch.xtask(arguments).expect(1, &["idiomatic Rust gives another answer"]);
}

#[test]
fn a_peer_is_found_wherever_cargo_puts_it() {
    let scratch = Scratch::new();
    scratch.copy("xtask/peers/idiomatic.rs", "xtask/peers/idiomatic.rs");
    let host = std::process::Command::new("rustc")
        .args(["--print", "host-tuple"])
        .output()
        .unwrap()
        .stdout;
    let host = String::from_utf8(host).unwrap();
    let ran = scratch
        .xtask_with("CARGO_BUILD_TARGET", host.trim(), "bench sum --megabytes 1 --rounds 1")
        .expect(0, &[]);
    assert!(
        ran.stdout.lines().any(|line| line.contains("idiomatic Rust") && line.contains(" to "))
    );
}
