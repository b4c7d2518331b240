//! Finds the line at which a Rust solver panics, or fails to read its input.
//!
//! A judge's build wraps around in silence where a build with overflow checks panics. So after a
//! failure, the case is run again on such a build. That only adds evidence, since the second build is
//! not the program that will be submitted. Only where no output can be checked does it decide.

use crate::judge::{judge_case, judge_with_variables};
use crate::panic::{find_failed_read, find_panic, read_last_words};
use crate::{Case, Judgement, Place, Reason, Rules};
use anyhow::Result;
use camino::Utf8Path;
use sandbox::{Executable, Sandbox};

/// A solver that was built with overflow checks, and with line numbers.
#[derive(Clone, Copy, Debug)]
pub struct CheckedSolver<'a> {
    pub executable: &'a Executable,
    /// Its crate's folder as the compiler spells it, such as `crates/two-sum`. That tells its own
    /// lines from those of its libraries.
    pub folder: &'a str,
}

/// Runs a failed case again on `checked`. If that panics, the panic joins the evidence. It is left
/// out if the first run had reported the same one, except for an overflow, which the report always
/// points out.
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
    failure.evidence.failed_read = find_failed_read(&stderr, checked.folder);
    let Some(panic) = find_panic(&stderr, Some(checked.folder)) else { return Ok(()) };
    let is_known =
        matches!(&failure.reason, Reason::Crashed(crash) if crash.panic.as_ref() == Some(&panic));
    if panic.is_overflow || !is_known {
        failure.evidence.checked_panic = Some(panic);
    }
    Ok(())
}

/// Looks in a solver's main file for a call of `process::exit`, if its output may have been cut off.
/// That ends the process without sending what is still in a buffer.
pub fn find_exit_call(failure: &mut Judgement, source: &Utf8Path) {
    let may_be_cut_off = match &failure.reason {
        Reason::Mismatch(mismatch) => mismatch.found.is_none(),
        // A referee says in its own words that the output has ended.
        Reason::Rejected { .. } => true,
        _ => false,
    };
    if !may_be_cut_off {
        return;
    }
    let Ok(text) = fs_err::read_to_string(source) else { return };
    // `println!` has no buffer to lose.
    if !["io_util::run", "buffered", "BufWriter"].iter().any(|buffer| text.contains(buffer)) {
        return;
    }
    let is_call = |line: &str| line.contains("process::exit") && !line.trim().starts_with("//");
    failure.evidence.exit_call = text.lines().position(is_call).map(|index| Place {
        file: source.file_name().unwrap_or_default().to_owned(),
        line: index as u32 + 1,
    });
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
