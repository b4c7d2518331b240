//! All that a round knows and decides. Start at `handle`.
//!
//! Nothing here may start a program, touch the disk or read a clock. That is what lets a test play any
//! order of events, where a real round would meet a bad one only by chance.

pub mod case_form;
pub mod effect;
pub mod event;
mod handle;
pub mod keys;
pub mod round;
pub mod row;
mod schedule;
#[cfg(test)]
mod tests;
