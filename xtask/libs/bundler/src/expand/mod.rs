//! Replaces each call of a procedural macro in the solver by the code that the macro makes.
//!
//! A judge compiles one file, and so cannot build a crate of macros. Stable rustc will not print
//! an expansion either. So the macros are made to tell it themselves:
//!
//! 1. A copy of each macro crate is compiled, in which every macro also writes down where it was
//!    called and what it returned (`recording`).
//! 2. The solver's flattened text is compiled once against those copies.
//! 3. The calls are replayed on that text, in the order in which rustc made them (`splice`).
//!
//! ```text
//! #[derive(Clone, Named)]             #[derive(Clone)]
//! #[name = "dot"]                     struct Point;
//! struct Point;               ->      impl Named for Point {
//!                                         const NAME: &str = "dot";
//!                                     }
//! ```
//!
//! Text has no hygiene, so an expansion can mean something else once it is written out. Nothing
//! here must be trusted: the proof compiles the solver's own files with the real macros.
//!
//! The macros of a crate that the judge provides are left alone. So are the imports, which lead to
//! a stand-in (`crates::procedural`).

mod layout;
mod pieces;
mod recording;
mod splice;

use crate::crates::{CrateCode, Library, ProceduralMacro};
use crate::proof::Subject;
use crate::rustc::Compilation;
use crate::syntax::{Edits, tokenize};
use anyhow::{Result, bail};
use splice::Splicer;

/// A macro that the solver could call.
struct AvailableMacro<'a> {
    library: &'a Library,
    /// It also knows the names that the solver gives it.
    definition: ProceduralMacro,
}

/// The solver without calls of procedural macros. If it has none, no compiler is run.
pub fn expand_solver(subject: Subject) -> Result<Compilation<CrateCode>> {
    let solver = subject.solver;
    let mut macros = available_macros(&subject.libraries.all);
    if !macros.iter().any(|available| available.is_mentioned_in(&solver.text)) {
        return Ok(Compilation::Succeeded(solver.clone()));
    }
    let tokens = tokenize(&solver.text)?;
    for available in &mut macros {
        while available.definition.learn_names(&tokens) {}
    }
    if !macros.iter().any(|available| available.definition.may_be_called_in(&tokens)) {
        return Ok(Compilation::Succeeded(solver.clone()));
    }

    let calls = match recording::record_calls(subject)? {
        Compilation::Succeeded(calls) => calls,
        Compilation::Failed(errors) => return Ok(Compilation::Failed(errors)),
    };
    let mut splicer = Splicer::new(&solver.text, &tokens);
    for (index, call) in calls.iter().enumerate() {
        let is_called = |available: &&AvailableMacro| {
            available.library.name == call.library && available.definition.name == call.name
        };
        let called = macros.iter().find(is_called).expect("only these macros record their calls");
        log::debug!("expanding {:?} of {}", call.name, called.library.package_name);

        // A `macro_rules!` that uses its argument twice also expands a call in it twice.
        if splicer.splice(call, &called.definition).is_none() && !calls[..index].contains(call) {
            bail!(
                "{} is a procedural macro, and its `{}` cannot be expanded where another macro \
                 calls it, as in a `macro_rules!`; call it directly in the solver, or write out \
                 the code that it makes",
                called.library.package_name,
                call.name
            );
        }
    }

    // The macros may have written conditions of their own.
    let expanded = splicer.finish();
    let expanded_tokens = tokenize(&expanded)?;
    let mut edits = Edits::default();
    solver.conditions().spell_out_flag_options(&expanded_tokens, &mut edits);
    solver.conditions().spell_out_cargo_options(&expanded_tokens, &mut edits);
    Ok(Compilation::Succeeded(CrateCode { text: edits.apply(&expanded), ..solver.clone() }))
}

fn available_macros(libraries: &[Library]) -> Vec<AvailableMacro<'_>> {
    let mut macros = Vec::new();
    for library in libraries {
        let Some(macro_crate) = &library.macro_crate else { continue };
        for definition in macro_crate.macros.iter().cloned() {
            macros.push(AvailableMacro { library, definition });
        }
    }
    macros
}

impl AvailableMacro<'_> {
    /// A quick test, which spares most solvers from being split into tokens.
    fn is_mentioned_in(&self, text: &str) -> bool {
        self.definition.known_names.iter().any(|name| text.contains(name))
    }
}
