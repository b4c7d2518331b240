//! Time, memory, output and stray processes.

use crate::scratch::Scratch;

#[test]
fn large_streams_never_deadlock_and_endless_output_is_ole() {
    let scratch = Scratch::new();
    let large = "1234567\n".repeat(1 << 20);
    let echo = r#"eprint!("{}", "x".repeat(1 << 20));
        print!("{}", std::io::read_to_string(std::io::stdin()).unwrap());"#;
    scratch.problem("flood-a", "", echo).case("flood-a/a", &large, &large);
    scratch.problem("flood-b", "", "println!(\"1\")").case("flood-b/a", &large, "1\n");
    let endless = "io_util::run(|_, output| loop { output.line(u64::MAX)? })";
    scratch.problem("flood-c", "", endless).case("flood-c/a", "", "1\n");
    assert_eq!(scratch.verdicts(), "AC AC OLE");
}

#[test]
fn half_an_answer_and_a_sleep_is_tle_in_both_formats() {
    let scratch = Scratch::new();
    scratch.problem(
        "sleeper",
        "time-limit-ms = 100",
        "println!(\"1\"); loop { std::thread::park() }",
    );
    scratch
        .case("sleeper/a", "", "1\n2\n")
        .xtask("verify")
        .expect(1, &["TLE sleeper a", "wall time"]);
    assert_eq!(scratch.verdicts(), "TLE");
}

#[test]
fn the_time_limit_is_cpu_time() {
    let scratch = Scratch::new();
    let nap = "std::thread::sleep(std::time::Duration::from_millis(300))";
    scratch.problem("clock-nap", "time-limit-ms = 200", nap).case("clock-nap/a", "", "");
    scratch.problem("clock-spin", "time-limit-ms = 200", "loop { std::hint::spin_loop() }").case(
        "clock-spin/a",
        "",
        "",
    );
    let records = scratch.records();
    assert!(records[0]["verdict"] == "AC" && records[0]["wall_ms"].as_u64() >= Some(300));
    assert!(records[1]["verdict"] == "TLE" && records[1]["cpu_ms"].as_u64() > Some(200));
}

#[test]
#[cfg(target_os = "linux")]
fn a_tle_near_the_limit_is_run_again() {
    let scratch = Scratch::new();
    // The first run spins until it has used 450 ms of CPU time; the second returns at once.
    let body = r#"if std::fs::File::create_new("tried").is_ok() {
        let ticks = || -> u64 {
            let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
        };
        while ticks() < 45 {}
    }"#;
    scratch.problem("borderline", "time-limit-ms = 400", body).case("borderline/a", "", "");
    assert_eq!(scratch.verdicts(), "AC");
}

#[test]
fn memory_is_the_peak_of_this_case_alone() {
    let scratch = Scratch::new();
    let body = "io_util::run(|input, _| {
        let mut memory = Vec::<u8>::with_capacity(1 << 30);
        memory.resize(input.count()? << 20, 1);
        Ok(drop(std::hint::black_box(memory)))
    })";
    scratch.problem("hungry", "memory-limit-mib = 64", body);
    scratch.case("hungry/a", "100\n", "").case("hungry/b", "0\n", "").case("hungry/c", "40\n", "");
    let records = scratch.xtask("verify --accept --jobs 1 --format json").json();
    let peak_mib = |index: usize| records[index]["peak_kib"].as_u64().unwrap() / 1024;
    assert_eq!([0, 1, 2].map(|index| &records[index]["verdict"]), ["MLE", "AC", "AC"]);
    assert!(peak_mib(1) < 8 && (40..48).contains(&peak_mib(2)), "{records:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_grows_to_the_memory_limit() {
    let scratch = Scratch::new();
    let body = "fn depth(n: u64) -> u64 {
        let frame = std::hint::black_box([n; 8]);
        if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame)[0] / n }
    }
    io_util::run(|input, output| output.line(depth(input.read()?)))";
    scratch.problem("deep", "", body).case("deep/a", "1000000\n", "1000000\n").case(
        "deep/b",
        u64::MAX.to_string(),
        "",
    );
    scratch.xtask("verify --accept").expect(1, &["AC deep a", "stack"]);
}

#[test]
fn a_thread_may_use_the_standard_streams() {
    let scratch = Scratch::new();
    let thread =
        "std::thread::spawn(|| print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()))";
    let body = format!("io_util::run(|_, _| Ok({thread}.join().unwrap()))");
    assert_eq!(
        scratch
            .problem("threaded", "time-limit-ms = 1000", &body)
            .case("threaded/a", "1", "1")
            .verdicts(),
        "AC"
    );
}

#[test]
#[cfg(unix)]
fn a_runtime_error_shows_the_panic_or_names_the_signal() {
    let scratch = Scratch::new();
    let body = r#"io_util::run(|input, _| match input.count()? {
        0 => panic!("no such node"),
        _ => std::process::abort(),
    })"#;
    scratch.problem("crash", "", body).case("crash/a", "0\n", "").case("crash/b", "1\n", "");
    scratch.xtask("verify").expect(1, &["panicked at", "no such node", "SIGABRT", "2 RE"]);
}

#[cfg(target_os = "linux")]
mod survivors {
    use crate::scratch::{Scratch, eventually};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    /// It ignores SIGTERM, and has two children that hold its stdout, one in a new session.
    fn stubborn(name: &str, settings: &str) -> Scratch {
        let scratch = Scratch::new();
        let file = scratch.root.join("pids");
        let script = format!(
            "trap '' TERM INT; sleep 100 & a=$!; setsid sleep 100 & echo $$ $a $! > {file:?}; wait"
        );
        let body = format!(
            "use std::os::unix::process::CommandExt; _ = std::process::Command::new(\"sh\").args([\"-c\", {script:?}]).exec();"
        );
        scratch.problem(name, settings, &body).case(&format!("{name}/a"), "", "");
        scratch
    }

    fn alive(scratch: &Scratch) -> usize {
        let pids = scratch.read("pids");
        assert_eq!(pids.split_whitespace().count(), 3);
        pids.split_whitespace()
            .filter(|pid| std::fs::exists(format!("/proc/{pid}")).unwrap())
            .count()
    }

    #[test]
    fn nothing_survives_a_timeout() {
        let scratch = stubborn("stubborn", "time-limit-ms = 100");
        assert_eq!(scratch.verdicts(), "TLE");
        assert_eq!((alive(&scratch), scratch.temporary_files()), (0, 0));
    }

    #[test]
    fn a_bundle_that_is_terminated_leaves_no_folder() {
        let scratch = stubborn("terminated", "time-limit-ms = 60000");
        let mut xtask = scratch.command(&["bundle", "terminated"]).spawn().unwrap();
        eventually("the bundle runs", || scratch.has("pids"));
        Command::new("sh").args(["-c", &format!("kill {}", xtask.id())]).status().unwrap();
        assert_eq!(xtask.wait().unwrap().code(), None);
        eventually("all is cleaned up", || scratch.temporary_files() == 0);
    }

    #[test]
    fn nothing_survives_ctrl_c_or_a_kill() {
        for signal in ["INT", "KILL"] {
            let scratch = stubborn("interrupted", "time-limit-ms = 60000");
            let mut xtask = scratch.command(&["verify"]).process_group(0).spawn().unwrap();
            eventually("the solver starts", || {
                scratch.has("pids") && scratch.read("pids").ends_with('\n')
            });
            assert_eq!(alive(&scratch), 3);
            // To the whole group, as a terminal sends it.
            Command::new("sh")
                .args(["-c", &format!("kill -s {signal} -- -{}", xtask.id())])
                .status()
                .unwrap();
            assert_eq!(xtask.wait().unwrap().code(), None);
            eventually("all is cleaned up", || alive(&scratch) + scratch.temporary_files() == 0);
        }
    }
}
