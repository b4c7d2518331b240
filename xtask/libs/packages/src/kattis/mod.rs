//! The YAML files of Kattis's format, and the validator arguments that they give to cases.
//!
//! These stand apart from the importer because any fixture folder may hold such files, and then
//! every verify reads them.

mod constants;
mod features;
mod keys;
mod problem_yaml;
mod test_groups;
mod tolerances;
mod validators;
pub(crate) mod yaml;

pub use constants::Constants;
pub(crate) use problem_yaml::ProblemYaml;
pub(crate) use test_groups::{RuledBy, TestGroupConfig};
