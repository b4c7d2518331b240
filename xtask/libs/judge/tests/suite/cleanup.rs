//! No process and no folder outlives its run, however that ends.

use crate::harness::{Harness, TEST_PROGRAM, eventually, launcher, scripted};
use camino::{Utf8Path, Utf8PathBuf};
use sandbox::{Limits, Sandbox, TempFolder};
use std::fs::{self, File};
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;
use xtask_judge::{Protocol, Reason};

/// A program and its children, each of which keeps a file locked for as long as it lives.
struct Family {
    /// The steps that start the children.
    steps: Vec<String>,
    lock_files: Vec<Utf8PathBuf>,
}

impl Family {
    fn new(harness: &Harness) -> Self {
        let mut verbs = vec!["hold", "child"];
        // Only Linux lets the launcher find a child that has left its session.
        if cfg!(target_os = "linux") {
            verbs.push("child-in-new-session");
        }
        let mut family = Self { steps: Vec::new(), lock_files: Vec::new() };
        for verb in verbs {
            let lock_file = harness.root.join(verb);
            family.steps.push(format!("{verb} {lock_file}"));
            family.lock_files.push(lock_file);
        }
        family
    }

    /// The script of a program that starts its children, and then takes `last_step`.
    fn script<'a>(&'a self, last_step: &'a str) -> Vec<&'a str> {
        let mut script: Vec<&str> = self.steps.iter().map(String::as_str).collect();
        script.push(last_step);
        script
    }

    fn count_living(&self) -> usize {
        let mut living = 0;
        for path in &self.lock_files {
            let Ok(file) = File::open(path) else { continue };
            // Our lock is a shared one, so that an earlier look can never pass for a living holder.
            if file.try_lock_shared().is_err() {
                living += 1;
            }
        }
        living
    }

    fn wait_until_all_live(&self) {
        eventually("the whole family starts", || self.count_living() == self.lock_files.len());
    }

    /// Linux has reaped them all before a run returns. Elsewhere, killing takes a moment.
    #[track_caller]
    fn assert_none_lives(&self) {
        if !cfg!(target_os = "linux") {
            eventually("the whole family dies", || self.count_living() == 0);
        }
        assert_eq!(self.count_living(), 0);
    }
}

#[test]
fn children_that_hold_stdout_neither_delay_a_verdict_nor_survive_it() {
    let mut harness = Harness::new();
    let family = Family::new(&harness);
    assert_reason!(harness.judge(&family.script("say 1"), "", "1\n"), Reason::Accepted { .. });
    family.assert_none_lives();
}

#[test]
fn nothing_survives_an_interaction() {
    let mut harness = Harness::new();
    let family = Family::new(&harness);
    harness.set_interactor(Protocol::Testlib, &["expect 8"]);
    assert_reason!(harness.judge(&family.script("say 8"), "", ""), Reason::Accepted { .. });
    family.assert_none_lives();
}

#[test]
#[cfg(unix)]
fn nothing_survives_a_timeout_though_it_ignores_signals() {
    use sandbox::Executable;
    use std::time::Duration;
    use xtask_judge::{Verdict, judge_case};

    let mut harness = Harness::new();
    // That is enough CPU time to start the children.
    harness.rules.time_limit = Duration::from_millis(50);
    let family = Family::new(&harness);
    let stubborn = Executable::new("sh")
        .args(["-c", "trap '' TERM INT HUP; exec \"$@\"", "sh", TEST_PROGRAM])
        .args(family.script("spin"));
    let case = harness.case("", "");
    let judgement = judge_case(&mut harness.sandbox, &stubborn, &case, &harness.rules);
    assert_eq!(judgement.unwrap().verdict(), Verdict::TimeLimit);
    family.assert_none_lives();
}

#[test]
fn cancelling_kills_the_program_and_leaves_the_folder_to_its_owner() {
    let harness = Harness::new();
    let family = Family::new(&harness);
    let mut sandbox = Sandbox::start_in(&launcher(), &harness.root, &harness.cancel).unwrap();
    let endless = sandbox.job("solver", scripted(&family.script("sleep")), Limits::NONE);
    thread::scope(|scope| {
        scope.spawn(|| {
            family.wait_until_all_live();
            harness.cancel.cancel();
        });
        assert_eq!(sandbox.run(&endless).unwrap_err().to_string(), "the work was cancelled");
    });
    family.assert_none_lives();

    let quick = sandbox.job("solver", scripted(&[]), Limits::NONE);
    assert!(sandbox.run(&quick).is_err());
    assert!(sandbox.run_on_terminal(&quick).is_err());

    // The owner may not have noticed the cancellation yet, and may still be preparing a case.
    let folder = sandbox.folder().to_owned();
    assert!(endless.output_files.stdout.exists());
    fs::write(sandbox.fresh_file("late.in").unwrap(), "1\n").unwrap();
    drop(sandbox);
    assert!(!folder.exists());
}

#[test]
fn cancelling_ends_a_program_on_the_terminal() {
    let harness = Harness::new();
    let family = Family::new(&harness);
    let endless = harness.sandbox.job("solver", scripted(&family.script("sleep")), Limits::NONE);
    thread::scope(|scope| {
        scope.spawn(|| {
            family.wait_until_all_live();
            harness.cancel.cancel();
        });
        assert!(harness.sandbox.run_on_terminal(&endless).is_err());
    });
    family.assert_none_lives();
}

#[test]
fn a_temporary_folder_goes_with_its_owner() {
    let harness = Harness::new();
    let folder = TempFolder::create_in(&launcher(), &harness.root).unwrap();
    let path = folder.path().to_owned();
    fs::write(path.join("draft"), "").unwrap();
    drop(folder);
    assert!(!path.exists());

    let error = TempFolder::create_in(&launcher(), &harness.root.join("missing")).unwrap_err();
    assert!(error.to_string().contains("missing"), "{error}");
}

/// The command for a process that uses a sandbox as xtask does, and whose sandbox's folder is in
/// `parent`. `place` is the step that says how it runs the rest of the script.
fn caller(parent: &Utf8Path, place: &str, script: &[&str]) -> Command {
    fs::create_dir(parent).unwrap();
    let mut command = Command::new(TEST_PROGRAM);
    command.arg(place).args(script).current_dir(parent);
    command
}

#[test]
fn nothing_survives_a_kill_of_the_caller() {
    for place in ["in-sandbox", "on-terminal"] {
        let harness = Harness::new();
        let family = Family::new(&harness);
        let parent = harness.root.join("tmp");
        // The program goes on making a file in the folder, while that is being removed.
        let script = family.script("forever write out.txt 1");
        let mut caller = caller(&parent, place, &script).stderr(Stdio::null()).spawn().unwrap();
        family.wait_until_all_live();

        caller.kill().unwrap();
        caller.wait().unwrap();
        eventually("the whole family dies", || family.count_living() == 0);
        eventually("the folder goes", || parent.read_dir().unwrap().count() == 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_dies_with_its_launcher() {
    use sandbox::Executable;

    let mut harness = Harness::new();
    let lock_file = harness.root.join("hold");
    let family = Family { steps: vec![format!("hold {lock_file}")], lock_files: vec![lock_file] };
    // The shell becomes the program, so its parent is the launcher.
    let id_file = harness.root.join("launcher.id");
    let program = Executable::new("sh")
        .args(["-c", "echo $PPID > \"$0\"; exec \"$@\"", id_file.as_str(), TEST_PROGRAM])
        .args(family.script("sleep"));
    harness.sandbox = Sandbox::start_in(&launcher(), &harness.root, &harness.cancel).unwrap();
    let job = harness.sandbox.job("solver", program, harness.rules.referee_limits());
    thread::scope(|scope| {
        scope.spawn(|| {
            family.wait_until_all_live();
            let kill = format!("kill -9 {}", fs::read_to_string(&id_file).unwrap());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        });
        assert!(harness.sandbox.run(&job).is_err());
    });
    eventually("the program dies", || family.count_living() == 0);
}

#[test]
fn a_program_on_the_terminal_has_the_callers_streams_and_leaves_no_child() {
    let harness = Harness::new();
    let family = Family::new(&harness);
    let mut script = vec!["copy - -", "eprint a trace"];
    script.extend(family.script("exit 3"));
    let mut command = caller(&harness.root.join("tmp"), "on-terminal", &script);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

    let mut caller = command.spawn().unwrap();
    caller.stdin.take().unwrap().write_all(b"typed\n").unwrap();
    let output = caller.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "typed\nExited(3)\n");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "a trace");
    family.assert_none_lives();
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_on_the_terminal_has_a_stack_as_large_as_its_memory_limit() {
    let harness = Harness::new();
    // That takes well over the usual 8 MiB.
    let output = caller(&harness.root.join("tmp"), "on-terminal", &["recurse 200000"]).output();
    assert_eq!(String::from_utf8_lossy(&output.unwrap().stdout), "Exited(0)\n");
}
