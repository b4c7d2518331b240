//! What is judged is built with its judge's flags, and nothing else is.

use crate::harness::{Background, Scratch, doubling};

const ATCODER: &str = "url = 'https://atcoder.jp/contests/abc300/tasks/abc300_a'";
const KATTIS: &str = "url = 'https://open.kattis.com/problems/hello'";

/// An expression that names the cfg with which it was compiled.
const CFG_NAME: &str = r#"match () {
    _ if cfg!(ONLINE_JUDGE) => "online",
    _ if cfg!(atcoder) => "atcoder",
    _ => "none",
}"#;

/// A statement that spoils the output, unless it is compiled for Codeforces.
const TRACE: &str = r#"#[cfg(not(ONLINE_JUDGE))] println!("trace");"#;

/// Adds a problem whose solver prints its library's cfg and its own, and must print `cfg` for both.
fn add_problem(scratch: &Scratch, name: &str, settings: &str, cfg: &str) {
    if !scratch.has("crates/shared") {
        scratch.library("shared", &format!("pub fn cfg() -> &'static str {{ {CFG_NAME} }}"));
        scratch.append_to_manifest("shared", "[lints]\nworkspace = true\n");
    }
    scratch.problem(
        name,
        settings,
        &format!(r#"println!("{{}} {{}}", shared::cfg(), {CFG_NAME})"#),
    );
    scratch.depend(name, "shared", &[]);
    scratch.append_to_manifest(name, "\n[lints]\nworkspace = true\n");
    scratch.case(&format!("{name}/a"), "", format!("{cfg} {cfg}"));
}

#[test]
fn each_solver_and_its_library_get_their_own_judges_flags_and_no_warning() {
    let scratch = Scratch::new();
    add_problem(&scratch, "no-url", "", "online");
    add_problem(&scratch, "unknown-host", "url = 'https://example.com/1'", "online");
    add_problem(&scratch, "on-atcoder", ATCODER, "atcoder");
    add_problem(&scratch, "on-kattis", KATTIS, "none");
    add_problem(&scratch, "named", &format!("{ATCODER}\njudge = 'kattis'"), "none");
    let verified = scratch.xtask("verify --accept").expect(0, &["Passed: 5 AC"]);
    assert!(!verified.stderr.contains("warning"), "{}", verified.stderr);
}

#[test]
fn a_bundle_for_another_judge_is_built_with_that_judges_flags() {
    let scratch = Scratch::new();
    add_problem(&scratch, "moved", "", "atcoder");
    scratch.xtask("bundle moved --judge atcoder").expect(0, &["on atcoder"]);
}

#[test]
fn a_trace_is_printed_by_run_and_spoils_no_verdict() {
    let scratch = Scratch::new();
    scratch.problem(
        "traced",
        "generator = { source = 'gen.rs' }\nbrute-force = { source = 'brute.rs' }",
        &format!("{TRACE} {}", doubling()),
    );
    scratch.case("traced/a", "1\n", "2\n");
    // These would give no input and no answer if they had the judge's flags.
    scratch.example("traced", "gen", "gen.rs", r#"#[cfg(not(ONLINE_JUDGE))] println!("1");"#);
    scratch.example("traced", "brute", "brute.rs", r#"#[cfg(not(ONLINE_JUDGE))] println!("2");"#);

    scratch.xtask("verify --accept").expect(0, &["Passed: 1 AC"]);
    scratch.xtask("stress traced --runs 2").expect(0, &[]);
    assert_eq!(scratch.xtask("run traced --case a").stdout, "trace\n2\n");
    assert_eq!(scratch.xtask("run traced --case a --release").stdout, "trace\n2\n");

    // Only its trace would make this solution wrong.
    scratch.example("traced", "same", "wrong/same.rs", &format!("{TRACE} {}", doubling()));
    scratch.xtask("verify").expect(1, &["not rejected"]);
}

#[test]
fn the_build_that_names_an_overflow_gets_the_judges_cfgs_and_no_other_flag() {
    let scratch = Scratch::new();
    let judges = "[codeforces]\nflags = ['--cfg=ONLINE_JUDGE', '-Coverflow-checks=off']";
    scratch.write(".config/xtask/judges.toml", judges);
    let body = r#"#[cfg(ONLINE_JUDGE)] println!("{}", std::hint::black_box(255_u8) + 1);"#;
    scratch.problem("wrapped", "", body);
    scratch.case("wrapped/a", "", "256");
    scratch.xtask("verify").expect(1, &["overflow at main.rs:1"]);
}

#[test]
fn a_judged_build_takes_flags_from_the_environment_and_none_from_cargos_configuration() {
    let scratch = Scratch::new();
    scratch.write(".cargo/config.toml", "[build]\nrustflags = ['--cfg=atcoder']");
    add_problem(&scratch, "plain", "url = 'https://judge.yosupo.jp/problem/aplusb'", "none");
    scratch.xtask("verify --accept").expect(0, &[]);
    scratch.xtask_with("RUSTFLAGS", "--cfg=atcoder", "verify").expect(1, &["found 'atcoder"]);

    // Flags in the environment would hide the configuration, and CI may have set some.
    let mut run = scratch.command(&["run", "plain"]);
    run.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    assert_eq!(scratch.finish(run).stdout, "atcoder atcoder\n");
}

/// On Windows with MSVC, cargo keeps only one build of a program, whatever its flags.
#[test]
#[cfg(unix)]
fn builds_with_different_flags_take_turns_without_rebuilding_or_going_stale() {
    let scratch = Scratch::new();
    add_problem(&scratch, "first", "", "online");
    add_problem(&scratch, "second", ATCODER, "atcoder");
    let build_in_every_way = || {
        let mut cargo = scratch.command_for(env!("CARGO"));
        cargo.args(["build", "--release"]);
        scratch.xtask("verify --accept").expect(0, &["Passed: 2 AC"]);
        scratch.xtask("run first --release").expect(0, &["none none"]);
        scratch.finish(cargo).expect(0, &[]);
    };
    build_in_every_way();
    let dates = dates_of_builds(&scratch);
    build_in_every_way();
    assert_eq!(dates_of_builds(&scratch), dates);

    scratch.swap("crates/shared/src/lib.rs", "=> \"", "=> \"new-");
    scratch.xtask("run first --release").expect(0, &["new-none"]);
    scratch.xtask("verify").expect(1, &["found 'new-online", "found 'new-atcoder"]);
}

#[cfg(unix)]
fn dates_of_builds(scratch: &Scratch) -> std::collections::BTreeSet<std::time::SystemTime> {
    let mut dates = std::collections::BTreeSet::new();
    let own_folder = scratch.target.join("xtask");
    let entries = walkdir::WalkDir::new(&scratch.target).into_iter();
    for entry in entries.filter_entry(|entry| entry.path() != own_folder) {
        let entry = entry.unwrap();
        let name = entry.file_name().to_string_lossy();
        let is_built = ["libshared", "first", "second"].iter().any(|it| name.starts_with(it));
        // Cargo writes its lists of sources again at each build.
        if is_built && entry.file_type().is_file() && !name.ends_with(".d") {
            dates.insert(entry.metadata().unwrap().modified().unwrap());
        }
    }
    assert!(!dates.is_empty());
    dates
}

/// If they shared a file, cargo could replace it just before verify takes it.
#[test]
fn a_judges_build_has_the_release_settings_and_not_the_file_of_a_plain_release_build() {
    let scratch = Scratch::new();
    scratch.problem("apart", "", r#"println!("{}", cfg!(debug_assertions))"#);
    scratch.case("apart/a", "", "true");
    let verified =
        scratch.xtask_with("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true", "verify --accept");
    verified.expect(0, &["Passed: 1 AC"]);
    assert!(!scratch.has("target/release"));
}

#[test]
fn a_broken_file_of_judges_or_a_bad_flag_stops_verify_and_is_named() {
    let scratch = Scratch::new();
    add_problem(&scratch, "stopped", "", "online");
    scratch.write(".config/xtask/judges.toml", "[codeforces]\nflag = []");
    scratch
        .xtask("verify")
        .expect(2, &[".config/xtask/judges.toml", "line 2", "unknown field `flag`"]);
    scratch.write(".config/xtask/judges.toml", "[codeforces]\nflags = ['--no-such-flag']");
    scratch.xtask("verify").expect(2, &["judges.toml gives codeforces", "no-such-flag"]);
    scratch.write(".config/xtask/judges.toml", "[mine]\neditions = ['2018']");
    scratch.xtask("verify --accept").expect(0, &["Passed: 1 AC"]);
}

#[test]
fn watch_builds_with_the_judges_cfgs_and_follows_their_file() {
    let scratch = Scratch::new();
    add_problem(&scratch, "followed", "", "atcoder");
    scratch.write(".config/xtask/judges.toml", "[codeforces");
    let mut watch = Background::start(scratch.command(&["watch", "--format", "json"]));
    watch.stdout.wait_for("listening");

    scratch.write(".config/xtask/judges.toml", "[codeforces]\nflags = ['--cfg', 'ONLINE_JUDGE']");
    add_problem(&scratch, "followed", "", "atcoder");
    let first_verdict = watch.stdout.wait_for(r#""build":"quick""#);
    assert!(first_verdict.contains("online online"), "{first_verdict}");

    scratch.edit(".config/xtask/judges.toml", "ONLINE_JUDGE", "atcoder");
    watch.stdout.wait_for(r#""kind":"bundle""#);
}

#[test]
fn a_quick_build_does_not_wait_for_a_judges_build() {
    let scratch = Scratch::new();
    scratch.problem("prompt", "", r#"println!("done")"#);
    scratch.write("target/xtask/judged.lock", "");
    let lock = std::fs::File::open(scratch.path("target/xtask/judged.lock")).unwrap();
    lock.lock().unwrap();
    Background::start(scratch.command(&["run", "prompt"])).stdout.wait_for("done");
}

#[test]
fn a_copy_of_the_crate_does_not_name_the_problem() {
    let scratch = Scratch::new();
    scratch.problem(
        "t",
        "checker = { protocol = 'testlib', command = ['java', 'Check.java'] }",
        "",
    );
    for path in ["crates/t/Check.java", "crates/t/notes.txt", "old/t/main.rs"] {
        scratch.write(path, "");
    }
    scratch.xtask("verify old/t").expect(2, &["there is no problem `old/t`"]);
    // The problem has no cases, so it is reported and nothing is built.
    let paths = "crates/t/Check.java crates/t/notes.txt elsewhere/t";
    assert_eq!(scratch.xtask(&format!("verify {paths} --format json")).column("problem"), ["t"]);
}

/// Shell scripts stand in for every clipboard program, and `script` for the terminal. So no real
/// clipboard is touched.
#[cfg(target_os = "linux")]
mod clipboard {
    use crate::harness::{Scratch, has_tool};
    use std::process::Command;

    const KEPT_FILE: &str = "target/clipboard/copied.rs";

    /// How OSC 52 starts when it carries a text that starts with `fn mai`.
    const SEQUENCE_START: &str = "\x1b]52;c;Zm4gbWFp";

    fn with_clipboard(scratch: &Scratch, mut command: Command, script: &str) -> Command {
        for program in ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"] {
            scratch.write_script(&format!("bin/{program}"), script);
        }
        let search_path = std::env::var("PATH").unwrap();
        command.env("PATH", format!("{}:{search_path}", scratch.path("bin").display()));
        command.env_remove("SSH_CONNECTION").env_remove("SSH_TTY").env("TERM", "xterm");
        command
    }

    #[test]
    fn with_no_clipboard_and_no_terminal_the_bundle_is_kept_until_a_copy_works() {
        let scratch = Scratch::new();
        scratch.problem("copied", "", "");
        let copy_with = |script| {
            let command = scratch.command(&["bundle", "copied", "--copy"]);
            scratch.finish(with_clipboard(&scratch, command, script))
        };
        copy_with("exit 1").expect(2, &["cannot copy", KEPT_FILE]);
        assert!(scratch.read(KEPT_FILE).starts_with("fn main"));

        copy_with("cat > /dev/null").expect(0, &[]);
        assert!(!scratch.has(KEPT_FILE));
    }

    #[test]
    fn the_terminal_gets_the_bundle_if_no_program_works_or_the_user_is_far_away() {
        if !has_tool("script") {
            return;
        }
        let scratch = Scratch::new();
        scratch.problem("copied", "", "");
        let on_a_terminal = |script| {
            let mut command = scratch.command_for("script");
            command.env("XTASK", env!("CARGO_BIN_EXE_xtask")).env("SHELL", "/bin/sh");
            command.args(["-qec", r#""$XTASK" bundle copied --copy"#, "/dev/null"]);
            with_clipboard(&scratch, command, script)
        };
        let unconfirmed = [SEQUENCE_START, "cannot confirm", KEPT_FILE];
        scratch.finish(on_a_terminal("exit 1")).expect(0, &unconfirmed);
        assert!(scratch.read(KEPT_FILE).starts_with("fn main"));

        let mut over_ssh = on_a_terminal("cat > /dev/null");
        over_ssh.env("SSH_TTY", "some terminal");
        scratch.finish(over_ssh).expect(0, &unconfirmed);
    }
}
