//! A bundle is handed over only once it has been compiled and judged.

use super::rustc::Rustc;
use super::{Keep, assemble};
use crate::caller::Caller;
use crate::import::cases;
use crate::model::{Case, Judgement, Rules};
use crate::workspace::{Problem, Workspace};
use crate::{build, judge};
use anyhow::Result;
use std::ops::ControlFlow;

/// What Codeforces takes.
const LARGEST_BYTES: usize = 64 << 10;

pub struct Bundle {
    pub source: String,
    pub keep: Keep,
    /// Those in which it compiles.
    pub editions: Vec<&'static str>,
    /// How many it passed. With none, it was only compiled.
    pub cases: usize,
}

pub enum Refusal {
    TooLarge { bytes: usize },
    NotCompiled { message: String },
    Failed { case: String, judgement: Judgement },
}

/// The smallest bundle that passes, or else what is wrong with the smallest that compiles.
pub fn bundle(
    workspace: &Workspace,
    problem: &Problem,
    caller: &Caller,
) -> Result<Result<Bundle, Refusal>> {
    let suite = cases::find(&problem.fixtures)?;
    suite.notes.iter().for_each(|note| caller.note(format!("note: {note}")));
    let cases = suite.into_evidence();
    let build = build::build(workspace, problem.referees(), caller)?;
    let rules = build.rules(problem)?;
    let mut rustc = Rustc::new(problem.solver.package.edition.as_str(), &caller.cancel)?;

    let mut refusal = Refusal::NotCompiled { message: String::new() };
    for keep in [Keep::Named, Keep::Reachable, Keep::Everything] {
        let source = assemble(workspace, problem, keep)?;
        let Some(found) = fault(&source, &mut rustc, &cases, &rules, caller)? else {
            return Ok(Ok(Bundle {
                source,
                keep,
                editions: rustc.editions()?,
                cases: cases.len(),
            }));
        };
        if let Refusal::NotCompiled { .. } = refusal {
            refusal = found;
        }
        // Keeping more cannot help here.
        if matches!(&refusal, Refusal::TooLarge { .. }) {
            break;
        }
    }
    Ok(Err(refusal))
}

fn fault(
    source: &str,
    rustc: &mut Rustc,
    cases: &[Case],
    rules: &Rules,
    caller: &Caller,
) -> Result<Option<Refusal>> {
    let program = match rustc.compile(source)? {
        Err(message) => return Ok(Some(Refusal::NotCompiled { message })),
        Ok(_) if source.len() > LARGEST_BYTES => {
            return Ok(Some(Refusal::TooLarge { bytes: source.len() }));
        }
        Ok(program) => program,
    };
    judge::in_order(
        &caller.cancel,
        judge::cores(),
        cases.len(),
        |judge, index| Ok((&cases[index].name, judge.judge(&program, &cases[index], rules)?)),
        |(case, judgement)| {
            Ok(match judgement.is_accepted() {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(Refusal::Failed { case: case.clone(), judgement }),
            })
        },
    )
}
