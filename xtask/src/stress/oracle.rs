//! Finds out who can say whether an output is right.
//!
//! A constructive problem has a checker and no answers. But some checkers do read the answer, and with
//! an empty one they would pass anything, or nothing. So a checker must first show that it can do without.

use crate::jury::{Dependence, Juror, Jury};
use anyhow::Result;
use judge::{Case, Expected};
use packages::Suite;
use sandbox::Sandbox;

/// On how many of the smallest fixtures a checker has to show that.
const TRIED_FIXTURES: usize = 3;

/// What the outputs of a stress run are held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Oracle {
    Interactor,
    /// The jury or the brute force answers each input. If there is a checker, it rules.
    Answers {
        checker_stands_alone: bool,
    },
    /// A checker rules, and is given an empty answer.
    Checker,
    /// Only crashes, overflows and the limits count.
    Nobody(Unchecked),
}

/// Why no output is checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unchecked {
    /// No brute force could answer the largest inputs.
    TooLarge,
    OnlyAGenerator,
    /// There is a checker, but it needs an answer and nobody gives one.
    CheckerNeedsAnswer,
    /// The only answers to be had are really the solver's own.
    NotIndependent(Juror, Dependence),
}

impl Oracle {
    /// `lack_of_answers` says why there are no answers that can be believed, unless there are.
    pub fn choose(
        jury: &Jury,
        suite: &Suite,
        lack_of_answers: Option<Unchecked>,
        sandbox: &mut Sandbox,
    ) -> Result<Self> {
        if jury.rules.interactor.is_some() {
            return Ok(Self::Interactor);
        }
        if lack_of_answers == Some(Unchecked::TooLarge) {
            return Ok(Self::Nobody(Unchecked::TooLarge));
        }
        let has_checker = !jury.rules.checkers.is_empty();
        let checker_stands_alone =
            has_checker && rules_alike_without_answers(jury, suite, sandbox)?;
        Ok(match lack_of_answers {
            None => Self::Answers { checker_stands_alone },
            Some(_) if checker_stands_alone => Self::Checker,
            Some(Unchecked::OnlyAGenerator) if has_checker => {
                Self::Nobody(Unchecked::CheckerNeedsAnswer)
            }
            Some(lack) => Self::Nobody(lack),
        })
    }
}

/// Whether the checkers rule on a fixture's own answer, and on an empty output, just as they do when
/// they are given that answer.
fn rules_alike_without_answers(jury: &Jury, suite: &Suite, sandbox: &mut Sandbox) -> Result<bool> {
    let empty = sandbox.write_file("empty.out", b"")?;
    for case in crate::jury::smallest_first(suite).into_iter().take(TRIED_FIXTURES) {
        let Some(answer) = case.answer() else { continue };
        let right = sandbox.fresh_file("right.out")?;
        answer.copy_to(&mut fs_err::File::create(&right)?)?;

        let unanswered = Case { expected: Expected::CheckerOnly, ..case.clone() };
        for output in [&right, &empty] {
            let with_answer = jury.assess(sandbox, case, output)?.verdict();
            if jury.assess(sandbox, &unanswered, output)?.verdict() != with_answer {
                log::debug!("the checker needs the answer of {:?}", case.name);
                return Ok(false);
            }
        }
    }
    Ok(true)
}
