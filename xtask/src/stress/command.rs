//! `cargo xtask stress`: the smallest input on which a solution and the jury disagree.

use super::report::StressReport;
use super::search::{StressOptions, StressResult, new_seed, stress};
use crate::context::Context;
use crate::jury::Sizes;
use crate::ui::outcome::Exit;
use crate::workspace::Workspace;
use anyhow::Result;
use std::num::NonZeroUsize;

/// Try random inputs against the jury, and shrink the first failure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress join-k
  cargo xtask stress rbs-game --solution editorial")]
pub struct Args {
    /// [default: the one whose folder this is]
    problem: Option<String>,
    /// Draw every size at its top, and look only at time, memory, crashes and overflows
    #[arg(long)]
    largest: bool,
    /// The same seed gives the same inputs everywhere [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try [default: 10000, or as many as fit in 6 seconds]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Try wrong/WRONG_NAME.rs in place of the solver, and save nothing
    #[arg(long, value_name = "WRONG_NAME")]
    solution: Option<String>,
}

pub fn main(workspace: &Workspace, args: Args, context: &Context) -> Result<Exit> {
    let mut problem = workspace.problem_or_here(args.problem.as_deref(), context)?;
    if let Some(name) = &args.solution {
        let solution = problem.wrong_solution(name)?.clone();
        problem.set_solution(workspace, &solution);
    }
    let options = StressOptions {
        seed: args.seed.unwrap_or_else(new_seed),
        sizes: if args.largest { Sizes::Largest } else { Sizes::Growing },
        runs: args.runs,
        wrong_solution: args.solution,
    };
    let report = StressReport { workspace, problem: &problem, options: &options };
    let result = stress(workspace, &problem, &options, context, &|event| report.show(event))?;
    Ok(Exit::success_if(result == StressResult::AllPassed))
}
