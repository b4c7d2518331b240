//! A bundle on disk. The user may have edited it for a last-minute fix, and that must never be lost.
//!
//! So each bundle carries its own seal, in the line that parts the solver from its libraries.

use crate::workspace::Seal;
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use files::IfExists;

const MARKER_START: &str = "// Bundled by `cargo xtask bundle`.";

/// This stands in for the seal while that is computed. It is as long, so sealing changes no size.
const BLANK_SEAL: &str = "0000000000000000";

/// No bundle is larger. A larger file is not even read.
const MAX_BUNDLE_BYTES: u64 = 256 << 20;

/// What stands where a bundle is to go.
#[derive(PartialEq)]
enum Occupant {
    Nothing,
    UntouchedBundle,
    EditedBundle,
    OtherFile,
}

/// A file of the user's that was in a bundle's way, and has been given another name.
#[derive(Clone, Debug)]
pub struct MovedAside {
    pub from: Utf8PathBuf,
    pub to: Utf8PathBuf,
}

/// The line that parts the solver from its libraries, before it is sealed.
pub fn marker() -> String {
    marker_with(BLANK_SEAL)
}

/// Puts the seal of a bundle into its [`marker`].
pub fn seal(source: &str) -> String {
    source.replacen(&marker(), &marker_with(&Seal::of(source.as_bytes()).0), 1)
}

/// Refuses a place that holds something other than a bundle, since that is most likely a slip.
pub fn ensure_holds_no_other_work(path: &Utf8Path) -> Result<()> {
    let is_other_work = occupant(path) == Occupant::OtherFile;
    ensure!(!is_other_work, "{path} exists and is no bundle, so it is left alone");
    Ok(())
}

/// Writes a bundle, and returns where the file that was there has gone if it was not ours.
pub fn write_bundle(path: &Utf8Path, source: &str) -> Result<Option<MovedAside>> {
    let staged = files::StagedFile::write(path, source.as_bytes())?;
    let moved = move_aside_unless_ours(path)?;
    staged.commit(IfExists::Replace)?;
    Ok(moved)
}

/// Takes a bundle away, and returns where it has gone if it was not ours to remove.
pub fn remove_bundle(path: &Utf8Path) -> Result<Option<MovedAside>> {
    let moved = move_aside_unless_ours(path)?;
    files::remove_if_present(path)?;
    Ok(moved)
}

fn move_aside_unless_ours(path: &Utf8Path) -> Result<Option<MovedAside>> {
    if matches!(occupant(path), Occupant::Nothing | Occupant::UntouchedBundle) {
        return Ok(None);
    }
    // It no longer ends in `.rs`, so neither cargo nor the user takes it for today's file.
    let is_free = |name: &str| Utf8Path::new(name).symlink_metadata().is_err();
    let to = Utf8PathBuf::from(files::first_free_name(&format!("{path}.edited"), is_free));
    fs_err::rename(path, &to)?;
    Ok(Some(MovedAside { from: path.to_owned(), to }))
}

fn occupant(path: &Utf8Path) -> Occupant {
    if !path.exists() {
        return Occupant::Nothing;
    }
    // Reading a pipe or a device could wait for ever.
    if !path.is_file() {
        return Occupant::OtherFile;
    }
    let Ok(text) = bytewise::read_text(path, MAX_BUNDLE_BYTES) else { return Occupant::OtherFile };
    if text.is_empty() {
        return Occupant::Nothing;
    }
    let mut occupant = Occupant::OtherFile;
    // A solver that was once copied from a bundle has an older marker above ours.
    for line in text.lines() {
        let Some(seal) = line.strip_prefix(MARKER_START) else { continue };
        if Seal(seal.trim().to_owned()).fits(text.replacen(line, &marker(), 1).as_bytes()) {
            return Occupant::UntouchedBundle;
        }
        occupant = Occupant::EditedBundle;
    }
    occupant
}

fn marker_with(seal: &str) -> String {
    format!("{MARKER_START} {seal}")
}

#[cfg(test)]
mod tests {
    use super::{Utf8Path, marker, remove_bundle, seal, write_bundle};

    #[test]
    fn only_a_bundle_that_is_as_we_wrote_it_is_replaced_or_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = Utf8Path::from_path(folder.path()).unwrap().join("a.rs");
        let bundle = seal(&format!("fn main() {{}}\n{}\n", marker()));
        assert!(write_bundle(&path, &bundle).unwrap().is_none());
        assert!(write_bundle(&path, &bundle.replace('\n', "\r\n")).unwrap().is_none());
        assert!(remove_bundle(&path).unwrap().is_none() && !path.exists());

        for (edit, name) in [("first", "a.rs.edited"), ("second", "a.rs.edited-2")] {
            let edited = bundle.replace("main", edit);
            fs_err::write(&path, &edited).unwrap();
            let moved = write_bundle(&path, &bundle).unwrap().unwrap();
            assert_eq!(moved.to.file_name(), Some(name));
            assert_eq!(fs_err::read_to_string(moved.to).unwrap(), edited);
        }
        assert_eq!(fs_err::read_to_string(path).unwrap(), bundle);
    }
}
