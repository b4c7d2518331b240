//! `cargo xtask stress`: the smallest input on which a solution and the jury disagree.

use super::Outcome;
use crate::caller::Caller;
use crate::report;
use crate::stress::{Event, Options, Sizes, stress};
use crate::workspace::Workspace;
use anyhow::Result;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;

/// Try random inputs against the jury, and shrink the first failure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress join-k
  cargo xtask stress rbs-game --solution editorial")]
pub struct Args {
    /// [default: the one whose folder this is]
    problem: Option<String>,
    /// Draw every size at its top, and look only at time, memory and crashes
    #[arg(long)]
    largest: bool,
    /// The same seed gives the same inputs everywhere [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try [default: 2000, or as many as fit in 6 seconds]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroUsize>,
    /// Try wrong/WRONG_NAME.rs in place of the solver, and save nothing
    #[arg(long, value_name = "WRONG_NAME")]
    solution: Option<String>,
}

pub fn run(workspace: &Workspace, args: Args, caller: &Caller) -> Result<Outcome> {
    let problem = workspace.problem_or_here(args.problem.as_deref())?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let sizes = if args.largest { Sizes::Largest } else { Sizes::Growing };
    let options = Options { seed, sizes, runs: args.runs, solution: args.solution };
    let report = |event: Event| report::stress::event(workspace, &problem, &options, event);
    stress(workspace, &problem, &options, caller, report).map(Outcome::from)
}
