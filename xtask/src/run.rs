//! One solver on one input, with the user's own streams.

use crate::caller::Caller;
use crate::import::cases;
use crate::judge::cleaned;
use crate::model::{Executable, Judgement, select};
use crate::sandbox::Sandbox;
use crate::workspace::{Problem, Profile, Workspace};
use crate::{build, platform, text};
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use fs_err::File;
use std::io;
use std::process::{Command, ExitStatus, Stdio};

pub enum Input {
    Standard,
    File(Utf8PathBuf),
    Case(String),
}

pub enum Outcome {
    NotCompiled(Judgement),
    /// With what it wrote to its output file, if it has one.
    Ended(ExitStatus, Vec<u8>),
}

pub fn run(
    workspace: &Workspace,
    problem: &Problem,
    input: Input,
    profile: Profile,
    caller: &Caller,
) -> Result<Outcome> {
    let sandbox = Sandbox::start(&caller.cancel)?;
    let file = match input {
        Input::Standard => None,
        Input::File(path) => Some(path),
        Input::Case(wanted) => Some(input_of(problem, &wanted)?),
    };
    // A pipe can be read only once.
    let file = file.map(|path| {
        if path.is_file() { cleaned(&path, sandbox.scratch.join(".clean")) } else { Ok(path) }
    });
    let mut source = file.transpose()?.map(File::open).transpose()?;
    let solver = problem.solver.in_profile(profile);
    let build = build::build(workspace, [&solver], caller)?;
    let Executable(words) = match build.executable(&solver) {
        Ok(executable) => executable,
        Err(judgement) => return Ok(Outcome::NotCompiled(judgement)),
    };

    let (mut command, files) = (Command::new(&words[0]), problem.settings.files());
    platform::limit(&mut command, problem.settings.memory_limit_mib * 1024);
    // An overflow in `sum` or `pow` is reported at a line of std's, and only this shows the user's.
    command.env("RUST_BACKTRACE", "1");
    if files.input.is_some() || files.output.is_some() {
        command.current_dir(&sandbox.scratch);
    }
    if let Some(name) = &files.input {
        let mut copy = File::create(sandbox.scratch.join(name))?;
        match &mut source {
            Some(file) => io::copy(file, &mut copy)?,
            None => io::copy(&mut io::stdin(), &mut copy)?,
        };
        command.stdin(Stdio::null());
    } else if let Some(file) = source {
        command.stdin(file.into_file());
    }
    let status = command.status().context("cannot start the solver")?;
    let written = files.output.and_then(|name| fs_err::read(sandbox.scratch.join(name)).ok());
    Ok(Outcome::Ended(status, written.unwrap_or_default()))
}

fn input_of(problem: &Problem, wanted: &str) -> Result<Utf8PathBuf> {
    let name = &problem.name;
    ensure!(
        problem.settings.interactor.is_none(),
        "the cases of {name} are for its interactor: play by hand, or use `verify --case`"
    );
    let mut cases = cases::find(&problem.fixtures)?.cases;
    select(&mut cases, wanted, |case| Some(case));
    match &cases[..] {
        [only] => Ok(only.input.clone()),
        [] => bail!("no case's name contains `{wanted}`"),
        many => bail!(
            "`{wanted}` may be any of {}",
            text::list(&Vec::from_iter(many.iter().map(|case| &*case.name)))
        ),
    }
}
