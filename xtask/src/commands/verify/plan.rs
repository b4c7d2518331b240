//! Everything that a verify will do, in the order in which it is reported.

use super::Args;
use crate::model::Case;
use crate::workspace::build::Program;
use crate::workspace::{Problem, Workspace, fixtures};
use anyhow::{Result, bail, ensure};
use camino::Utf8Path;
use std::str::FromStr;

pub enum Task<'a> {
    Case(&'a Problem, Case),
    /// A known-wrong solution, which one of the problem's cases must reject.
    Wrong {
        problem: &'a Problem,
        name: &'a str,
        program: &'a Program,
    },
    /// Something wrong with the fixtures themselves.
    Fault {
        problem: String,
        case: Option<String>,
        reason: String,
    },
}

impl Task<'_> {
    pub fn programs(&self) -> Vec<&Program> {
        match self {
            Self::Case(problem, _) => problem.referees().chain([&problem.solver]).collect(),
            Self::Wrong { problem, program, .. } => problem.referees().chain([*program]).collect(),
            Self::Fault { .. } => Vec::new(),
        }
    }

    pub fn problem(&self) -> &str {
        match self {
            Self::Case(problem, _) | Self::Wrong { problem, .. } => &problem.name,
            Self::Fault { problem, .. } => problem,
        }
    }

    pub fn case(&self) -> Option<&str> {
        match self {
            Self::Case(_, case) => Some(&case.name),
            Self::Wrong { .. } => None,
            Self::Fault { case, .. } => case.as_deref(),
        }
    }
}

pub fn problems(workspace: &Workspace, args: &Args) -> Result<Vec<Problem>> {
    if let Some(folder) = &args.fixtures {
        ensure!(args.problems.len() == 1, "--fixtures judges one problem: name exactly one");
        ensure!(folder.is_dir(), "--fixtures: {folder} is not a folder");
    }
    let mut problems = if args.problems.is_empty() { workspace.problems()? } else { Vec::new() };
    for name in &args.problems {
        let problem = workspace.problem(name)?;
        problems.retain(|earlier| earlier.name != problem.name);
        problems.push(problem);
    }
    ensure!(
        !problems.is_empty(),
        "{} has no problems; add one with `cargo xtask new NAME`",
        workspace.root
    );
    Ok(problems)
}

pub fn tasks<'a>(
    workspace: &Workspace,
    problems: &'a [Problem],
    args: &Args,
) -> Result<Vec<Task<'a>>> {
    let mut tasks = Vec::new();
    for problem in problems {
        tasks.extend(tasks_of(workspace, problem, args)?);
    }
    if args.problems.is_empty() {
        tasks.extend(workspace.unowned_fixtures()?.into_iter().map(|problem| {
            let reason =
                format!("no crate with [package.metadata.problem] owns fixtures/{problem}");
            Task::Fault { problem, case: None, reason }
        }));
    }
    if let Some(wanted) = &args.case {
        select(&mut tasks, wanted);
        ensure!(!tasks.is_empty(), "no case's name contains `{wanted}`");
    }
    // A shard is one stretch of the list, so that it builds only the problems in that stretch.
    if let Some(Shard { index, count }) = args.shard {
        let boundary =
            |index: u32| (tasks.len() as u64 * u64::from(index)).div_ceil(count.into()) as usize;
        tasks = tasks.drain(boundary(index - 1)..boundary(index)).collect();
    }
    Ok(tasks)
}

/// Keeps the case that has this name or this file, or else those whose names contain the text.
fn select(tasks: &mut Vec<Task>, wanted: &str) {
    let file = Utf8Path::new(wanted).canonicalize_utf8().ok();
    let wanted = if cfg!(windows) { wanted.replace('\\', "/") } else { wanted.into() };
    let is_exact = |task: &Task| match task {
        Task::Case(_, case) if file.is_some() && case.input.canonicalize_utf8().ok() == file => {
            true
        }
        _ => task
            .case()
            .is_some_and(|name| name == wanted || wanted.strip_suffix(".in") == Some(name)),
    };
    match tasks.iter().any(is_exact) {
        true => tasks.retain(is_exact),
        false => tasks.retain(|task| task.case().is_some_and(|name| name.contains(&wanted))),
    }
}

fn tasks_of<'a>(workspace: &Workspace, problem: &'a Problem, args: &Args) -> Result<Vec<Task<'a>>> {
    let folder = camino::absolute_utf8(args.fixtures.as_ref().unwrap_or(&problem.fixtures))?;
    let found = fixtures::find(&folder)?;
    let fault = |case, reason| Task::Fault { problem: problem.name.clone(), case, reason };

    let has_cases = found.proves_anything();
    let mut tasks: Vec<_> = found.cases.into_iter().map(|case| Task::Case(problem, case)).collect();
    tasks.extend(problem.faults.iter().map(|reason| fault(None, reason.clone())));
    if !has_cases {
        let folder = workspace.relative(&folder);
        tasks
            .push(fault(None, format!("there are no cases: put NAME.in and NAME.ans in {folder}")));
    } else if args.fixtures.is_none() {
        tasks.extend(problem.wrong.iter().map(|(name, program)| Task::Wrong {
            problem,
            name,
            program,
        }));
    }
    Ok(tasks)
}

#[derive(Clone, Copy)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => bail!("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}
