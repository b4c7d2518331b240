//! Packages that come as zips.

use crate::folder::{Folder, assert_contains, zipped};
use insta::assert_snapshot;
use std::cell::RefCell;
use xtask_packages::{ImportProgress, Packages, is_zip};

/// How an entry starts in the directory at a zip's end, and where in it the unpacked size stands.
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const SIZE_OFFSET: usize = 24;

fn import_zip(zip: &[u8]) -> String {
    let folder = Folder::with(&[]);
    folder.write("p.zip", zip);
    folder.imported("p.zip")
}

/// A zip of one case, and one more entry.
fn case_and(name: &str, text: &str) -> Vec<u8> {
    zipped(&[("1.in", "12"), ("1.ans", "34"), (name, text)])
}

/// Makes every entry claim this size.
fn with_stated_size(mut zip: Vec<u8>, bytes: u32) -> Vec<u8> {
    for start in 0..zip.len() {
        if zip[start..].starts_with(DIRECTORY_ENTRY) {
            zip[start + SIZE_OFFSET..][..4].copy_from_slice(&bytes.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_wrapped_package_is_found_and_its_links_become_copies() {
    let zip = zipped(&[
        ("wrapper/problem.yaml", "name: Even"),
        ("wrapper/data/secret/all", "-> ../sample"),
        ("wrapper/data/sample/2.in", "-> 1.in"),
        ("wrapper/data/sample/2.ans", "3"),
        ("wrapper/data/sample/1.in", "1"),
        ("wrapper\\data\\sample\\1.ans", "2"),
        ("__MACOSX/wrapper/._problem.yaml", ""),
    ]);
    assert_snapshot!(import_zip(&zip), @r#"
    title = "Even"
    url = ""
    judge = "kattis"
    time-limit-ms = 2000
    memory-limit-mib = 2048
    ignore-case = true
    only defaults: [Time, Memory]
    fixtures/sample/1.ans: "2"
    fixtures/sample/1.in: "1"
    fixtures/sample/2.ans: "3"
    fixtures/sample/2.in: "1"
    fixtures/secret/all/1.ans: "2"
    fixtures/secret/all/1.in: "1"
    fixtures/secret/all/2.ans: "3"
    fixtures/secret/all/2.in: "1"
    "#);
}

#[test]
fn a_zip_gives_its_name_and_a_folder_with_a_meaning_is_no_wrapper() {
    let description = import_zip(&zipped(&[("limits/big.in", "")]));
    assert_contains(&description, "title = \"p\"");
    assert_contains(&description, "fixtures/limits/big.in");
}

#[test]
fn a_zip_is_known_by_its_name_or_by_its_start() {
    let folder = Folder::with(&[("named.zip", "damaged"), ("task.json", "{}"), ("f.zip/1.in", "")]);
    folder.write("download", case_and("2.in", ""));
    for (path, expected) in
        [("named.zip", true), ("download", true), ("task.json", false), ("f.zip", false)]
    {
        assert_eq!(is_zip(&folder.path(path)), expected, "{path}");
    }
}

#[test]
fn unpacking_reports_each_entry() {
    let folder = Folder::with(&[]);
    folder.write("p.zip", zipped(&[("1.in", ""), ("1.ans", "")]));
    let events = RefCell::new(Vec::new());
    let on_progress = |event: ImportProgress| events.borrow_mut().push(format!("{event:?}"));
    Packages::open(&folder.path("p.zip"), &folder.scratch(), &on_progress).unwrap();
    assert_eq!(events.into_inner(), ["Unpacking { entries: 2 }", "EntryUnpacked", "EntryUnpacked"]);
}

#[test]
fn an_entry_that_leaves_its_folder_is_refused_before_anything_is_written() {
    for name in ["../out.in", "a\\..\\..\\out.in", "/out.in", "C:/out.in"] {
        let folder = Folder::with(&[]);
        folder.write("p.zip", case_and(name, ""));
        let scratch = folder.scratch();
        let error = Packages::open(&folder.path("p.zip"), &scratch, &|_| {}).unwrap_err();
        assert_contains(&error.to_string(), "out.in leaves its folder");
        assert_eq!(scratch.read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_link_that_leads_out_or_nowhere_is_refused() {
    let error_for = |target| import_zip(&case_and("2.in", target));
    assert_snapshot!(error_for("-> ../../x"), @"error: its link 2.in leads out of it, to ../../x");
    assert_snapshot!(error_for("-> 2.in"), @"error: its link 2.in leads to nothing, or in a circle");
    assert_snapshot!(error_for("-> 3.in"), @"error: its link 2.in leads to nothing, or in a circle");
}

#[test]
fn a_zip_that_is_too_large_lies_or_is_cut_short_is_refused() {
    let zip = case_and("2.in", "56");
    assert_eq!(
        import_zip(&with_stated_size(zip.clone(), 3 << 30)),
        "error: it is larger than 8 GiB"
    );
    assert_contains(&import_zip(&with_stated_size(zip.clone(), 1)), "error: in 1.in: ");
    assert_contains(&import_zip(&zip[..100]), "error: invalid Zip archive");
}
