//! Saves an input as a case. Its answer comes from the user or the jury, and never from the solver.
//!
//! The input may be typed by hand, and can be read only once. So all that can be refused is refused
//! before it is read, and it is saved before anything slow begins. Until it has an answer it waits under
//! `limits/`, where it needs none.

use crate::build;
use crate::context::Context;
use crate::jury::{
    Agreement, Audit, Juror, Jury, JuryFailure, Reply, audit, seal_answer, seal_path,
};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context as _, Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use files::{StagedFile, Transaction};
use judge::{Case, CaseDefect, DefectKind, Expected};
use packages::Settings;
use std::io::Read;

const MAX_FILE_BYTES: u64 = 256 << 20;

const INVALID_FOLDER: &str = "invalid/";
const LIMITS_FOLDER: &str = "limits/";

pub struct AddedCase {
    pub input: Utf8PathBuf,
    pub answer: AnswerOrigin,
}

/// Where a new case's answer came from.
pub enum AnswerOrigin {
    User,
    /// This juror gave it, after an audit that found this.
    Jury(Juror, Agreement),
    /// It needs none: the input is invalid, or an interactor rules on it.
    NotNeeded,
    /// Nobody could give one, so the case is under `limits/`. The jury may have been at fault.
    Nobody(Option<JuryFailure>),
}

/// Saves all of `source` as the case `name`, with the user's own answer if they have given one.
pub fn add_case(
    workspace: &Workspace,
    problem: &Problem,
    name: &str,
    source: impl Read,
    users_answer: Option<Vec<u8>>,
    context: &Context,
) -> Result<AddedCase> {
    let name = name.strip_suffix(".in").unwrap_or(name);
    let is_usable = |part: &str| packages::is_file_name(part) && !files::is_junk(part);
    ensure!(name.split('/').all(is_usable), "`{name}` cannot name a case");
    ensure!(
        users_answer.is_none() || !name.starts_with(INVALID_FOLDER),
        "an input in {INVALID_FOLDER} must be refused, so it takes no answer"
    );
    let fixtures = &problem.fixtures;
    ensure_free(workspace, fixtures, name)?;

    let (place, answer) = if users_answer.is_some() {
        (name.to_owned(), Some(AnswerOrigin::User))
    } else if name.starts_with(LIMITS_FOLDER) {
        (name.to_owned(), Some(AnswerOrigin::Nobody(None)))
    } else if name.starts_with(INVALID_FOLDER) || problem.settings.interactor.is_some() {
        (name.to_owned(), Some(AnswerOrigin::NotNeeded))
    } else if problem.jury.is_none() && problem.brute_force.is_none() {
        ensure_free(workspace, fixtures, &under_limits(name))?;
        (under_limits(name), Some(AnswerOrigin::Nobody(None)))
    } else {
        // The jury will most likely answer it, so a name that is taken there is no reason to refuse.
        let is_free = |place: &str| ensure_free(workspace, fixtures, place).is_ok();
        (files::first_free_name(&under_limits(name), is_free), None)
    };
    ensure_writable(problem, &place)?;

    let input = read_within_limit(source).context("cannot read the input")?;
    let input = save(fixtures, &place, &input, users_answer.as_deref())?;
    match answer {
        Some(answer) => Ok(AddedCase { input, answer }),
        None => {
            find_answer(workspace, problem, &WaitingCase { name: name.to_owned(), input }, context)
        }
    }
}

/// A case that is saved under `limits/`, and may yet get an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct WaitingCase {
    /// The name that it is to have then.
    pub name: String,
    pub input: Utf8PathBuf,
}

/// Saves a case that was typed in a round. With no answer it waits for [`find_answer`].
///
/// This needs neither a build nor the problem's settings, so that neither can lose what was typed.
pub fn save_typed_case(
    workspace: &Workspace,
    problem: &str,
    input: &str,
    answer: Option<&str>,
) -> Result<WaitingCase> {
    let fixtures = workspace.fixtures_folder().join(problem);
    let is_free = |name: &str| ensure_free(workspace, &fixtures, name).is_ok();
    let mut names = (1..).map(|number| format!("typed-{number}"));
    let name = names.find(|name| is_free(name) && is_free(&under_limits(name)));
    let name = name.expect("numbers do not end");

    let place = if answer.is_some() { name.clone() } else { under_limits(&name) };
    let input = save(&fixtures, &place, input.as_bytes(), answer.map(str::as_bytes))?;
    Ok(WaitingCase { name, input })
}

/// Moves a case out of `limits/`, if the jury answers it or it needs no answer.
pub fn find_answer(
    workspace: &Workspace,
    problem: &Problem,
    waiting: &WaitingCase,
    context: &Context,
) -> Result<AddedCase> {
    let stays = || format!("the case stays in {}", workspace.display_path(&waiting.input));
    let (answer, bytes) = ask_the_jury(workspace, problem, waiting, context).with_context(stays)?;
    if let AnswerOrigin::Nobody(_) = answer {
        return Ok(AddedCase { input: waiting.input.clone(), answer });
    }
    let input = file_of(&problem.fixtures, &waiting.name, "in");
    let moved = Transaction::run(|transaction| {
        ensure_free(workspace, &problem.fixtures, &waiting.name)?;
        if let (AnswerOrigin::Jury(juror, _), Some(bytes)) = (&answer, &bytes) {
            let path = file_of(&problem.fixtures, &waiting.name, "ans");
            seal_answer(transaction, &path, *juror, &fs_err::read(&waiting.input)?, bytes)?;
            transaction.create(&[(&path, bytes)])?;
        }
        anyhow::Ok(transaction.rename(&waiting.input, &input)?)
    });
    moved.with_context(stays)?;
    // This fails unless the folder was made for this case alone.
    _ = fs_err::remove_dir(waiting.input.with_file_name(""));
    Ok(AddedCase { input, answer })
}

/// The files of one of a problem's cases that a person would edit: its input, and then its answer.
pub fn files_of_case(problem: &Problem, name: &str) -> Result<Vec<Utf8PathBuf>> {
    let suite = packages::load_fixtures(&problem.fixtures, &problem.settings)?;
    let case = suite.cases.iter().find(|case| case.name == name);
    let case = case.with_context(|| format!("{} has no case `{name}`", problem.name))?;
    let mut paths = case.input.pieces.clone();
    let usual_answer = file_of(&problem.fixtures, name, "ans");
    if let Some(answer) = case.answer() {
        paths.extend(answer.pieces.clone());
    } else if usual_answer.exists() {
        paths.push(usual_answer);
    }
    paths.dedup();
    Ok(paths)
}

/// Deletes a case, with its snapshot and the jury's seal.
pub fn drop_case(problem: &Problem, name: &str) -> Result<()> {
    let mut paths = files_of_case(problem, name)?;
    paths.extend(["snap", "snap.new"].map(|extension| file_of(&problem.fixtures, name, extension)));
    paths.push(seal_path(&file_of(&problem.fixtures, name, "ans")));
    for path in paths {
        files::remove_if_present(&path)?;
    }
    Ok(())
}

/// Returns where the answer is from, and its bytes if there are any.
fn ask_the_jury(
    workspace: &Workspace,
    problem: &Problem,
    waiting: &WaitingCase,
    context: &Context,
) -> Result<(AnswerOrigin, Option<Vec<u8>>)> {
    if problem.settings.interactor.is_some() {
        return Ok((AnswerOrigin::NotNeeded, None));
    }
    let nobody = |failure| Ok((AnswerOrigin::Nobody(failure), None));
    let build = build::build(workspace, problem.jury_programs(), context)?;
    let jury = Jury::new(problem, &build)?;
    let sandbox = &mut context.sandbox()?;
    if !jury.can_answer(sandbox)? {
        return nobody(None);
    }
    let suite = packages::load_fixtures(&problem.fixtures, &problem.settings)?;
    let agreement = match audit(workspace, &jury, problem, &suite, sandbox)? {
        Audit::Believed(agreement) => agreement,
        Audit::NotBelieved(failure) => return nobody(Some(failure)),
    };

    let case = Case::unnamed(&waiting.input, Expected::MissingAnswer);
    let prepared = judge::prepare(sandbox, &case)?;
    let answer = match jury.answer(sandbox, &prepared, jury.rules.referee_limits())? {
        Reply::Printed(answer) => answer,
        Reply::Failed(failure, _) => return nobody(Some(failure)),
        Reply::MissingRole(_) => return nobody(None),
    };
    if let Some(failure) = jury.vet_answer_to_keep(sandbox, &case, &answer)? {
        return nobody(Some(failure));
    }
    agreement.write_revisions()?;
    Ok((AnswerOrigin::Jury(jury.answerer(), agreement), Some(fs_err::read(answer)?)))
}

/// Returns the path of the input.
fn save(
    fixtures: &Utf8Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Utf8PathBuf> {
    let input_path = file_of(fixtures, name, "in");
    let answer_path = file_of(fixtures, name, "ans");
    // An earlier case of this name may have left its seal, which would hand this answer to the jury.
    files::remove_if_present(&seal_path(&answer_path))?;
    // The answer comes first, so that watch never meets the input without it.
    let mut new_files = Vec::from_iter(answer.map(|answer| (&*answer_path, answer)));
    new_files.push((&input_path, input));
    Transaction::run(|transaction| transaction.create(&new_files))?;
    Ok(input_path)
}

/// Reads an input or an answer. It may come from a device that never ends.
pub fn read_within_limit(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is larger than {} MiB", MAX_FILE_BYTES >> 20);
    Ok(bytes)
}

fn under_limits(name: &str) -> String {
    format!("{LIMITS_FOLDER}{name}")
}

fn ensure_free(workspace: &Workspace, fixtures: &Utf8Path, name: &str) -> Result<()> {
    for extension in ["in", "ans", "out"] {
        let path = file_of(fixtures, name, extension);
        let is_there = path.symlink_metadata().is_ok();
        ensure!(!is_there, "{} is there already", workspace.display_path(&path));
    }

    // A case of this name may also be in pieces, or under another judge's file names. Fixtures that
    // cannot be loaded are for verify to report, and are no reason to refuse a new case.
    let suite = packages::load_fixtures(fixtures, &Settings::default()).unwrap_or_default();
    if let Some(case) = suite.cases.iter().find(|case| case.name == name && has_an_input(case)) {
        let path = case.input.pieces.first().unwrap_or(&case.input.path);
        bail!("{} is there already", workspace.display_path(path));
    }
    Ok(())
}

/// A snapshot that has outlived its case is listed as a case too, and its name is free.
fn has_an_input(case: &Case) -> bool {
    !matches!(case.expected, Expected::Malformed(CaseDefect { kind: DefectKind::NoInput, .. }))
}

/// Writes a file beside the case's place and drops it, to learn early of a folder that takes none.
fn ensure_writable(problem: &Problem, name: &str) -> Result<()> {
    let path = file_of(&problem.fixtures, name, "in");
    fs_err::create_dir_all(path.with_file_name(""))?;
    StagedFile::write(&path, b"\n")?;
    Ok(())
}

fn file_of(fixtures: &Utf8Path, name: &str, extension: &str) -> Utf8PathBuf {
    fixtures.join(format!("{name}.{extension}"))
}
