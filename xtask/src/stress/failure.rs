//! An input on which something failed, and how it becomes a fixture.
//!
//! A failure holds its bytes in memory, since it outlives the sandbox in which it was found. Saving
//! must never overwrite a case that is there already.

use super::draws::Draws;
use crate::jury::{Juror, JuryFailure, seal_answer, seal_path};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::Transaction;
use judge::{Case, CaseFile, Expected, Judgement, Reason, Verdict};
use sandbox::Sandbox;

pub struct Failure {
    pub cause: FailureCause,
    pub input: Vec<u8>,
    pub answer: Answer,
    /// The start of the solution's output, if that has been held to something.
    pub output: Option<Vec<u8>>,
    /// The choices that made the input. They are empty if the generator records none.
    pub(super) draws: Draws,
}

pub enum FailureCause {
    Solution(Box<Judgement>),
    /// The input or its answer could not be made, so the solution never ran.
    Jury(JuryFailure),
}

/// What a failure is to be saved with.
pub enum Answer {
    /// The jury's or the brute force's.
    Given(Vec<u8>),
    /// An empty answer, for the checker alone to rule on. The jury may have given one that the checker
    /// has rejected.
    LeftToChecker { rejected: Option<JuryFailure> },
    /// An interactor rules, or nobody does.
    None,
}

/// A failure that is among the fixtures.
pub struct SavedCase {
    pub input: Utf8PathBuf,
    /// Those of its files that were not there before.
    new_files: Vec<Utf8PathBuf>,
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        match &self.cause {
            FailureCause::Solution(judgement) => judgement.verdict(),
            FailureCause::Jury(_) => Verdict::JudgeError,
        }
    }

    pub fn is_overflow(&self) -> bool {
        matches!(&self.cause, FailureCause::Solution(it) if matches!(it.reason, Reason::Overflow))
    }

    /// Makes it a case in a sandbox, where it can be judged again.
    pub(super) fn write_case(&self, sandbox: &Sandbox) -> Result<Case> {
        let input = sandbox.write_file("failure.in", &self.input)?;
        let expected = match &self.answer {
            Answer::Given(bytes) => {
                Expected::Answer(CaseFile::new(sandbox.write_file("failure.ans", bytes)?))
            }
            Answer::LeftToChecker { .. } => Expected::CheckerOnly,
            Answer::None => Expected::NoAnswerNeeded,
        };
        Ok(Case::unnamed(input, expected))
    }

    /// Saves it as a case in `folder`. It is named for its input, so finding it again adds nothing.
    pub(super) fn save(&self, folder: &Utf8Path, answerer: Juror) -> Result<SavedCase> {
        let digest = format!("{:08x}", bytewise::digest_bytes(&self.input) as u32);
        let is_for_checker = matches!(self.answer, Answer::LeftToChecker { .. });
        let suffix = if is_for_checker { packages::CHECKER_ONLY_SUFFIX } else { "" };
        let file = |name: &str, extension: &str| folder.join(format!("{name}{suffix}.{extension}"));
        let name = files::first_free_name(&digest, |name| {
            can_hold(&file(name, "in"), Some(&self.input))
                && can_hold(&file(name, "ans"), self.answer.bytes())
        });
        self.save_as(file(&name, "in"), &file(&name, "ans"), answerer)
    }

    fn save_as(&self, input: Utf8PathBuf, answer: &Utf8Path, answerer: Juror) -> Result<SavedCase> {
        // The answer comes first, so that watch never meets the input without it.
        let mut missing: Vec<(&Utf8Path, &[u8])> = Vec::new();
        if let Some(bytes) = self.answer.bytes()
            && !answer.exists()
        {
            missing.push((answer, bytes));
        }
        if !input.exists() {
            missing.push((&input, &self.input));
        }
        let mut new_files: Vec<_> = missing.iter().map(|(path, _)| path.to_path_buf()).collect();
        Transaction::run(|transaction| {
            if let Answer::Given(bytes) = &self.answer
                && !answer.exists()
            {
                seal_answer(transaction, answer, answerer, &self.input, bytes)?;
                new_files.insert(0, seal_path(answer));
            }
            anyhow::Ok(transaction.create(&missing)?)
        })?;
        Ok(SavedCase { input, new_files })
    }
}

impl Answer {
    /// The contents of the `.ans` file, if there is to be one.
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Given(bytes) => Some(bytes),
            Self::LeftToChecker { .. } => Some(b""),
            Self::None => None,
        }
    }
}

impl SavedCase {
    /// Removes what saving it had added.
    pub fn undo(self) -> Result<()> {
        for file in self.new_files.iter().rev() {
            fs_err::remove_file(file)?;
        }
        Ok(())
    }
}

/// Whether a file is not there, or has those very bytes already.
fn can_hold(path: &Utf8Path, bytes: Option<&[u8]>) -> bool {
    match fs_err::read(path) {
        Ok(existing) => Some(existing.as_slice()) == bytes,
        Err(_) => true,
    }
}
