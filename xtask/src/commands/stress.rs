//! `cargo xtask stress`: the smallest input on which a solution and the jury disagree.

use super::{Outcome, compile};
use crate::judge::{self};
use crate::jury::{Explanation, Jury, MissingRole};
use crate::model::{Judgement, Topic, Verdict};
use crate::stress::{self, Failure, Stress, Trial};
use crate::terminal::{self, Progress, badge, field, say};
use crate::text::{escape, excerpt, plural, quote};
use crate::workspace::Workspace;
use anyhow::Result;
use console::style;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Without `--runs`, whichever of these comes first ends the search.
const DEFAULT_RUNS: usize = 2000;
const DEFAULT_TIME: Duration = Duration::from_secs(6);

/// Try random inputs against the jury, and shrink the first failure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress join-k
  cargo xtask stress rbs-game --solution editorial")]
pub struct Args {
    problem: String,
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

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    let jury = problem.jury()?;
    let program =
        args.solution.as_ref().map_or(Ok(&problem.solver), |name| problem.wrong_solution(name))?;
    let binaries = compile(workspace, [jury, program])?;
    let solution = match binaries.get(program) {
        Ok(solution) => solution,
        Err(message) => {
            let judgement = Judgement::not_compiled(Verdict::CompileError, &program.name, message);
            say(format!(
                "{}  {}{}",
                badge(judgement.verdict),
                program.name,
                terminal::reasons(&judgement)
            ))?;
            return Ok(Outcome::Failure);
        }
    };
    let rules = problem.require_rules(&binaries)?;
    let stress =
        Stress { jury: Jury { program: binaries.require(jury)?, rules: &rules }, solution };

    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let Some((runs, mut failure)) = search(&stress, seed, args.runs)? else {
        return Ok(Outcome::Success);
    };

    let found_bytes = failure.input.len();
    let solution_failed = failure.judgement.verdict != Verdict::JudgeError;
    if solution_failed {
        let progress =
            Progress::new(format!("shrinking input {runs} of seed {seed}"), stress::BUDGET);
        failure = stress.shrink(failure, || progress.step())?;
    }
    let shrunk = (failure.input.len() < found_bytes)
        .then(|| format!(", shrunk from {found_bytes} bytes to {}", failure.input.len()));
    let mut report = format!(
        "{}  {} on input {runs}{}",
        badge(failure.judgement.verdict),
        program.name,
        shrunk.unwrap_or_default()
    );
    report += &evidence(&failure);
    let solution = args
        .solution
        .as_ref()
        .map(|name| format!(" --solution {}", quote(name)))
        .unwrap_or_default();
    report += &field(
        "repeat",
        &format!("cargo xtask stress {}{solution} --seed {seed} --runs {runs}", problem.name),
    );
    if solution_failed && args.solution.is_none() {
        report += &field("saved", &workspace.relative(&failure.save(&problem.fixtures)?));
    }
    if solution_failed {
        report += &explanation(&stress.jury, &failure)?;
    }
    say(report)?;
    Ok(Outcome::Failure)
}

/// The first failure, with the number of runs that it took. If there is none, says so.
fn search(
    stress: &Stress,
    seed: u64,
    runs: Option<NonZeroUsize>,
) -> Result<Option<(usize, Failure)>> {
    let most = runs.map_or(DEFAULT_RUNS, NonZeroUsize::get);
    let (progress, started) = (Progress::new("stressing", most), Instant::now());
    let (mut passed, mut different) = (0, HashSet::new());
    let failure = judge::in_order(
        &Default::default(),
        judge::cores(),
        most,
        |judge, run| stress.trial(judge, seed, run),
        |trial| {
            match trial {
                Trial::Failed(failure) => return Ok(ControlFlow::Break(Some(failure))),
                Trial::Passed(digest) => different.insert(digest),
            };
            passed += 1;
            progress.step();
            let out_of_time = runs.is_none() && started.elapsed() > DEFAULT_TIME;
            Ok(if out_of_time { ControlFlow::Break(None) } else { ControlFlow::Continue(()) })
        },
    )?;
    drop(progress);
    if let Some(failure) = failure.flatten() {
        return Ok(Some((passed + 1, *failure)));
    }

    let (inputs, seconds) = (plural(passed, "input"), started.elapsed().as_secs_f64());
    say(format!(
        "{} {inputs} ({} different) from seed {seed}",
        style("Passed:").green().bold(),
        different.len()
    ))?;
    terminal::note(format!("{seconds:.1} s, {:.0} inputs a second", passed as f64 / seconds));
    if runs.is_none() && passed < stress::RAMP {
        terminal::note(format!(
            "warning: time ran out before inputs reached full size; use --runs {}",
            stress::RAMP
        ));
    }
    if passed > 1 && different.len() == 1 {
        terminal::note(
            "warning: the generator gave the same input every time; take all its choices from `draw`",
        );
    }
    Ok(None)
}

fn evidence(failure: &Failure) -> String {
    let texts = [
        ("input", Some(&failure.input)),
        ("answer", failure.answer.as_ref()),
        ("output", failure.output.as_ref()),
    ];
    let shown = |(label, bytes): (&str, Option<&Vec<u8>>)| Some(field(label, &excerpt(bytes?, 30)));
    let mut judgement = failure.judgement.clone();
    // Two answers of one line each need no word on where they differ.
    let is_plain = judgement.says(Topic::Expected).is_some()
        && failure.answer.as_ref().is_some_and(|answer| !excerpt(answer, 2).contains('\n'));
    judgement.notes.retain(|(topic, _)| match topic {
        Topic::Input => false,
        Topic::Reason | Topic::Expected | Topic::Found => !is_plain,
        _ => true,
    });
    texts.into_iter().filter_map(shown).collect::<String>() + &terminal::reasons(&judgement)
}

fn explanation(jury: &Jury, failure: &Failure) -> Result<String> {
    let Explanation { drawing, trouble } = match jury.explain(&failure.input[..]) {
        Err(error) if error.is::<MissingRole>() => return Ok(String::new()),
        explanation => explanation?,
    };
    let picture = terminal::picture(&drawing[..drawing.len().min(64 << 10)]);
    Ok(format!("\n\n{picture}{}", escape(trouble.unwrap_or_default())))
}
