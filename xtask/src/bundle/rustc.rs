//! Compiles a bundle as a judge does: plain rustc, far from the workspace.

use crate::model::Executable;
use crate::platform;
use anyhow::{Context, Result};
use camino::Utf8PathBuf;
use std::env;
use std::process::Command;
use tempfile::TempDir;

pub struct Rustc {
    folder: TempDir,
    edition: &'static str,
}

impl Rustc {
    pub fn new(edition: &'static str) -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir()?, edition })
    }

    /// The executable, or the compiler's message.
    pub fn compile(&self, source: &str) -> Result<Result<Executable, String>> {
        fs_err::write(self.folder.path().join("bundle.rs"), source)?;
        let output = self
            .command(self.edition)
            .arg("-O")
            .args(platform::STACK_FLAGS)
            .output()
            .context("cannot run rustc")?;
        let program = self.folder.path().join("bundle").with_extension(env::consts::EXE_EXTENSION);
        Ok(match output.status.success() {
            true => Ok(Executable(vec![Utf8PathBuf::try_from(program)?.into()])),
            false => Err(String::from_utf8_lossy(&output.stderr).into()),
        })
    }

    /// The judges' editions in which the source that was compiled last is valid.
    pub fn editions(&self) -> Vec<&'static str> {
        let accepts = |edition| {
            self.command(edition)
                .arg("--emit=metadata")
                .output()
                .is_ok_and(|output| output.status.success())
        };
        ["2021", "2024"]
            .into_iter()
            .filter(|&edition| edition == self.edition || accepts(edition))
            .collect()
    }

    fn command(&self, edition: &str) -> Command {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(&self.folder).args([
            "bundle.rs",
            "--cfg",
            "ONLINE_JUDGE",
            "--edition",
            edition,
        ]);
        rustc
    }
}
