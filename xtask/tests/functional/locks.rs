//! A build that has to wait for another says so, can be ended, and goes on when its turn comes.
#![cfg(unix)]

use crate::harness::{Background, Scratch, eventually, signals};
use std::fs::File;

#[test]
fn a_wait_for_another_xtask_is_announced_and_ends_with_ctrl_c_or_with_the_lock() {
    let scratch = with_a_problem();
    let path = "target/xtask/judged.lock";
    scratch.write(path, "");
    let lock = File::open(scratch.path(path)).unwrap();
    lock.lock().unwrap();
    assert_verify_waits(&scratch, || drop(lock));
}

#[test]
fn a_wait_for_another_cargo_is_announced_and_ends_with_ctrl_c_or_with_the_lock() {
    let scratch = with_a_problem();
    // This crate keeps its cargo busy for as long as the file that it has made is there.
    let busy = scratch.path("busy");
    let build_script = format!(
        r#"fn main() {{
            std::fs::write({busy:?}, "").unwrap();
            while std::fs::exists({busy:?}).unwrap() {{
                std::thread::sleep(std::time::Duration::from_millis(10));
            }}
        }}"#
    );
    scratch.library("slow", "");
    scratch.write("crates/slow/build.rs", build_script);
    let mut cargo = scratch.command_for(env!("CARGO"));
    cargo.args([
        "build",
        "-p=slow",
        "--profile=judged",
        "--config=profile.judged.inherits='release'",
    ]);
    let _other = Background::start(cargo);
    eventually("the other cargo is busy", || scratch.has("busy"));
    assert_verify_waits(&scratch, || scratch.remove("busy"));
}

fn with_a_problem() -> Scratch {
    let scratch = Scratch::new();
    scratch.problem("patient", "", "");
    scratch.case("patient/a", "", "");
    scratch
}

fn assert_verify_waits(scratch: &Scratch, release_the_lock: impl FnOnce()) {
    let mut interrupted = Background::start(scratch.interruptible_command(&["verify"]));
    interrupted.stderr.wait_for("Waiting for another build");
    signals::send_to_group(&interrupted.process, signals::SIGINT);
    assert_eq!(interrupted.finish().code, None);

    let mut patient = Background::start(scratch.command(&["verify", "--accept"]));
    patient.stderr.wait_for("Waiting for another build");
    release_the_lock();
    patient.finish().expect(0, &["Passed: 1 AC"]);
}
