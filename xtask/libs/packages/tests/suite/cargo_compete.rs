//! Packages of cargo-compete, and repositories of them.

use crate::folder::{Folder, assert_contains, zipped};
use insta::assert_snapshot;

const MANIFEST: &str = r#"
[package]
name = "abc1"
edition = "2018"

[package.metadata.cargo-compete.bin]
abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }

[[bin]]
name = "abc1-a"
path = "./src/bin/a.rs"
"#;

const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match: Lines
cases:
  - name: sample1
    in: |
      1 2
    out: |
      3
extend:
  - { type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt }
";

fn package() -> Folder {
    Folder::with(&[
        ("abc1/Cargo.toml", MANIFEST),
        ("abc1/src/bin/a.rs", "fn main() {}"),
        ("abc1/testcases/a.yml", SUITE),
    ])
}

fn with_suite(suite: &str) -> String {
    let folder = package();
    folder.write("abc1/testcases/a.yml", suite);
    folder.imported("abc1")
}

/// A package with this source, whose manifest ends in `tables`.
fn with_source(source: &str, tables: &str) -> Folder {
    let folder = package();
    folder.write("abc1/Cargo.toml", format!("{MANIFEST}{tables}"));
    folder.write("abc1/src/bin/a.rs", source);
    folder
}

fn dependencies(folder: &Folder) -> String {
    folder.import_one("abc1").solver.unwrap().dependencies.to_string()
}

#[test]
fn a_binary_becomes_a_problem_with_its_source_and_all_its_cases() {
    let folder = package();
    folder.touch("abc1/testcases/a/in/sample1.txt abc1/testcases/a/out/sample1.txt");
    folder.touch("abc1/src/bin/spare.rs notes/1.in notes/old.zip");
    assert_snapshot!(folder.imported("."), @r#"
    warning: abc1: left out, with no problem: `src/bin/spare.rs`

    title = "abc1-a"
    url = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
    contest = "abc1"
    label = "a"
    time-limit-ms = 2500
    memory-limit-mib = 256
    only defaults: [Memory]
    fixtures/extend-1/sample1.ans
    fixtures/extend-1/sample1.in
    fixtures/sample1.ans: "3\n"
    fixtures/sample1.in: "1 2\n"
    crate/src/main.rs: "fn main() {}"
    edition 2018
    warning: `match: Lines` has become our default comparison, which is by tokens
    "#);
}

#[test]
fn an_older_package_is_keyed_by_aliases_and_compete_toml_says_where_the_suites_are() {
    let manifest = r#"
        [package]
        name = "old"
        [package.metadata.cargo-compete.bin]
        A_1 = { name = "first", problem = { url = "https://codeforces.com/contest/7/problem/A" } }
        b = { name = "deleted", problem = { platform = "atcoder" } }
    "#;
    let config = r#"
        test-suite = "../suites/{{ contest }}/{{ problem | kebabcase }}.yml"
        new.template.src.content = "fn main() {\n    // Solve it.\n}\n"
    "#;
    let folder = Folder::with(&[
        ("compete.toml", config),
        ("old/Cargo.toml", manifest),
        ("old/src/bin/first/main.rs", "fn main() {\r\n\t// Solve it.\r\n}"),
        ("suites/7/a-1.yml", "type: Interactive\ntimelimit: ~"),
    ]);
    assert_snapshot!(folder.imported("old"), @r#"
    warning: old: left out, with no source: `b`

    title = "old-A_1"
    url = "https://codeforces.com/contest/7/problem/A"
    contest = "old"
    label = "a_1"
    skip = "unsolved: still cargo-compete's template"
    time-limit-ms = 2000
    memory-limit-mib = 256
    interactor = "jury"
    only defaults: [Time, Memory]
    crate/src/main.rs: "fn main() {\r\n\t// Solve it.\r\n}"
    edition 2015
    warning: it is still the template, so it has `skip`
    warning: it is interactive, and needs a jury in jury/main.rs
    "#);
}

#[test]
fn only_the_dependencies_that_are_named_come_along_and_without_their_pins() {
    let source = "
        // use rand::Rng;
        use {ac_library::Dsu, im_rc as im};
        #[macro_use] extern crate maplit;
        #[argio::argio]
        fn main() { let counter = std::num::Wrapping(::libm::erf(1.0)); }
    ";
    let tables = r#"
        [dependencies]
        ac-library-rs = "=0.1.1"
        argio = "0.2"
        counter = "=0.5.7"
        im-rc = { git = "https://example.com/im", optional = true }
        libm = { version = "= 0.2.7", default-features = false }
        maplit = "1"
        num = "=0.4.1"
        proconio = { version = "=0.4.5", features = ["derive"] }
        rand = "=0.8.5"
    "#;
    assert_snapshot!(dependencies(&with_source(source, tables)), @r#"
    ac-library-rs = { version = "0.1.1" }
    argio = { version = "0.2" }
    im-rc = { git = "https://example.com/im" }
    libm = { version = "0.2.7", default-features = false }
    maplit = { version = "1" }
    proconio = { version = "0.4.5", features = ["derive"] }
    "#);
}

#[test]
fn the_fastout_of_an_old_proconio_stays_the_one_that_atcoder_had() {
    let source = "#[proconio::fastout] fn main() {}";
    let old = dependencies(&with_source(source, "[dependencies]\nproconio = '=0.3.6'"));
    assert_contains(&old, r#"proconio-derive = "=0.1.6""#);
    let new = dependencies(&with_source(source, "[dependencies]\nproconio = '=0.4.5'"));
    assert!(!new.contains("proconio-derive"), "{new}");
}

#[test]
fn what_a_package_has_from_its_workspace_is_spelt_out() {
    let root = r#"
        [workspace]
        package.edition = "2021"
        dependencies.mine = { path = "mine", features = ["a"] }
        [patch.crates-io]
        proconio = { git = "https://example.com/fork" }
    "#;
    let tables = "[dependencies]\nmine = { workspace = true, features = ['b'] }\nproconio = '0.4'";
    let folder = with_source("use {algo::*, proconio::*};", "");
    let manifest = MANIFEST.replace("edition = \"2018\"", "edition.workspace = true");
    folder.write("abc1/Cargo.toml", manifest + tables);
    folder.write("Cargo.toml", root);
    folder.write("mine/Cargo.toml", "package.name = 'mine'\nlib.name = 'algo'");

    let solver = folder.import_one("abc1").solver.unwrap();
    assert_eq!(solver.edition, "2021");
    let mine = &solver.dependencies["mine"];
    let path = camino::Utf8Path::new(mine["path"].as_str().unwrap());
    assert_eq!(path.canonicalize_utf8().unwrap(), folder.path("mine"));
    assert_eq!(mine["features"].to_string(), r#"["a", "b"]"#);
    assert_eq!(solver.dependencies["proconio"]["git"].as_str(), Some("https://example.com/fork"));
}

#[test]
fn modules_and_the_packages_library_come_along_and_the_rest_is_named() {
    let tables = "[dependencies]\nrand = '0.8'\nnum = '0.4'\n[profile.release]\nlto = true";
    let folder = with_source("mod util;\nuse abc1::gcd;\ninclude!(\"../x.rs\");", tables);
    folder.write("abc1/src/bin/util/mod.rs", "use rand::Rng;");
    folder.write("abc1/src/lib.rs", "pub mod gcd;");
    folder.write("abc1/src/gcd.rs", "use num::Integer;");
    folder.touch("abc1/src/unused.rs abc1/build.rs");
    std::fs::remove_file(folder.path("abc1/testcases/a.yml")).unwrap();
    assert_snapshot!(folder.imported("abc1"), @r#"
    title = "abc1-a"
    url = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
    contest = "abc1"
    label = "a"
    time-limit-ms = 2000
    memory-limit-mib = 256
    only defaults: [Time, Memory]
    crate/src/gcd.rs: "use num::Integer;"
    crate/src/lib.rs: "pub mod gcd;"
    crate/src/main.rs: "mod util;\nuse abc1::gcd;\ninclude!(\"../x.rs\");"
    crate/src/util/mod.rs: "use rand::Rng;"
    edition 2018
    num = { version = "0.4" }
    rand = { version = "0.8" }
    warning: it names a file by its path; copy that by hand
    warning: its package's [profile] is left behind
    warning: its package's build.rs is left behind
    warning: its test suite is missing, so it has no cases
    "#);
}

#[test]
fn a_case_keeps_its_text_and_gets_a_name_that_a_file_can_have() {
    let suite = "type: Batch\nmatch: Exact\ncases:
      - { name: ../Big One, in: 007, out: True }
      - { name: big one, in: +1.50, out: '' }
      - { in: 0x10, out: ~ }";
    assert_snapshot!(with_suite(suite), @r#"
    title = "abc1-a"
    url = "https://atcoder.jp/contests/abc1/tasks/abc1_a"
    contest = "abc1"
    label = "a"
    time-limit-ms = 2000
    memory-limit-mib = 256
    compare = "exact"
    only defaults: [Time, Memory]
    fixtures/big-one-2.ans
    fixtures/big-one-2.in: "+1.50"
    fixtures/big-one.ans: "True"
    fixtures/big-one.in: "007"
    fixtures/limits/case.in: "0x10"
    crate/src/main.rs: "fn main() {}"
    edition 2018
    "#);
}

#[test]
fn a_tolerance_is_kept() {
    let float = "match:\n  Float:\n    relative_error: 1e-6\n    absolute_error: ~";
    let imported = with_suite(&SUITE.replace("match: Lines", float));
    assert_contains(&imported, "memory-limit-mib = 256\nrelative-tolerance = 0.000001\nonly");
}

#[test]
fn a_rule_that_cannot_be_taken_is_named_and_gives_no_pass() {
    for (from, to, named, feature) in [
        ("Lines", "{ Checker: { cmd: ./check, shell: Bash } }", "./check", "missing-checker"),
        ("    in: |", "    match: Exact\n    in: |", "`match` of their own", "broken-settings"),
        ("./a,", "./a, timelimit: 1s,", "`timelimit` of their own", "broken-settings"),
        ("/in/*.txt", "'*.in'", "of `extend`", "missing-tests"),
        ("extend:", "extend:\n  - type: SystemTestCases", "of `extend`", "missing-tests"),
    ] {
        let imported = with_suite(&SUITE.replace(from, to));
        assert_contains(&imported, named);
        assert_contains(&imported, &format!("unsupported = [\"{feature}\"]"));
    }
}

#[test]
fn a_malformed_suite_is_refused_with_its_place() {
    let mut errors = vec![with_suite(""), with_suite(&" ".repeat(17 << 20))];
    for (from, to) in [
        ("Batch", "batch"),
        ("2s 500ms", "2"),
        ("Lines", "Words"),
        ("Lines", "{ Float: { relative_error: 1e6 } }"),
        ("Lines", "{ Float: { relative_error: small } }"),
        ("out: |", "output: |"),
        ("in: |\n      1 2", "in: [1, 2]"),
        ("cases:", "cases: ["),
    ] {
        errors.push(with_suite(&SUITE.replace(from, to)));
    }
    assert_snapshot!(errors.join("\n"), @r#"
    error: in ROOT/abc1/testcases/a.yml: expected the keys type, timelimit, match, cases, extend
    error: in ROOT/abc1/testcases/a.yml: ROOT/abc1/testcases/a.yml is larger than 16 MiB
    error: in ROOT/abc1/testcases/a.yml: `type` must be Batch, Interactive or Unsubmittable
    error: in ROOT/abc1/testcases/a.yml: in `timelimit`: time unit needed, for example 2sec or 2ms
    error: in ROOT/abc1/testcases/a.yml: in `match`: it must be Exact, SplitWhitespace, Lines, Float or Checker
    error: in ROOT/abc1/testcases/a.yml: in `match`: `relative-tolerance` must be at least 0 and below 1, not 1000000
    error: in ROOT/abc1/testcases/a.yml: in `match`: `relative_error` must be a number: invalid float literal
    error: in ROOT/abc1/testcases/a.yml: in case 1: `output` is none of the keys name, in, out, timelimit, match
    error: in ROOT/abc1/testcases/a.yml: in case 1: `in` must be a text
    error: in ROOT/abc1/testcases/a.yml: "-" is only valid inside a block at byte 60 line 6 column 3
    "#);
}

#[test]
fn a_malformed_manifest_or_configuration_is_refused_with_its_place() {
    assert_contains(&with_source("", "[[bin").imported("."), "in ROOT/abc1/Cargo.toml: TOML");

    let folder = package();
    folder.write("compete.toml", "test-suite =");
    assert_contains(&folder.imported("."), "error: in abc1: in ROOT/compete.toml: TOML");
    folder.write("compete.toml", "test-suite = '{{ bin_name | upcase }}.yml'");
    assert_contains(&folder.imported("."), "cannot fill in the `test-suite` of compete.toml");
}

#[test]
fn a_package_that_has_lost_its_manifest_is_not_passed_over_in_silence() {
    let folder = package();
    folder.touch("abc2/Cargo.toml abc2/src/bin/a.rs abc2/testcases/a.yml");
    assert_contains(&folder.imported("."), "abc2: left out, with no problem: `src/bin/a.rs`");
    std::fs::remove_file(folder.path("abc2/Cargo.toml")).unwrap();
    assert_contains(&folder.imported("."), "error: in abc2: failed to open file");
}

#[test]
fn nothing_is_copied_from_outside_the_repository() {
    let folder = package();
    folder.write("abc1/Cargo.toml", MANIFEST.replace("./src/bin/a.rs", "../private.rs"));
    folder.touch("private.rs");
    assert_contains(&folder.imported("abc1"), "private.rs leads out of the package");
}

#[test]
fn a_library_that_would_be_gone_with_the_unpacked_zip_is_refused() {
    let manifest = format!("{MANIFEST}[dependencies]\nmine.path = '../mine'");
    let entries = [("abc1/Cargo.toml", &*manifest), ("abc1/src/bin/a.rs", "use mine::*;")];
    let folder = Folder::with(&[]);
    folder.write("all.zip", zipped(&entries));
    assert_contains(&folder.imported("all.zip"), "mine is in a zip; unpack that");
}
