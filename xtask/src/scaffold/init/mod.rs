//! `init`: a workspace for the user's own problems.

pub mod command;
pub mod git_url;
pub mod report;
pub mod starter;
