//! Time, memory, output and crashes.

use crate::harness::{ECHO, Harness, SHORT_TIME_LIMIT, text_of};
use sandbox::Termination;
use std::time::Duration;
use xtask_judge::{Judgement, Protocol, Reason, Verdict, is_borderline_tle};

const OUTPUT_LIMIT_BYTES: u64 = 64 << 20;

fn peak_mib(judgement: &Judgement) -> u64 {
    judgement.usage().unwrap().peak_kib.unwrap() >> 10
}

#[test]
fn large_streams_never_deadlock() {
    let mut harness = Harness::new();
    let large = "1234567\n".repeat(1 << 20);
    let fill_stderr = format!("repeat 1024 eprint {}", "x".repeat(1024));
    assert_reason!(
        harness.judge(&[&fill_stderr, ECHO[0]], &large, &large),
        Reason::Accepted { .. }
    );
    assert_reason!(harness.judge(&["say 1"], &large, "1\n"), Reason::Accepted { .. });

    // Nor does an interactor that goes on talking to a solver that has left.
    harness.set_interactor(Protocol::Testlib, &[&format!("repeat 256 say {}", "x".repeat(1024))]);
    assert_reason!(harness.judge(&[], "", ""), Reason::Accepted { .. });
}

#[test]
fn endless_output_is_ole_wherever_it_goes() {
    let mut harness = Harness::new();
    harness.rules.named_files.output = Some("out.txt".into());
    for target in ["stdout", "stderr", "out.txt"] {
        let judgement = harness.judge(&[&format!("flood {target}")], "", "1\n");
        assert_reason!(judgement, Reason::OverOutput { limit_bytes: OUTPUT_LIMIT_BYTES });
    }
}

#[test]
fn endless_talk_to_an_interactor_is_ole() {
    let mut harness = Harness::new();
    harness.set_interactor(Protocol::Testlib, &[]);
    assert_reason!(harness.judge(&["flood stdout"], "", ""), Reason::OverOutput { .. });
}

#[test]
fn half_an_answer_and_a_sleep_is_tle() {
    let mut harness = Harness::new();
    harness.rules.time_limit = Duration::from_millis(100);
    let judgement = harness.judge(&["say 1", "sleep"], "", "1\n2\n");
    // That is twice the limit, and a second.
    assert_reason!(judgement, Reason::OverWallTime(wall) if wall.as_millis() >= 1200);
    assert_eq!(judgement.verdict(), Verdict::TimeLimit);
}

#[test]
fn the_right_answer_and_an_endless_loop_is_tle() {
    let mut harness = Harness::new();
    harness.rules.time_limit = SHORT_TIME_LIMIT;
    let judgement = harness.judge(&["say 1", "spin"], "", "1\n");
    assert_reason!(judgement, Reason::OverCpuTime(SHORT_TIME_LIMIT));
    assert!(judgement.usage().unwrap().cpu > Some(SHORT_TIME_LIMIT));
}

#[test]
fn sleeping_does_not_count_against_the_time_limit() {
    let mut harness = Harness::new();
    harness.rules.time_limit = Duration::from_secs(1);
    let judgement = harness.judge(&["sleep-ms 1010"], "", "");
    assert_reason!(judgement, Reason::Accepted { .. });
    assert!(judgement.usage().unwrap().wall > harness.rules.time_limit);
}

#[test]
#[cfg(target_os = "linux")]
fn a_tle_near_the_limit_is_run_again_and_the_second_run_counts() {
    let mut harness = Harness::new();
    harness.rules.time_limit = Duration::from_secs(1);
    // A busy machine may stop the first run for its wall time instead, which is borderline too.
    assert_reason!(
        harness.judge(&["first-run-only spin-ms 1010"], "", ""),
        Reason::Accepted { .. }
    );
}

#[test]
fn a_tle_is_borderline_if_the_solver_computed_for_at_most_one_and_a_half_times_the_limit() {
    let mut harness = Harness::new();
    let mut judgement = harness.judge(&[], "", "");
    harness.rules.time_limit = Duration::from_secs(1);
    assert!(!is_borderline_tle(&judgement, &harness.rules));

    judgement.reason = Reason::OverWallTime(Duration::from_secs(3));
    for (cpu_ms, is_borderline) in
        [(Some(19), false), (Some(20), true), (Some(1500), true), (Some(1501), false), (None, true)]
    {
        judgement.solver_run.as_mut().unwrap().usage.cpu = cpu_ms.map(Duration::from_millis);
        assert_eq!(is_borderline_tle(&judgement, &harness.rules), is_borderline, "{cpu_ms:?}");
    }
}

#[test]
fn memory_is_the_peak_that_this_case_alone_has_touched() {
    let mut harness = Harness::new();
    harness.rules.memory_limit_kib = 64 << 10;
    let over = harness.judge(&["touch-mib 100"], "", "");
    assert_reason!(over, Reason::OverMemory { limit_kib } if *limit_kib == 64 << 10);

    let tiny = harness.judge(&["reserve-mib 1024"], "", "");
    assert_reason!(tiny, Reason::Accepted { .. });
    assert!(peak_mib(&tiny) < 16, "{tiny:#?}");

    let within = harness.judge(&["touch-mib 40"], "", "");
    assert_reason!(within, Reason::Accepted { .. });
    assert!((40..56).contains(&peak_mib(&within)), "{within:#?}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_launchers_own_memory_is_never_taken_for_a_solvers() {
    let mut harness = Harness::new();
    let mut peaks = Vec::new();
    for _ in 0..110 {
        peaks.push(harness.judge(&[], "", "").usage().unwrap().peak_kib);
    }
    let first = peaks[0].unwrap();
    assert!(peaks.iter().flatten().all(|&peak| peak < first + 512), "{peaks:?}");

    // A large peak is still known, and so is a small one that a limit could be near.
    assert!((40..56).contains(&peak_mib(&harness.judge(&["touch-mib 40"], "", ""))));
    harness.rules.memory_limit_kib = 6 << 10;
    assert!(peak_mib(&harness.judge(&[], "", "")) < 6);
}

#[test]
fn a_solver_is_stopped_as_soon_as_it_has_taken_too_much_memory() {
    let mut harness = Harness::new();
    harness.rules.memory_limit_kib = 16 << 10;
    assert_reason!(harness.judge(&["touch-mib 24", "sleep"], "", ""), Reason::OverMemory { .. });
}

#[test]
#[cfg(target_os = "linux")]
fn the_stack_grows_to_the_memory_limit() {
    let mut harness = Harness::new();
    assert_reason!(harness.judge(&["recurse 1000000"], "", ""), Reason::Accepted { .. });
}

#[test]
fn endless_recursion_is_laid_to_the_stack_or_the_memory() {
    let mut harness = Harness::new();
    harness.rules.memory_limit_kib = 32 << 10;
    let judgement = harness.judge(&[&format!("recurse {}", u64::MAX)], "", "");
    match &judgement.reason {
        Reason::Crashed(crash) => assert!(crash.is_stack_overflow, "{judgement:#?}"),
        _ => assert_reason!(judgement, Reason::OverMemory { .. }),
    }
}

#[test]
fn a_panic_is_re_with_its_place_and_its_message() {
    let judgement = Harness::new().judge(&["say so far", "panic no such node"], "", "so far\n");
    let Reason::Crashed(crash) = &judgement.reason else { panic!("{judgement:#?}") };
    assert_eq!(crash.termination, Termination::Exited(101));
    let panic = crash.panic.as_ref().unwrap();
    assert_eq!((panic.place.file.as_str(), panic.message.as_str()), ("program.rs", "no such node"));

    assert_eq!(text_of(&judgement.evidence.stdout), "so far");
    // Neither a backtrace nor the advice to ask for one follows the message.
    assert!(text_of(&judgement.evidence.stderr).ends_with("no such node"));
}

#[test]
fn a_signal_or_an_exception_is_re_with_its_name() {
    let name = if cfg!(windows) { "exception 0xC0000409" } else { "SIGABRT" };
    let judgement = Harness::new().judge(&["abort"], "", "");
    let Reason::Crashed(crash) = &judgement.reason else { panic!("{judgement:#?}") };
    assert!(
        matches!(&crash.termination, Termination::Crashed(cause) if cause.contains(name)),
        "{crash:?}"
    );
}
