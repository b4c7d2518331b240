//! What cannot be read is never taken for empty.
//!
//! Permissions do not stop root, as whom tests often run. A link to itself stops everyone.

use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use xtask_packages::{Settings, holds_cases, validator_args_for};

/// Checks that the description is of an error that names the path.
#[track_caller]
fn assert_error_names(description: &str, path: &str) {
    assert!(description.starts_with("error: "), "{description}");
    assert_contains(description, &format!("ROOT/{path}"));
}

#[test]
fn a_fixture_folder_that_cannot_be_read_is_an_error() {
    let folder = Folder::with(&[]);
    folder.link("cases", "cases");
    assert_error_names(&folder.cases_in("cases", &Settings::default()), "cases");
    assert!(holds_cases(&folder.path("cases")).is_err());
    assert!(validator_args_for(&folder.path("cases"), "1", &Settings::default()).is_err());
}

#[test]
fn a_fixture_folder_that_is_a_link_to_nothing_is_an_error() {
    let folder = Folder::with(&[]);
    folder.link("cases", "unplugged/cases");
    assert_snapshot!(
        folder.cases_in("cases", &Settings::default()),
        @"error: ROOT/cases is a link to nothing"
    );
}

#[test]
fn a_folder_among_the_cases_that_cannot_be_read_is_an_error() {
    let folder = Folder::with_empty("1.in 1.ans");
    folder.link("secret", "secret");
    assert_error_names(&folder.cases(), "secret");
}

#[test]
fn a_part_of_a_package_that_cannot_be_read_is_an_error() {
    for part in
        ["problem.yaml", "output_validator", "output_validators", ".timelimit", "data/sample"]
    {
        let folder = Folder::with_empty("data/secret/1.in data/secret/1.ans");
        folder.link(part, part.trim_start_matches("data/"));
        if part != "problem.yaml" {
            folder.touch("problem.yaml");
        }
        assert_error_names(&folder.imported("."), part);
    }
}

#[test]
fn a_package_of_a_round_that_cannot_be_read_is_an_error() {
    let folder = Folder::with_empty("a/problem.yaml a/data/secret/1.in a/data/secret/1.ans");
    folder.link("b", "b");
    assert_error_names(&folder.imported("."), "b");
}

#[test]
fn a_file_that_cannot_be_read_fails_its_case() {
    let folder = Folder::with_empty("2.in 3.ans 4.in.part0 4.ans");
    folder.link("1.in", "nowhere");
    folder.link("2.ans", "nowhere");
    folder.link("3.in", "/dev/null");
    folder.link("4.in.part1", "nowhere");
    folder.link("more", "nowhere");
    assert_snapshot!(folder.cases(), @r"
    1: 1.in, BrokenLink in 1.in
    2: 2.in, BrokenLink in 2.ans
    3: 3.in, NotAFile in 3.in
    4: 4.in.part0 + 4.in.part1, BrokenLink in 4.in
    more: more, BrokenLink in more
    ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_unicode_fails_its_case() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::with(&[]);
    let name = std::ffi::OsStr::from_bytes(b"\xFF.in");
    std::fs::write(folder.root.as_std_path().join(name), "").unwrap();
    assert_eq!(folder.cases(), "\u{FFFD}: \u{FFFD}.in, NameNotUnicode in \u{FFFD}.in");
}
