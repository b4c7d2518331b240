//! Adds a case. Its answer comes from the user or the jury, and never from the solver.

use crate::build;
use crate::caller::Caller;
use crate::files::{self, Existing};
use crate::judge::cleaned;
use crate::jury::{Jury, MissingRole, Reply};
use crate::model::settings::is_file_name;
use crate::sandbox::Sandbox;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use fs_err as fs;
use std::io::Read;

const LARGEST_BYTES: u64 = 256 << 20;

pub enum Answer {
    Given,
    FromJury,
    /// It is invalid, or an interactor rules on it.
    NotNeeded,
    Unknown,
}

/// Returns the input's path.
pub fn add_case(
    workspace: &Workspace,
    problem: &Problem,
    name: &str,
    source: impl Read,
    given: Option<&Utf8Path>,
    caller: &Caller,
) -> Result<(Utf8PathBuf, Answer)> {
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(
        name.split('/').all(|step| is_file_name(step) && !files::is_litter(step)),
        "`{name}` cannot name a case"
    );
    let ensure_free = |name: &str| {
        for path in ["in", "ans", "out"].map(|kind| problem.fixtures.join(format!("{name}.{kind}")))
        {
            ensure!(!path.exists(), "{} is there already", workspace.relative(&path));
        }
        Ok(())
    };
    // All that can fail comes before the input is typed.
    ensure_free(name)?;
    let given = given.map(fs::read).transpose()?;
    let has_no_answer = ["invalid/", "limits/"].iter().any(|folder| name.starts_with(folder));
    let needs_jury = given.is_none() && !has_no_answer && problem.settings.interactor.is_none();
    let build = build::build(
        workspace,
        problem.jurors().chain(problem.referees()).filter(|_| needs_jury),
        caller,
    )?;
    let jury = needs_jury.then(|| Jury::of(problem, &build)).transpose()?;

    let mut input = Vec::new();
    source.take(LARGEST_BYTES + 1).read_to_end(&mut input)?;
    ensure!(
        input.len() as u64 <= LARGEST_BYTES,
        "the input is larger than {} MiB",
        LARGEST_BYTES >> 20
    );
    let (answer, origin) = match (given, jury) {
        (Some(answer), _) => (Some(answer), Answer::Given),
        (_, Some(jury)) => ask(&jury, &input, caller)?
            .map_or((None, Answer::Unknown), |answer| (Some(answer), Answer::FromJury)),
        _ if name.starts_with("limits/") => (None, Answer::Unknown),
        _ => (None, Answer::NotNeeded),
    };
    let name = if matches!(origin, Answer::Unknown) && !has_no_answer {
        format!("limits/{name}")
    } else {
        name.into()
    };
    ensure_free(&name)?;
    let path = problem.fixtures.join(format!("{name}.in"));
    fs::create_dir_all(path.with_file_name(""))?;
    answer
        .map(|answer| files::write(&path.with_extension("ans"), &answer, Existing::Keep))
        .transpose()?;
    files::write(&path, &input, Existing::Keep).map(|()| (path, origin))
}

fn ask(jury: &Jury, input: &[u8], caller: &Caller) -> Result<Option<Vec<u8>>> {
    let mut sandbox = Sandbox::start(&caller.cancel)?;
    let typed = sandbox.scratch.join("typed");
    fs::write(&typed, input)?;
    let clean = cleaned(&typed, sandbox.scratch.join("clean.in"))?;
    match jury.answer(&mut sandbox, &clean, jury.rules.jury_limits()) {
        Ok(Reply { output, fault: None }) => return Ok(Some(fs::read(output)?)),
        Ok(Reply { fault: Some(fault), .. }) => caller.note(fault.to_string()),
        Err(error) if error.is::<MissingRole>() => {}
        Err(error) => return Err(error),
    }
    Ok(None)
}
