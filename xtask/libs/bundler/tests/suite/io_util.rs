//! io-util goes into nearly every bundle, so it must be the same program in both editions.

use crate::workspace::Workspace;
use xtask_bundler::{Edition, Proof};

fn prove_in_both_editions(solver: &str) {
    let io_util = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../crates/io-util");
    let dependency = format!("io-util.path = {io_util:?}");
    let bundle = Workspace::new(&dependency, solver).bundle();
    assert_eq!(bundle.finding.proof, Proof::Proved);
    assert_eq!(bundle.finding.editions, [Edition::E2021, Edition::E2024]);
}

#[test]
fn all_of_io_utils_methods_are_proved_in_both_editions() {
    prove_in_both_editions(include_str!("programs/io_util.rs"));
}

#[test]
fn all_of_io_utils_macros_are_proved_in_both_editions() {
    prove_in_both_editions(include_str!("../../../../../crates/io-util/tests/programs/macros.rs"));
}
