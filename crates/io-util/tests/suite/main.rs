//! One binary, so that it is linked once.

mod compiler;
mod random;

mod against_reference;
mod alphabets;
mod contest;
mod errors;
mod macros;
mod output;
mod rows;
mod streaming;
