//! Turns a program, a case and a problem's rules into a verdict: see [`Judge::judge`].

mod compare;
mod interaction;
mod limits;
mod pool;
mod referee;

pub use limits::with_stderr;
pub use pool::{cores, in_order};

use crate::model::{Case, End, Executable, Expected, Judgement, Rules, Topic, Verdict};
use crate::sandbox::{Cancel, Job, Sandbox};
use crate::{files, text};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use std::sync::RwLock;

/// The exit code by which a solver refuses bad input.
const REFUSED: i32 = 2;

/// Every run holds this for reading, so that a second try can have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// Judges one case at a time.
pub struct Judge {
    pub sandbox: Sandbox,
}

impl Judge {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Ok(Self { sandbox: Sandbox::start(cancel)? })
    }

    /// An `Err` is trouble with the machine, never a verdict.
    pub fn judge(&mut self, program: &Executable, case: &Case, rules: &Rules) -> Result<Judgement> {
        if let Expected::Stray(reason) = &case.expected {
            return Ok(Judgement::new(Verdict::JudgeError, reason));
        }
        let rules = &rules.under(case.flags.as_ref());
        let input = cleaned(&case.input, self.sandbox.scratch.join("clean.in"))?;
        let shared = MACHINE.read();
        let mut judgement = self.attempt(program, &input, case, rules)?;
        drop(shared);
        if rules.is_near_miss(&judgement) {
            let _alone = MACHINE.write();
            judgement = self.attempt(program, &input, case, rules)?;
        }
        if judgement.is_accepted() {
            return Ok(judgement);
        }
        Ok(judgement.note(Topic::Input, text::excerpt(&files::head(&input)?, 8)))
    }

    fn attempt(
        &mut self,
        program: &Executable,
        input: &Utf8Path,
        case: &Case,
        rules: &Rules,
    ) -> Result<Judgement> {
        let answer = match &case.expected {
            Expected::Answer(answer) => Some(answer.as_path()),
            Expected::Unknown if rules.interactor.is_none() => {
                let file = case.input.with_extension("ans");
                let reason =
                    format!("there is no answer: add {}", file.file_name().unwrap_or_default());
                return Ok(Judgement::new(Verdict::JudgeError, reason));
            }
            _ => None,
        };
        let limits = limits::for_solver(rules, answer)?;
        let job = self.sandbox.job("solver", program.clone(), limits);
        if let Some(interactor) = &rules.interactor
            && case.expected != Expected::Refusal
        {
            return self.interact(job, interactor, [input, &self.clean_answer(answer)?], rules);
        }

        let job = Job { stdin: Some(input.into()), ..job };
        let run = self.sandbox.run(&job)?;
        let judgement = match (limits::failure(&run, &job, rules)?, answer) {
            (failure, None) => refusal(failure, &run.end),
            (Some(failure), _) => failure,
            (None, Some(answer)) => {
                with_stderr(self.assess(input, &job.printed.stdout, answer, rules)?, &job)?
            }
        };
        Ok(judgement.of_run(run.usage, &job.printed))
    }

    fn assess(
        &mut self,
        input: &Utf8Path,
        output: &Utf8Path,
        answer: &Utf8Path,
        rules: &Rules,
    ) -> Result<Judgement> {
        if rules.checker.is_none() && bytewise::identical(output, answer)? {
            return Ok(Judgement::accepted());
        }
        let answer = self.clean_answer(Some(answer))?;
        match &rules.checker {
            Some(checker) => checker.check(&mut self.sandbox, [input, output, &answer], rules),
            None => Ok(compare::judge(rules, output, &answer)?),
        }
    }

    /// Referees are always handed an answer file, so no answer becomes an empty one.
    fn clean_answer(&self, answer: Option<&Utf8Path>) -> Result<Utf8PathBuf> {
        let copy = self.sandbox.scratch.join("clean.ans");
        match answer {
            Some(answer) => cleaned(answer, copy),
            None => Ok(fs_err::write(&copy, "").map(|()| copy)?),
        }
    }
}

/// `path` itself if it is clean, or else `copy`, made from it.
fn cleaned(path: &Utf8Path, copy: Utf8PathBuf) -> Result<Utf8PathBuf> {
    if bytewise::is_clean(path)? {
        return Ok(path.into());
    }
    files::remove_if_present(&copy)?;
    bytewise::clean(path, &copy)?;
    Ok(copy)
}

/// On invalid input, one kind of runtime error is the right answer.
fn refusal(failure: Option<Judgement>, end: &End) -> Judgement {
    let refused = |failure: &Judgement| {
        failure.verdict == Verdict::RuntimeError && *end == End::Exited(REFUSED)
    };
    match failure {
        Some(failure) if refused(&failure) => Judgement::accepted(),
        Some(failure) => failure,
        None => Judgement::new(Verdict::WrongAnswer, "invalid input must end with exit code 2"),
    }
}
