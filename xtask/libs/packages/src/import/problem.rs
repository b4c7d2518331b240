//! A problem that has been read from somewhere, and has no crate yet.

use super::write::{FileContents, NewFile};
use crate::warning::describe_unsupported;
use crate::{MEMORY_LIMITS_MIB, SMALLEST_USABLE_MIB, Settings, TIME_LIMITS_MS, Warning};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use judge::{RefereeRole, Unsupported};
use std::ops::RangeInclusive;

/// All that is needed to make a problem's crate and its fixture folder. The default is an empty
/// problem.
#[derive(Clone, Debug, Default)]
pub struct ImportedProblem {
    pub settings: Settings,
    /// The files of its fixture folder.
    pub fixtures: Vec<NewFile>,
    /// Its solver, if it has come with one.
    pub solver: Option<ImportedSolver>,
    /// The sources of its referees, which go into the crate's folder.
    pub referee_files: Vec<NewFile>,
    /// Its statement with the pictures, which go into the crate's folder too.
    pub statement_files: Vec<NewFile>,
    /// The path of the statement itself, among those.
    pub statement: Option<String>,
    /// The folders that lead to the round that it was found in, if it came with other problems.
    pub round: Option<Vec<String>>,
    /// The limits that its source did not give, so that `settings` holds only a default.
    pub default_limits: Vec<LimitKind>,
    /// Whether its source says how outputs are compared. If not, `settings` holds only a default.
    pub states_comparison: bool,
    /// What could not be carried over.
    pub warnings: Vec<Warning>,
    /// The canonical paths of the folders from which files may be copied.
    pub(super) allowed_folders: Vec<Utf8PathBuf>,
}

/// A solver that comes with its problem, and takes the place of the template.
#[derive(Clone, Debug, Default)]
pub struct ImportedSolver {
    /// `src/main.rs`, and its modules.
    pub files: Vec<NewFile>,
    pub edition: String,
    /// The name of the library in `src/lib.rs`, if it has one.
    pub library: Option<String>,
    pub dependencies: toml_edit::Table,
    pub dev_dependencies: toml_edit::Table,
}

/// One of a problem's two limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LimitKind {
    Time,
    Memory,
}

impl ImportedProblem {
    /// How many cases its fixture folder will hold.
    pub fn case_count(&self) -> usize {
        self.fixtures.iter().filter(|file| file.path.ends_with(".in")).count()
    }

    /// All the files that go into its crate's folder.
    pub fn crate_files(&self) -> Vec<NewFile> {
        let solver_files = self.solver.as_ref().map_or(&[][..], |solver| &solver.files);
        [solver_files, &self.referee_files, &self.statement_files].concat()
    }

    /// Sets the limits that the source gives. One that is missing or absurd keeps its default.
    pub(super) fn set_limits(&mut self, time_ms: Option<f64>, memory_mib: Option<f64>) {
        match sane_limit(time_ms, TIME_LIMITS_MS) {
            Some(ms) => self.settings.time_limit_ms = ms,
            None => self.default_limits.push(LimitKind::Time),
        }
        match sane_limit(memory_mib, MEMORY_LIMITS_MIB) {
            Some(mib) => self.settings.memory_limit_mib = mib,
            None => self.default_limits.push(LimitKind::Memory),
        }
        let mib = self.settings.memory_limit_mib;
        if mib < SMALLEST_USABLE_MIB {
            self.warnings.push(format!(
                "the memory limit is {mib} MiB, and an empty Rust program takes about 2; \
                 raise `memory-limit-mib`"
            ));
        }
    }

    /// Has every verdict be a `JE` that names this feature.
    pub(super) fn mark_as_unsupported(&mut self, feature: Unsupported) {
        if !self.settings.unsupported.contains(&feature) {
            self.settings.unsupported.push(feature);
        }
    }

    /// Warns of each feature that was marked. A problem that only borrows the package's cases needs
    /// no such warning, since its verdicts name the features that it has not made up for.
    pub(super) fn warn_of_unsupported(&mut self) {
        for &feature in &self.settings.unsupported {
            let reason = describe_unsupported(feature);
            self.warnings.push(format!("every verdict will be JE, since {reason}"));
        }
    }

    pub(super) fn mark_referee_as_missing(&mut self, role: RefereeRole) {
        self.mark_as_unsupported(match role {
            RefereeRole::Checker => Unsupported::MissingChecker,
            RefereeRole::Interactor => Unsupported::MissingInteractor,
        });
    }

    /// Returns the total size of the files to be copied, and refuses any that lies outside the
    /// package. A link or an `#include` could otherwise bring a private file into a public crate.
    pub(super) fn check_copied_files(&self) -> Result<u64> {
        let mut total_bytes = 0;
        for file in self.fixtures.iter().chain(&self.crate_files()) {
            let (FileContents::CopyOf(original) | FileContents::FilledIn(original, _)) =
                &file.contents
            else {
                continue;
            };
            total_bytes += original.size()?;
            for piece in &original.pieces {
                let real_path = piece.canonicalize_utf8()?;
                ensure!(
                    self.allowed_folders.iter().any(|folder| real_path.starts_with(folder)),
                    "{piece} leads out of the package, to {real_path}"
                );
            }
        }
        Ok(total_bytes)
    }
}

fn sane_limit(given: Option<f64>, allowed: RangeInclusive<u64>) -> Option<u64> {
    // The cast turns a negative number or NaN into 0, which no limit may be.
    let rounded = given?.round() as u64;
    allowed.contains(&rounded).then_some(rounded)
}
