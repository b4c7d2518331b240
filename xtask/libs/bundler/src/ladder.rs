//! Prunes as hard as can be proved.
//!
//! Pruning guesses, so the search goes down this ladder, and stops at the first text that the proof
//! does not find different from the crate:
//!
//! 1. Keep what is live or named, and empty the functions that never run. While that does not
//!    compile, add what the errors quote.
//! 2. Do the same, but empty no function.
//! 3. Keep every impl of the kept types, and every method whose name is spelt.
//! 4. Keep everything.
//!
//! Without live lines it starts at the third rung. Nearly every solver stops at the first.

use crate::assemble::put_together;
use crate::compile_errors::CompileErrors;
use crate::crates::{CrateCode, LibraryId, Supply, UnsupportedCrate};
use crate::libraries::Libraries;
use crate::proof::{Finding, Proof, Prover};
use crate::prune::{DeadBodies, ItemTree, LiveLines, Pruner, Strategy, WholeBundle};
use crate::rustc::Compilation;
use crate::syntax::tokenize;
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// How often the first guess is widened by the compiler's errors before it is given up.
const MAX_REPAIRS: usize = 8;

/// How much of the libraries was left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pruning {
    /// What remains is what the solver names, the methods and impls for which the compiler
    /// generated code, and those without which it reported an error.
    Live,
    /// Every impl for the remaining types remains too, and every method whose name is spelt.
    Named,
    /// The libraries are whole.
    None,
}

/// A bundle that compiles.
pub struct Candidate {
    pub source: String,
    /// What it has of the libraries' text.
    pub libraries: String,
    pub pruning: Pruning,
    pub finding: Finding,
}

/// Tries texts for one solver, and remembers the best so far.
pub struct Ladder<'a> {
    prover: &'a Prover<'a>,
    solver_part: &'a str,
    editions: &'a [Edition],
    /// The texts of the libraries that have been tried, each with its errors if it did not compile.
    /// A wider guess often adds nothing, and compiling is slow.
    rejected: HashMap<String, Option<CompileErrors>>,
    /// The first text that compiled, though it differs from the crate.
    differing: Option<Candidate>,
}

impl<'a> Ladder<'a> {
    pub fn new(prover: &'a Prover<'a>, solver_part: &'a str, editions: &'a [Edition]) -> Self {
        Self { prover, solver_part, editions, rejected: HashMap::new(), differing: None }
    }

    /// Finds the smallest text that is not different from the crate, or else one that compiles.
    ///
    /// `whole` is the libraries' text. It is an error if no text compiles without a crate that
    /// cannot get to the judge.
    pub fn descend(
        mut self,
        libraries: &Libraries,
        whole: &str,
        live_lines: Option<&LiveLines>,
    ) -> Result<Compilation<Candidate>> {
        let unsupported = unsupported_libraries(libraries);
        let unsupported_names: Vec<&str> = unsupported.iter().map(|library| library.name).collect();
        let bundle = WholeBundle::new(self.solver_part, whole);
        let tree = ItemTree::parse(&bundle, live_lines.unwrap_or(&LiveLines::default()))?;
        let pruner = Pruner::new(&tree, &unsupported_names);

        if live_lines.is_some() {
            for dead_bodies in [DeadBodies::Emptied, DeadBodies::Kept] {
                if let Some(accepted) = self.attempt_with_repairs(&pruner, dead_bodies)? {
                    return Ok(Compilation::Succeeded(accepted));
                }
            }
        }

        let named = pruner.prune(Strategy::Named);
        for (text, pruning) in [(named.clone(), Pruning::Named), (whole.to_owned(), Pruning::None)]
        {
            if let Some(accepted) = self.attempt(text, pruning)? {
                return Ok(Compilation::Succeeded(accepted));
            }
        }
        if let Some(differing) = self.differing {
            return Ok(Compilation::Succeeded(differing));
        }
        // The whole text compiled when it was traced, but then the unsupported crates were linked.
        if live_lines.is_some()
            && let Some(culprit) =
                crate_to_blame(&unsupported, &format!("{}{named}", self.solver_part))?
        {
            bail!("{}", describe_refusal(libraries, culprit));
        }
        let errors = self.rejected.remove(whole).flatten();
        Ok(Compilation::Failed(errors.expect("a text that is not found different has errors")))
    }

    /// Prunes by the live lines, and widens that guess for as long as it gets new errors.
    fn attempt_with_repairs(
        &mut self,
        pruner: &Pruner,
        dead_bodies: DeadBodies,
    ) -> Result<Option<Candidate>> {
        let mut errors = Vec::new();
        for _ in 0..=MAX_REPAIRS {
            let text = pruner.prune(Strategy::Live { errors: &errors, dead_bodies });
            if let Some(accepted) = self.attempt(text.clone(), Pruning::Live)? {
                return Ok(Some(accepted));
            }
            // A text that compiles and is different gives no hint of what it lacks.
            let Some(compile_errors) = &self.rejected[&text] else { break };
            let mut new_errors = compile_errors.quoted_names();
            new_errors.retain(|quoted| !errors.contains(quoted));
            if new_errors.is_empty() {
                break;
            }
            log::debug!("the pruned text does not compile; the errors quote {new_errors:?}");
            errors.extend(new_errors);
        }
        log::debug!("pruning by live lines has failed, with dead bodies {dead_bodies:?}");
        Ok(None)
    }

    /// Returns the bundle with this text of the libraries, if it compiles and is not different.
    pub fn attempt(&mut self, libraries: String, pruning: Pruning) -> Result<Option<Candidate>> {
        if self.rejected.contains_key(&libraries) {
            return Ok(None);
        }
        let source = put_together(self.solver_part, &libraries)?;
        log::debug!("trying a text of {} bytes", source.len());

        match self.prover.examine(&source, self.editions)? {
            Compilation::Failed(errors) => {
                self.rejected.insert(libraries, Some(errors));
            }
            Compilation::Succeeded(finding) => {
                let candidate = Candidate { source, libraries, pruning, finding };
                if !matches!(candidate.finding.proof, Proof::Differs { .. }) {
                    return Ok(Some(candidate));
                }
                self.rejected.insert(candidate.libraries.clone(), None);
                self.differing.get_or_insert(candidate);
            }
        }
        Ok(None)
    }
}

struct UnsupportedLibrary<'a> {
    id: LibraryId,
    /// Its name in the bundle.
    name: &'a str,
    description: &'a UnsupportedCrate,
}

fn unsupported_libraries(libraries: &Libraries) -> Vec<UnsupportedLibrary<'_>> {
    let mut unsupported = Vec::new();
    for (id, library) in libraries.all.iter().enumerate() {
        if let Supply::Unsupported(description) = &library.supply {
            unsupported.push(UnsupportedLibrary { id, name: &library.name, description });
        }
    }
    unsupported
}

/// The unsupported crate that the solver most likely needs: one that is still named after pruning,
/// or else the first.
fn crate_to_blame<'a>(
    unsupported: &'a [UnsupportedLibrary<'a>],
    pruned_text: &str,
) -> Result<Option<&'a UnsupportedLibrary<'a>>> {
    let tokens = tokenize(pruned_text)?;
    let still_named =
        unsupported.iter().find(|library| tokens.iter().any(|token| token.text == library.name));
    Ok(still_named.or(unsupported.first()))
}

/// Why a crate cannot be bundled, and what to do. If it came with the default features of one of
/// the solver's dependencies, the solver may never have wanted it.
fn describe_refusal(libraries: &Libraries, culprit: &UnsupportedLibrary) -> String {
    let UnsupportedLibrary { id, description, .. } = culprit;
    for dependency in &libraries.solver_dependencies {
        if let Some(code) = libraries.all[dependency.library].code()
            && code.origin.cfgs.iter().any(|cfg| cfg == "feature=\"default\"")
            && depends_on(libraries, code, *id)
        {
            let user = &code.package_name;
            return format!(
                "{} cannot be bundled, and {user} brings it in; try {user} with \
                 `default-features = false` and only the features that you use\n{description}",
                description.package_name
            );
        }
    }
    description.to_string()
}

/// Whether a crate depends on a library, directly or through others.
fn depends_on(libraries: &Libraries, user: &CrateCode, library: LibraryId) -> bool {
    user.dependencies.iter().any(|dependency| {
        let code = libraries.all[dependency.library].code();
        dependency.library == library
            || code.is_some_and(|code| depends_on(libraries, code, library))
    })
}
