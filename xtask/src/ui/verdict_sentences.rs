//! The sentence for each reason that a verdict can have, and the hint that goes with it.
//!
//! A hint is only advice, and may be a guess. It must name a setting or a command for the user to try,
//! and never claim that the answer is right.

use super::text::{escape_line, shell_quote};
use crate::workspace::{JURY_PATH, ProblemDefect, Undeclared};
use judge::{
    InvalidRuling, Judgement, Likeness, Mismatch, Place, Reason, RefereeRole, Unsupported,
};
use packages::{SMALLEST_USABLE_MIB, TIME_LIMITS_MS, describe_case_defect, describe_unsupported};

/// Why a case has failed. Returns `None` for one that has not.
pub fn describe(reason: &Reason) -> Option<String> {
    Some(match reason {
        Reason::Accepted { .. } | Reason::NotChecked => return None,
        Reason::Mismatch(mismatch) => {
            let mut text = format!("the first difference is on line {} of the output", mismatch.line);
            if let Some(token) = mismatch.token_to_point_out() {
                text += &format!(", at token {}", token.number);
            }
            text
        }
        Reason::Rejected { role, .. } => format!("the {} rejects it", role_name(*role)),
        Reason::InvalidInputAccepted => "invalid input must end with exit code 2".into(),
        Reason::NoOutputFile(name) => format!("it did not write {name}"),
        Reason::OverCpuTime(limit) => {
            format!("used more than {} ms of CPU time", limit.as_millis())
        }
        Reason::OverWallTime(time) => {
            format!("still waiting after {} ms of wall time", time.as_millis())
        }
        Reason::OverMemory { limit_kib } => {
            format!("used more than {} MiB of memory, stack included", limit_kib / 1024)
        }
        Reason::OverOutput { limit_bytes } => format!("wrote more than {} MiB", limit_bytes >> 20),
        Reason::Idle => "the solver and the interactor both wait".into(),
        Reason::Crashed(crash) => crash.termination.to_string(),
        Reason::Overflow => "it overflows, and the judge's build goes on with a wrapped number".into(),
        Reason::SolverNotStarted(cause) => format!("the solver could not be started: {cause}"),
        Reason::RefereeFailed { role, termination, .. } => {
            format!("the {} {termination}", role_name(*role))
        }
        Reason::MissingAnswer(file) => {
            format!("there is no answer: add {}", file.file_name().unwrap_or_default())
        }
        Reason::MissingChecker => {
            "its answer was left empty for a checker, and there is none: add one, or fill in the .ans"
                .into()
        }
        Reason::InvalidRuling { role, fault: InvalidRuling::Score } => {
            format!("the {} gives a score that is no number or is out of range, or two scores", role_name(*role))
        }
        Reason::InvalidRuling { role, fault: InvalidRuling::PassAfterRejection } => {
            format!("the {} rejects it, and yet asks for another pass", role_name(*role))
        }
        Reason::NoTestSet => "Google's interactor needs a test set's number for its input, such as 0".into(),
        Reason::TooManyPasses(count) => {
            format!("the referee asks for another pass after {count}, which `passes` does not allow")
        }
        Reason::Unsupported(features) => {
            let clauses: Vec<String> = features.iter().map(|&it| describe_unsupported(it)).collect();
            clauses.join("\n")
        }
        Reason::MalformedCase(defect) => describe_case_defect(defect),
    })
}

/// What the user might try about a failure of the solver of `problem`.
pub fn hint(judgement: &Judgement, problem: &str) -> Option<String> {
    let evidence = &judgement.evidence;
    if let Some(Place { file, line }) = &evidence.exit_call {
        return Some(format!(
            "process::exit at {file}:{line} loses what is still buffered: return instead, \
             or use io_util::exit with the macros"
        ));
    }
    let has_spoken = evidence.transcript.as_ref().is_some_and(|said| said.tail.has_solver_spoken);
    let hint = match &judgement.reason {
        Reason::Mismatch(mismatch) => {
            return Some(hint_for_likeness(mismatch, mismatch.likeness?, problem));
        }
        Reason::OverCpuTime(limit) => {
            let longer = (limit.as_millis() * 10).min(u128::from(*TIME_LIMITS_MS.end()));
            return Some(format!(
                "to see how slow it is: cargo xtask verify {problem} --time-limit {longer}"
            ));
        }
        Reason::Overflow => {
            "use a wider type, or mark a wrap that is meant with wrapping_add and its kin"
        }
        Reason::NoOutputFile(_) => {
            "io-util's buffered_files and run_files read and write the judge's files"
        }
        Reason::OverMemory { limit_kib } if *limit_kib < SMALLEST_USABLE_MIB * 1024 => {
            "an empty Rust program takes about 2 MiB: raise memory-limit-mib"
        }
        // That one says what to do, and no manifest lists it.
        Reason::Unsupported(features) if !features.contains(&Unsupported::NotImported) => {
            "if `unsupported` in the problem's Cargo.toml lists it, take it out once you have made up for it"
        }
        Reason::Idle if !has_spoken => {
            "the solver has written nothing, and is waiting to read: it reads all its input first, \
             as proconio 0.4 does, or it has not flushed; io-util's macros do neither"
        }
        Reason::Idle => {
            "write each message with out! or output.send(), or end it with a line break and a flush, \
             and stop once the judge is done"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn hint_for_likeness(mismatch: &Mismatch, likeness: Likeness, problem: &str) -> String {
    match likeness {
        Likeness::OnlySpacingDiffers => "only spacing differs".into(),
        Likeness::OnlyCaseDiffers { may_be_allowed: false } => match &mismatch.wrong_token {
            Some(token) => format!("only case differs: print `{}`", escape_line(&token.expected)),
            None => "only case differs".into(),
        },
        Likeness::OnlyCaseDiffers { may_be_allowed: true } => {
            "only case differs; if the judge allows that, set ignore-case = true".into()
        }
        Likeness::OnlySpacingAndCaseDiffer => "only spacing and case differ".into(),
        Likeness::IntegersWithinTolerance => {
            "under float-tolerance two integers must be equal; only if the judge lets them differ, \
             set absolute-tolerance and relative-tolerance instead"
                .into()
        }
        Likeness::NumbersAgree { error, tolerance: None } => {
            format!("{}: check the tolerance, and how many digits you print", agreement(error))
        }
        Likeness::NumbersAgree { error, tolerance: Some(tolerance) } => format!(
            "{}; if the judge allows that, set float-tolerance = {tolerance:e}",
            agreement(error)
        ),
        Likeness::LinesInAnotherOrder => {
            "the right lines come in another order, as when println! is mixed with output.line, \
             or with out! inside buffered"
                .into()
        }
        Likeness::TokensInAnotherOrder => format!(
            "the right tokens come in another order, as when print! is mixed with output.line, \
             or with out! inside buffered; if many answers are right: cargo xtask add {problem} checker"
        ),
        Likeness::WordSpeltOut => {
            "a word is printed as a list: wrap its characters or bytes in io-util's Text(..)".into()
        }
        Likeness::SameShape => {
            format!(
                "if many answers are right, it needs a checker: cargo xtask add {problem} checker"
            )
        }
    }
}

fn agreement(error: f64) -> String {
    if error == 0.0 {
        return "the numbers are equal, and are only written in another way".into();
    }
    format!("the numbers agree to {error:.1e}")
}

/// What is wrong with `problem` as a whole.
pub fn describe_defect(problem: &str, defect: &ProblemDefect) -> String {
    match defect {
        ProblemDefect::ExampleIsGone(path) => {
            format!("{path} is gone: restore it, or delete its [[example]] from Cargo.toml")
        }
        ProblemDefect::NotDeclared { path, program } => {
            let how = match program {
                Undeclared::Jury => format!("with `cargo xtask add {problem} jury`"),
                Undeclared::WrongFile(name) => {
                    format!("with `cargo xtask add {problem} wrong {}`", shell_quote(name))
                }
                Undeclared::WrongFolder => "as an [[example]]".into(),
            };
            format!("{path} would never run: declare it {how}")
        }
        ProblemDefect::NoCases { folder, is_interactive } => {
            let files =
                if *is_interactive { "the interactor's NAME.in" } else { "NAME.in and NAME.ans" };
            format!("there are no cases: put {files} in {folder}")
        }
        ProblemDefect::NoInteractor => {
            format!("it has no interactor yet: write one in crates/{problem}/{JURY_PATH}")
        }
        ProblemDefect::StillTheTemplate => "the solver is still the template".into(),
        ProblemDefect::NoCrate => {
            format!("no crate with [package.metadata.problem] owns fixtures/{problem}")
        }
    }
}

pub fn hint_for_defect(problem: &str, defect: &ProblemDefect) -> Option<String> {
    let (ProblemDefect::NoCases { is_interactive: true, .. } | ProblemDefect::NoInteractor) =
        defect
    else {
        return None;
    };
    Some(format!(
        "`cargo xtask run {problem}` plays it by hand, \
         and watch or `cargo xtask bundle {problem}` hands it over unjudged"
    ))
}

pub fn role_name(role: RefereeRole) -> &'static str {
    match role {
        RefereeRole::Checker => "checker",
        RefereeRole::Interactor => "interactor",
    }
}
