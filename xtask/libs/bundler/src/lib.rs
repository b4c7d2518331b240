//! Turns a solver and its libraries into one source file that a judge can compile, and proves that
//! the file is the same program as the solver's crate.
//!
//! [`bundle()`] runs these passes, each in a module of its own:
//!
//! | Pass | What it does | Runs again when |
//! |---|---|---|
//! | `crates` | Finds the libraries that the solver names. | a library changes |
//! | `flatten` | Joins one crate's files into one text, without its tests. | that crate changes |
//! | `expand` | Replaces the solver's procedural macros by their output. | always, if the solver calls one |
//! | `relocate` | Rewrites a crate's paths and macros, so that it can be a module. | that crate changes |
//! | `assemble` | Puts the solver on top, and each library below it. | anything changes |
//! | `trace` | Asks the compiler which lines of the libraries are live. | other library code is needed |
//! | `prune` | Guesses which library items are needed, and cuts out the rest. | other library code is needed |
//! | `proof` | Compiles the crate and the bundle to IR, and compares them. | anything changes |
//! | `on_judge` | Holds the bundle to the judge's Rust, and compiles it if it must be judged. | the bundle changes |
//!
//! `ladder` goes back and forth between `prune` and `proof` until a text is proved. `cache`, `libraries`
//! and `reuse` keep what need not be done again. `budget` ends work that is cancelled or takes too
//! long, and `refusal` names the crate that is in the way.
//!
//! No pass prints a syntax tree. Each finds places with syn and edits the text there (`syntax`), so
//! the code that a contestant submits keeps the form that its author gave it.
//!
//! The library must not run cargo, judge a case or write to the terminal. Its caller builds the
//! solver, and decides whether a bundle is good enough to hand over.

#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]

mod assemble;
mod budget;
mod bundle;
mod compile_errors;
mod crates;
mod edition_fixes;
mod expand;
mod flatten;
mod frozen;
mod inheritance;
mod inputs;
mod judge_profile;
mod ladder;
mod libraries;
mod misfit;
mod on_judge;
mod proof;
mod prune;
mod refusal;
mod relocate;
mod request;
mod reuse;
mod rustc;
mod syntax;
mod threads;
mod trace;

pub use bundle::{Bundle, Bundling, STEP_COUNT, bundle};
pub use cargo_metadata::Edition;
pub use crates::{MissingFeatures, OtherVersion, other_versions};
pub use flatten::{JUDGED_BUILD_CFG, QUICK_BUILD_CFG};
pub use frozen::FrozenProgram;
pub use judge_profile::JudgeProfile;
pub use ladder::Pruning;
pub use misfit::{Misfit, submitted_bytes};
pub use on_judge::NewerItem;
pub use proof::{Finding, Proof};
pub use prune::{BundlePart, largest_parts};
pub use request::BundleRequest;
pub use syntax::{defines_main, is_identifier};
