//! Three ways to show a round: a board on a terminal, plain lines in a pipe, and JSON.

pub mod board;
pub mod json;
pub mod lines;
mod pane;
pub mod row_line;
