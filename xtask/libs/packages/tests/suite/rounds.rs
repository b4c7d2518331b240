//! Finding the packages at a path.

use crate::folder::{Folder, assert_contains, zipped};
use insta::assert_snapshot;
use xtask_packages::{NewFile, Settings, write_files};

fn round() -> Folder {
    let folder = Folder::with(&[
        ("a/problem.yaml", "name: First"),
        ("a/data/secret/1.in", "a"),
        ("a/data/secret/1.ans", ""),
        ("c/problem.yaml", "name: Empty"),
        ("README.md", ""),
    ]);
    let second =
        [("problem.yaml", "name: Second"), ("data/secret/1.in", "b"), ("data/secret/1.ans", "")];
    folder.write("b.zip", zipped(&second));
    folder
}

#[test]
fn a_round_gives_a_problem_for_each_package_that_has_cases() {
    assert_snapshot!(round().imported("."), @r#"
    warning: skipped c: it holds no cases (NAME.in with NAME.ans or NAME.out)

    title = "First"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    only defaults: [Time, Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in: "a"

    title = "Second"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    only defaults: [Time, Memory]
    fixtures/secret/1.ans
    fixtures/secret/1.in: "b"
    "#);
}

#[test]
fn a_round_cannot_lend_its_cases_to_one_problem() {
    let folder = round();
    let error = folder.open_single(".", &Settings::default()).unwrap_err();
    assert_snapshot!(error, @"it holds several packages; name one of `a`, `c`, `b.zip`");
}

#[test]
fn a_round_without_any_cases_says_why_for_each_package() {
    assert_snapshot!(Folder::with_empty("a/problem.yaml b/info.toml").imported("."), @r"
    warning: skipped a: it holds no cases (NAME.in with NAME.ans or NAME.out)

    warning: skipped b: its tests are not generated: in its repository, run `./generate.py -p b`

    error: none of its packages has cases
    ");
}

#[test]
fn an_error_in_one_package_names_it_and_stops_the_round() {
    let folder = round();
    folder.write("d/problem.xml", "<problem/>");
    assert_contains(&folder.imported("."), "error: in d: ROOT/d/problem.xml has no <judging>");
}

#[test]
fn what_lies_beside_packages_is_named() {
    let folder = round();
    folder.touch("1.in 1.ans d.tar.gz big.txt");
    let description = folder.imported(".");
    assert_contains(
        &description,
        "ROOT holds packages, so its other cases are left out: `1`, `d.tar`",
    );
    assert_contains(&description, "are not used: `big.txt`\n");
}

#[test]
fn a_zip_among_cases_is_no_package_and_fails() {
    let folder = Folder::with_empty("1.in 1.ans");
    folder.write("secret.zip", zipped(&[("2.in", ""), ("2.ans", "")]));
    let suite = folder.open_single(".", &Settings::default()).unwrap().suite;
    assert_snapshot!(crate::describe::suite(&suite, &folder.root), @r"
    1: 1.in, 1.ans
    secret: secret.zip, Packed in secret.zip
    ");
}

#[test]
fn each_problem_knows_its_round() {
    let folder = Folder::with(&[]);
    for package in ["2017/one/a", "2017/one/b/wrapper", "2017/two/a", "2017/two/b", "alone"] {
        folder.touch(&format!("{package}/problem.yaml {package}/data/secret/1.in"));
    }
    let problems = folder.import(".").problems.unwrap();
    let rounds: Vec<String> = problems.into_iter().map(|it| it.round.unwrap().join("/")).collect();
    let [one, two] = ["my folder/2017/one", "my folder/2017/two"];
    assert_eq!(rounds, [one, one, two, two, "my folder"]);
    assert_eq!(folder.import_one("alone").round, None);
}

#[test]
fn a_folder_that_looks_like_several_problems_gets_a_note() {
    let folder = Folder::with_empty("tests/a/1.in tests/a/1.ans tests/b/1.in tests/b/1.ans");
    assert_contains(&folder.imported("."), "have become one problem: `tests/a`, `tests/b`");

    let folder = Folder::with(&[]);
    for group in ["sample", "secret/easy", "secret/hard", "subtask1", "subtask2"] {
        folder.touch(&format!("{group}/1.in {group}/1.ans"));
    }
    assert_eq!(folder.import_one(".").warnings, [""; 0]);
}

#[test]
fn a_package_is_found_six_folders_deep() {
    let package = "archive/contest/year/round/problem/wrapper";
    let folder = Folder::with(&[(&format!("{package}/problem.yaml"), "name: Deep")]);
    folder.touch(&format!("{package}/data/secret/1.in"));
    assert_eq!(folder.import_one(".").settings.title, "Deep");
}

#[test]
fn a_plain_folder_is_named_for_its_problem() {
    let folder = Folder::with(&[
        ("abc_a/test/1.in", "1\n"),
        ("abc_a/test/1.out", "2\n"),
        ("abc_a/test/2.in", ""),
    ]);
    assert_eq!(folder.import_one("abc_a/test").case_count(), 2);
    assert_snapshot!(folder.imported("abc_a/test"), @r#"
    title = "abc_a"
    url = ""
    time-limit-ms = 2000
    memory-limit-mib = 256
    only defaults: [Time, Memory]
    fixtures/1.ans: "2\n"
    fixtures/1.in: "1\n"
    fixtures/2.in
    warning: 2.in came with no answer
    "#);
}

#[test]
fn a_path_without_cases_is_refused() {
    let folder = Folder::with_empty("empty/notes.txt");
    assert_contains(&folder.imported("empty"), "error: it holds no cases");
    assert_eq!(folder.imported("empty/notes.txt"), "error: it is neither a folder nor a zip");
}

#[test]
fn two_files_are_never_written_to_one_path() {
    let twins = [NewFile::with_text("1.in", "a"), NewFile::with_text("1.in", "b")];
    let folder = Folder::with(&[]);
    let error = write_files(&folder.root, &twins, || {}).unwrap_err();
    assert_eq!(error.to_string(), "two files would both be 1.in");
}

#[test]
fn an_include_that_leads_out_of_the_package_is_refused() {
    let folder = Folder::with(&[
        ("private.h", ""),
        ("p/problem.yaml", "validation: custom"),
        ("p/output_validators/check.cc", "#include \"../../private.h\"\nreturn 42;"),
        ("p/data/secret/1.in", ""),
    ]);
    assert_contains(&folder.imported("p"), "private.h leads out of the package");
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_out_of_the_package_is_refused() {
    let folder = Folder::with_empty("private p/1.ans");
    folder.link("p/1.in", "../private");
    assert_snapshot!(
        folder.imported("p"),
        @"error: ROOT/p/1.in leads out of the package, to ROOT/private"
    );
}
