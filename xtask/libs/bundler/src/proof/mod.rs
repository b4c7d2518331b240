//! Says whether a bundle is the program that cargo builds from the solver's crate.
//!
//! Any pass can make a text that compiles and yet does something else: a macro call may land on
//! another macro, or without one impl a call may quietly pick another method. So the crate (the
//! `reference`) and the bundle are both compiled to unoptimised IR, and compared function by
//! function. If they are the same, they differ at most in what `places` and `llvm_ir` leave out.
//!
//! A bundle has one edition, and its crates may have had several. That alone can change a program,
//! as when edition 2024 drops a guard earlier. To tell such a difference from a fault of ours, the
//! crates are compiled once more, all in the bundle's edition:
//!
//! | The bundle equals the crates | The result |
//! |---|---|
//! | as they are | [`Proof::Proved`] |
//! | only once they are in its edition | [`Proof::EditionDiffers`] |
//! | in neither form | [`Proof::Differs`] |
//!
//! All of this holds for this machine's target and compiler.

mod candidate;
mod copy;
mod linked;
mod panics;
mod places;
mod reference;
mod self_test;

pub use candidate::bundle_unit;

use crate::crates::{CrateCode, LibraryId};
use crate::judge_profile::JudgeProfile;
use crate::libraries::Libraries;
use crate::rustc::{Compilation, CompiledLibrary, CompilerFailure, Product, Rustc};
use crate::syntax::words_in;
use crate::threads;
use anyhow::Result;
use cargo_metadata::Edition;
use llvm_ir::{Program, Unreadable};
use reference::{Editions, Reference};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What is known of a bundle, beyond that it compiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Proof {
    /// It is the same program as its crate.
    Proved,
    /// These functions differ from the crate's, and the only cause is that the bundle's edition is
    /// not the one for which they were written.
    EditionDiffers { functions: BTreeSet<String> },
    /// These functions differ from the crate's, so the bundle should not be submitted.
    Differs { functions: BTreeSet<String> },
    /// The comparison could not be made, for this reason.
    Impossible { reason: String },
}

/// What came of examining a text that compiles.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub proof: Proof,
    /// The editions in which the text compiles and `proof` holds. There is at least one.
    pub editions: Vec<Edition>,
    /// The judge's other editions in which it compiles, and is not the same program as in those.
    /// The file to submit refuses to compile in them.
    pub unsafe_editions: Vec<Edition>,
}

/// What a prover needs to know.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub rustc: &'a Rustc<'a>,
    pub solver: &'a CrateCode,
    pub libraries: &'a Libraries,
    pub profile: &'a JudgeProfile,
}

/// Examines any number of texts for one solver.
pub struct Prover<'a> {
    pub subject: Subject<'a>,
    baseline: Baseline,
}

/// What each text is compared with.
enum Baseline {
    Crate(CompiledCrate),
    /// There is nothing to compare with, for this reason.
    Missing(String),
}

struct CompiledCrate {
    /// The IR of the solver and of each inlined library.
    modules: Vec<String>,
    live_functions: BTreeSet<String>,
    /// The crate of macros that stand in for `line!` and its like (`places`). A text must be
    /// compiled against the same one.
    placeless: CompiledLibrary,
}

/// A text, compiled in one edition and compared with the crate.
struct Comparison {
    edition: Edition,
    ir: String,
    differing_functions: BTreeSet<String>,
}

impl<'a> Prover<'a> {
    /// Compiles the solver's crate, which is slow the first time that a library is met.
    pub fn new(subject: Subject<'a>) -> Result<Self> {
        let baseline = match compile_crate(subject) {
            Ok(compiled) => Baseline::Crate(compiled),
            Err(error) => Baseline::Missing(reason_for_no_proof(error)?),
        };
        Ok(Self { subject, baseline })
    }

    /// The libraries' functions that the crate can run, if that is known.
    pub fn live_library_functions(&self) -> Option<Vec<&str>> {
        let Baseline::Crate(compiled) = &self.baseline else { return None };
        let solver = &self.subject.solver.origin.crate_name;
        let mut functions = Vec::new();
        for function in &compiled.live_functions {
            if !words_in(function).any(|word| word == solver) {
                functions.push(function.as_str());
            }
        }
        Some(functions)
    }

    /// Whether the crate is known to run some function of the library with this name.
    pub fn runs_code_of(&self, library: &str) -> bool {
        let Baseline::Crate(compiled) = &self.baseline else { return false };
        compiled.live_functions.iter().any(|function| llvm_ir::mentions_crate(function, library))
    }

    /// Compiles a text in each of `editions`, and compares it with the crate. If it compiles in
    /// none, the errors are those of the first.
    pub fn examine(&self, text: &str, editions: &[Edition]) -> Result<Compilation<Finding>> {
        let reason = match &self.baseline {
            Baseline::Missing(reason) => reason.clone(),
            Baseline::Crate(compiled) => match self.compare(compiled, text, editions) {
                Ok(compilation) => return Ok(compilation),
                Err(error) => reason_for_no_proof(error)?,
            },
        };
        self.only_compile(text, editions, reason)
    }

    /// A bundle that differs is refused, so we first make sure that the difference is real.
    pub fn double_check(&self, finding: &mut Finding) -> Result<()> {
        if matches!(finding.proof, Proof::Differs { .. }) && !self_test::passes(self.subject.rustc)?
        {
            let reason = "this compiler's IR has a form that we do not know".to_owned();
            finding.proof = Proof::Impossible { reason };
        }
        Ok(())
    }

    fn compare(
        &self,
        compiled: &CompiledCrate,
        text: &str,
        editions: &[Edition],
    ) -> Result<Compilation<Finding>> {
        let expected = parse(&compiled.modules)?;
        let results = threads::map(editions, |&edition| {
            candidate::compile(self.subject, &compiled.placeless, text, edition)?.try_map(|ir| {
                let differing_functions =
                    llvm_ir::differing_functions(&expected, &Program::parse(&[&ir])?);
                log::debug!(
                    "in edition {edition}, these functions differ: {differing_functions:?}"
                );
                Ok(Comparison { edition, ir, differing_functions })
            })
        })?;
        successes(results).try_map(|comparisons| self.conclude(compiled, &comparisons))
    }

    /// Chooses the edition to recommend among those in which a text compiles, and says what is
    /// proved in it.
    fn conclude(&self, compiled: &CompiledCrate, comparisons: &[Comparison]) -> Result<Finding> {
        // An edition that the judge lacks counts only if the text compiles in none that it has.
        let is_on_judge =
            |comparison: &&Comparison| self.subject.profile.has_edition(comparison.edition);
        let mut choices: Vec<&Comparison> = comparisons.iter().filter(is_on_judge).collect();
        if choices.is_empty() {
            choices.extend(comparisons);
        }
        // An edition in which nothing differs comes first, and then the solver's own. Counting the
        // differences would mislead, since a solver's function that differs hides all that it calls.
        let own_edition = self.subject.solver.origin.edition;
        choices.sort_by_key(|choice| {
            let count = choice.differing_functions.len();
            (count > 0, choice.edition != own_edition, count)
        });

        if choices[0].differing_functions.is_empty() {
            return self.finding(Proof::Proved, choices[0], comparisons);
        }

        // Every edition differs. We take the first in which the edition is the only cause, or else
        // the first with a real difference. If the crates compile in none of them, nothing is known.
        let mut obstacle = None;
        let mut real_difference = None;
        for &choice in &choices {
            let functions = choice.differing_functions.clone();
            match self.differences_apart_from_edition(compiled, choice) {
                Ok(others) if others.is_empty() => {
                    return self.finding(Proof::EditionDiffers { functions }, choice, comparisons);
                }
                Ok(others) => _ = real_difference.get_or_insert((choice, others)),
                Err(error) => obstacle = Some(error),
            }
        }
        match (real_difference, obstacle) {
            (Some((choice, functions)), _) => {
                self.finding(Proof::Differs { functions }, choice, comparisons)
            }
            (None, Some(error)) => Err(error),
            (None, None) => unreachable!("each choice has ended in one way or the other"),
        }
    }

    /// How a bundle differs from its crates, once those are in the bundle's edition too.
    fn differences_apart_from_edition(
        &self,
        compiled: &CompiledCrate,
        bundle: &Comparison,
    ) -> Result<BTreeSet<String>> {
        let modules =
            compile_reference(self.subject, &compiled.placeless, Editions::All(bundle.edition))?;
        Ok(llvm_ir::differing_functions(&parse(&modules)?, &Program::parse(&[&bundle.ir])?))
    }

    /// A finding for the `chosen` edition, and for each other that gives the same program.
    fn finding(
        &self,
        proof: Proof,
        chosen: &Comparison,
        comparisons: &[Comparison],
    ) -> Result<Finding> {
        let mut finding = Finding { proof, editions: Vec::new(), unsafe_editions: Vec::new() };
        for other in comparisons {
            if other.edition == chosen.edition || is_same_program(chosen, other)? {
                finding.editions.push(other.edition);
            } else if self.subject.profile.has_edition(other.edition) {
                finding.unsafe_editions.push(other.edition);
            }
        }
        finding.editions.sort();
        Ok(finding)
    }

    /// With no proof, nothing says that two editions agree. So only the first that suits is named.
    fn only_compile(
        &self,
        text: &str,
        editions: &[Edition],
        reason: String,
    ) -> Result<Compilation<Finding>> {
        let results = threads::map(editions, |&edition| {
            let unit = bundle_unit(self.subject.libraries, edition, Product::CheckOnly);
            Ok(match self.subject.rustc.check(&unit, text)? {
                Compilation::Succeeded(()) => Compilation::Succeeded(edition),
                Compilation::Failed(errors) => Compilation::Failed(errors),
            })
        })?;
        let is_on_judge = |edition: &&Edition| self.subject.profile.has_edition(**edition);
        Ok(successes(results).map(|accepting| Finding {
            proof: Proof::Impossible { reason },
            editions: vec![*accepting.iter().find(is_on_judge).unwrap_or(&accepting[0])],
            unsafe_editions: Vec::new(),
        }))
    }
}

/// The flags that compile the solver as the reference does, but with `substitutes` in place of some
/// libraries. Any library that depends on one of those is compiled against it too.
pub fn solver_flags_with(
    subject: Subject,
    substitutes: BTreeMap<LibraryId, CompiledLibrary>,
) -> Result<Vec<String>> {
    let Subject { rustc, solver, libraries, .. } = subject;
    let placeless = &places::compile_placeless(rustc)?;
    let reference = Reference { rustc, solver, libraries, placeless, editions: Editions::Own };
    let mut compiled = substitutes;
    Ok(reference.solver_unit(&mut compiled)?.flags)
}

fn compile_crate(subject: Subject) -> Result<CompiledCrate> {
    let placeless = places::compile_placeless(subject.rustc)?;
    let modules = compile_reference(subject, &placeless, Editions::Own)?;
    let live_functions = parse(&modules)?.live_functions();
    Ok(CompiledCrate { modules, live_functions, placeless })
}

fn compile_reference(
    subject: Subject,
    placeless: &CompiledLibrary,
    editions: Editions,
) -> Result<Vec<String>> {
    let Subject { rustc, solver, libraries, .. } = subject;
    Reference { rustc, solver, libraries, placeless, editions }.compile()
}

fn parse(modules: &[String]) -> Result<Program<'_>, Unreadable> {
    Program::parse(&modules.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Whether one text is the same program in two editions.
fn is_same_program(first: &Comparison, second: &Comparison) -> Result<bool> {
    // If the first equals the crate, the second equals the first exactly if it equals the crate.
    // That is known already, and saves parsing both again.
    if first.differing_functions.is_empty() {
        return Ok(second.differing_functions.is_empty());
    }
    let first = Program::parse(&[&first.ir])?;
    let second = Program::parse(&[&second.ir])?;
    Ok(llvm_ir::differing_functions(&first, &second).is_empty())
}

/// What was made in the editions that accept a text, or else the errors of the first edition. Errors
/// that a lint has caused always count, since the caller can lift them and so gain that edition.
fn successes<T>(compilations: Vec<Compilation<T>>) -> Compilation<Vec<T>> {
    let mut products = Vec::new();
    let mut first_errors = None;
    for compilation in compilations {
        match compilation {
            Compilation::Succeeded(product) => products.push(product),
            Compilation::Failed(errors) if !errors.denied_lints().is_empty() => {
                return Compilation::Failed(errors);
            }
            Compilation::Failed(errors) => _ = first_errors.get_or_insert(errors),
        }
    }
    match first_errors {
        Some(errors) if products.is_empty() => Compilation::Failed(errors),
        _ => Compilation::Succeeded(products),
    }
}

/// Trouble with the compiler or its output costs only the proof. Any other error is passed on.
fn reason_for_no_proof(error: anyhow::Error) -> Result<String> {
    log::debug!("the proof cannot be made: {error:#}");
    if let Some(unreadable) = error.downcast_ref::<Unreadable>() {
        return Ok(format!("this compiler's IR cannot be read, since {unreadable}"));
    }
    if error.is::<CompilerFailure>() {
        return Ok(error.to_string().lines().next().unwrap_or_default().to_owned());
    }
    Err(error)
}
