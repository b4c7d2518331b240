//! Has the jury draw an input, to show why its answer is right. No solver is built or run.

use crate::build;
use crate::context::Context;
use crate::jury::{Drawing, Explanation, Jury, last_words};
use crate::ui::outcome::Exit;
use crate::ui::terminal::{self, picture, print_result};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, bail};
use camino::Utf8PathBuf;
use fs_err::File;
use std::io::Read;

/// Have the jury show why each answer is right
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask explain join-k fixtures/join-k/both-colours.in")]
pub struct Args {
    problem: String,
    /// An input [default: standard input]
    file: Option<Utf8PathBuf>,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let problem = workspace.problem(&args.problem, context)?;
    let input: Box<dyn Read> = match &args.file {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(terminal::typed_input()),
    };
    show_explanation(&explain(workspace, &problem, input, context)?)?;
    Ok(Exit::Success)
}

fn explain(
    workspace: &Workspace,
    problem: &Problem,
    input: impl Read,
    context: &Context,
) -> Result<Explanation> {
    // Whatever can fail comes first, since the input may be typed by hand.
    problem.require_jury()?;
    let build = build::build(workspace, problem.jury_programs(), context)?;
    let jury = Jury::new(problem, &build)?;
    match jury.explain(&mut context.sandbox()?, input)? {
        Drawing::Drawn(explanation) => Ok(explanation),
        Drawing::MissingRole(missing) => Err(missing.into()),
    }
}

/// Shows the jury's picture for `explain`. If the jury did not finish it, that is an error.
fn show_explanation(explanation: &Explanation) -> Result<()> {
    if !explanation.drawing.is_empty() {
        print_result(picture(&explanation.drawing))?;
    }
    if let Some(failure) = &explanation.failure {
        bail!(last_words(failure));
    }
    Ok(())
}
