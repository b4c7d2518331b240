//! The real binary, run in scratch workspaces: a file a feature.

mod scratch;

mod checkers;
mod comparing;
mod interactors;
mod limits;
mod reporting;
mod snapshots;
mod verify;
