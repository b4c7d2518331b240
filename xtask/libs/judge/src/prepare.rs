//! Makes a case's files fit to be read, and hands them to programs.
//!
//! Every command that runs anything on an input goes through [`prepare`]. So a solver, a jury and a
//! referee all see the same bytes, however the case was saved.
//!
//! No program may learn the path of a fixture, or it could write there by accident: an interactor
//! that is declared with the wrong protocol takes the answer for its output file. A program gets
//! the input on a read-only stream, or a copy that is made for that one run.

use crate::{Case, CaseFile, NamedFiles};
use bytewise::InvisibleCharacters;
use camino::{Utf8Path, Utf8PathBuf};
use fs_err::File;
use sandbox::{Job, Sandbox, Stdin};
use std::io;

/// A case whose files are whole and clean. It is valid until its sandbox prepares another.
///
/// Its paths may be the fixtures' own, since most fixtures need no cleaning.
#[derive(Clone, Debug)]
pub struct PreparedCase {
    /// The input of the current pass.
    pub(crate) input: Utf8PathBuf,
    pub(crate) first_input: Utf8PathBuf,
    /// The number of the current pass, counted from 1.
    pub(crate) pass: u64,
    pub(crate) is_sample: bool,
    /// This is an empty file if the case has no answer, because a referee is always given one.
    pub(crate) answer: Utf8PathBuf,
    /// The answer in one piece, but not cleaned.
    pub(crate) answer_as_saved: Utf8PathBuf,
}

/// The clean files of a case, and a solver's output for it.
#[derive(Clone, Copy)]
pub(crate) struct Files<'a> {
    pub input: &'a Utf8Path,
    pub output: &'a Utf8Path,
    pub answer: &'a Utf8Path,
}

/// Joins a case's files if they were split, and cleans them if they need it: UTF-8 with LF, no byte
/// order mark, plain spaces, and a last line break.
pub fn prepare(sandbox: &Sandbox, case: &Case) -> io::Result<PreparedCase> {
    let input_as_saved = joined(sandbox, &case.input, "joined.in")?;
    let answer_as_saved = match case.answer() {
        Some(answer) => joined(sandbox, answer, "joined.ans")?,
        None => sandbox.write_file("empty.ans", b"")?,
    };
    let input = cleaned(sandbox, &input_as_saved, "clean.in")?;
    Ok(PreparedCase {
        first_input: input.clone(),
        input,
        pass: 1,
        is_sample: case.name_in_package().starts_with("sample/"),
        answer: cleaned(sandbox, &answer_as_saved, "clean.ans")?,
        answer_as_saved,
    })
}

impl PreparedCase {
    /// Gives a job its input, on stdin or in the named file.
    ///
    /// A job with named files runs in an empty folder, so that it never finds an earlier output.
    pub fn feed(&self, job: &mut Job, files: &NamedFiles, sandbox: &Sandbox) -> io::Result<()> {
        if files.input.is_none() {
            job.stdin = self.stdin();
        }
        files.set_up_folder(job, sandbox)?;
        if let Some(name) = &files.input {
            copy(&self.input, &job.folder.join(name))?;
        }
        Ok(())
    }

    /// The input, as a program's standard input.
    pub fn stdin(&self) -> Stdin {
        Stdin::File(self.input.clone())
    }

    /// A new copy of the input, whose path may be given to a program.
    pub fn copy_input(&self, sandbox: &Sandbox) -> io::Result<Utf8PathBuf> {
        let path = sandbox.fresh_file("copy.in")?;
        copy(&self.input, &path)?;
        Ok(path)
    }

    /// The clean answer to which `output` is to be held.
    ///
    /// A no-break space in an answer is usually an accident of copying from a web page, so cleaning
    /// makes it a plain one. But if the solver prints such characters too, they belong to the
    /// problem, and the answer keeps them.
    pub(crate) fn answer_for(
        &self,
        output: &Utf8Path,
        sandbox: &Sandbox,
    ) -> io::Result<Utf8PathBuf> {
        let was_clean = self.answer == self.answer_as_saved;
        if was_clean || !bytewise::has_invisible_characters(output)? {
            return Ok(self.answer.clone());
        }
        let literal = sandbox.fresh_file("literal.ans")?;
        bytewise::clean(&self.answer_as_saved, &literal, InvisibleCharacters::Keep)?;
        Ok(literal)
    }
}

impl NamedFiles {
    /// If there are named files, has a job run in an empty folder and tells it of its output file.
    pub fn set_up_folder(&self, job: &mut Job, sandbox: &Sandbox) -> io::Result<()> {
        if self.input.is_none() && self.output.is_none() {
            return Ok(());
        }
        // Each kind of job has a folder of its own, as it has files of its own for its streams. A
        // brute force's answer must still be there after the solver has run.
        let job_name = job.output_files.stdout.file_stem().unwrap_or_default();
        job.folder = sandbox.fresh_folder(&format!("{job_name}.folder"))?;
        job.named_output = self.output.as_ref().map(|name| job.folder.join(name));
        Ok(())
    }
}

/// Copies a file's bytes, without its permissions.
pub(crate) fn copy(from: &Utf8Path, to: &Utf8Path) -> io::Result<()> {
    CaseFile::new(from).copy_to(&mut File::create(to)?)
}

/// The file's own path if it is in one piece, and otherwise that of a joined copy called `name`.
fn joined(sandbox: &Sandbox, file: &CaseFile, name: &str) -> io::Result<Utf8PathBuf> {
    if !file.is_split() {
        return Ok(file.path.clone());
    }
    let whole = sandbox.fresh_file(name)?;
    file.copy_to(&mut File::create(&whole)?)?;
    Ok(whole)
}

/// `path` itself if the file is clean, and otherwise the path of a clean copy called `name`.
fn cleaned(sandbox: &Sandbox, path: &Utf8Path, name: &str) -> io::Result<Utf8PathBuf> {
    if bytewise::is_clean(path)? {
        return Ok(path.to_owned());
    }
    log::debug!("cleaning a copy of {path:?}");
    let clean = sandbox.fresh_file(name)?;
    bytewise::clean(path, &clean, InvisibleCharacters::Replace)?;
    Ok(clean)
}
