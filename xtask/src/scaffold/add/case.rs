//! Saves an input as a case. Its answer comes from the user or the jury, and never from the solver.
//!
//! The input may be typed by hand, and can be read only once. So all that can be refused is refused
//! before it is read, and after that nothing but a failing disk may lose it.

use crate::build;
use crate::context::Context;
use crate::jury::{Jury, JuryFailure, Reply};
use crate::workspace::{Problem, Workspace, save_case_files};
use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use files::StagedFile;
use judge::{Case, CaseDefect, CaseFile, DefectKind, Expected};
use packages::Settings;
use std::io::Read;

const MAX_INPUT_BYTES: u64 = 256 << 20;

const INVALID_FOLDER: &str = "invalid/";
const LIMITS_FOLDER: &str = "limits/";

pub struct AddedCase {
    pub input: Utf8PathBuf,
    pub answer: AnswerOrigin,
}

/// Where a new case's answer came from.
pub enum AnswerOrigin {
    User,
    Jury,
    /// The brute force gave it, and that is still a copy of the solver.
    CopyOfSolver,
    /// It needs none: the input is invalid, or an interactor rules on it.
    NotNeeded,
    /// Nobody could give one, so the case is under `limits/`. The jury may have failed in trying.
    Nobody(Option<JuryFailure>),
}

/// A new case's answer, if it has one.
struct Answer {
    bytes: Option<Vec<u8>>,
    origin: AnswerOrigin,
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
    ensure_free(workspace, &problem.fixtures, name)?;

    let known_answer = answer_without_asking(problem, name, users_answer);
    let mut name = name.to_owned();
    if let Some(Answer { origin: AnswerOrigin::Nobody(_), .. }) = known_answer {
        name = under_limits(&name);
        ensure_free(workspace, &problem.fixtures, &name)?;
    }
    ensure_writable(problem, &name)?;

    let (input, answer) = match known_answer {
        Some(answer) => (read_input(source)?, answer),
        None => {
            let build = build::build(workspace, problem.jury_programs(), context)?;
            let jury = Jury::new(problem, &build)?;
            let input = read_input(source)?;
            let answer = ask_the_jury(&jury, problem, &input, context)?;
            if answer.bytes.is_none() {
                name = first_free_under_limits(workspace, problem, &name);
            }
            (input, answer)
        }
    };

    let input_path = save(&problem.fixtures, &name, &input, answer.bytes.as_deref())?;
    Ok(AddedCase { input: input_path, answer: answer.origin })
}

/// Saves a case that was typed in a round, and returns its name and its input's path. With no answer it
/// goes under `limits/`, until [`answer_typed_case`] finds one.
///
/// This needs neither a build nor the problem's settings, so that neither can lose what was typed.
pub fn save_typed_case(
    workspace: &Workspace,
    problem: &str,
    input: &str,
    answer: Option<&str>,
) -> Result<(String, Utf8PathBuf)> {
    let fixtures = workspace.fixtures_folder().join(problem);
    let is_free = |name: &str| ensure_free(workspace, &fixtures, name).is_ok();
    let mut names = (1..).map(|number| format!("typed-{number}"));
    let name = names.find(|name| is_free(name) && is_free(&under_limits(name)));
    let name = name.expect("numbers do not end");

    let place = if answer.is_some() { name.clone() } else { under_limits(&name) };
    let path = save(&fixtures, &place, input.as_bytes(), answer.map(str::as_bytes))?;
    Ok((name, path))
}

/// Moves a typed case out of `limits/`, if the jury answers it or it needs no answer.
pub fn answer_typed_case(
    workspace: &Workspace,
    problem: &Problem,
    name: &str,
    context: &Context,
) -> Result<AddedCase> {
    let unanswered = file_of(&problem.fixtures, &under_limits(name), "in");
    let input = fs_err::read(&unanswered)?;
    let answer = match answer_without_asking(problem, name, None) {
        Some(answer) => answer,
        None => {
            let build = build::build(workspace, problem.jury_programs(), context)?;
            ask_the_jury(&Jury::new(problem, &build)?, problem, &input, context)?
        }
    };
    if let AnswerOrigin::Nobody(_) = answer.origin {
        return Ok(AddedCase { input: unanswered, answer: answer.origin });
    }
    let path = save(&problem.fixtures, name, &input, answer.bytes.as_deref())?;
    fs_err::remove_file(unanswered)?;
    Ok(AddedCase { input: path, answer: answer.origin })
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
    match answer {
        Some(answer) => save_case_files(&[(&answer_path, answer), (&input_path, input)])?,
        None => save_case_files(&[(&input_path, input)])?,
    }
    Ok(input_path)
}

/// The answer, or the lack of one, as far as that is known without the input. Returns `None` if the
/// jury has to be asked.
fn answer_without_asking(
    problem: &Problem,
    name: &str,
    users_answer: Option<Vec<u8>>,
) -> Option<Answer> {
    if users_answer.is_some() {
        return Some(Answer { bytes: users_answer, origin: AnswerOrigin::User });
    }
    let origin = if name.starts_with(LIMITS_FOLDER) {
        AnswerOrigin::Nobody(None)
    } else if name.starts_with(INVALID_FOLDER) || problem.settings.interactor.is_some() {
        AnswerOrigin::NotNeeded
    } else if problem.jury.is_none() && problem.brute_force.is_none() {
        AnswerOrigin::Nobody(None)
    } else {
        return None;
    };
    Some(Answer { bytes: None, origin })
}

fn ask_the_jury(jury: &Jury, problem: &Problem, input: &[u8], context: &Context) -> Result<Answer> {
    let mut sandbox = context.sandbox()?;
    let typed = sandbox.fresh_file("typed.in")?;
    fs_err::write(&typed, input)?;
    let case = judge::prepare(&sandbox, &Case::unnamed(&typed, Expected::MissingAnswer))?;

    let failure = match jury.answer(&mut sandbox, &case, jury.rules.referee_limits())? {
        Reply::Printed(file) => {
            let answered = Case::unnamed(typed, Expected::Answer(CaseFile::new(&file)));
            let Some(rejection) = jury.vet_answer(&mut sandbox, &answered)? else {
                let is_a_copy = problem.is_brute_force_a_copy_of(&problem.solver);
                let origin =
                    if is_a_copy { AnswerOrigin::CopyOfSolver } else { AnswerOrigin::Jury };
                return Ok(Answer { bytes: Some(fs_err::read(file)?), origin });
            };
            Some(rejection)
        }
        Reply::Failed(failure, _) => Some(failure),
        Reply::MissingRole(_) => None,
    };
    Ok(Answer { bytes: None, origin: AnswerOrigin::Nobody(failure) })
}

fn read_input(source: impl Read) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut input)?;
    let max_mib = MAX_INPUT_BYTES >> 20;
    ensure!(input.len() as u64 <= MAX_INPUT_BYTES, "the input is larger than {max_mib} MiB");
    Ok(input)
}

fn under_limits(name: &str) -> String {
    if name.starts_with(LIMITS_FOLDER) { name.to_owned() } else { format!("{LIMITS_FOLDER}{name}") }
}

/// It is too late to refuse once the jury has failed, so a name that is taken gets a number.
fn first_free_under_limits(workspace: &Workspace, problem: &Problem, name: &str) -> String {
    let mut free = under_limits(name);
    let mut number = 1;
    while ensure_free(workspace, &problem.fixtures, &free).is_err() {
        number += 1;
        free = format!("{}-{number}", under_limits(name));
    }
    free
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
