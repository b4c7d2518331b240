//! Adds files to the workspace: a new problem, a program or a case for one that exists, or a whole workspace.
//!
//! Each addition is all or nothing, and must never overwrite the user's work. Half a crate in
//! `crates/` would stop cargo, and with it every command that could mend it.

pub mod add;
mod change;
mod import;
pub mod init;
mod interactor;
mod manifest;
mod name;
pub mod new;
mod report;
mod solver;
mod template;
mod template_files;

pub use add::case::{
    AddedCase, AnswerOrigin, WaitingCase, drop_case, files_of_case, find_answer, save_typed_case,
};
pub use add::program::{ExtraProgram, add_program};
pub use add::setting::apply_suggestion;
pub use import::{OpenPackages, listen};
pub use init::starter::init;
pub use interactor::lacks_its_interactor;
pub use new::create::NewProblem;
pub use new::live::{Arrivals, add_to_round};
pub use new::problems::new;
pub use report::{describe_new_case, describe_refusal, describe_updates, remarks_on_answer};
pub use solver::is_still_the_template;
