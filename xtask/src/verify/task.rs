//! One unit of a verify's work, and what came of it. Each is one line of the report.

use super::snapshot::SnapshotCheck;
use crate::build::{BuildFailure, CompilerWarning};
use crate::workspace::{Problem, ProblemDefect, Program, WrongSolution};
use judge::{Case, Expected, Judgement, Printed, Verdict};
use packages::Suite;

pub enum Task<'a> {
    /// Judge the solver on one case.
    Case(&'a Problem, &'a Case),
    /// See that some case of the suite rejects a known-wrong solution.
    WrongSolution { problem: &'a Problem, suite: &'a Suite, solution: &'a WrongSolution },
    /// Report something that is wrong with a problem as a whole.
    Defect {
        problem: String,
        defect: ProblemDefect,
        /// A program to build all the same. If it does not compile, that is reported instead.
        built_first: Option<&'a Program>,
    },
}

pub enum TaskResult {
    Judged {
        judgement: Box<Judgement>,
        /// This is `None` where no snapshot applies, as after a failure.
        snapshot: Option<SnapshotCheck>,
        /// After a failure, these are the compiler's warnings about the solver. One may name the bug.
        warnings: Vec<CompilerWarning>,
        /// Whether the case has failed, and its answer is one that the jury gave.
        is_jurys_answer: bool,
        /// This is there under [`Detail::KeepStreams`](super::Detail::KeepStreams).
        printed: Option<Box<Printed>>,
    },
    /// The solution, or one of its referees, did not build.
    NotBuilt(BuildFailure),
    Defect(ProblemDefect),
    /// The wrong solution failed this case, as it should.
    Rejected {
        case: String,
        verdict: Verdict,
    },
    /// The wrong solution passed every case.
    NotRejected,
}

/// What came of one of the solver's tasks, in a form that outlives the list of tasks.
pub struct CaseResult {
    /// This is `None` for a fault of the whole problem.
    pub case: Option<String>,
    pub result: TaskResult,
}

impl Task<'_> {
    /// The programs that must be built for it.
    pub fn programs(&self) -> Vec<&Program> {
        let mut programs = Vec::new();
        match self {
            Self::Case(problem, case) => {
                programs.extend(problem.referee_programs());
                programs.push(&problem.solver);
                programs.extend(overflow_detector(problem, case));
            }
            Self::WrongSolution { problem, solution, .. } => {
                programs.extend(problem.referee_programs());
                programs.push(&solution.program);
            }
            Self::Defect { built_first, .. } => programs.extend(*built_first),
        }
        programs
    }

    /// See [`Problem::subject`].
    pub fn subject(&self) -> &str {
        match self {
            Self::Case(problem, _) => problem.subject(),
            _ => self.problem_name(),
        }
    }

    pub fn problem_name(&self) -> &str {
        match self {
            Self::Case(problem, _) | Self::WrongSolution { problem, .. } => &problem.name,
            Self::Defect { problem, .. } => problem,
        }
    }

    pub fn case(&self) -> Option<&Case> {
        match self {
            Self::Case(_, case) => Some(case),
            Self::WrongSolution { .. } | Self::Defect { .. } => None,
        }
    }

    pub fn case_name(&self) -> Option<&str> {
        Some(&self.case()?.name)
    }
}

impl TaskResult {
    /// The verdict on the task itself. A wrong solution that is rejected has done what it should.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Judged { judgement, .. } => judgement.verdict(),
            Self::NotBuilt(failure) => failure.verdict,
            Self::Rejected { .. } => Verdict::Accepted,
            Self::Defect(_) | Self::NotRejected => Verdict::JudgeError,
        }
    }

    pub fn judgement(&self) -> Option<&Judgement> {
        match self {
            Self::Judged { judgement, .. } => Some(judgement),
            _ => None,
        }
    }

    pub fn snapshot(&self) -> Option<&SnapshotCheck> {
        match self {
            Self::Judged { snapshot, .. } => snapshot.as_ref(),
            _ => None,
        }
    }

    /// The error from writing or removing its snapshot's files, if there was one.
    pub(super) fn take_write_error(&mut self) -> Option<anyhow::Error> {
        match self {
            Self::Judged { snapshot: Some(check), .. } => check.write_error.take(),
            _ => None,
        }
    }
}

/// The build that looks for an overflow on a case, if nothing else could show one there.
pub fn overflow_detector<'a>(problem: &'a Problem, case: &Case) -> Option<&'a Program> {
    let is_unchecked =
        case.expected == Expected::NoAnswerNeeded && problem.settings.interactor.is_none();
    if is_unchecked { problem.checked_solver.as_ref() } else { None }
}
