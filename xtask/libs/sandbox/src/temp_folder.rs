//! A temporary folder that goes away even if its owner is killed.
//!
//! An ordinary one is removed by a destructor, which Ctrl-C skips. This one belongs to a launcher
//! that runs nothing, and only waits to remove it.

use crate::connection::{Connection, Launcher};
use crate::platform;
use anyhow::Result;
use camino::Utf8Path;

/// A private folder, which lasts until this is dropped or the process ends.
#[derive(Debug)]
pub struct TempFolder(Connection);

impl TempFolder {
    /// Makes the folder inside `parent`. Its name starts with a dot, so listings pass over it.
    pub fn create_in(launcher: &Launcher, parent: &Utf8Path) -> Result<Self> {
        Ok(Self(Connection::open(launcher, parent.as_std_path())?))
    }

    pub fn path(&self) -> &Utf8Path {
        &self.0.folder
    }
}

impl Launcher {
    /// This launcher, which must be the running program, under a path that outlasts its file. That holds for as
    /// long as the folder that may come with it.
    pub fn outlasting_its_file(&self) -> Result<(Self, Option<TempFolder>)> {
        if let Some(path) = platform::lasting_path_of_self() {
            return Ok((Self::new(path), None));
        }
        let home = TempFolder(Connection::open(self, &std::env::temp_dir())?);
        let running = <&Utf8Path>::try_from(self.program())?;
        let pinned = home.path().join(running.file_name().unwrap_or_default());
        platform::pin_executable(running, &pinned)?;
        Ok((Self::new(pinned), Some(home)))
    }
}
