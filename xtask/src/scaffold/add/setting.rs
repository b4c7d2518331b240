//! Writes the setting that a hint has named into a problem's manifest.

use crate::scaffold::change::CrateChange;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use judge::Suggestion;

/// Returns the line that it has written.
pub fn apply_suggestion(
    workspace: &Workspace,
    problem: &Problem,
    suggestion: Suggestion,
) -> Result<String> {
    let (key, value) = match suggestion {
        Suggestion::IgnoreCase => ("ignore-case", "true".to_owned()),
        Suggestion::FloatTolerance(tolerance) => ("float-tolerance", format!("{tolerance:e}")),
    };
    let mut change = CrateChange::new(workspace, &problem.folder)?;
    change.edit_manifest(|manifest| {
        // What is set may well be the statement's own rule, and a hint is only a guess.
        ensure!(!manifest.has(key)?, "`{key}` is set in the manifest, so it is left as it is");
        manifest.set(key, value.parse::<toml_edit::Value>()?)
    })?;
    change.apply(|| Ok(()))?;
    Ok(format!("{key} = {value}"))
}
