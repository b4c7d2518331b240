//! A compiler whose IR we cannot read costs the proof, and never the bundle.

use crate::workspace::Workspace;
use std::os::unix::fs::PermissionsExt;
use xtask_bundler::Proof;

/// Bundles with a shell script for a compiler, and returns why there is no proof.
fn reason_with(script: &str) -> String {
    let main = r#"fn main() { print!("{}", algo::used()) }"#;
    let mut workspace =
        Workspace::with_library(main, "pub fn used() -> u8 { 1 }\npub fn spare() {}");
    workspace.write("rustc.sh", &format!("#!/bin/sh\nreal='{}'\n{script}\n", workspace.rustc));
    let compiler = workspace.path().join("rustc.sh");
    std::fs::set_permissions(&compiler, PermissionsExt::from_mode(0o755)).unwrap();
    workspace.rustc = compiler.into_string();

    let bundle = workspace.bundle();
    assert!(bundle.executable.is_some() && !bundle.source.contains("spare"));
    assert_eq!(workspace.printed_by(&bundle), "1");
    let Proof::Impossible { reason } = bundle.finding.proof else { panic!("{bundle:?}") };
    reason
}

#[test]
fn ir_of_another_format() {
    let reason = reason_with(r#""$real" "$@" && echo novelty > crate.ll"#);
    assert!(reason.ends_with("it has the line \"novelty\""), "{reason}");
}

#[test]
fn no_ir_at_all() {
    let reason = reason_with(r#"case "$*" in *llvm-ir*) exit 9;; esac; exec "$real" "$@""#);
    assert!(reason.contains("9"), "{reason}");
}

/// This compiler writes something new into each `main`, which depends on the place of its source.
#[test]
fn ir_that_differs_where_the_program_does_not() {
    let script = r#""$real" "$@" || exit
        [ -f crate.ll ] || exit 0
        sed "s|^define.*@main(.*|& origin \"$1\"|" crate.ll > edited && mv edited crate.ll"#;
    assert_eq!(reason_with(script), "this compiler's IR has a form that we do not know");
}
