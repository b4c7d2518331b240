//! What is there: the problems, their programs and cases, the judges' profiles and the user's settings.
//!
//! The problems are asked of cargo. Nothing here may guess at paths in `target/`, or keep a list of
//! problems, since either would go out of date without anyone noticing.

mod case_filter;
mod config;
mod contest;
mod graph;
mod judges;
mod lock_file;
mod lookup;
mod members;
mod problem;
mod program;
mod recent;
mod seal;
mod url;

pub use case_filter::choose_cases;
pub use config::{Config, Placeholders};
pub use contest::{ContestPlace, TaskUrl};
pub use graph::rustc;
pub use judges::{USERS_JUDGES_FILE, judge_named, judge_serving};
pub use lock_file::LockFile;
pub use members::{Workspace, package_folder};
pub use problem::{JURY_PATH, Problem, ProblemDefect, Undeclared, WrongSolution};
pub use program::{BuildProfile, CargoProfile, CargoProgram, ForeignProgram, Program, Python};
pub use recent::Recent;
pub use seal::Seal;
