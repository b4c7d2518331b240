//! Joins the round's state to the world. Start at `run`.
//!
//! Whatever goes wrong with one problem, the round must go on.

mod actions;
mod attempt;
mod job;
mod keyboard;
mod programs;
mod results;
pub mod run;
mod saves;
pub mod screen;
mod session;
mod tasks;
mod watcher;
