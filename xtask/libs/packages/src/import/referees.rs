//! Takes a package's checker or interactor along, with every file that it needs.
//!
//! The crate must still be judged after the package is deleted, so it gets a copy of each file.

use super::{ImportedProblem, NewFile};
use crate::settings::role_key;
use crate::{Language, ProgramLayout, RefereeSetting, disk};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::with_forward_slashes;
use judge::{CaseFile, Protocol, RefereeRole};

/// A referee as it lies in a package.
pub(super) struct PackagedReferee<'a> {
    pub role: RefereeRole,
    pub protocol: Protocol,
    /// Its source file, or the folder of its sources.
    pub program: &'a Utf8Path,
    /// The folders in which the format lets it find headers. They may lie outside the package.
    pub libraries: &'a [Utf8PathBuf],
}

/// Adds the referee to the problem's settings and files. One that we cannot build is added all the same,
/// so that it gives a `JE` and the user has its source.
pub(super) fn add_referee(problem: &mut ImportedProblem, referee: PackagedReferee) -> Result<()> {
    let PackagedReferee { role, protocol, program, libraries } = referee;
    let layout = ProgramLayout::of(program, libraries)?;
    if !can_be_built(&layout) {
        let name = program.file_name().unwrap_or_default();
        problem.warnings.push(format!(
            "{name} is not in C++, C, Python or Rust, so every verdict will be JE; build it, and \
             give `{}` a `command` in place of its `source`",
            role_key(role)
        ));
    }
    log::debug!("taking {program:?} as a {role:?} in the protocol {protocol:?}");

    let folder = folder_in_crate(problem, role);
    for (place, file) in layout.files {
        let path = with_forward_slashes(&folder.join(place));
        problem.referee_files.push(NewFile::copy_of(path, CaseFile::new(file)));
    }
    for library in libraries {
        // A link could lead anywhere, so it earns its target no trust.
        if disk::is_folder(library)? && !library.is_symlink() {
            problem.allowed_folders.push(library.canonicalize_utf8()?);
        }
    }

    let source = with_forward_slashes(&folder.join(layout.start));
    let setting = RefereeSetting::Source { protocol, source };
    match role {
        RefereeRole::Checker => problem.settings.checker.push(setting),
        RefereeRole::Interactor => problem.settings.interactor = Some(setting),
    }
    Ok(())
}

/// Whether it has a source in a language that we know, or one of Kattis's two scripts.
fn can_be_built(layout: &ProgramLayout) -> bool {
    layout.files.keys().any(|place| {
        Language::of(place).is_some() || matches!(place.file_name(), Some("build" | "run"))
    })
}

/// The folder for the problem's next referee: `interactor`, `checker`, `checker-2` and so on.
fn folder_in_crate(problem: &ImportedProblem, role: RefereeRole) -> Utf8PathBuf {
    let earlier_checkers = problem.settings.checker.len();
    if role == RefereeRole::Checker && earlier_checkers > 0 {
        return format!("checker-{}", earlier_checkers + 1).into();
    }
    role_key(role).into()
}
