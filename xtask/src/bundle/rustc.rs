//! Compiles a bundle as a judge does: plain rustc, far from the workspace.

use crate::model::{End, Executable, Limits};
use crate::platform;
use crate::sandbox::{Cancel, Sandbox};
use anyhow::{Result, bail};
use std::env;

pub struct Rustc {
    sandbox: Sandbox,
    edition: &'static str,
}

impl Rustc {
    pub fn new(edition: &'static str, cancel: &Cancel) -> Result<Self> {
        Ok(Self { sandbox: Sandbox::start(cancel)?, edition })
    }

    /// The executable, or the compiler's message.
    pub fn compile(&mut self, source: &str) -> Result<Result<Executable, String>> {
        let path = self.sandbox.scratch.join("bundle.rs");
        fs_err::write(&path, source)?;
        let program = Executable(vec![path.with_extension(env::consts::EXE_EXTENSION).into()]);
        Ok(self.run(self.edition, &[&["-O"], platform::STACK_FLAGS].concat())?.map(|()| program))
    }

    /// The judges' editions in which the source that was compiled last is valid.
    pub fn editions(&mut self) -> Result<Vec<&'static str>> {
        let mut editions = Vec::new();
        for edition in ["2021", "2024"] {
            if edition == self.edition || self.run(edition, &["--emit=metadata"])?.is_ok() {
                editions.push(edition);
            }
        }
        Ok(editions)
    }

    fn run(&mut self, edition: &str, flags: &[&str]) -> Result<Result<(), String>> {
        let rustc = Executable(vec![env::var("RUSTC").unwrap_or("rustc".into())]);
        let rustc = rustc.with(["bundle.rs", "--cfg", "ONLINE_JUDGE", "--edition", edition]);
        let job = self.sandbox.job("rustc", rustc.with(flags.iter().copied()), Limits::NONE);
        match self.sandbox.run(&job)?.end {
            End::Exited(0) => Ok(Ok(())),
            End::Exited(_) => {
                Ok(Err(String::from_utf8_lossy(&fs_err::read(job.printed.stderr)?).into()))
            }
            end => bail!("rustc {end}"),
        }
    }
}
