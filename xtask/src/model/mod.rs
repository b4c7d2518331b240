//! The words that every floor shares: settings, cases, runs and verdicts.

mod case;
mod flags;
mod referee;
mod rules;
mod run;
pub mod settings;
mod verdict;

pub use case::{Case, Expected, Suite, select};
pub use flags::Flags;
pub use referee::{Protocol, RefereeSetting};
pub use rules::{Executable, Referee, Rules};
pub use run::{End, Limits, NamedFiles, Printed, Run, Stop, Usage};
pub use verdict::{Judgement, Note, Topic, Verdict};
