//! Keeps a program to one way of reading and writing.
//!
//! The macros have a `Scanner` and an `Output`, and so have `run` and a jury. Two of a kind on one
//! stream would take each other's input, and print out of order.

use std::sync::OnceLock;

/// Says whether the program uses the macros. It panics if the program has said the opposite before.
pub fn declare_style(uses_macros: bool) {
    static FIRST: OnceLock<bool> = OnceLock::new();
    let first = *FIRST.get_or_init(|| uses_macros);
    assert!(first == uses_macros, "io-util's macros do not mix with `run` or a jury");
}
