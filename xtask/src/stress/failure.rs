//! An input that a solution failed, and how it becomes a fixture.

use super::draws::Draws;
use crate::files::{self, Existing};
use crate::model::Judgement;
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use fs_err as fs;

pub struct Failure {
    pub judgement: Judgement,
    pub input: Vec<u8>,
    /// An interactive problem has neither this nor an output.
    pub answer: Option<Vec<u8>>,
    /// Only its start.
    pub output: Option<Vec<u8>>,
    pub(super) draws: Draws,
}

pub struct Saved {
    pub input: Utf8PathBuf,
    /// The files that were not there before.
    written: Vec<Utf8PathBuf>,
}

impl Saved {
    pub fn undo(self) -> Result<()> {
        Ok(self.written.iter().rev().try_for_each(fs::remove_file)?)
    }
}

impl Failure {
    /// Saves it as a case that is named for its input.
    pub fn save(&self, folder: &Utf8Path) -> Result<Saved> {
        fs::create_dir_all(folder)?;
        let name = format!("{:08x}", bytewise::digest_of(&self.input) as u32);
        let contents = [("ans", self.answer.as_ref()), ("in", Some(&self.input))];
        for name in
            [name.clone()].into_iter().chain((2..100).map(|number| format!("{name}-{number}")))
        {
            let path = |extension| folder.join(&name).with_extension(extension);
            let is_free = |&(extension, bytes): &(_, Option<&Vec<u8>>)| {
                fs::read(path(extension)).map_or(true, |old| Some(&old) == bytes)
            };
            if contents.iter().all(is_free) {
                let mut written = Vec::new();
                for (extension, bytes) in contents {
                    if let Some(bytes) = bytes.filter(|_| !path(extension).exists()) {
                        files::write(&path(extension), bytes, Existing::Keep)?;
                        written.push(path(extension));
                    }
                }
                return Ok(Saved { input: path("in"), written });
            }
        }
        bail!("{folder} has no free name like {name}")
    }
}
