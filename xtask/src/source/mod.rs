//! Source code. In Rust, syn finds the places and the text is edited there, so code keeps its author's form.

mod conditions;
mod edits;
mod flatten;
pub mod foreign;
mod includes;
mod trim;
mod words;

pub use conditions::Conditions;
pub use edits::Edits;
pub use flatten::flatten;
pub use trim::{Role, gives_credit};
pub use words::{Source, Token, range, spells, tokens};
