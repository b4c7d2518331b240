//! Gives the `packages` library what it needs from us: a folder to unpack into, and ports.
//!
//! Reading packages and tasks is that library's job, and none of it is repeated here.

use crate::context::{Context, Notice};
use crate::workspace::Workspace;
use anyhow::{Context as _, Result};
use camino::Utf8Path;
use packages::{COMPANION_PORTS, ImportProgress, ImportedProblem, Listener, Packages};
use sandbox::TempFolder;

/// The packages at one path. What was unpacked from a zip lasts as long as this.
pub struct OpenPackages {
    pub packages: Packages,
    _scratch: TempFolder,
}

impl OpenPackages {
    pub fn open(workspace: &Workspace, path: &Utf8Path, context: &Context) -> Result<Self> {
        // A package may take gigabytes, and the system's temporary folder is often in memory.
        let scratch = context.temp_folder_in(&workspace.create_state_folder()?)?;
        let packages =
            Packages::open(path, scratch.path(), &|progress| pass_on(progress, context))?;
        Ok(Self { packages, _scratch: scratch })
    }

    /// Reads each package as a problem.
    pub fn import(&self, context: &Context) -> Result<Vec<ImportedProblem>> {
        self.packages.import(&|progress| pass_on(progress, context))
    }
}

/// Listens for the browser on `port`, or else on the one that `XTASK_PORT` names, or else on one of the
/// extension's.
pub fn listen(port: Option<u16>) -> Result<Listener> {
    if let Some(port) = port {
        return packages::listen(&[port]);
    }
    let Ok(text) = std::env::var("XTASK_PORT") else { return packages::listen(&COMPANION_PORTS) };
    let port = text.parse().with_context(|| format!("XTASK_PORT is `{text}`, which is no port"))?;
    packages::listen(&[port])
}

fn pass_on(progress: ImportProgress, context: &Context) {
    match progress {
        ImportProgress::Unpacking { entries } => context.start("unpacking", entries),
        ImportProgress::EntryUnpacked => context.step(),
        ImportProgress::Warning(warning) => {
            context.notify(Notice::Package { problem: None, warning })
        }
    }
}
