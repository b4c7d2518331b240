//! The ways in which a jury can be at fault. None of them says anything against the solver.

use judge::{Case, Excerpt, Judgement};
use sandbox::Termination;
use serde::{Deserialize, Serialize};

/// Which of those programs was asked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Juror {
    Jury,
    Generator,
    BruteForce,
}

/// A juror's own failure, which is a `JE`.
#[derive(Clone, Debug)]
pub enum JuryFailure {
    Crashed {
        juror: Juror,
        termination: Termination,
        stderr: Option<Excerpt>,
    },
    /// The jury used `println!`, which spoils its reply.
    PrintedToStdout,
    /// The checker rejects this juror's own answer, and may have said why.
    AnswerRejected {
        juror: Juror,
        message: Option<Excerpt>,
    },
    /// Its answer is empty, which far more often means a slip than an input that needs none.
    PrintedNothing(Juror),
    /// Its answer is not that of a fixture. The judgement is on its output.
    Contradicts {
        juror: Juror,
        case: Box<Case>,
        judgement: Box<Judgement>,
    },
    /// It would agree with the solver on a wrong answer too.
    NotIndependent(Juror, Dependence),
}

/// Why a juror's answers are really the solver's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dependence {
    /// It has the same tokens.
    Copy,
    /// It uses the crate's library or one of the solver's files, and so follows each edit there.
    SharedCode,
}
