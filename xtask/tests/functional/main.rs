//! The real binary, run in scratch workspaces: a file a feature.

mod scratch;

mod bench;
mod bundle;
mod checkers;
mod comparing;
mod damage;
mod docs;
mod explain;
mod import;
mod interactors;
mod limits;
mod listen;
mod new;
mod reporting;
mod snapshots;
mod stress;
mod verify;
