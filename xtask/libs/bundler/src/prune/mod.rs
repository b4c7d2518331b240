//! Guesses which items of the libraries a solver needs, and cuts out the rest.
//!
//! The guess draws on two kinds of evidence, because neither is enough alone:
//!
//! - **Names.** If kept code says `Dsu`, the struct `Dsu` is needed. But without types we cannot
//!   tell which method `x.len()` calls, or which impl `a + b` uses.
//! - **Live lines.** The compiler has said which lines it generated code for, which settles methods
//!   and impls. But a struct, a constant or a marker trait's impl has no code, and so no live line.
//!
//! Here the solver is `fn main() { algo::Dsu::new().merge() }`:
//!
//! ```text
//! pub struct Dsu { sizes: Sizes }        kept: the solver names it
//! type Sizes = Vec<usize>;               kept: `Dsu` names it
//! impl Dsu {                             kept: it holds kept methods
//!     pub fn new() -> Self { ... }       kept: live
//!     pub fn merge(&self) { ... }        kept: live
//!     pub fn groups(&self) { ... }       cut: not live
//! }
//! impl Drop for Dsu { ... }              kept: a kept type never loses its `Drop`
//! impl Sets for Dsu {
//!     fn find(&self) { ... }             kept: live
//!     fn split(&self) { ... }            emptied: not live, but the trait requires it
//! }
//! impl Display for Dsu { ... }           cut: not live
//! pub struct Heap { ... }                cut: no kept code names it
//! ```
//!
//! An emptied function has `panic!()` for its body, so what that body named can go too.
//!
//! The work has five parts, and `sizes` says what is left:
//!
//! | Module | Its question |
//! |---|---|
//! | `tree` | Which items does the text consist of? |
//! | `names` | Which items may this name mean, in this module? |
//! | `references` | Which items does this piece of code name? |
//! | `reach` | Which items are needed, starting from the solver? |
//! | `cut` | What is the text without the others? |
//!
//! A guess may be wrong in both directions, and nothing here must be trusted. Keeping too much
//! costs bytes. Keeping too little is caught by the proof, and `ladder` then asks for a wider
//! [`Strategy`]. The exception is code for other targets, which the proof cannot see: what that may
//! call is kept by `reach::unseen`.

mod cut;
mod derives;
mod names;
mod reach;
mod references;
mod sizes;
#[cfg(test)]
mod tests;
mod tree;

pub use derives::without_derives_from;
pub use reach::{DeadBodies, QuotedNames, Strategy, has_conditional_code};
pub use sizes::{BundlePart, largest_parts, library_at};
pub use tree::{ItemTree, LiveLines, WholeBundle};

use names::Names;
use reach::Analysis;

/// Prunes one text as often as the ladder asks, and keeps what it learns of it between the times.
pub struct Pruner<'a> {
    tree: &'a ItemTree<'a>,
    analysis: Analysis<'a>,
}

impl<'a> Pruner<'a> {
    /// `unsupported_crates` are the names of crates that are not in the bundle. An import from
    /// one of those is kept only if some code names what it imports.
    pub fn new(tree: &'a ItemTree<'a>, unsupported_crates: &[&str]) -> Self {
        let names = Names::new(tree, unsupported_crates);
        Self { tree, analysis: Analysis::new(tree, names) }
    }

    /// The libraries' text, without what the strategy finds unused.
    pub fn prune(&self, strategy: Strategy) -> String {
        let kept = reach::needed_items(&self.analysis, strategy);
        cut::cut(self.tree, &kept)
    }
}
