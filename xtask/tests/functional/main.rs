//! The real xtask, run in scratch workspaces, with one file for each feature.
//!
//! Each test here costs at least one run of cargo. So a rule that a library decides by itself is
//! tested in that library, and only what needs the whole command is tested here.

mod harness;

mod add;
mod believing;
mod board;
mod bundle;
mod cargo_compete;
mod docs;
mod evidence;
mod foreign;
mod freshness;
mod google;
mod green;
mod hints;
mod import;
mod init;
mod interactive;
mod isolation;
mod judges;
mod layouts;
mod limits;
mod list;
mod listen;
mod locks;
mod lookup;
mod new;
mod package_features;
mod referees;
mod reports;
mod run;
mod shipped;
mod snapshots;
mod stress;
mod stress_jury;
mod stress_oracles;
mod survivors;
mod templates;
mod verify;
mod watch;
mod watch_tasks;
