//! Judges' packages, as folders and zips: each is imported, deleted, and then judged.

use crate::foreign::has;
use crate::scratch::Scratch;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

/// Accepts any even number, with the exit codes and the source of the output that are filled in.
fn even_checker(output: &str, accept: u8, reject: u8) -> String {
    format!(
        "#include <cstdio>\n#include \"even.h\"\nint main(int, char** argv) {{
            int n = 1; return fscanf({output}, \"%d\", &n) == 1 && even(n) ? {accept} : {reject}; }}"
    )
}

const EVEN_H: &str = "inline bool even(int n) { return n % 2 == 0; }";
const SECOND_ARGUMENT: &str = "fopen(argv[2], \"r\")";

/// A text that starts with `-> ` makes a link.
fn zipped(entries: &[(&str, &str)]) -> Vec<u8> {
    let (mut zip, options) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for &(name, text) in entries {
        match text.strip_prefix("-> ") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => {
                zip.start_file(name, options).unwrap();
                zip.write_all(text.as_bytes()).unwrap()
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Only a referee can pass the first, since every answer is 2.
#[track_caller]
fn passes_4_and_fails_3(scratch: &Scratch, name: &str, more: &str) {
    for (number, code, verdict) in [(4, 0, "AC"), (3, 1, "WA")] {
        let source = format!("fn main() {{ println!(\"{number}\") }}");
        scratch.write(format!("crates/{name}/src/main.rs"), source);
        scratch
            .xtask(&format!("verify {name}{more}"))
            .expect(code, &[&format!("{verdict} {name}")]);
    }
}

#[test]
fn kattis_with_a_validator_in_a_wrapped_zip() {
    if !has("g++") {
        return;
    }
    let (scratch, checker) = (Scratch::new(), even_checker("stdin", 42, 43));
    scratch.write(
        "p.zip",
        zipped(&[
            ("wrapper/problem.yaml", "name: Even\nvalidation: custom score\nlimits: {memory: 100}"),
            ("wrapper/data/sample/1.in", "1\n"),
            ("wrapper/data/sample/1.ans", "2\n"),
            ("wrapper/data/secret/1.in", "-> ../sample/1.in"),
            ("wrapper/data/secret/1.ans", "2\n"),
            ("wrapper/output_validators/even/even.cc", &checker),
            ("wrapper/output_validators/even/even.h", EVEN_H),
            ("__MACOSX/wrapper/._problem.yaml", ""),
        ]),
    );
    let said = [
        "2 cases",
        "2000 ms (only a default), 100 MiB checker",
        "Kattis's protocol",
        "nothing from the package was run",
    ];
    scratch.xtask("new --from p.zip").expect(0, &said);
    passes_4_and_fails_3(scratch.problem("lent", "", ""), "lent", " --fixtures p.zip");
    std::fs::remove_file(scratch.root.join("p.zip")).unwrap();
    passes_4_and_fails_3(&scratch, "even", "");
}

#[test]
fn kattis_2025_with_an_interactor_and_its_flags() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("p/problem.yaml", "problem_format_version: 2025-09\nname: Talk\ntype: [interactive]")
        .write("p/data/secret/test_group.yaml", "output_validator_args: ['4']")
        .write("p/data/secret/1.in", "")
        .write("p/data/secret/1.ans", "2")
        .write(
            "p/output_validator/talk.py",
            "import sys\nsys.exit(42 if input() == sys.argv[4] else 43)",
        );
    scratch.xtask("new --from p").expect(0, &["interactor/talk.py"]);
    std::fs::remove_dir_all(scratch.root.join("p")).unwrap();
    passes_4_and_fails_3(&scratch, "talk", "");
}

#[test]
fn polygon_with_an_interactor_and_a_checker() {
    if !has("g++") || !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let xml = r#"<problem short-name="p"><names><name language="english" value="Both &amp; More"/></names>
        <judging input-file="" output-file=""><testset name="tests">
          <time-limit>3000</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
          <input-path-pattern>tests/%02d</input-path-pattern>
          <answer-path-pattern>tests/%02d.a</answer-path-pattern></testset></judging>
        <assets><checker type="testlib"><source path="files/check.cpp"/></checker>
          <interactor><source path="files/relay.py"/></interactor></assets></problem>"#;
    scratch
        .write("p/problem.xml", xml)
        .write("p/files/check.cpp", even_checker(SECOND_ARGUMENT, 0, 1))
        .write("p/files/even.h", EVEN_H)
        .write("p/files/relay.py", "import sys\nopen(sys.argv[2], 'w').write(input())")
        .write("p/tests/01", "")
        .write("p/tests/01.a", "2");
    scratch.xtask("new --from p").expect(2, &["tests/02 is missing", "download the full package"]);
    scratch.write("p/tests/02", "").write("p/tests/02.a", "2");
    scratch.xtask("new both --from p").expect(0, &["2 cases", "3000 ms, 64 MiB"]);
    assert_eq!(scratch.metadata("both")["title"], "Both & More");
    std::fs::remove_dir_all(scratch.root.join("p")).unwrap();
    passes_4_and_fails_3(&scratch, "both", "");
}

#[test]
fn library_checker_once_it_is_generated() {
    if !has("g++") {
        return;
    }
    let scratch = Scratch::new();
    scratch
        .write("repo/common/even.h", EVEN_H)
        .write("repo/math/any_even/info.toml", "title = 'Any Even'\ntimelimit = 5")
        .write("repo/math/any_even/checker.cpp", even_checker(SECOND_ARGUMENT, 0, 1));
    scratch.xtask("new --from repo/math/any_even").expect(2, &["./generate.py -p any_even"]);
    scratch
        .write("repo/math/any_even/in/a_00.in", "")
        .write("repo/math/any_even/out/a_00.out", "2");
    scratch.xtask("new --from repo/math/any_even").expect(0, &["5000 ms, 1024 MiB"]);
    std::fs::remove_dir_all(scratch.root.join("repo")).unwrap();
    passes_4_and_fails_3(&scratch, "any-even", "");
}

#[test]
fn googles_archive_loses_only_what_is_named() {
    let scratch = Scratch::new();
    scratch
        .write("p/problem.yaml", "name: Jam\nauthor: a: b: c\nvalidation: custom\n")
        .write("p/output_validators/judge.py", "def FindError(): pass")
        .write("p/data/secret/1.in.part00", "1")
        .write("p/data/secret/1.in.part01", "2\n")
        .write("p/data/secret/1.ans", "3\n")
        .write("p/data/secret/2.in.part02", "")
        .write("p/data/secret/2.ans", "");
    scratch.xtask("new --from p").expect(
        0,
        &[
            "Added jam, with 1 case",
            "left out: author: a: b: c",
            "output_validators/judge.py is left out",
            "to add one, copy it",
            "2.in lacks one of its pieces",
        ],
    );
    assert_eq!(scratch.read("fixtures/jam/secret/1.in"), "12\n");
    assert!(scratch.metadata("jam")["checker"].is_null());
    let solver = "io_util::run(|input, output| output.line(input.count()? / 4))";
    scratch.write("p/data/secret/2.in", "0").write("p/data/secret/2.ans", "0");
    scratch.problem("jam", "", solver).xtask("verify jam --fixtures p").expect(0, &["2 AC"]);
}

#[test]
fn a_round_becomes_a_crate_for_each_package() {
    let scratch = Scratch::new();
    let package =
        [("problem.yaml", "name: Second"), ("data/secret/1.in", "b"), ("data/secret/1.ans", "")];
    scratch
        .write("round/a/problem.yaml", "name: First")
        .write("round/a/data/secret/1.in", "a")
        .write("round/a/data/secret/1.ans", "")
        .write("round/b.zip", zipped(&package))
        .write("round/c/problem.yaml", "name: Empty");
    scratch.xtask("new --from round").expect(0, &["Added first", "Added second", "Skipped c"]);
    assert_eq!(
        ["first", "second"].map(|name| scratch.read(&format!("fixtures/{name}/secret/1.in"))),
        ["a", "b"]
    );
    scratch.xtask("verify first --fixtures round").expect(2, &["several packages"]);
}

#[test]
fn what_leaves_its_package_or_is_too_large_is_refused_and_changes_nothing() {
    let scratch = Scratch::new();
    let with = |entry| zipped(&[("1.in", ""), ("1.ans", ""), entry]);
    // Three entries that each claim almost 4 GiB, in the directory at the zip's end.
    let mut huge = with(("2.in", ""));
    for at in 0..huge.len() {
        if huge[at..].starts_with(b"PK\x01\x02") {
            huge[at + 27] = 0xF0;
        }
    }
    let zips = [
        (with(("../out.in", "")), "../out.in leaves its folder"),
        (with(("a\\..\\..\\out.in", "")), "leaves its folder"),
        (with(("/out.in", "")), "leaves its folder"),
        (with(("C:/out.in", "")), "leaves its folder"),
        (with(("2.in", "-> ../../Cargo.toml")), "link 2.in leads out"),
        (with(("2.in", "-> 2.in")), "in a circle"),
        (with(("2.in", ""))[..100].to_vec(), "p.zip"),
        (huge, "larger than 8 GiB"),
    ];
    let before = scratch.write("p.zip", "").listing();
    for (zip, reason) in zips {
        scratch.write("p.zip", zip).xtask("new x --from p.zip").expect(2, &[reason]);
        assert_eq!((scratch.listing(), scratch.temporary_files()), (before.clone(), 0));
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_a_folder_is_refused() {
    let scratch = Scratch::new();
    scratch.write("p/1.ans", "");
    std::os::unix::fs::symlink("../Cargo.toml", scratch.root.join("p/1.in")).unwrap();
    scratch.xtask("new x --from p").expect(2, &["1.in leads out of the package"]);
    assert!(!scratch.has("crates/x") && !scratch.has("fixtures/x"));
}
