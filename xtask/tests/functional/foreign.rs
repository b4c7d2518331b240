//! Referees, generators and brute forces in other languages.

use crate::scratch::{DOUBLE, Scratch};
use crate::stress::with_jury;
use std::io::Write;
use std::process::Command;

/// If not, says that the test is skipped. `.ci/run` forbids that.
pub fn has(tool: &str) -> bool {
    let is_there =
        Command::new(tool).arg("--version").output().is_ok_and(|ran| ran.status.success());
    if !is_there {
        assert!(std::env::var_os("REQUIRE_TOOLS").is_none(), "{tool} is required");
        // Unlike `eprintln!`, this shows when a test passes.
        let test = std::thread::current();
        _ = writeln!(std::io::stderr(), "skipped, for want of {tool}: {}", test.name().unwrap());
    }
    is_there
}

const WRONG_ABOVE_20: &str =
    "io_util::run(|input, output| output.line(2 * input.count()?.min(20)))";

#[test]
fn a_referee_is_built_once_and_again_when_a_file_of_its_changes() {
    if !has("gcc") {
        return;
    }
    let scratch = Scratch::new();
    let checker = "checker = { protocol = 'testlib', source = 'check.c' }";
    scratch
        .problem("rebuilt", checker, "")
        .case("rebuilt/a", "", "")
        .write("crates/rebuilt/check.c", "#include \"code.h\"\nint main() { return CODE; }")
        .write("crates/rebuilt/code.h", "#define CODE 0");
    scratch.xtask("verify").expect(0, &["1 AC"]);
    scratch.xtask_with("CC", "no-such-cc", "verify").expect(1, &["JE", "no-such-cc", "CC"]);
    scratch.swap("crates/rebuilt/code.h", "0", "1").xtask("verify").expect(1, &["WA"]);
    scratch
        .swap("crates/rebuilt/code.h", "1", "oops")
        .xtask("verify")
        .expect(1, &["JE", "check.c", "oops"]);
    std::fs::remove_file(scratch.root.join("crates/rebuilt/check.c")).unwrap();
    scratch.xtask("verify").expect(1, &["JE", "check.c"]);
}

#[test]
#[cfg(unix)]
fn a_kattis_folder_may_build_itself_and_every_checker_must_accept() {
    let scratch = Scratch::new();
    let checkers = "checker = [{ protocol = 'kattis', source = 'own' }, { protocol = 'testlib', source = 'b.rs' }]";
    let log = scratch.root.join("builds");
    scratch
        .problem("scripted", checkers, "")
        .case("scripted/a", "", "")
        .write("crates/scripted/own/build", format!("#!/bin/sh\necho >> {log:?}; cp accept run"))
        .write("crates/scripted/own/accept", "#!/bin/sh\nexit 42")
        .write("crates/scripted/b.rs", "fn main() { std::process::exit(0) }");
    scratch.xtask("verify").expect(0, &["1 AC"]);
    scratch.swap("crates/scripted/b.rs", "0", "1").xtask("verify").expect(1, &["WA"]);
    assert_eq!(scratch.read("builds"), "\n");
    scratch.write("crates/scripted/own/build", "#!/bin/sh\nexec yes");
    scratch.xtask("verify").expect(1, &["JE", "./build wrote too much"]);
}

#[test]
fn a_foreign_generator_is_resampled_against_a_foreign_brute_force() {
    if !has("g++") || !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let generator = "#include <cstdio>\n#include <cstdlib>\nint main(int, char** argv) {
        int seed = atoi(argv[1]); printf(\"%d\\n\", seed % 8 == 0 ? 21 : 1000 + seed % 1000); }";
    scratch
        .problem(
            "mixed",
            "generator = { source = 'gen.cpp' }\nbrute-force = { source = 'brute.py' }",
            WRONG_ABOVE_20,
        )
        .write("crates/mixed/gen.cpp", generator)
        .write("crates/mixed/brute.py", "print(2 * int(input()))");
    scratch.xtask("stress mixed --seed 1").expect(1, &["input 21 answer 42 output 40", "saved"]);
    scratch.write("crates/mixed/src/main.rs", format!("fn main() {{ {DOUBLE} }}"));
    scratch.xtask("stress mixed --runs 5").expect(0, &["Passed: 5 inputs"]);
    scratch.write("crates/mixed/brute.py", "print(");
    scratch.xtask("stress mixed").expect(1, &["JE", "brute.py"]);
}

#[test]
fn a_foreign_generator_works_with_a_jurys_answers() {
    let scratch = with_jury("half-foreign", WRONG_ABOVE_20, "0", "2 * n");
    let table = "[package.metadata.problem]";
    scratch.edit(
        "crates/half-foreign/Cargo.toml",
        table,
        &format!("{table}\ngenerator = {{ source = 'gen.rs' }}"),
    );
    scratch.write("crates/half-foreign/gen.rs", "fn main() { println!(\"30\") }");
    scratch.xtask("stress half-foreign").expect(1, &["input 30 answer 60 output 40"]);
}
