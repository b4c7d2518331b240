//! `cargo xtask bundle`: one file to submit, compiled and judged before it is handed over.

use super::Outcome;
use crate::bundle::{self, Keep, MARKER, Rustc};
use crate::files::{self, Existing};
use crate::judge::{self, Expected};
use crate::terminal::{self, note};
use crate::text::{escape_line, plural};
use crate::workspace::build;
use crate::workspace::{Problem, Workspace, fixtures};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use std::ops::ControlFlow;

/// What Codeforces takes.
const LARGEST_BYTES: usize = 64 << 10;

/// Make one file to submit, and check it
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask bundle join-k -o submit.rs")]
pub struct Args {
    problem: String,
    /// Write to FILE, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<Utf8PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<Outcome> {
    let problem = workspace.problem(&args.problem)?;
    if let Some(path) = args.output.as_ref().filter(|path| path.exists()) {
        let is_bundle = |old: String| old.is_empty() || old.lines().any(|line| line == MARKER);
        ensure!(
            path.is_file() && fs_err::read_to_string(path).is_ok_and(is_bundle),
            "{path} exists and is no bundle, so it is left alone"
        );
    }
    let edition = workspace.problem_package(&problem.name)?.edition.as_str();
    let rustc = Rustc::new()?;

    let (mut source, mut compiled) = (String::new(), Err(String::new()));
    for keep in [Keep::Named, Keep::Reachable, Keep::Everything] {
        source = bundle::bundle(workspace, &problem, keep)?;
        compiled = rustc.compile(&source, edition)?;
        if compiled.is_ok() {
            if keep == Keep::Everything {
                note(
                    "The libraries are kept whole: the bundle did not compile with parts of them left out.",
                );
            }
            break;
        }
    }
    let size = format!("{} bytes ({:.1} KiB)", source.len(), source.len() as f64 / 1024.0);
    let verdict = match compiled {
        Err(message) => Err(format!("CE: the bundle does not compile\n{message}")),
        Ok(_) if source.len() > LARGEST_BYTES => {
            Err(format!("the bundle is {size}, and judges take at most 64 KiB"))
        }
        Ok(program) => check(workspace, &problem, &program)?,
    };
    let checked = match verdict {
        Ok(checked) => checked,
        Err(reason) => {
            note(format!("{}\nNothing was written.", console::strip_ansi_codes(reason.trim_end())));
            return Ok(Outcome::Failure);
        }
    };

    let editions: Vec<_> = ["2021", "2024"]
        .into_iter()
        .filter(|&other| other == edition || rustc.accepts(other))
        .collect();
    match &args.output {
        Some(path) => files::write(path, source.as_bytes(), Existing::Replace)?,
        None => terminal::say(source.trim_end())?,
    }
    note(format!(
        "Bundled {}: {size}, for edition {}; {checked}.",
        problem.name,
        editions.join(" or ")
    ));
    Ok(Outcome::Success)
}

/// What was checked, or else the first failure.
fn check(
    workspace: &Workspace,
    problem: &Problem,
    program: &Utf8Path,
) -> Result<Result<String, String>> {
    let cases = fixtures::find(&problem.fixtures)?.cases;
    if cases.iter().all(|case| case.expected == Expected::Refusal) {
        return Ok(Ok("only compiled, since there are no cases to judge it on".into()));
    }
    let rules = problem.require_rules(&build::build(workspace, problem.referees())?)?;
    let failure = judge::in_order(
        judge::cores(),
        cases.len(),
        |judge, index| Ok((&cases[index], judge.judge(program, &cases[index], &rules)?)),
        |(case, judgement)| {
            Ok(if judgement.is_accepted() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break((case, judgement))
            })
        },
    )?;
    Ok(match failure {
        None => Ok(format!("compiled, and AC on {}", plural(cases.len(), "case"))),
        Some((case, judgement)) => {
            let evidence = terminal::reasons(&judgement) + &terminal::input(&case.input);
            Err(format!(
                "{}: the bundle fails {}{evidence}",
                judgement.verdict,
                escape_line(&case.name)
            ))
        }
    })
}
