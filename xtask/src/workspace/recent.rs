//! Remembers which problems came last: that says what a label means, and which round watch resumes.
//!
//! A folder's date cannot say it, since git makes folders anew whenever it checks them out.

use super::contest::ContestPlace;
use super::members::Workspace;
use anyhow::Result;
use camino::Utf8PathBuf;
use files::IfExists;
use serde::{Deserialize, Serialize};

/// Practice outside any contest never starts a new round, so its oldest problems have to drop out.
const MAX_ROUND_LENGTH: usize = 50;

/// Problems by their names, the latest last.
#[derive(Default, Serialize, Deserialize)]
pub struct Recent {
    /// All that `new` has made or the browser has sent.
    pub arrivals: Vec<String>,
    /// Those of the latest contest to arrive, and whatever has joined them on the board since.
    pub round: Vec<String>,
}

impl Recent {
    /// A record that is missing or cannot be read has no problems.
    pub fn load(workspace: &Workspace) -> Self {
        let bytes = fs_err::read(record_path(workspace)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// A failure is only logged. Without the record, a shared label is refused and never mistaken.
    pub fn update(workspace: &Workspace, change: impl FnOnce(&mut Self)) {
        let mut recent = Self::load(workspace);
        change(&mut recent);
        if let Err(error) = recent.save(workspace) {
            log::debug!("the recent problems are not recorded: {error:#}");
        }
    }

    /// Notes that some problems have been made or sent. One of another contest starts a new round.
    pub fn note_arrivals<'a>(workspace: &Workspace, names: impl IntoIterator<Item = &'a str>) {
        let contest_of = |name: &str| ContestPlace::contest_of(workspace.member(name)?);
        Self::update(workspace, |recent| {
            for name in names {
                let contest = contest_of(name);
                recent.arrivals.retain(|other| other != name);
                recent.arrivals.push(name.to_owned());
                if contest.is_some() {
                    recent.round.retain(|other| contest_of(other) == contest);
                }
                recent.join_round(name);
            }
        });
    }

    pub fn join_round(&mut self, name: &str) {
        self.round.retain(|other| other != name);
        self.round.push(name.to_owned());
        self.round.drain(..self.round.len().saturating_sub(MAX_ROUND_LENGTH));
    }

    fn save(&self, workspace: &Workspace) -> Result<()> {
        workspace.create_state_folder()?;
        let bytes = serde_json::to_vec(self)?;
        Ok(files::write_atomically(&record_path(workspace), &bytes, IfExists::Replace)?)
    }
}

fn record_path(workspace: &Workspace) -> Utf8PathBuf {
    workspace.state_folder().join("recent.json")
}
