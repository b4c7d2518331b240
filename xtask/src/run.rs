//! Runs one solver on one input, on the user's own terminal.
//!
//! Nothing is judged here and no time limit is set, so that a person can read debug prints or play
//! an interactive problem by hand.

use crate::build::{self, BuildFailure};
use crate::context::Context;
use crate::ui::outcome::Exit;
use crate::ui::terminal::{print_laid_out_remark, print_remark, usage_columns};
use crate::ui::text;
use crate::workspace::{BuildProfile, Problem, Workspace, choose_cases};
use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use judge::{Case, Expected, NamedFiles};
use sandbox::{Job, Limits, Run, Sandbox, Stdin, Termination, Usage};
use std::io::{self, Write};

/// Run a solver with overflow checks, on standard input, a file or a case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask run join-k --case both-colours
  cargo xtask run b big.txt --release")]
pub struct Args {
    /// [default: the one whose folder this is]
    problem: Option<String>,
    /// An input [default: standard input]
    file: Option<Utf8PathBuf>,
    /// The case of this name, or else the one whose name contains it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "file")]
    case: Option<String>,
    /// Build as a judge does
    #[arg(long)]
    release: bool,
}

pub fn main(workspace: &Workspace, mut args: Args, context: &Context) -> Result<Exit> {
    // In `run input.txt`, the one argument is the input. If that lies in a problem's folders, it
    // names the problem too.
    if args.file.is_none()
        && let Some(typed) = &args.problem
        && is_an_input(Utf8Path::new(typed))
    {
        args.file = Some(typed.into());
        let package = workspace.problem_package(typed, &context.silent());
        args.problem = package.ok().map(|package| package.name.to_string());
    }
    let problem = workspace.problem_or_here(args.problem.as_deref(), context)?;
    let input = match (args.case, args.file) {
        (Some(text), _) => RunInput::Case(text),
        (None, Some(path)) => RunInput::File(path),
        (None, None) => RunInput::Stdin,
    };
    let profile = if args.release { BuildProfile::Release } else { BuildProfile::Quick };

    let result = run(workspace, &problem, input, profile, context)?;
    show(&result, profile)?;
    Ok(Exit::success_if(result.is_success()))
}

/// Whether a path is a file, and not one of those that a crate is made of.
fn is_an_input(path: &Utf8Path) -> bool {
    let is_a_source = packages::Language::of(path).is_some();
    path.is_file() && !is_a_source && !matches!(path.extension(), Some("toml" | "md"))
}

/// Where the solver's input comes from.
pub enum RunInput {
    Stdin,
    File(Utf8PathBuf),
    /// The case that this text chooses.
    Case(String),
}

pub enum RunResult {
    NotBuilt(BuildFailure),
    Ended { termination: Termination, usage: Usage, output_file: OutputFile },
}

/// What became of the file to which the problem wants its output written.
pub enum OutputFile {
    /// The problem uses stdout.
    NotUsed,
    Written(Vec<u8>),
    /// The solver did not write the file of this name.
    Missing(String),
}

impl RunResult {
    /// Whether the solver has exited with code 0, and has left its output where it belongs.
    pub fn is_success(&self) -> bool {
        match self {
            Self::NotBuilt(_) | Self::Ended { output_file: OutputFile::Missing(_), .. } => false,
            Self::Ended { termination, .. } => termination.is_success(),
        }
    }
}

/// An input, once it is known to exist.
enum Source {
    /// A case or a regular file. It is prepared just as verify would prepare it.
    Stored(Case),
    /// The terminal or a pipe. It can be read only once, so it reaches the solver as it is.
    Stream(Stdin),
}

fn run(
    workspace: &Workspace,
    problem: &Problem,
    input: RunInput,
    profile: BuildProfile,
    context: &Context,
) -> Result<RunResult> {
    let source = find_source(problem, input)?;
    let solver = problem.solver.without_judge().in_profile(profile);
    let build = build::build(workspace, [&solver], context)?;
    let executable = match build.executable(&solver) {
        Ok(executable) => executable.clone(),
        Err(failure) => return Ok(RunResult::NotBuilt(failure)),
    };

    let sandbox = context.sandbox()?;
    let limits = Limits { memory_kib: problem.settings.memory_limit_mib * 1024, ..Limits::NONE };
    let mut job = sandbox.job("solver", executable, limits);
    job.folder = camino::absolute_utf8(".")?;
    // An overflow inside `sum` or `pow` is reported at a line of std's. This shows the user's too.
    job.variables.push(("RUST_BACKTRACE".into(), "1".into()));

    let named_files = problem.settings.named_files();
    match source {
        Source::Stored(case) => {
            judge::prepare(&sandbox, &case)?.feed(&mut job, &named_files, &sandbox)?;
        }
        Source::Stream(stream) => feed_stream(&mut job, stream, &named_files, &sandbox)?,
    }

    let Run { termination, usage } = sandbox.run_on_terminal(&job)?;
    if let Termination::NotStarted(cause) = termination {
        bail!("cannot start the solver: {cause}");
    }
    let output_file = match (&job.named_output, named_files.output) {
        (Some(file), _) if file.is_file() => OutputFile::Written(fs_err::read(file)?),
        (_, Some(name)) => OutputFile::Missing(name),
        (_, None) => OutputFile::NotUsed,
    };
    Ok(RunResult::Ended { termination, usage, output_file })
}

fn find_source(problem: &Problem, input: RunInput) -> Result<Source> {
    Ok(match input {
        RunInput::Stdin => Source::Stream(Stdin::Inherited),
        RunInput::Case(text) => Source::Stored(find_case(problem, &text)?),
        RunInput::File(path) => {
            // The solver may run in another folder.
            let path = camino::absolute_utf8(path)?;
            if fs_err::metadata(&path)?.is_file() {
                Source::Stored(Case::unnamed(path, Expected::NoAnswerNeeded))
            } else {
                Source::Stream(Stdin::File(path))
            }
        }
    })
}

fn find_case(problem: &Problem, text: &str) -> Result<Case> {
    ensure!(
        problem.settings.interactor.is_none(),
        "the cases of {} are for its interactor: play by hand, or use `verify --case`",
        problem.name
    );
    let suite = packages::load_fixtures(&problem.fixtures, &problem.settings)?;
    let case = match choose_cases(&suite.cases, text)[..] {
        [] => bail!("no case's name contains `{text}`"),
        [case] => case.clone(),
        ref cases => {
            let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
            bail!("`{text}` may be any of {}", text::list(&names));
        }
    };
    // Part of an input would give an output that looks right.
    ensure!(
        !matches!(case.expected, Expected::Malformed(_)),
        "`{}` is not a usable case; `verify --case` says why",
        case.name
    );
    Ok(case)
}

fn feed_stream(
    job: &mut Job,
    stream: Stdin,
    named_files: &NamedFiles,
    sandbox: &Sandbox,
) -> Result<()> {
    if named_files.input.is_none() {
        job.stdin = stream;
        return Ok(named_files.set_up_folder(job, sandbox)?);
    }
    // The solver wants a file, so the stream has to be read to its end first.
    let stored = sandbox.fresh_file("typed.in")?;
    store_stream(&stream, &stored)?;
    let case = Case::unnamed(stored, Expected::NoAnswerNeeded);
    Ok(judge::prepare(sandbox, &case)?.feed(job, named_files, sandbox)?)
}

fn store_stream(stream: &Stdin, path: &Utf8Path) -> io::Result<u64> {
    let mut file = fs_err::File::create(path)?;
    match stream {
        Stdin::File(pipe) => io::copy(&mut fs_err::File::open(pipe)?, &mut file),
        Stdin::Inherited => io::copy(&mut io::stdin(), &mut file),
        Stdin::Empty => Ok(0),
    }
}

fn show(result: &RunResult, profile: BuildProfile) -> Result<()> {
    let (termination, usage, output_file) = match result {
        RunResult::Ended { termination, usage, output_file } => (termination, usage, output_file),
        RunResult::NotBuilt(failure) => {
            print_remark(failure);
            return Ok(());
        }
    };
    match output_file {
        OutputFile::NotUsed => {}
        // It stands in for the solver's stdout, which is not escaped either.
        OutputFile::Written(bytes) => io::stdout().write_all(bytes)?,
        OutputFile::Missing(name) => print_remark(format!(
            "the solver did not write {name}; io-util's buffered_files and run_files read and write the judge's files"
        )),
    }
    // A solver that exits by itself has said why.
    if !matches!(termination, Termination::Exited(_)) {
        print_remark(format!("the solver {termination}"));
    }
    let build = if profile == BuildProfile::Quick { ", unoptimised" } else { "" };
    print_laid_out_remark(&format!("{}{build}", usage_columns(*usage)));
    Ok(())
}
