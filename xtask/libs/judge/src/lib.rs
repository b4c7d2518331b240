//! Turns a program, a case and a problem's rules into a verdict. Start at [`judge_case`].
//!
//! Every command gets its verdicts here, so that none of them can disagree with another. A
//! [`Judgement`] is data: a [`Reason`], and bounded [`Evidence`] for it. This library must not put
//! those into words, since a report, a board and JSON each show them in their own way. Nor does it
//! build programs or look for cases.
//!
//! An `Err` from here is trouble with the machine, such as a full disk, and never a verdict.

#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]

mod assess;
mod case;
mod compare;
mod diagnose;
mod evidence;
mod interaction;
mod judge;
mod judgement;
mod likeness;
mod limits;
mod panic;
mod passes;
mod pool;
mod prepare;
mod referee;
mod rules;
mod unsupported;
mod validator_args;
mod verdict;

pub use assess::assess_output;
pub use case::{Case, CaseDefect, CaseFile, DefectKind, Expected};
pub use diagnose::{CheckedSolver, diagnose, fail_on_overflow, find_exit_call};
pub use evidence::{
    DiffTable, DiffTableRow, Evidence, EvidenceFolder, Excerpt, FirstWrongTest, Mismatch, Panic,
    Place, Printed, Snippet, Source, TokenInLine, Transcript, WrongToken,
};
pub use judge::judge_case;
pub use judgement::{Crash, InvalidRuling, Judgement, Reason, SolverRun};
pub use likeness::{Likeness, Suggestion};
pub use limits::is_borderline_tle;
pub use panic::find_panic;
pub use pool::{Pool, available_cores};
pub use prepare::{PreparedCase, prepare};
pub use rules::{NamedFiles, Protocol, Referee, RefereeRole, Rules, SpecialRules};
pub use unsupported::Unsupported;
pub use validator_args::{ParsedArgs, ValidatorArgs};
pub use verdict::Verdict;
