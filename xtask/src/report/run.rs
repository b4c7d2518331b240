//! What `run` adds to the solver's own streams: nothing, if all went well.

use super::terminal::note;
use crate::run::Outcome;
use anyhow::Result;
use std::io::{self, Write};

/// Whether the solver succeeded.
pub fn outcome(outcome: Outcome) -> Result<bool> {
    match outcome {
        Outcome::NotCompiled(judgement) => note(judgement),
        Outcome::Ended(status, written) => {
            io::stdout().write_all(&written)?;
            if status.success() {
                return Ok(true);
            }
            // One that exits by itself has said why.
            if status.code().is_none() {
                note(format!("the solver was killed by {status}"));
            }
        }
    }
    Ok(false)
}
