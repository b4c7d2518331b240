//! Decides whether a jury can be believed. This comes before every use of its answers.
//!
//! A jury that shares the solver's mistake would find nothing, and its answers would be saved as the truth.
//! So it must share no code with the solver, and must agree with the fixtures. But a brute force is not
//! meant for a judge's largest cases, so a case that it cannot answer does not count against it.

use super::answers::{author_of, seal_answer};
use super::ask::{Jury, Reply};
use super::failure::{Dependence, Juror, JuryFailure};
use crate::build::recorded_sources;
use crate::workspace::{JURY_PATH, Problem, Program, Workspace};
use anyhow::Result;
use bundler::FrozenProgram;
use camino::Utf8PathBuf;
use files::Transaction;
use judge::Case;
use packages::Suite;
use sandbox::{Limits, Sandbox, Termination};
use std::time::{Duration, Instant};

const CPU_TIME_PER_CASE: Duration = Duration::from_millis(500);
const TOTAL_TIME: Duration = Duration::from_secs(3);

pub enum Audit {
    Believed(Agreement),
    NotBelieved(JuryFailure),
}

/// What became of the fixtures with answers, when the jury has contradicted none.
#[derive(Default)]
pub struct Agreement {
    /// How many it has answered as they do, without those whose answers are its own.
    pub agreed: usize,
    /// How many took the jury too much time or memory.
    pub too_big: usize,
    /// The names of those on which it failed in any other way, the smallest first.
    pub crashes: Vec<(String, JuryFailure)>,
    /// The answers that it gave earlier, and now gives in another way.
    pub revisions: Vec<Revision>,
}

pub struct Revision {
    pub case: String,
    juror: Juror,
    answer: Utf8PathBuf,
    bytes: Vec<u8>,
}

/// Audits a jury that can answer.
pub fn audit(
    workspace: &Workspace,
    jury: &Jury,
    problem: &Problem,
    suite: &Suite,
    sandbox: &mut Sandbox,
) -> Result<Audit> {
    let juror = jury.answerer();
    if let Some(dependence) = find_dependence(workspace, problem) {
        return Ok(Audit::NotBelieved(JuryFailure::NotIndependent(juror, dependence)));
    }

    let full_limits = jury.rules.referee_limits();
    let brief_limits = Limits { cpu: CPU_TIME_PER_CASE, wall: TOTAL_TIME, ..full_limits };
    let started = Instant::now();
    let mut agreement = Agreement::default();
    for case in smallest_first(suite) {
        // It has answered its own cases before, and none of those answers may be left behind.
        let own_answer = case.answer().filter(|answer| author_of(&answer.path) == Some(juror));
        if own_answer.is_none() && started.elapsed() > TOTAL_TIME {
            agreement.too_big += 1;
            continue;
        }
        let prepared = judge::prepare(sandbox, case)?;
        let limits = if own_answer.is_some() { full_limits } else { brief_limits };
        let output = match jury.answer(sandbox, &prepared, limits)? {
            Reply::Printed(output) => output,
            Reply::Failed(JuryFailure::Crashed { termination: Termination::Killed(_), .. }, _) => {
                agreement.too_big += 1;
                continue;
            }
            Reply::Failed(failure, _) => {
                agreement.crashes.push((case.name.clone(), failure));
                continue;
            }
            Reply::MissingRole(missing) => return Err(missing.into()),
        };

        let judgement = Box::new(jury.assess(sandbox, case, &output)?);
        match own_answer {
            None if judgement.is_accepted() => agreement.agreed += 1,
            None => {
                let case = Box::new(case.clone());
                return Ok(Audit::NotBelieved(JuryFailure::Contradicts { juror, case, judgement }));
            }
            Some(_) if judgement.is_accepted() => {}
            Some(answer) => {
                if let Some(failure) = jury.vet_answer_to_keep(sandbox, case, &output)? {
                    return Ok(Audit::NotBelieved(failure));
                }
                let bytes = fs_err::read(&output)?;
                let case = case.name.clone();
                agreement.revisions.push(Revision {
                    case,
                    juror,
                    answer: answer.path.clone(),
                    bytes,
                });
            }
        }
    }
    Ok(Audit::Believed(agreement))
}

impl Agreement {
    /// Has the answers that the jury gave earlier follow it.
    pub fn write_revisions(&self) -> Result<()> {
        Transaction::run(|transaction| {
            for Revision { juror, answer, bytes, .. } in &self.revisions {
                transaction.write(answer, bytes)?;
                let input = fs_err::read(answer.with_extension("in"))?;
                seal_answer(transaction, answer, *juror, &input, bytes)?;
            }
            Ok(())
        })
    }
}

/// The cases that have answers.
pub fn smallest_first(suite: &Suite) -> Vec<&Case> {
    let mut cases: Vec<&Case> = suite.valid().filter(|case| case.answer().is_some()).collect();
    cases.sort_by_cached_key(|case| case.input.size().unwrap_or(0));
    cases
}

/// Returns `None` if whoever answers has nothing in common with the solver, or is not written in Rust.
fn find_dependence(workspace: &Workspace, problem: &Problem) -> Option<Dependence> {
    let package = &problem.cargo_solver().package;
    let answerer = problem.brute_force.as_ref().or(problem.jury.as_ref())?;
    if answerer.source().extension() != Some("rs") {
        return None;
    }
    let frozen_answerer = FrozenProgram::read(answerer.source(), package).ok();
    let frozen_solver = FrozenProgram::read(problem.solver.source(), package).ok();
    if let (Some(answerer), Some(solver)) = (&frozen_answerer, &frozen_solver)
        && answerer.has_same_tokens_as(solver)
    {
        return Some(Dependence::Copy);
    }

    // One that uses `include!` cannot be frozen. The compiler's list has its files, and all the crate's library.
    let files_of =
        |program: &Program, frozen: Option<FrozenProgram>| match (frozen, program.as_cargo()) {
            (Some(frozen), _) => frozen.files,
            (None, Some(program)) => recorded_sources(workspace, program)
                .iter()
                .map(|file| files::normalize(file))
                .collect(),
            (None, None) => Vec::new(),
        };
    let solvers_files = files_of(&problem.solver, frozen_solver);
    let is_known_wrong = problem.solver.source().starts_with(problem.folder.join("wrong"));
    let jurys_folder = problem.folder.join(JURY_PATH).with_file_name("");
    for file in files_of(answerer, frozen_answerer) {
        // A module from outside the crate is a library, which both may use. And a known-wrong solution often
        // borrows the jury's rules, which cannot make a solver green.
        let may_be_shared = !file.starts_with(&problem.folder)
            || (is_known_wrong && file.starts_with(&jurys_folder));
        if solvers_files.contains(&file) && !may_be_shared {
            return Some(Dependence::SharedCode);
        }
    }
    None
}
