//! `watch`: a live round, until the user quits.

mod attempt;
mod changes;
pub mod command;
mod dependents;
mod event;
mod job;
mod json;
mod queue;
mod remote;
mod round;
mod run;
mod view;

pub use view::row::describe_score;
