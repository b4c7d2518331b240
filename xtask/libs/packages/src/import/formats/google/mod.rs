//! A problem from Google's archive of Code Jam and Kick Start.
//!
//! It is laid out as a legacy Kattis package, but its limits stand only in its statement, and its
//! referees have protocols of their own. An interactive problem has no files for its tests.

mod statement;

use super::kattis::add_validators;
use super::{MS_PER_SECOND, TestData};
use crate::TIME_LIMITS_MS;
use crate::disk::MAX_TEXT_BYTES;
use crate::import::{ImportedProblem, LimitKind, NewFile};
use crate::kattis::ProblemYaml;
use anyhow::Result;
use camino::Utf8Path;
use judge::{CaseFile, Protocol};
use statement::Statement;

const STATEMENT_FOLDER: &str = "problem_statement";
const STATEMENT_FILE: &str = "problem.html";

/// It gives the solution away, so it is never copied.
const ANALYSIS_FILE: &str = "analysis.html";

/// What nearly every statement there allows.
const USUAL_MEMORY_MIB: u64 = 1024;

/// Some checkers there take far longer than their solvers may.
const CHECKERS_TIME_MS: u64 = 600_000;

/// Fills in the problem's settings, its referee and its statement from the package.
pub(in crate::import) fn describe(
    package: &Utf8Path,
    problem_yaml: &ProblemYaml,
    problem: &mut ImportedProblem,
) -> Result<TestData> {
    add_validators(package, problem_yaml, problem, protocol_of)?;
    if !problem.settings.checker.is_empty() {
        problem.settings.validation_time_ms = Some(CHECKERS_TIME_MS);
    }

    let folder = package.join(STATEMENT_FOLDER);
    let mut statement = Statement::default();
    match bytewise::read_text(&folder.join(STATEMENT_FILE), MAX_TEXT_BYTES) {
        Ok(html) => {
            statement = Statement::parse(&html);
            add_statement(&folder, &html, problem)?;
        }
        Err(error) => problem
            .warnings
            .push(format!("its limits are only in its statement, which is not used: {error}")),
    }
    set_limits(&statement, problem);

    if !problem_yaml.has_type("interactive") {
        return Ok(TestData::Present);
    }
    if statement.test_set_count == 0 {
        let reason = "its tests are built into its interactor, and no statement names their sets";
        return Ok(TestData::NotGenerated(reason.to_owned()));
    }
    let mut cases = Vec::new();
    for index in 0..statement.test_set_count {
        let path = format!("{}/1.in", group_of(index + 1));
        cases.push(NewFile::with_text(path, format!("{index}\n")));
    }
    Ok(TestData::BuiltIn(cases))
}

/// Nothing declares that a referee wants a status file, so this goes by its source. It is the one guess
/// that we let decide a verdict, and the import reports it.
fn protocol_of(referee: &Utf8Path) -> Result<Protocol> {
    for file in files::files_below(referee)? {
        let bytes = files::read_start(&file, MAX_TEXT_BYTES)?;
        if String::from_utf8_lossy(&bytes).contains("status: ") {
            return Ok(Protocol::GoogleStatus);
        }
    }
    Ok(Protocol::Google)
}

/// The problem gets the longest time limit, and each test set that has a shorter one gets that.
fn set_limits(statement: &Statement, problem: &mut ImportedProblem) {
    let all_seconds = statement.seconds_by_test_set.values().chain(&statement.seconds);
    let longest = all_seconds.copied().reduce(f64::max);
    problem.settings.memory_limit_mib = USUAL_MEMORY_MIB;
    problem.set_limits(longest.map(|seconds| seconds * MS_PER_SECOND), statement.memory_mib);
    if problem.default_limits.contains(&LimitKind::Time) {
        return;
    }
    for test_set in 1..=statement.test_set_count {
        let own = statement.seconds_by_test_set.get(&test_set).copied();
        let Some(seconds) = own.or(statement.seconds) else { continue };
        let ms = (seconds * MS_PER_SECOND).round() as u64;
        if ms != problem.settings.time_limit_ms && TIME_LIMITS_MS.contains(&ms) {
            problem.settings.group_time_limits_ms.insert(group_of(test_set), ms);
        }
    }
}

/// Copies the statement, and the files beside it that it names. The other pictures there belong to the
/// analysis.
fn add_statement(folder: &Utf8Path, html: &str, problem: &mut ImportedProblem) -> Result<()> {
    let linked = statement::linked_files(html);
    let real_folder = folder.canonicalize_utf8()?;
    for file in files::files_below(folder)? {
        let name = files::with_forward_slashes(file.strip_prefix(folder)?);
        let is_wanted =
            name == STATEMENT_FILE || (linked.contains(&*name) && name != ANALYSIS_FILE);
        // A link could bring a private file into a public crate.
        let is_inside = !folder.is_symlink() && file.canonicalize_utf8()?.starts_with(&real_folder);
        if is_wanted && is_inside {
            let path = format!("statement/{name}");
            if name == STATEMENT_FILE {
                problem.statement = Some(path.clone());
            }
            problem.statement_files.push(NewFile::copy_of(path, CaseFile::new(file)));
        }
    }
    Ok(())
}

/// The folder of a test set's cases. Test sets are counted from 1.
fn group_of(test_set: usize) -> String {
    format!("secret/subtask{test_set}")
}
