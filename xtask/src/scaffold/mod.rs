//! Adds files to the workspace: a new problem, a program or a case for one that exists, or a whole workspace.
//!
//! Each addition is all or nothing, and must never overwrite the user's work. Half a crate in
//! `crates/` would stop cargo, and with it every command that could mend it.

pub mod add;
mod change;
mod import;
pub mod init;
mod manifest;
mod name;
pub mod new;
mod report;
mod solver;
mod template;
mod template_files;

pub use add::case::{AddedCase, AnswerOrigin, WaitingCase, find_answer, save_typed_case};
pub use add::program::{ExtraProgram, add_program};
pub use add::setting::apply_suggestion;
pub use import::{OpenPackages, listen};
pub use init::starter::init;
pub use new::problems::{Arrival, add_to_round, new};
pub use new::resend::Update;
pub use report::{describe_new_case, describe_refusal, describe_updates};
pub use solver::is_still_the_template;
