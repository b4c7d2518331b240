//! A solver and its libraries as one file, which is proved to be the same program and then judged.

mod assemble;
mod crates;
mod layout;
mod macros;
mod profile;
mod prove;
mod prune;
mod relocate;
mod rustc;

pub use prove::Pruning;

use crate::caller::Caller;
use crate::import::cases;
use crate::model::{Case, Executable, Expected, Judgement, Rules};
use crate::workspace::{Problem, Workspace};
use crate::{build, judge};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use crates::{Crate, Supply};
use profile::Profile;
use prove::{Proved, Prover};
use rustc::Rustc;
use std::ops::ControlFlow;

/// Parts the solver from its libraries, and marks a file as safe to overwrite.
const MARKER: &str = "// Bundled by `cargo xtask bundle`.";

/// The module that holds the libraries.
const HOME: &str = "bundled";

pub struct Bundle {
    pub source: String,
    pub judge: String,
    pub pruning: Pruning,
    /// Those in which it was compiled and judged.
    pub editions: Vec<&'static str>,
    /// How many it was judged on.
    pub cases: usize,
    /// Why it should not be submitted.
    pub faults: Vec<Fault>,
}

pub enum Fault {
    TooLarge { limit: usize },
    Failed { case: String, judgement: Judgement },
}

/// An inner `Err` is the compiler's message. `judge` names a profile in place of the URL's.
pub fn bundle(
    workspace: &Workspace,
    problem: &Problem,
    judge: Option<&str>,
    caller: &Caller,
) -> Result<Result<Bundle, String>> {
    let profile = Profile::choose(workspace, judge, &problem.settings.url)?;
    let suite = cases::find(&problem.fixtures)?;
    suite.notes.iter().for_each(|note| caller.note(format!("note: {note}")));
    // verify has shown the compiler's warnings.
    let quiet = Caller { lends_terminal: caller.lends_terminal, ..caller.deaf() };
    let build = build::build(workspace, problem.referees().chain([&problem.solver]), &quiet)?;
    let (rules, cases) = (build.rules(problem)?, suite.into_evidence(&problem.settings));

    let is_interactive = rules.interactor.is_some();
    let judged =
        cases.iter().filter(|case| is_interactive || case.expected != Expected::Survival).count();

    caller.stage("bundling", 4);
    let solver = problem.solver.unit().expect("a solver is a crate's binary");
    let crates = crates::gather(workspace, solver, &build, &profile)?;
    let whole = assemble::assemble(&crates)?;
    caller.step();
    let own = solver.target.edition.as_str();
    let editions = [own]
        .into_iter()
        .chain(["2024", "2021"].into_iter().filter(|&other| other != own))
        .collect();
    let prover = Prover { rustc: Rustc::new(&profile, &crates), crates: &crates, editions, caller };
    let Proved { source, pruning, binaries } = match prover.prove(whole)? {
        Ok(proved) => proved,
        Err(message) => return Ok(Err(message)),
    };
    caller.step();

    let (proved_in, first) = &binaries[0];
    let mut faults = Vec::from_iter(first_failure(&first.executable, &cases, &rules, caller)?);
    let mut editions = vec![*proved_in];
    for (edition, binary) in binaries[1..].iter().filter(|_| faults.is_empty()) {
        let is_same = binary.bytes == first.bytes;
        match if is_same {
            None
        } else {
            first_failure(&binary.executable, &cases, &rules, caller)?
        } {
            Some(_) => caller.note(format!(
                "warning: in edition {edition} the bundle fails a case; submit it as {proved_in}"
            )),
            None if !is_same && judged == 0 => {}
            None => editions.push(edition),
        }
    }
    editions.sort();
    caller.step();

    let limit = profile.source_limit_bytes.filter(|&limit| source.len() > limit);
    faults.extend(limit.filter(|_| profile.sure).map(|limit| Fault::TooLarge { limit }));
    for doubt in doubts(&profile, &crates, &editions, limit) {
        caller.note(format!("warning: {} {doubt}", profile.name));
    }
    Ok(Ok(Bundle { source, judge: profile.name, pruning, editions, cases: judged, faults }))
}

/// What the judge may not take, each as the rest of a sentence about it.
fn doubts(
    profile: &Profile,
    crates: &[Crate],
    editions: &[&str],
    exceeded: Option<usize>,
) -> Vec<String> {
    let mut doubts = Vec::from_iter(
        exceeded
            .filter(|_| !profile.sure)
            .map(|limit| format!("may take no more than {limit} bytes")),
    );
    if !profile.editions.is_empty()
        && !profile.editions.iter().any(|known| editions.contains(&&**known))
    {
        doubts.push(format!("may have only edition {}", profile.editions.join(" and ")));
    }
    for package in crates
        .iter()
        .filter(|each| matches!(each.supply, Supply::Offered))
        .map(|each| &each.package)
    {
        let (name, ours, theirs) =
            (&package.name, &package.version, &profile.crates[package.name.as_str()]);
        doubts.extend(
            (ours != theirs)
                .then(|| format!("has {name} {theirs}, and the bundle was checked with {ours}")),
        );
    }
    doubts
}

fn first_failure(
    program: &Executable,
    cases: &[Case],
    rules: &Rules,
    caller: &Caller,
) -> Result<Option<Fault>> {
    let judge = |judge: &mut judge::Judge, index: usize| {
        let (case, judgement) = (&cases[index].name, judge.judge(program, &cases[index], rules)?);
        let fault = || Fault::Failed {
            case: case.clone(),
            judgement: judge::keep_evidence(judgement.clone(), rules, &format!("bundle/{case}")),
        };
        Ok(judgement.is_failure().then(fault))
    };
    judge::in_order(&caller.cancel, judge::cores(), cases.len(), judge, |fault| {
        Ok(fault.map_or(ControlFlow::Continue(()), ControlFlow::Break))
    })
}

/// Refuses a file that holds other work.
pub fn ensure_replaceable(path: &Utf8Path) -> Result<()> {
    let is_bundle = |old: String| old.is_empty() || old.lines().any(|line| line == MARKER);
    let is_free =
        !path.exists() || (path.is_file() && fs_err::read_to_string(path).is_ok_and(is_bundle));
    ensure!(is_free, "{path} exists and is no bundle, so it is left alone");
    Ok(())
}
