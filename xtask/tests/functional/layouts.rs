//! Builds work wherever cargo keeps its files, since only its messages say where that is.
#![cfg(target_os = "linux")]

use crate::harness::Scratch;
use crate::harness::watching::{Watching, save};
use serde_json::json;

/// These make an older cargo keep each crate in a folder of its own, and its metadata in a second file.
const NEW_LAYOUT: [(&str, &str); 3] = [
    ("RUSTC_BOOTSTRAP", "1"),
    ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
    ("CARGO_UNSTABLE_NO_EMBED_METADATA", "true"),
];

#[test]
fn each_crate_may_have_a_folder_of_its_own() {
    assert_builds_follow_the_sources(&Scratch::new(), &NEW_LAYOUT);
}

#[test]
fn the_platform_may_be_named_and_the_build_folder_may_be_elsewhere() {
    let scratch = Scratch::new();
    let mut rustc = scratch.command_for("rustc");
    rustc.args(["--print", "host-tuple"]);
    let host = scratch.finish(rustc).stdout;
    let variables = [("CARGO_BUILD_TARGET", host.trim()), ("CARGO_BUILD_BUILD_DIR", "../built")];
    assert_builds_follow_the_sources(&scratch, &variables);
}

/// The solver reaches one library only through another, so the compiler has to search for it.
fn assert_builds_follow_the_sources(scratch: &Scratch, variables: &[(&str, &str)]) {
    let command = |arguments: &[&str]| {
        let mut command = scratch.interruptible_command(arguments);
        command.envs(variables.iter().copied());
        command
    };
    scratch.library("inner", "pub const N: u8 = 1;");
    scratch.library("outer", "pub use inner::N;");
    scratch.depend("outer", "inner", &[]);
    scratch.problem("placed", "", "print!(\"{}\", outer::N)");
    scratch.depend("placed", "outer", &[]);
    scratch.case("placed/a", "", "0");
    scratch.finish(command(&["verify"])).expect(1, &["found '1'"]);

    // The stale library must be cleaned, though the solver fails and so has no file of its own.
    scratch.swap("crates/inner/src/lib.rs", "u8 = 1", "u16 = 300");
    scratch.solver("placed", "let n: u16 = outer::N; print!(\"{n}\")");
    scratch.finish(command(&["verify"])).expect(1, &["found '300'"]);

    // The shortcut leaves its executable there only if it has worked.
    let mut watching = Watching::run(command(&["watch", "placed", "--format", "json"]));
    watching.wait_for(json!({ "kind": "unchecked-bundle" }));
    save(scratch, "placed", "print!(\"{}\", outer::N - 300)");
    watching.wait_for(json!({ "build": "quick", "verdict": "AC" }));
    assert!(scratch.has("target/xtask/shortcuts/placed"));
}
