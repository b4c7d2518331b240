//! What is judged is what is on disk, whatever its date.

use crate::scratch::{DOUBLE, Scratch};
use crate::stress::with_jury;

#[test]
fn an_older_file_moved_over_a_solver() {
    let scratch = Scratch::new();
    scratch.problem("moved", "", DOUBLE).case("moved/a", "1\n", "2\n");
    assert_eq!(scratch.verdicts(), "AC");
    assert_eq!(scratch.swap("crates/moved/src/main.rs", "2 *", "3 *").verdicts(), "WA");

    // Someone else's build comes between, and then the judged text returns.
    scratch.edit("crates/moved/src/main.rs", "3 *", "2 *");
    let xtask = scratch.command(&[]);
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.envs(xtask.get_envs().filter_map(|(name, value)| Some((name, value?))));
    assert!(
        cargo
            .args(["build", "-q", "--release", "-p", "moved"])
            .current_dir(&scratch.root)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(scratch.swap("crates/moved/src/main.rs", "2 *", "3 *").verdicts(), "WA");
}

#[test]
fn an_older_module_or_included_file_in_a_library() {
    let scratch = Scratch::new();
    scratch.library("aged_lib", "", "pub mod part;").write("crates/aged_lib/src/my data.txt", "1");
    scratch.write(
        "crates/aged_lib/src/part.rs",
        "pub const N: [&str; 2] = [\"7\", include_str!(\"my data.txt\")];",
    );
    for name in ["aged-a", "aged-b"] {
        scratch.problem(name, "", "println!(\"{}\", aged_lib::part::N.concat())").case(
            &format!("{name}/a"),
            "",
            "71",
        );
        scratch.depend(name, "aged_lib", "");
    }
    scratch.xtask("verify aged-a --accept").expect(0, &[]);
    // This solver is built for the first time, and only its library is stale.
    scratch
        .swap("crates/aged_lib/src/part.rs", "7", "8")
        .xtask("verify aged-b")
        .expect(1, &["found '81'"]);
    scratch
        .swap("crates/aged_lib/src/my data.txt", "1", "2")
        .xtask("verify")
        .expect(1, &["found '82'", "2 WA"]);
}

#[test]
fn an_older_jury_or_wrong_solution() {
    let scratch = with_jury("elder", DOUBLE, "draw.int(1..=9)", "2 * n");
    scratch
        .example("elder", "mute", "wrong/mute.rs", "fn main() { print!(\"1\") }")
        .case("elder/a", "1\n", "2\n");
    scratch.xtask("verify --accept").expect(0, &[]);
    scratch.xtask("stress elder --runs 3").expect(0, &[]);
    scratch
        .swap("crates/elder/wrong/mute.rs", "1", "2")
        .xtask("verify")
        .expect(1, &["not rejected"]);
    scratch
        .swap("crates/elder/jury/main.rs", "2 * n", "3 * n")
        .xtask("stress elder --runs 3")
        .expect(1, &[]);
}
