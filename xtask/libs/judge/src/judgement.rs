//! What the judge found on one case.
//!
//! The verdict is not stored. It follows from the [`Reason`], so the two cannot disagree.

use crate::{
    CaseDefect, Evidence, Excerpt, Mismatch, Panic, RefereeRole, Suggestion, Transcript,
    Unsupported, Verdict,
};
use camino::Utf8PathBuf;
use sandbox::{OutputFiles, Termination, Usage};
use std::time::Duration;

/// A verdict with its reason, and what a reader needs to see in order to believe it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub reason: Reason,
    pub evidence: Evidence,
    /// This is `None` if the case was not fit to run a solver on.
    pub solver_run: Option<SolverRun>,
    /// The input for another pass, if only an earlier one has been accepted. No caller ever sees that.
    pub(crate) next_input: Option<Utf8PathBuf>,
}

/// What a solver took and what it printed.
#[derive(Clone, Debug)]
pub struct SolverRun {
    pub usage: Usage,
    /// These files last until the sandbox's next case. If the solver wrote a named output file,
    /// that stands in for its stdout.
    pub output_files: OutputFiles,
    pub stderr_bytes: u64,
    /// The end of its interaction, if it had one in which anything was said.
    pub transcript: Option<Transcript>,
}

/// Why a case got its verdict.
#[derive(Clone, Debug)]
pub enum Reason {
    /// The output is right, or an invalid input was refused as it should be. A referee may have
    /// said why.
    Accepted {
        message: Option<Excerpt>,
    },
    /// The solver kept the limits, and there is no answer to hold its output to.
    NotChecked,

    /// The output differs from the answer.
    Mismatch(Box<Mismatch>),
    /// A referee ruled against the solver, and may have said why.
    Rejected {
        role: RefereeRole,
        message: Option<Excerpt>,
    },
    /// The solver exited with code 0 on an input that it should have refused.
    InvalidInputAccepted,
    /// The solver did not write the output file of this name.
    NoOutputFile(String),

    /// The solver used more CPU time than this limit.
    OverCpuTime(Duration),
    /// The solver was within its CPU time, and had still not ended after this long.
    OverWallTime(Duration),
    OverMemory {
        limit_kib: u64,
    },
    OverOutput {
        limit_bytes: u64,
    },
    /// The solver and the interactor were both waiting.
    Idle,
    Crashed(Crash),
    /// Nobody can check the output, and a build with overflow checks panics. The evidence says where.
    Overflow,

    /// The system could not start the solver, and gave this message.
    SolverNotStarted(String),
    /// A referee ended without a ruling. `message` is what it had written for the user by then.
    RefereeFailed {
        role: RefereeRole,
        termination: Termination,
        message: Option<Excerpt>,
    },
    InvalidRuling {
        role: RefereeRole,
        fault: InvalidRuling,
    },
    /// The case has no answer, which belongs in this file.
    MissingAnswer(Utf8PathBuf),
    /// Only a checker can rule on the case, and the problem has none.
    MissingChecker,
    MalformedCase(CaseDefect),
    /// Google's interactor needs the number of a test set, and the case's input is none.
    NoTestSet,
    /// The referee has asked for another pass after this many.
    TooManyPasses(u64),
    Unsupported(Vec<Unsupported>),
}

/// A ruling that the referee's protocol does not allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InvalidRuling {
    /// Its score is no number or is out of range, or it has given two.
    Score,
    PassAfterRejection,
}

/// A solver's end by a signal, or with an exit code other than 0.
#[derive(Clone, Debug)]
pub struct Crash {
    pub termination: Termination,
    /// The panic that its stderr tells of, if there was one.
    pub panic: Option<Panic>,
    pub is_stack_overflow: bool,
}

impl Reason {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted { .. } => Verdict::Accepted,
            Self::NotChecked => Verdict::Ran,
            Self::Mismatch(_)
            | Self::Rejected { .. }
            | Self::InvalidInputAccepted
            | Self::NoOutputFile(_) => Verdict::WrongAnswer,
            Self::OverCpuTime(_) | Self::OverWallTime(_) => Verdict::TimeLimit,
            Self::OverMemory { .. } => Verdict::MemoryLimit,
            Self::OverOutput { .. } => Verdict::OutputLimit,
            Self::Idle => Verdict::IdleLimit,
            Self::Crashed(_) | Self::Overflow => Verdict::RuntimeError,
            Self::SolverNotStarted(_)
            | Self::RefereeFailed { .. }
            | Self::InvalidRuling { .. }
            | Self::MissingAnswer(_)
            | Self::MissingChecker
            | Self::NoTestSet
            | Self::TooManyPasses(_)
            | Self::Unsupported(_)
            | Self::MalformedCase(_) => Verdict::JudgeError,
        }
    }
}

impl SolverRun {
    pub(crate) fn new(usage: Usage, output_files: OutputFiles) -> Self {
        // A solver that could not be started has left no file.
        let stderr_bytes = output_files.stderr.metadata().map_or(0, |file| file.len());
        Self { usage, output_files, stderr_bytes, transcript: None }
    }
}

impl Judgement {
    /// A pass on which no referee has said anything.
    pub(crate) fn accepted() -> Self {
        Self::new(Reason::Accepted { message: None })
    }

    /// A judgement that has no evidence yet.
    pub(crate) fn new(reason: Reason) -> Self {
        Self { reason, evidence: Evidence::default(), solver_run: None, next_input: None }
    }

    pub fn verdict(&self) -> Verdict {
        self.reason.verdict()
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    pub fn is_failure(&self) -> bool {
        self.verdict().is_failure()
    }

    /// The setting under which the output would have passed, if there is an obvious one.
    pub fn suggestion(&self) -> Option<Suggestion> {
        let Reason::Mismatch(mismatch) = &self.reason else { return None };
        mismatch.likeness?.suggestion()
    }

    /// What the solver took, if it ran.
    pub fn usage(&self) -> Option<Usage> {
        self.solver_run.as_ref().map(|run| run.usage)
    }
}
