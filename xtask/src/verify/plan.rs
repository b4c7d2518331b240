//! Everything that a verify will do, in the order in which it is reported.

use super::snapshot::Policy;
use crate::files;
use crate::import::{Packages, cases};
use crate::model::{Case, Suite, select};
use crate::workspace::{Problem, Profile, Program, Workspace};
use anyhow::{Context, Result, bail, ensure};
use camino::Utf8PathBuf;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// The judge's build is worth waiting for once a case takes longer than this.
const QUICK_MS: u64 = 300;

pub enum Mode {
    /// Known-wrong solutions too.
    Full,
    /// The solver alone, starting with this case.
    Live { first: Option<String> },
    /// The same on the quick build, up to the first failure. It says nothing of time and memory.
    Quick { first: Option<String> },
}

pub struct Options {
    pub mode: Mode,
    /// With none, all are judged.
    pub problems: Vec<String>,
    pub case: Option<String>,
    /// In place of the problem's own.
    pub fixtures: Option<Utf8PathBuf>,
    pub snapshots: Policy,
    pub jobs: Option<NonZeroUsize>,
    pub shard: Option<Shard>,
}

pub enum Task<'a> {
    Case(&'a Problem, &'a Case),
    /// A known-wrong solution, which one of the suite's cases must reject.
    Wrong {
        problem: &'a Problem,
        suite: &'a Suite,
        name: &'a str,
        program: &'a Program,
    },
    /// It has no case that proves anything. In a round it is built all the same, to show its errors.
    Untested {
        problem: &'a Problem,
        program: Option<&'a Program>,
    },
    /// Something wrong with a problem as a whole.
    Fault {
        problem: String,
        reason: String,
    },
}

impl Task<'_> {
    pub fn programs(&self) -> Vec<&Program> {
        match self {
            Self::Case(problem, _) => problem.referees().chain([&problem.solver]).collect(),
            Self::Wrong { problem, program, .. } => problem.referees().chain([*program]).collect(),
            Self::Untested { program, .. } => Vec::from_iter(*program),
            Self::Fault { .. } => Vec::new(),
        }
    }

    pub fn problem(&self) -> &str {
        match self {
            Self::Case(problem, _)
            | Self::Wrong { problem, .. }
            | Self::Untested { problem, .. } => &problem.name,
            Self::Fault { problem, .. } => problem,
        }
    }

    pub fn case(&self) -> Option<&str> {
        match self {
            Self::Case(_, case) => Some(&case.name),
            _ => None,
        }
    }
}

/// `package` stands in for the problem's own fixtures.
pub fn problems(
    workspace: &Workspace,
    options: &Options,
    package: Option<&Packages>,
) -> Result<Vec<(Problem, Suite)>> {
    let mut problems = if options.problems.is_empty() { workspace.problems()? } else { Vec::new() };
    for name in &options.problems {
        for problem in workspace.problem_or_contest(name)? {
            problems.retain(|earlier| earlier.name != problem.name);
            problems.push(problem);
        }
    }
    let root = &workspace.root;
    ensure!(!problems.is_empty(), "{root} has no problems; add one with `cargo xtask new NAME`");
    ensure!(
        package.is_none() || problems.len() == 1,
        "--fixtures judges one problem: name exactly one"
    );
    let with_cases = |mut problem: Problem| {
        if let Mode::Quick { .. } = options.mode {
            problem.solver = problem.solver.in_profile(Profile::Quick);
            problem.settings.time_limit_ms = problem.settings.time_limit_ms.min(QUICK_MS);
        }
        let Some((package, path)) = package.zip(options.fixtures.as_ref()) else {
            let mut suite = cases::find(&problem.fixtures)?;
            if suite.has_validator && problem.settings.referees().next().is_none() {
                suite.notes.push(
                    "the package's own validator is not used here; `new --from` takes it along"
                        .into(),
                );
            }
            return Ok((problem, suite));
        };
        let (suite, settings, sources) =
            package.only().with_context(|| format!("--fixtures: {path}"))?;
        problem.borrow_referees(&settings, &sources);
        problem.fixtures = camino::absolute_utf8(path)?;
        Ok((problem, suite))
    };
    problems.into_iter().map(with_cases).collect()
}

pub fn tasks<'a>(
    workspace: &Workspace,
    problems: &'a [(Problem, Suite)],
    options: &Options,
) -> Result<Vec<Task<'a>>> {
    let mut tasks = Vec::new();
    for (problem, suite) in problems {
        let fault = |reason| Task::Fault { problem: problem.name.clone(), reason };
        tasks.extend(suite.cases.iter().map(|case| Task::Case(problem, case)));
        tasks.extend(problem.faults.iter().cloned().map(fault));
        if !suite.proves_anything(&problem.settings) {
            let program = Some(&problem.solver).filter(|_| !matches!(options.mode, Mode::Full));
            tasks.push(Task::Untested { problem, program });
        } else if options.fixtures.is_none() && matches!(options.mode, Mode::Full) {
            let wrong = problem.wrong.iter();
            tasks.extend(wrong.map(|(name, program)| Task::Wrong {
                problem,
                suite,
                name,
                program,
            }));
        }
    }
    if options.problems.is_empty() {
        tasks.extend(unowned_fixtures(workspace)?);
    }
    if let Some(wanted) = &options.case {
        select(
            &mut tasks,
            wanted,
            |task| if let Task::Case(_, case) = task { Some(case) } else { None },
        );
        ensure!(!tasks.is_empty(), "no case's name contains `{wanted}`");
    }
    if let Mode::Live { first } | Mode::Quick { first } = &options.mode {
        tasks.sort_by_key(|task| first.is_none() || task.case() != first.as_deref());
    }
    // A shard is one stretch of the list, so that it builds only the problems in that stretch.
    if let Some(Shard { index, count }) = options.shard {
        let boundary =
            |index: u32| (tasks.len() as u64 * u64::from(index)).div_ceil(count.into()) as usize;
        tasks = tasks.drain(boundary(index - 1)..boundary(index)).collect();
    }
    Ok(tasks)
}

/// Fixture folders that no problem owns, which would otherwise never be judged.
fn unowned_fixtures(workspace: &Workspace) -> Result<Vec<Task<'static>>> {
    let mut faults = Vec::new();
    let owned: HashSet<_> =
        workspace.problem_packages().map(|package| package.name.as_str()).collect();
    for name in
        files::names_in(&workspace.fixtures())?.into_iter().filter(|name| !owned.contains(&**name))
    {
        if name.ends_with(".in")
            || !cases::find(&workspace.fixtures().join(&name))?.cases.is_empty()
        {
            let reason = format!("no crate with [package.metadata.problem] owns fixtures/{name}");
            faults.push(Task::Fault { problem: name, reason });
        }
    }
    Ok(faults)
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
