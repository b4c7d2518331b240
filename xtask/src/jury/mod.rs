//! The programs that know a problem's rules: its jury, its generator and its brute force.

mod answers;
mod ask;
mod audit;
mod failure;
mod generate;
mod order;
mod report;

pub use answers::{author_of, seal_answer, seal_path};
pub use ask::{Drawing, Explanation, Jury, Reply, is_blank};
pub use audit::{Agreement, Audit, audit, smallest_first};
pub use failure::{Dependence, Juror, JuryFailure};
pub use generate::Sizes;
pub use order::{Choices, Delivery, Order};
pub use report::{
    describe_agreement, describe_jury_failure, juror_name, last_words, notes_on_failure,
};
