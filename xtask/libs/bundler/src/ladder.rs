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
//! On any rung, a text that names a crate which was set aside ends the search, so that it can start
//! again with that crate.

use crate::assemble::put_together;
use crate::budget::{MAX_BUNDLE_BYTES, ensure_wanted};
use crate::compile_errors::CompileErrors;
use crate::crates::{LibraryId, Supply};
use crate::libraries::Libraries;
use crate::proof::{Finding, Proof, Prover};
use crate::prune::{
    DeadBodies, ItemTree, LiveLines, Pruner, Strategy, WholeBundle, library_at,
    without_derives_from,
};
use crate::refusal;
use crate::relocate::external_crates_in;
use crate::rustc::Compilation;
use anyhow::Result;
use cargo_metadata::{Edition, PackageId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};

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

/// How a search for a text has ended, unless that was in a refusal.
#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Found(Candidate),
    /// The solver needs these crates, which were set aside.
    Needs(BTreeSet<PackageId>),
    /// The solver's own code does not compile in a bundle, and this is the compiler's message.
    NotCompiled(String),
}

impl Outcome {
    /// Returns `None` if none of these libraries was set aside.
    pub fn needing(libraries: &Libraries, needed: &[LibraryId]) -> Option<Self> {
        let mut packages = BTreeSet::new();
        for &id in needed {
            if let Supply::SetAside(package) = &libraries.all[id].supply {
                log::debug!("the solver needs {}", libraries.all[id].package_name);
                packages.insert(package.clone());
            }
        }
        if packages.is_empty() { None } else { Some(Self::Needs(packages)) }
    }
}

/// A bundle that compiles.
#[derive(Serialize, Deserialize)]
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
    libraries: &'a Libraries,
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
        let libraries = prover.subject.libraries;
        Self { prover, libraries, solver_part, editions, rejected: HashMap::new(), differing: None }
    }

    /// Finds the smallest text that is not different from the crate, or else one that compiles.
    ///
    /// `whole` is the libraries' text. It is an error if a library keeps every text from compiling.
    pub fn descend(mut self, whole: &str, live_lines: Option<&LiveLines>) -> Result<Outcome> {
        let absent_crates = self.names_of_absent_crates();
        let bundle =
            WholeBundle::new(self.solver_part, &without_derives_from(&absent_crates, whole)?);
        let tree = ItemTree::parse(&bundle, live_lines.unwrap_or(&LiveLines::default()))?;
        ensure_wanted(self.prover.subject.rustc.request.cancel)?;
        let pruner = Pruner::new(&tree, &absent_crates);

        if let Some(live_lines) = live_lines {
            self.refuse_unsupported_crate_on(live_lines, whole)?;
            for dead_bodies in [DeadBodies::Emptied, DeadBodies::Kept] {
                if let Some(outcome) = self.attempt_with_repairs(&pruner, dead_bodies)? {
                    return Ok(outcome);
                }
            }
        }
        let named = pruner.prune(Strategy::Named);
        if let Some(outcome) = self.attempt(&named, Pruning::Named)? {
            return Ok(outcome);
        }
        // The whole text may name an absent crate that the solver has no use for. That must not be
        // what it is refused for, if there is a text that compiles or a crate that it does need.
        let is_whole_complete = self.absent_crates_in(whole)?.is_empty();
        if !is_whole_complete && self.differing.is_none() {
            self.refuse_unsupported_crate_in(&named)?;
        }
        if (is_whole_complete || self.differing.is_none())
            && let Some(outcome) = self.attempt(whole, Pruning::None)?
        {
            return Ok(outcome);
        }
        match self.differing.take() {
            Some(differing) => Ok(Outcome::Found(differing)),
            None => self.blame(whole),
        }
    }

    fn refuse_unsupported_crate_in(&self, text: &str) -> Result<()> {
        let mut absent = self.absent_crates_in(text)?.into_iter();
        absent.find_map(|id| refusal::unsupported(self.libraries, id)).map_or(Ok(()), Err)
    }

    /// A live line is in every text. rustc takes seconds to say that a crate on one is missing.
    fn refuse_unsupported_crate_on(&self, live_lines: &LiveLines, whole: &str) -> Result<()> {
        let lines: Vec<&str> = whole.lines().collect();
        for id in self.absent_crates_in(whole)? {
            let path_start = format!("{}::", self.libraries.all[id].name);
            let names_it =
                |line: &&str| line.split([' ', '(']).any(|it| it.starts_with(&path_start));
            let mut live =
                live_lines.libraries.iter().filter_map(|number| lines.get(number.checked_sub(1)?));
            if live.any(names_it)
                && let Some(refusal) = refusal::unsupported(self.libraries, id)
            {
                return Err(refusal);
            }
        }
        Ok(())
    }

    /// Finds out whose fault it is that a text does not compile.
    fn blame(&self, text: &str) -> Result<Outcome> {
        let libraries = self.libraries;
        self.refuse_unsupported_crate_in(text)?;
        let errors = self.rejected[text].as_ref().expect("a text that is not different has errors");
        let source = put_together(self.solver_part, text)?;
        if let Some(name) = errors.first_offset().and_then(|offset| library_at(&source, offset))
            && let Some(id) = libraries.all.iter().position(|library| library.name == name)
        {
            log::debug!("{}", errors.rendered());
            let message = &errors.errors[0].message;
            let trouble = format!("it does not compile as a module of one file ({message})");
            return Err(refusal::not_bundled(libraries, id, trouble));
        }
        Ok(Outcome::NotCompiled(errors.rendered()))
    }

    fn names_of_absent_crates(&self) -> Vec<&'a str> {
        let absent = self.libraries.absent().into_iter();
        absent.map(|id| self.libraries.all[id].name.as_str()).collect()
    }

    /// The absent crates that the bundle with this text of the libraries names.
    fn absent_crates_in(&self, text: &str) -> Result<Vec<LibraryId>> {
        let bundle = format!("{}{text}", self.solver_part);
        let names = external_crates_in(&bundle, &self.names_of_absent_crates())?;
        let mut absent = self.libraries.absent();
        absent.retain(|&id| names.contains(&self.libraries.all[id].name.as_str()));
        Ok(absent)
    }

    /// Prunes by the live lines, and widens that guess for as long as it gets new errors.
    fn attempt_with_repairs(
        &mut self,
        pruner: &Pruner,
        dead_bodies: DeadBodies,
    ) -> Result<Option<Outcome>> {
        let mut errors = Vec::new();
        for _ in 0..=MAX_REPAIRS {
            let text = pruner.prune(Strategy::Live { errors: &errors, dead_bodies });
            if let Some(outcome) = self.attempt(&text, Pruning::Live)? {
                return Ok(Some(outcome));
            }
            // A text that compiles and is different gives no hint of what it lacks.
            let Some(compile_errors) = &self.rejected[&text] else { break };
            let mut new_errors = compile_errors.quoted_names();
            // A wider guess would only name more of an absent crate.
            for id in self.absent_crates_in(&text)? {
                let name = &self.libraries.all[id].name;
                if new_errors.iter().any(|quoted| quoted.names.contains(name))
                    && let Some(refusal) = refusal::unsupported(self.libraries, id)
                {
                    return Err(refusal);
                }
            }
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

    /// Tries the bundle with this text of the libraries. Returns `None` if it does not compile or is
    /// different, so that the search must go on.
    pub fn attempt(&mut self, text: &str, pruning: Pruning) -> Result<Option<Outcome>> {
        if self.rejected.contains_key(text) {
            return Ok(None);
        }
        if let Some(needs) = Outcome::needing(self.libraries, &self.absent_crates_in(text)?) {
            return Ok(Some(needs));
        }
        if text.len() > MAX_BUNDLE_BYTES
            && let Some(largest) = self.libraries.largest()
        {
            let trouble = format!("{} KiB of code remain, which no judge takes", text.len() >> 10);
            return Err(refusal::not_bundled(self.libraries, largest, trouble));
        }
        let mut source = put_together(self.solver_part, text)?;
        log::debug!("trying a text of {} bytes", source.len());
        let mut examined = self.prover.examine(&source, self.editions)?;
        // Cargo lifts the lints of a published crate, and a newer edition has more of them.
        if let Compilation::Failed(errors) = &examined
            && let lints = errors.denied_lints().join(", ")
            && !lints.is_empty()
        {
            source = format!("#![allow({lints})]\n{source}");
            examined = self.prover.examine(&source, self.editions)?;
        }

        let errors = match examined {
            Compilation::Failed(errors) => Some(errors),
            Compilation::Succeeded(finding) => {
                let candidate = Candidate { source, libraries: text.to_owned(), pruning, finding };
                if !matches!(candidate.finding.proof, Proof::Differs { .. }) {
                    return Ok(Some(Outcome::Found(candidate)));
                }
                self.differing.get_or_insert(candidate);
                None
            }
        };
        self.rejected.insert(text.to_owned(), errors);
        Ok(None)
    }
}
