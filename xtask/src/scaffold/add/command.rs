//! `cargo xtask add`: a case or another program, for a problem that exists.

use super::case::{add_case, read_within_limit};
use super::program::{ExtraProgram, add_program};
use crate::context::Context;
use crate::scaffold::report;
use crate::ui::outcome::Exit;
use crate::ui::terminal;
use crate::workspace::Workspace;
use anyhow::{Context as _, Result, ensure};
use camino::Utf8PathBuf;

/// Give a problem a case, a jury, a checker, a brute force or a known-wrong solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask add two-sum jury
  cargo xtask add two-sum wrong overflow")]
pub struct Args {
    problem: String,
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// Start jury/main.rs from the template
    #[command(after_help = "Example: cargo xtask add two-sum jury")]
    Jury,
    /// Start jury/checker.rs, for a problem with many right answers
    #[command(after_help = "Example: cargo xtask add two-sum checker")]
    Checker,
    /// Keep the solver as it is now in brute.rs, to answer stress's inputs
    #[command(after_help = "Example: cargo xtask add two-sum brute-force")]
    BruteForce,
    /// Save standard input as a case, with the jury's answer if there is a jury
    #[command(after_help = "Example: cargo xtask add two-sum case edge < edge.txt")]
    Case {
        name: String,
        /// Take the answer from FILE
        #[arg(long, value_name = "FILE")]
        answer: Option<Utf8PathBuf>,
        /// Take TEXT for the answer
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "answer")]
        expect: Option<String>,
    },
    /// Start wrong/NAME.rs as a copy of the solver
    #[command(after_help = "Example: cargo xtask add two-sum wrong overflow")]
    Wrong { name: String },
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let package = workspace.problem_package(&args.problem, context)?;
    let program = match &args.what {
        What::Jury => ExtraProgram::Jury,
        What::Checker => ExtraProgram::Checker,
        What::BruteForce => ExtraProgram::BruteForce,
        What::Wrong { name } => ExtraProgram::Wrong(name),
        What::Case { name, answer, expect } => {
            let problem = workspace.problem_named(&package.name)?;
            let answer = match (answer, expect) {
                (Some(file), _) => {
                    let bytes = read_within_limit(fs_err::File::open(file)?);
                    Some(bytes.with_context(|| format!("cannot read {file}"))?)
                }
                (None, Some(text)) => {
                    // That is what `--expect "$(command)"` gives if the command has failed.
                    ensure!(
                        !text.trim().is_empty(),
                        "--expect is empty; if an empty answer is right, give an empty --answer FILE"
                    );
                    Some(format!("{}\n", text.trim_end_matches('\n')).into_bytes())
                }
                (None, None) => None,
            };
            let input = terminal::typed_input();
            let case = add_case(workspace, &problem, name, input, answer, context)?;
            report::show_new_case(workspace, &problem.name, &case)?;
            return Ok(Exit::Success);
        }
    };
    // The copy would be of the solver, and not of the solution that was named. A problem that does not load
    // may lack the very program that is being added.
    if let (ExtraProgram::BruteForce | ExtraProgram::Wrong(_), Ok(problem)) =
        (program, workspace.problem(&args.problem, &context.silent()))
    {
        problem.require_own_solver()?;
    }
    let path = add_program(workspace, package, program)?;
    report::show_new_program(workspace, &package.name, program, &path)?;
    Ok(Exit::Success)
}
