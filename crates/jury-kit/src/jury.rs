//! The roles that a jury can play.

use crate::{Draw, Ruling, Solver};
use io_util::{Output, Result, Scanner};

type Generator = fn(&mut Draw, &mut Output) -> Result<()>;
type Filter = fn(&mut Scanner, &mut Output) -> Result<()>;
type Checker = fn(&mut Scanner, &mut Solver, &mut Scanner) -> Ruling;
type Interactor = fn(&mut Scanner, &mut Solver) -> Ruling;

/// A problem's jury. Give it its roles, then [`run`](Self::run) it.
#[derive(Debug, Default)]
#[must_use]
pub struct Jury {
    pub(crate) generator: Option<Generator>,
    pub(crate) answer: Option<Filter>,
    pub(crate) explain: Option<Filter>,
    pub(crate) checker: Option<Checker>,
    pub(crate) interactor: Option<Interactor>,
}

impl Jury {
    /// Writes one legal input. All its chance must come from the [`Draw`], or it cannot be shrunk.
    pub fn generator(self, generate: Generator) -> Self {
        Self { generator: Some(generate), ..self }
    }

    /// Answers an input by the rules. It must share none of the solver's logic.
    pub fn answer(self, answer: Filter) -> Self {
        Self { answer: Some(answer), ..self }
    }

    /// Shows a person why an answer is right. [`Paint`](crate::Paint) adds colour.
    pub fn explain(self, explain: Filter) -> Self {
        Self { explain: Some(explain), ..self }
    }

    /// Rules on a solver's output, given the input and the fixture's answer.
    ///
    /// Output that the checker leaves unread is a wrong answer.
    pub fn checker(self, check: Checker) -> Self {
        Self { checker: Some(check), ..self }
    }

    /// Plays against a solver, given the input, which the solver does not see.
    pub fn interactor(self, interact: Interactor) -> Self {
        Self { interactor: Some(interact), ..self }
    }
}
