//! Whatever could be a case is judged or named.

use crate::folder::{Folder, assert_contains};
use insta::assert_snapshot;
use xtask_packages::{RefereeSetting, Settings, holds_cases, load_fixtures};

#[test]
fn a_cases_folder_says_what_is_expected_and_cases_come_in_natural_order() {
    let files = "10.in 10.ans 10.snap 2.in deep/er/a.in deep/er/a.out invalid/word.in \
                 invalid/word.snap limits/big.in limits/known.in limits/known.ans";
    assert_snapshot!(Folder::with_empty(files).cases(), @r"
    2: 2.in, MissingAnswer
    10: 10.in, 10.ans
    deep/er/a: deep/er/a.in, deep/er/a.out
    invalid/word: invalid/word.in, InvalidInput
    limits/big: limits/big.in, NoAnswerNeeded
    limits/known: limits/known.in, limits/known.ans
    ");
}

#[test]
fn half_a_case_is_a_malformed_case_and_comes_last() {
    let files = "z.in z.ans b.ans b.snap c.snap deep/d.out e.in.txt";
    assert_snapshot!(Folder::with_empty(files).cases(), @r"
    z: z.in, z.ans
    b: b.ans, NoInput in b.ans
    c: c.snap, NoInput in c.snap
    deep/d: deep/d.out, NoInput in deep/d.out
    e.in: e.in.txt, AddedTxtExtension in e.in.txt
    ");
}

#[test]
fn any_file_that_could_be_a_case_is_named() {
    let files = "a.in a.ans a.out invalid/b.in invalid/b.ans input9.txt 07 big.txt 1.stdin \
                 in/03.rand tests.json";
    assert_snapshot!(Folder::with_empty(files).cases(), @r"
    a: a.in, a.ans
    invalid/b: invalid/b.in, InvalidInput
    warning: these belong to no case, and are not used: `invalid/b.ans`, `07`, `1.stdin`, `a.out`, `big.txt`, `in/03.rand`, `input9.txt`, `tests.json`
    ");
}

#[test]
fn an_archive_fails_until_it_is_unpacked() {
    let folder = Folder::with_empty("a.in a.ans secret.zip more/ALL.7Z big.in.gz tests.tar.xz");
    folder.touch("a.in.gz done.zip done/1.in done/1.ans");
    assert_snapshot!(folder.cases(), @r"
    a: a.in, a.ans
    done/1: done/1.in, done/1.ans
    big.in: big.in.gz, Packed in big.in.gz
    more/ALL: more/ALL.7Z, Packed in more/ALL.7Z
    secret: secret.zip, Packed in secret.zip
    tests.tar: tests.tar.xz, Packed in tests.tar.xz
    warning: these belong to no case, and are not used: `a.in.gz`, `done.zip`
    ");
}

#[test]
fn files_that_only_get_a_note_can_all_be_counted() {
    let folder = Folder::with_empty("a.in a.ans");
    for number in 10..24 {
        folder.touch(&format!("{number}"));
    }
    assert_contains(&folder.cases(), "`20`, `21`, and 2 more");
    let suite = load_fixtures(&folder.root, &Settings::default()).unwrap();
    assert_eq!(suite.unused_files.len(), 14);
}

#[test]
fn what_is_known_to_be_no_case_is_passed_over_in_silence() {
    let files = "1.in 1.ans 1.snap 1.snap.new 1.png 1.desc README.md README notes.txt gen.py \
                 Makefile sample-1.judge.txt sample-1.solver.txt";
    assert_eq!(Folder::with_empty(files).cases(), "1: 1.in, 1.ans");
}

#[test]
fn what_editors_and_systems_leave_behind_is_passed_over_in_silence() {
    let folder = Folder::with_empty("1.in 1.ans 1.in~ #1.in# ._1.in .hidden.ans __MACOSX/2.in");
    #[cfg(unix)]
    {
        folder.touch("1.in:Zone.Identifier");
        folder.link(".#1.in", "me@host.1");
    }
    assert_eq!(folder.cases(), "1: 1.in, 1.ans");
}

#[test]
fn a_problem_yaml_among_the_fixtures_hides_no_case() {
    let files = "problem.yaml data/secret/1.in data/secret/1.ans data/invalid_input/1.in \
                 data/secret.zip data/testdata.yaml mine/1.in mine/1.ans mine/2.in stress/1.in \
                 attachments/tool.zip submissions/accepted/1.txt tags more.zip";
    assert_snapshot!(Folder::with_empty(files).cases(), @r"
    data/secret/1: data/secret/1.in, data/secret/1.ans []
    mine/1: mine/1.in, mine/1.ans
    stress/1: stress/1.in, MissingAnswer
    warning: these belong to no case, and are not used: `data/invalid_input/1.in`, `data/secret.zip`, `mine/2.in`, `more.zip`
    ");
}

#[test]
fn a_split_file_is_given_with_its_own_pieces_in_order() {
    let files = "1.in.part00 1.in.part01 1.ans.part1 1.ans.part2 \
                 2.in.part02 2.ans 3.in 3.ans.part0 3.ans.part2 4.in 4.in.part0 4.ans";
    assert_snapshot!(Folder::with_empty(files).cases(), @r"
    1: 1.in.part00 + 1.in.part01, 1.ans.part1 + 1.ans.part2
    4: 4.in, 4.ans
    2: 2.in.part02, MissingPiece in 2.in
    3: 3.in, MissingPiece in 3.ans
    warning: these belong to no case, and are not used: `4.in.part0`
    ");
}

#[test]
fn pieces_are_joined_by_number_and_not_by_spelling() {
    let folder = Folder::with_empty("p/1.ans");
    for number in 0..=10 {
        folder.write(&format!("p/1.in.part{number}"), format!("{number} "));
    }
    assert_contains(&folder.imported("p"), r#"fixtures/1.in: "0 1 2 3 4 5 6 7 8 9 10 ""#);
}

#[test]
fn a_missing_folder_has_no_cases_and_a_file_in_its_place_is_an_error() {
    let folder = Folder::with_empty("file");
    assert_eq!(folder.cases_in("missing", &Settings::default()), "");
    assert_eq!(folder.cases_in("file", &Settings::default()), "error: ROOT/file is not a folder");
}

#[test]
fn a_folder_holds_cases_even_if_they_are_malformed() {
    let folder = Folder::with_empty("whole/1.in whole/1.ans half/1.ans none/README.md file");
    for (path, expected) in
        [("whole", true), ("half", true), ("none", false), ("file", false), ("missing", false)]
    {
        assert_eq!(holds_cases(&folder.path(path)).unwrap(), expected, "{path}");
    }
}

#[test]
fn invalid_inputs_and_limits_alone_prove_nothing() {
    let folder = Folder::with_empty("invalid/a.in limits/b.in");
    let plain = Settings::default();
    let interactive = Settings { interactor: Some(RefereeSetting::Jury), ..Settings::default() };
    let load = || load_fixtures(&folder.root, &plain).unwrap();

    assert!(!load().proves_anything(&plain));
    assert!(load().proves_anything(&interactive));

    folder.touch("c.in c.ans");
    assert!(load().proves_anything(&plain));
}
