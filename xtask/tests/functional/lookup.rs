//! The ways to name a problem.

use crate::scratch::Scratch;

#[test]
fn by_a_path_a_label_or_a_contest_and_an_exact_name_wins() {
    let scratch = Scratch::new();
    for (name, url) in [
        ("cf9-a", ""),
        ("cf9-b", ""),
        ("a", ""),
        ("titled", "https://codeforces.com/contest/2/problem/B"),
    ] {
        scratch.problem(name, &format!("url = '{url}'"), "");
        // Folders are dated by a clock that ticks only every few milliseconds.
        scratch.metadata(name);
    }
    let named = |typed: &str| {
        let records = scratch.xtask(&format!("verify {typed} --format json")).json();
        Vec::from_iter(records.iter().map(|record| record["problem"].as_str().unwrap())).join(" ")
    };
    assert_eq!(
        ["crates/cf9-a/src/main.rs", "B", "a", "cf9", "cf2"].map(named),
        ["cf9-a", "titled", "a", "cf9-a cf9-b", "titled"]
    );
    assert_eq!(scratch.xtask_in("crates/a", "verify --format json").json().len(), 4);
    scratch.xtask("bundle cf9").expect(2, &["there is no problem `cf9`"]);
}
