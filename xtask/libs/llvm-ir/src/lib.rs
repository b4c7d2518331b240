//! Reads the LLVM IR that rustc writes, and says whether two programs are the same.
//!
//! IR is what is left of a crate once every name, macro, trait and generic has been resolved. Two
//! programs with the same IR do the same on every input, however differently their sources are
//! arranged. The IR must be unoptimised, because the optimiser treats a call within a crate
//! differently from a call to another crate.
//!
//! A *place* is text or a number that only says where something stands in the source: the file and
//! line of a panic, or the path that `type_name` gives. Places change when code moves, and are no
//! difference.
//!
//! | Module | Its question |
//! |---|---|
//! | `module` | Which functions and variables does one crate's text define? |
//! | `program` | Which definition does a symbol mean, and which ones can run? |
//! | `shape` | What is left of a definition without its names and places? |
//! | `compare` | Do two programs have the same shapes, from `main` outwards? |
//! | `lines` | Which source lines does a program have code for? |
//!
//! The text of IR is not a stable format. So this library must refuse what it does not recognise,
//! and its caller must take that for "unknown", never for "different".
//!
//! It is a crate of its own so that it can be built with optimisation: it reads megabytes after
//! every save.

#![deny(unsafe_code)]
#![warn(missing_debug_implementations)]

mod blocks;
mod compare;
mod lines;
mod module;
mod names;
mod program;
mod shape;
#[cfg(test)]
mod tests;
mod tokens;
mod unreadable;

pub use compare::differing_functions;
pub use lines::live_lines;
pub use names::mentions_crate;
pub use program::Program;
pub use unreadable::Unreadable;
