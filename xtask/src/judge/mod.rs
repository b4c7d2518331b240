//! Turns a program, a case and a problem's rules into a verdict: see [`Judge::judge`].

mod checks;
mod compare;
mod evidence;
mod interaction;
mod limits;
mod pool;
mod referee;

pub use evidence::{keep_evidence, with_stderr};
pub use pool::{cores, in_order};

use crate::model::{Case, End, Executable, Expected, Judgement, NamedFiles, Rules, Topic, Verdict};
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
    /// Of the solver's environment.
    variables: Vec<(String, String)>,
}

impl Judge {
    pub fn start(cancel: &Cancel) -> Result<Self> {
        Ok(Self { sandbox: Sandbox::start(cancel)?, variables: Vec::new() })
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
        if !judgement.is_failure() {
            return Ok(judgement);
        }
        Ok(judgement.quote(Topic::Input, text::excerpt(&files::head(&input)?, 8), &case.input))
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
        let job = Job {
            variables: self.variables.clone(),
            ..self.sandbox.job("solver", program.clone(), limits)
        };
        if let Some(interactor) = &rules.interactor
            && case.expected != Expected::Refusal
        {
            return self.interact(job, interactor, [input, &self.clean_answer(answer)?], rules);
        }

        let job = with_files(job, input, &rules.files)?;
        let run = self.sandbox.run(&job)?;
        let (failure, mut printed) = (limits::failure(&run, &job, rules)?, job.printed.clone());
        printed.stdout = job.output();
        let judgement = match (failure, answer, &rules.files.output) {
            (failure, ..) if case.expected == Expected::Refusal => refusal(failure, &run.end),
            (Some(failure), ..) => failure,
            (None, _, Some(name)) if printed.stdout == job.printed.stdout => {
                let hint = "io_util::run_files reads and writes the judge's files";
                Judgement::new(Verdict::WrongAnswer, format!("it did not write {name}"))
                    .note(Topic::Hint, hint)
            }
            (None, None, _) => Judgement::new(Verdict::Ran, ""),
            (None, Some(answer), _) => match self.assess(input, &printed.stdout, answer, rules)? {
                wrong if wrong.verdict == Verdict::WrongAnswer => with_stderr(wrong, &printed)?,
                other => other,
            },
        };
        Ok(judgement.of_run(run.usage, &printed))
    }

    /// Holds an output to its answer.
    pub fn assess(
        &mut self,
        input: &Utf8Path,
        output: &Utf8Path,
        answer: &Utf8Path,
        rules: &Rules,
    ) -> Result<Judgement> {
        let answer = &files::joined(answer, self.sandbox.scratch.join("whole.ans"))?;
        if rules.checkers.is_empty() && bytewise::identical(output, answer)? {
            return Ok(Judgement::accepted());
        }
        let answer = self.clean_answer(Some(answer))?;
        self.check([input, output, &answer], rules)
    }

    /// By the checkers, or else by the comparison.
    fn check(&mut self, files: [&Utf8Path; 3], rules: &Rules) -> Result<Judgement> {
        if rules.checkers.is_empty() {
            return compare::judge(rules, files);
        }
        let mut rulings =
            rules.checkers.iter().map(|checker| checker.check(&mut self.sandbox, files, rules));
        rulings
            .find(|ruling| !ruling.as_ref().is_ok_and(Judgement::is_accepted))
            .unwrap_or(Ok(Judgement::accepted()))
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

/// Gives a job its input, and a folder of its own if it has named files. None is left from before.
pub fn with_files(job: Job, input: &Utf8Path, files: &NamedFiles) -> Result<Job> {
    if files.input.is_none() && files.output.is_none() {
        return Ok(Job { stdin: Some(input.into()), ..job });
    }
    let folder = job.printed.stdout.with_extension("folder");
    _ = fs_err::remove_dir_all(&folder);
    fs_err::create_dir(&folder)?;
    files.input.as_ref().map(|name| fs_err::copy(input, folder.join(name))).transpose()?;
    let writes = files.output.as_ref().map(|name| folder.join(name));
    Ok(Job { stdin: files.input.is_none().then(|| input.into()), folder, writes, ..job })
}

/// `path` itself if it is clean, or else `copy`, made from it.
pub fn cleaned(path: &Utf8Path, copy: Utf8PathBuf) -> Result<Utf8PathBuf> {
    let path = &files::joined(path, copy.with_extension("joined"))?;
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
