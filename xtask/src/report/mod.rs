//! All that is printed: a module for each workflow's results, and the terminal that they share.

pub mod bench;
pub mod bundle;
pub mod clipboard;
pub mod json;
pub mod run;
pub mod scaffold;
pub mod stress;
pub mod terminal;
pub mod verify;
pub mod watch;
