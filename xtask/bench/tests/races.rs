//! bench on a small input, in a copy of the repository that lacks most peers. No time is asserted.
#![cfg(unix)]

use camino::Utf8Path;
use std::fs;
use std::process::Command;

const COPIED: [&str; 3] =
    ["crates/io-util", "xtask/bench/programs", "xtask/bench/peers/idiomatic.rs"];

fn copy_repository(root: &Utf8Path) {
    let repository = Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for path in COPIED.map(|path| repository.join(path)) {
        let sources = if path.is_dir() { files::files_below(&path).unwrap() } else { vec![path] };
        for source in sources {
            let copy = root.join(source.strip_prefix(&repository).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(source, copy).unwrap();
        }
    }
    let manifest = fs::read_to_string(repository.join("Cargo.toml")).unwrap();
    let mut manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
    manifest["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(["crates/*"]));
    manifest.remove("profile");
    fs::write(root.join("Cargo.toml"), manifest.to_string()).unwrap();
}

#[test]
fn a_table_is_printed_missing_peers_are_skipped_and_answers_must_agree() {
    let folder = tempfile::tempdir().unwrap();
    let root = Utf8Path::from_path(folder.path()).unwrap().join("a clone");
    copy_repository(&root);

    // Naming a target makes cargo put every program in another folder, where it must be found too.
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap().stdout;
    let bench = |workloads: &[&str]| {
        let mut bench = Command::new(env!("CARGO_BIN_EXE_xtask-bench"));
        bench.args(workloads).args(["--megabytes=1", "--rounds=1"]).current_dir(&root);
        bench.env("CARGO_BUILD_TARGET", String::from_utf8_lossy(&host).trim());
        bench.env("CARGO_TARGET_DIR", root.join("target"));
        bench.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_NET_OFFLINE", "true");
        // With its source missing, a peer would still have its dependencies built.
        bench.env("CARGO_HOME", root.join("no registry"));
        let output = bench.output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };

    let (code, tables) = bench(&["sum-small", "arrays", "queries", "grids"]);
    assert_eq!(code, Some(0), "{tables}");
    let has_row = |label: &str, word: &str| {
        tables.lines().any(|line| line.trim_start().starts_with(label) && line.contains(word))
    };
    for label in ["idiomatic Rust", "ours, plain read", "ours, CRLF", "ours, piped"] {
        assert!(has_row(label, " to "), "{tables}");
    }
    assert!(has_row("proconio", "skipped"), "{tables}");
    assert_eq!(tables.matches("ours, on Scanner").count(), 3, "{tables}");

    let peer = root.join(COPIED[2]);
    let wrong = fs::read_to_string(&peer).unwrap().replace("take(count)", "take(count / 2)");
    fs::write(peer, wrong).unwrap();
    let disagreement = "idiomatic Rust gives another answer than ours\n";
    assert_eq!(bench(&["sum-small"]), (Some(1), disagreement.into()));
}
