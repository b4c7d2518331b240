//! A workspace of the user's own, which takes the tool from a git repository.

use crate::harness::{Finished, Scratch, has_tool, repository};
use std::path::Path;
use std::{fs, io};
use toml_edit::{DocumentMut, value};
use walkdir::WalkDir;

const SMALLEST_LINKED_BYTES: u64 = 256 << 10;

const SOLVER: &str = "io_util::run(|input, output| output.line(2 * input.count()?))";

const JURY: &str = "fn main() {
    jury_kit::Jury::default()
        .generator(|draw, input| input.line(draw.int(1..=99)))
        .answer(|input, output| output.line((0..input.count()?).map(|_| 2).sum::<u64>()))
        .run()
}";

#[track_caller]
fn git(scratch: &Scratch, folder: &str, arguments: &str) {
    let mut git = scratch.command_for("git");
    git.args(["-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com"]);
    // The user's own settings might ask to sign each commit, or run hooks.
    git.env("GIT_CONFIG_GLOBAL", scratch.path("no-such-file")).args(arguments.split(' '));
    scratch.finish(git).expect(0, &[]);
}

fn commit_all(scratch: &Scratch, folder: &str) {
    git(scratch, folder, "add --all");
    git(scratch, folder, "commit --message Work");
}

fn cargo(scratch: &Scratch, arguments: &str) -> Finished {
    let mut cargo = scratch.command_for(env!("CARGO"));
    cargo.current_dir(scratch.path("../mine")).args(arguments.split(' '));
    scratch.finish(cargo)
}

/// Puts what was built for these tests into the scratch's target folder, where cargo will find the
/// tool's dependencies fresh. That halves the build.
fn lend_built_dependencies(scratch: &Scratch) {
    let built = Path::new(env!("CARGO_BIN_EXE_xtask")).parent().unwrap();
    let lent = scratch.target.join(built.file_name().unwrap());
    // Cargo keeps no incremental state for a dependency, and ours has thousands of files.
    let entries = WalkDir::new(built).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != "incremental").flatten() {
        if entry.file_type().is_file() {
            // Whatever cannot be lent is built again. A lint may be running, whose files come and go.
            _ = lend(entry.path(), &lent.join(entry.path().strip_prefix(built).unwrap()));
        }
    }
}

fn lend(file: &Path, copy: &Path) -> io::Result<()> {
    let metadata = file.metadata()?;
    fs::create_dir_all(copy.parent().unwrap())?;
    if metadata.len() >= SMALLEST_LINKED_BYTES {
        return fs::hard_link(file, copy);
    }
    // Cargo rewrites its small files in place, so a link would let it change ours.
    fs::copy(file, copy)?;
    fs::File::options().write(true).open(copy)?.set_modified(metadata.modified()?)
}

/// Building the tool takes a minute, so that is done only once, after the upgrade. Until then, the
/// xtask under test plays the part of one that is installed.
#[test]
fn a_problem_is_solved_there_and_still_passes_after_an_upgrade() {
    if !has_tool("git") {
        return;
    }
    // A hard link cannot leave its disk.
    let target = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut scratch = Scratch::new();
    scratch.target = target.path().to_owned();
    for path in ["Cargo.toml", "crates/io-util", "crates/jury-kit", "docs", "xtask"] {
        scratch.copy_from_repository(path, &format!("../the tool/{path}"));
    }
    git(&scratch, "../the tool", "init");
    commit_all(&scratch, "../the tool");
    let mut init = scratch.command(&["init", "mine", "--git", "the tool"]);
    init.current_dir(scratch.path(".."));
    scratch.finish(init).expect(0, &["Made mine", "/the%20tool"]);
    // Nothing here has to run quickly, and the optimiser would double the time of the builds.
    let mut manifest: DocumentMut = scratch.read("../mine/Cargo.toml").parse().unwrap();
    manifest["profile"]["release"]["opt-level"] = value(0);
    for package in ["bytewise", "xtask-files", "xtask-judge", "xtask-llvm-ir", "xtask-sandbox"] {
        manifest["profile"]["dev"]["package"][package]["opt-level"] = value(0);
    }
    scratch.write("../mine/Cargo.toml", manifest.to_string());
    // The other dependencies stay at the versions that this repository has tested.
    scratch.copy_from_repository("Cargo.lock", "../mine/Cargo.lock");

    let xtask = |arguments: &str| scratch.xtask_in("../mine", arguments);
    xtask("new io-util").expect(2, &["uses the name"]);
    xtask("new twice").expect(0, &[]);
    xtask("add twice jury").expect(0, &[]);
    scratch.write("../mine/crates/twice/src/main.rs", format!("fn main() {{ {SOLVER} }}"));
    scratch.write("../mine/crates/twice/jury/main.rs", JURY);
    scratch.write("../mine/fixtures/twice/1.in", "1\n");
    scratch.write("../mine/fixtures/twice/1.ans", "2\n");
    xtask("verify").expect(0, &["Passed: 1 AC"]);
    xtask("stress twice --runs 20").expect(0, &["Passed: 20 inputs"]);
    xtask("bundle twice").expect(0, &["Bundled", "Proved"]);
    xtask("list").expect(0, &["1 passing"]);
    xtask("bench").expect(2, &["the tool's own repository"]);
    xtask("init ../second").expect(0, &["/the%20tool"]);

    let library = "../the tool/crates/io-util/src/lib.rs";
    scratch.write(library, scratch.read(library) + "\n/// New.\npub const NEW: usize = 2;\n");
    commit_all(&scratch, "../the tool");
    cargo(&scratch, "update io-util").expect(0, &[]);
    xtask("list").expect(0, &["1 unjudged"]);
    scratch.edit("../mine/crates/twice/src/main.rs", "2 *", "io_util::NEW *");
    lend_built_dependencies(&scratch);
    let verified = cargo(&scratch, "xtask verify").expect(0, &["Passed: 1 AC"]);
    assert!(!verified.stderr.contains("warning"), "{}", verified.stderr);

    // The README's command, less the dependencies' own docs.
    cargo(&scratch, "doc -p io-util -p jury-kit --no-deps").expect(0, &["Documenting jury-kit"]);
    assert!(scratch.read("../mine/docs/cheat-sheet.md").contains("input!"));
}

#[test]
fn it_is_small_and_two_clones_that_each_add_a_problem_merge() {
    if !has_tool("git") {
        return;
    }
    let scratch = Scratch::new();
    scratch.xtask_in("..", "init mine --git https://example.com/tool").expect(0, &[]);
    let entries = WalkDir::new(scratch.path("../mine")).into_iter().flatten();
    assert!(entries.filter(|entry| entry.file_type().is_file()).count() <= 20);

    git(&scratch, "../mine", "init");
    commit_all(&scratch, "../mine");
    git(&scratch, "..", "clone mine other");
    for (clone, problem) in [("../mine", "a"), ("../other", "b")] {
        scratch.xtask_in(clone, &format!("new {problem}")).expect(0, &[]);
        scratch.write(format!("{clone}/Cargo.lock"), problem);
        commit_all(&scratch, clone);
    }
    git(&scratch, "../other", "pull --no-rebase --no-edit");
    scratch.xtask_in("../other", "list").expect(0, &["2 problems: 2 new"]);
}

#[test]
fn the_url_defaults_to_the_clones_origin_and_else_to_the_clone() {
    if !has_tool("git") {
        return;
    }
    let scratch = Scratch::with_libraries();
    scratch.xtask("init ../a").expect(2, &["give --git URL", "not a git repository"]);
    git(&scratch, ".", "init");
    scratch.xtask("init ../a").expect(0, &["file://", "/my%20contests", "only this machine"]);
    git(&scratch, ".", "remote add origin git@example.com:me/tool.git");
    scratch.xtask("init ../b").expect(0, &[]);
    assert!(scratch.read("../b/Cargo.toml").contains(r#""ssh://git@example.com/me/tool.git""#));
}

#[test]
fn a_refusal_leaves_everything_as_it_was() {
    let scratch = Scratch::with_libraries();
    scratch.write("taken/.hidden", "mine");
    let before = scratch.listing();
    let too_long = format!("new/{}", "x".repeat(300));
    for (folder, cause) in [
        ("taken", "is not empty"),
        ("taken/.hidden", "taken/.hidden"),
        ("crates/mine", "would pass for a problem"),
        (&too_long, "nothing was made"),
    ] {
        scratch.xtask(&format!("init {folder} --git https://example.com/tool")).expect(2, &[cause]);
        assert_eq!(scratch.listing(), before);
    }
    scratch.xtask_in("..", "init mine").expect(2, &["give --git URL"]);

    fs::create_dir(scratch.path("../empty")).unwrap();
    scratch.xtask_in("../empty", "init . --git https://example.com/tool").expect(0, &[]);
}

#[test]
fn its_manifest_has_every_key_that_a_problem_may_take_from_this_repositorys() {
    let keys_in = |file: &str, table: &str| {
        let text = fs::read_to_string(repository().join(file)).unwrap().replace("{{url}}", "''");
        let manifest: serde_json::Value = toml_edit::de::from_str(&text).unwrap();
        Vec::from_iter(manifest["workspace"][table].as_object().unwrap().keys().cloned())
    };
    for table in ["package", "lints"] {
        assert_eq!(keys_in("xtask/starter/workspace.toml", table), keys_in("Cargo.toml", table));
    }
}
