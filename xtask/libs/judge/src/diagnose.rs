//! Finds the line at which a Rust solver panics, or fails to read its input.
//!
//! A judge's build wraps around in silence where a build with overflow checks panics. So after a
//! failure, the case is run again on such a build. That only adds evidence, since the second build is
//! not the program that will be submitted. Only where no output can be checked does it decide.

use crate::judge::{judge_case, judge_with_variables};
use crate::{Case, Judgement, Panic, Place, Reason, Rules};
use anyhow::Result;
use camino::Utf8Path;
use sandbox::{Executable, Sandbox};
use std::io;

/// How much of the end of stderr is searched, which is enough for a message and its backtrace.
const SEARCHED_BYTES: u64 = 64 << 10;

/// A place whose path holds one of these is not in the user's own code.
const LIBRARY_PATHS: [&str; 6] =
    ["/rustc/", "rustlib", "library/core", "library/alloc", "library/std", "io-util"];

/// The line with which io-util starts the backtrace of a read that has failed.
const FAILED_READ_HEADING: &str = "the read that failed:";

/// A solver that was built with overflow checks, and with line numbers.
#[derive(Clone, Copy, Debug)]
pub struct CheckedSolver<'a> {
    pub executable: &'a Executable,
    /// Its crate's folder as the compiler spells it, such as `crates/two-sum`. That tells its own
    /// lines from those of its libraries.
    pub folder: &'a str,
}

/// Runs a failed case again on `checked`. If that
/// panics, the panic joins the evidence. It is left out if the first run had reported the same one,
/// except for an overflow, which the report always points out.
///
/// This overwrites the files of the first run, so call [`keep`](crate::EvidenceFolder::keep) first.
pub fn diagnose(
    sandbox: &mut Sandbox,
    failure: &mut Judgement,
    checked: CheckedSolver,
    case: &Case,
    rules: &Rules,
) -> Result<()> {
    // An overflow inside `sum` or `pow` is reported at a line of std's, and only a backtrace shows
    // the solver's. Printing one takes memory, so we borrow the referees' generous limit.
    let variables = [("RUST_BACKTRACE".to_owned(), "1".to_owned())];
    let roomy = Rules { memory_limit_kib: rules.referee_limits().memory_kib, ..rules.clone() };
    let again = judge_with_variables(sandbox, checked.executable, &variables, case, &roomy)?;

    let Some(run) = again.solver_run else { return Ok(()) };
    let stderr = read_last_words(&run.output_files.stderr)?;
    if let Some((_, backtrace)) = stderr.rsplit_once(FAILED_READ_HEADING) {
        let location = frames(backtrace).find(|location| is_in(location, checked.folder));
        failure.evidence.failed_read = location.and_then(parse_place);
    }
    let Some(panic) = find_panic(&stderr, Some(checked.folder)) else { return Ok(()) };
    let is_known =
        matches!(&failure.reason, Reason::Crashed(crash) if crash.panic.as_ref() == Some(&panic));
    if panic.is_overflow || !is_known {
        failure.evidence.checked_panic = Some(panic);
    }
    Ok(())
}

/// Runs a case whose output nobody can check again, on a solver with overflow checks, and fails it if
/// that overflows. Nothing else could show that the judge's build has printed a wrapped number.
pub fn fail_on_overflow(
    sandbox: &mut Sandbox,
    judgement: &mut Judgement,
    checked: &Executable,
    case: &Case,
    rules: &Rules,
) -> Result<()> {
    if !matches!(judgement.reason, Reason::NotChecked) {
        return Ok(());
    }
    // The checks cost time, which must not end the run before it gets to an overflow.
    let mut roomy = rules.for_case(case);
    let limits = roomy.referee_limits();
    roomy.time_limit = limits.cpu;
    roomy.memory_limit_kib = limits.memory_kib;
    roomy.special.group_time_limits.clear();

    let Some(run) = judge_case(sandbox, checked, case, &roomy)?.solver_run else { return Ok(()) };
    // The exit code does not tell, since the panic may have ended only a thread.
    let panic = find_panic(&read_last_words(&run.output_files.stderr)?, None);
    if let Some(overflow) = panic.filter(|panic| panic.is_overflow) {
        judgement.reason = Reason::Overflow;
        judgement.evidence.checked_panic = Some(overflow);
    }
    Ok(())
}

/// The end of a program's stderr, as text.
pub(crate) fn read_last_words(stderr: &Utf8Path) -> io::Result<String> {
    let bytes = files::read_end(stderr, SEARCHED_BYTES)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Whether Rust's runtime has said that a thread ran out of stack.
pub(crate) fn tells_of_stack_overflow(stderr: &str) -> bool {
    stderr.contains("has overflowed its stack")
}

/// The first panic that Rust's runtime has reported, at its innermost place in the user's own code.
///
/// ```text
/// thread 'main' panicked at /rustc/.../core/src/iter/traits/accum.rs:149:1:
/// attempt to add with overflow
/// stack backtrace:
///    3: two_sum::solve
///              at ./crates/two-sum/src/main.rs:12:5
/// ```
///
/// That gives `main.rs`, line 12. If the place is in one of the user's libraries, the first frame in
/// `solver_folder` is given too.
pub fn find_panic(stderr: &str, solver_folder: Option<&str>) -> Option<Panic> {
    // A solver that runs in a thread panics there first, and then again where that thread is joined.
    let report = stderr.split(" panicked at ").nth(1)?;
    let mut lines = report.lines();
    let innermost = lines.next()?;
    let message = lines.next()?;

    let mut locations = vec![innermost];
    locations.extend(frames(report));
    let is_own = |location: &&str| !LIBRARY_PATHS.iter().any(|path| location.contains(path));
    let location = locations.iter().copied().find(is_own).unwrap_or(innermost);

    let mut called_from = None;
    if let Some(folder) = solver_folder
        && !is_in(location, folder)
    {
        called_from = locations.into_iter().find(|other| is_in(other, folder));
    }
    Some(Panic {
        place: parse_place(location)?,
        called_from: called_from.and_then(parse_place),
        message: message.to_owned(),
        is_overflow: message.contains("with overflow"),
    })
}

/// The location of each frame of a backtrace, such as `./src/main.rs:12:5`, the innermost first.
fn frames(backtrace: &str) -> impl Iterator<Item = &str> {
    backtrace.lines().filter_map(|line| line.trim_start().strip_prefix("at "))
}

fn is_in(location: &str, folder: &str) -> bool {
    format!("/{location}").replace('\\', "/").contains(&format!("/{folder}/"))
}

fn parse_place(location: &str) -> Option<Place> {
    let (path_stem, position) = location.split_once(".rs:")?;
    Some(Place {
        file: format!("{}.rs", Utf8Path::new(path_stem).file_name()?),
        line: position.split(':').next()?.parse().ok()?,
    })
}

#[cfg(test)]
mod tests {
    use super::{Place, find_panic};

    const SOLVER: Option<&str> = Some("crates/two-sum");

    fn place(file: &str, line: u32) -> Place {
        Place { file: file.into(), line }
    }

    #[test]
    fn a_panic_in_std_is_placed_at_the_solvers_own_line() {
        let stderr = "debug print\n\
            thread 'main' panicked at /rustc/abc/library/core/src/iter/traits/accum.rs:149:1:\n\
            attempt to add with overflow\n\
            stack backtrace:\n\
            3: two_sum::solve\n    at ./crates/two-sum/src/main.rs:12:5\n\
            4: io_util::run\n    at ./crates/io-util/src/run.rs:40:9\n";
        let panic = find_panic(stderr, SOLVER).unwrap();
        assert_eq!((panic.place, panic.called_from), (place("main.rs", 12), None));
        assert!(panic.is_overflow && panic.message == "attempt to add with overflow");
        assert_eq!(find_panic("debug print\n", SOLVER), None);
    }

    #[test]
    fn a_panic_in_a_library_of_the_users_names_the_solvers_call_too() {
        let stderr = "thread 'main' panicked at crates/two-sum-lib/src/dsu.rs:8:9:\nno such set\n\
            2: find\n    at /work/crates/two-sum-lib/src/dsu.rs:8:9\n\
            3: solve\n    at C:\\work\\crates\\two-sum/src/main.rs:12:5\n";
        let panic = find_panic(stderr, SOLVER).unwrap();
        assert_eq!(panic.place, place("dsu.rs", 8));
        assert_eq!(panic.called_from, Some(place("main.rs", 12)));
    }
}
