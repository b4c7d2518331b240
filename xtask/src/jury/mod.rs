//! The programs that know a problem's rules: its jury, its generator and its brute force.

mod ask;
mod audit;

pub use ask::{Drawing, Explanation, Juror, Jury, JuryFailure, Reply, Sizes};
pub use audit::{Agreement, Audit, audit, smallest_first};
