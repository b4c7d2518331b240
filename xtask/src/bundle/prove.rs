//! Prunes as hard as can be proved: the pruned text must compile to the same bytes as the whole.

use super::crates::{Crate, Supply};
use super::prune::{Guess, Pruned, Pruner};
use super::rustc::{Binary, Errors, Rustc};
use super::{HOME, MARKER};
use crate::caller::Caller;
use crate::source::{self, Edits};
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use std::collections::BTreeSet;
use std::thread;

/// How often a guess is widened by the compiler's errors.
const MOST_REPAIRS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    Live,
    Named,
    None,
}

/// One for each edition in which a text compiles, starting with that in which it was proved.
type Binaries = Vec<(&'static str, Binary)>;

pub struct Proved {
    pub source: String,
    pub pruning: Pruning,
    pub binaries: Binaries,
}

pub struct Prover<'a> {
    pub rustc: Rustc,
    pub crates: &'a [Crate],
    /// The solver's own comes first.
    pub editions: Vec<&'static str>,
    pub caller: &'a Caller<'a>,
}

impl Prover<'_> {
    /// An inner `Err` is the compiler's message.
    pub fn prove(mut self, mut whole: String) -> Result<Result<Proved, String>> {
        let live_lines = match self.trace(&mut whole)? {
            Ok(lines) => lines,
            Err(errors) => return Ok(Err(errors.rendered())),
        };
        self.caller.step();
        let barred = Vec::from_iter(self.barred().map(|(each, _)| each.name.as_str()));
        let (pruner, mut errors, mut tried) =
            (Pruner::new(&whole, &live_lines, &barred)?, Vec::new(), String::new());
        let (mut pruning, mut repairs) = (Pruning::Live, 0);
        loop {
            let pruned = match pruning {
                Pruning::Live => pruner.prune(&Guess::Live(errors.clone())),
                Pruning::Named => pruner.prune(&Guess::Named),
                Pruning::None => Pruned { text: whole.clone(), whole: whole.clone() },
            };
            let outcome = if pruned.text == tried && pruning != Pruning::None {
                Ok(None)
            } else {
                self.attempt(&pruned)?
            };
            pruning = match (outcome, pruning) {
                (Ok(Some(binaries)), _) => {
                    return Ok(Ok(Proved { source: pruned.text, pruning, binaries }));
                }
                (Err(missed), Pruning::None) => return self.blame(&tried, &missed).map(Err),
                (Err(missed), Pruning::Live) if repairs < MOST_REPAIRS => {
                    errors.extend(missed.0.iter().map(words_in));
                    repairs += 1;
                    Pruning::Live
                }
                (_, Pruning::Live) => Pruning::Named,
                _ => Pruning::None,
            };
            tried = pruned.text;
        }
    }

    /// Finds an edition in which the whole text compiles, and puts it first.
    fn trace(&mut self, whole: &mut String) -> Result<Result<BTreeSet<usize>, Errors>> {
        let (rustc, cancel) = (self.rustc.with_barred(self.crates), &self.caller.cancel);
        let mut first_errors = None;
        while let Some(&edition) = self.editions.first() {
            let mut traced = rustc.live_lines(whole, edition, cancel)?;
            if let Some(migrated) = traced.as_ref().err().and_then(|errors| migrate(whole, errors))
            {
                traced =
                    rustc.live_lines(&migrated, edition, cancel)?.inspect(|_| *whole = migrated);
            }
            match traced {
                Ok(lines) => return Ok(Ok(lines)),
                Err(errors) => first_errors = first_errors.or(Some(errors)),
            }
            self.editions.remove(0);
        }
        Ok(Err(first_errors.unwrap_or(Errors(Vec::new()))))
    }

    /// `None` if it compiles, but not to the program that the whole does.
    fn attempt(&self, Pruned { text, whole }: &Pruned) -> Result<Result<Option<Binaries>, Errors>> {
        let (own, others) = (self.editions[0], &self.editions[1..]);
        let (cancel, lenient) = (&self.caller.cancel.child(), self.rustc.with_barred(self.crates));
        thread::scope(|scope| {
            let reference =
                (text != whole).then(|| scope.spawn(|| lenient.compile(whole, own, cancel)));
            let spawn = |&edition| {
                (edition, scope.spawn(move || self.rustc.compile(text, edition, cancel)))
            };
            let others = Vec::from_iter(others.iter().map(spawn));
            let binary = match self.rustc.compile(text, own, cancel)? {
                Ok(binary) => binary,
                Err(errors) => {
                    cancel.cancel();
                    return Ok(Err(errors));
                }
            };
            if let Some(reference) = reference.map(joined).transpose()?
                && !reference.is_ok_and(|reference| reference.bytes == binary.bytes)
            {
                cancel.cancel();
                return Ok(Ok(None));
            }
            let mut binaries = vec![(own, binary)];
            for (edition, compiling) in others {
                binaries.extend(joined(compiling)?.ok().map(|binary| (edition, binary)));
            }
            Ok(Ok(Some(binaries)))
        })
    }

    fn barred(&self) -> impl Iterator<Item = (&Crate, &'static str)> {
        self.crates.iter().filter_map(|each| {
            if let Supply::Barred(why) = each.supply { Some((each, why)) } else { None }
        })
    }

    /// The whole compiled with the barred crates, and nothing does without them. `needed` is the
    /// widest pruning.
    fn blame(&self, needed: &str, errors: &Errors) -> Result<String> {
        let tokens = source::tokens(needed)?;
        let is_named = |(each, _): &(&Crate, _)| tokens.iter().any(|token| token.text == each.name);
        match self.barred().find(is_named).or(self.barred().next()) {
            Some((each, why)) => bail!("{} {why}", each.package.name),
            None => Ok(errors.rendered()),
        }
    }
}

fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The names that an error quotes, but for those that it only lists as alternatives.
fn words_in(error: &Diagnostic) -> BTreeSet<String> {
    let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
    let notes = error
        .children
        .iter()
        .map(|note| &note.message)
        .filter(|note| !note.contains("other types") && !note.contains("is implemented for"));
    let quoted = [&error.message]
        .into_iter()
        .chain(labels)
        .chain(notes)
        .flat_map(|text| text.split('`').skip(1).step_by(2));
    let words = quoted.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !["", HOME].contains(word)).map(String::from).collect()
}

/// Applies to the libraries what rustc is sure would mend them. They compiled in their own
/// editions, so these are the changes that `cargo fix --edition` would make.
fn migrate(whole: &str, errors: &Errors) -> Option<String> {
    let (libraries, mut edits) = (whole.rfind(MARKER)?, Edits::default());
    let spans = errors.0.iter().flat_map(|error| &error.children).flat_map(|help| &help.spans);
    let sure = spans
        .filter(|span| span.suggestion_applicability == Some(Applicability::MachineApplicable));
    let fixes = BTreeSet::from_iter(sure.filter_map(|span| {
        Some((
            span.byte_start as usize,
            span.byte_end as usize,
            span.suggested_replacement.as_ref()?,
        ))
    }));
    for (start, end, text) in fixes.into_iter().filter(|fix| fix.0 > libraries) {
        edits.replace(start..end, text);
    }
    Some(edits.apply(whole)).filter(|migrated| migrated != whole)
}
