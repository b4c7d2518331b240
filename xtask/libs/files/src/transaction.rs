//! Changes several files: all of them, or none.
//!
//! Half a crate stops cargo, and half a case is a `JE`. So each step notes how to take it back.

use crate::write::{IfExists, StagedFile, write_atomically};
use camino::{Utf8Path, Utf8PathBuf};
use std::io;

/// Some changes that have been made, and can still be taken back.
#[derive(Debug, Default)]
pub struct Transaction {
    steps_back: Vec<StepBack>,
}

#[derive(Debug)]
enum StepBack {
    RemoveFile(Utf8PathBuf),
    RemoveFolder(Utf8PathBuf),
    Restore(Utf8PathBuf, Vec<u8>),
    Rename { from: Utf8PathBuf, to: Utf8PathBuf },
}

impl Transaction {
    /// Has `work` make its changes, and takes them all back if it fails.
    pub fn run<T, E: From<io::Error>>(
        work: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut transaction = Self::default();
        let result = work(&mut transaction);
        if result.is_err() {
            transaction.undo()?;
        }
        result
    }

    /// Creates files that must not be there yet, in their order. All are written in full before the first
    /// gets its name, so not even Ctrl-C is likely to part them.
    pub fn create(&mut self, new_files: &[(&Utf8Path, &[u8])]) -> io::Result<()> {
        let mut staged = Vec::new();
        for (path, bytes) in new_files {
            self.create_folders_above(path)?;
            staged.push(StagedFile::write(path, bytes)?);
        }
        for (file, (path, _)) in staged.into_iter().zip(new_files) {
            file.commit(IfExists::Fail)?;
            self.steps_back.push(StepBack::RemoveFile(path.to_path_buf()));
        }
        Ok(())
    }

    /// Writes a file, whether or not it is there.
    pub fn write(&mut self, path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
        // If the file is a link, we write where it leads, or the link would be cut.
        let Ok(path) = path.canonicalize_utf8() else { return self.create(&[(path, bytes)]) };
        let before = fs_err::read(&path)?;
        write_atomically(&path, bytes, IfExists::Replace)?;
        self.steps_back.push(StepBack::Restore(path, before));
        Ok(())
    }

    /// Moves a file or a folder.
    pub fn rename(&mut self, from: &Utf8Path, to: &Utf8Path) -> io::Result<()> {
        self.create_folders_above(to)?;
        // An empty folder may be in the way, and Windows will not rename over one.
        _ = fs_err::remove_dir(to);
        fs_err::rename(from, to)?;
        self.steps_back.push(StepBack::Rename { from: to.to_owned(), to: from.to_owned() });
        Ok(())
    }

    fn undo(self) -> io::Result<()> {
        for step in self.steps_back.into_iter().rev() {
            match step {
                StepBack::RemoveFile(path) => fs_err::remove_file(path)?,
                // It stays if somebody else has put a file there meanwhile.
                StepBack::RemoveFolder(path) => _ = fs_err::remove_dir(path),
                StepBack::Restore(path, bytes) => {
                    write_atomically(&path, &bytes, IfExists::Replace)?
                }
                StepBack::Rename { from, to } => fs_err::rename(from, to)?,
            }
        }
        Ok(())
    }

    fn create_folders_above(&mut self, path: &Utf8Path) -> io::Result<()> {
        let Some(folder) = path.parent() else { return Ok(()) };
        if folder.as_str().is_empty() || folder.is_dir() {
            return Ok(());
        }
        self.create_folders_above(folder)?;
        fs_err::create_dir_all(folder)?;
        self.steps_back.push(StepBack::RemoveFolder(folder.to_owned()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Transaction, Utf8Path};

    #[test]
    fn a_name_that_is_taken_leaves_everything_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let folder = Utf8Path::from_path(folder.path()).unwrap();
        for name in ["a.in", "Cargo.toml", "staged"] {
            fs_err::write(folder.join(name), "older work").unwrap();
        }
        let result = Transaction::run(|transaction| {
            transaction.write(&folder.join("Cargo.toml"), b"new")?;
            transaction.rename(&folder.join("staged"), &folder.join("deep/down/moved"))?;
            transaction.create(&[(&folder.join("a.ans"), b"2"), (&folder.join("a.in"), b"1")])
        });
        assert!(result.is_err());
        assert_eq!(folder.read_dir().unwrap().count(), 3);
        for name in ["a.in", "Cargo.toml", "staged"] {
            assert_eq!(fs_err::read_to_string(folder.join(name)).unwrap(), "older work");
        }
    }
}
