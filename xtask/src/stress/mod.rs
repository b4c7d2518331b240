//! `stress`: the smallest random input on which a solution fails. Start at `search`.

pub mod command;
mod draws;
mod failure;
mod minimize;
mod oracle;
mod report;
mod search;
mod shrink;
mod trial;

pub use report::{Part, StressReport};
pub use search::{StressOptions, new_seed, stress};
