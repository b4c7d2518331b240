//! Rust source. syn finds the places and the text is edited there, so code keeps its author's form.

mod flatten;
mod text;

pub use flatten::flatten;
pub use text::{Edits, Token, compact, gives_credit, parse, range, spells, tokens};
