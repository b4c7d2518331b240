//! A case: an input, and what is expected of a program that is given it.
//!
//! This only describes a case. The `packages` library finds cases in folders, and
//! [`prepare`](crate::prepare) makes their files fit to be read.

use crate::{Unsupported, ValidatorArgs};
use camino::Utf8PathBuf;
use fs_err::File;
use std::io;

/// One test of a problem.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path below the fixture folder, without its extension: `secret/group1/03`.
    pub name: String,
    /// Its name in the whole package, if only a folder inside that is being judged.
    pub whole_name: Option<String>,
    pub input: CaseFile,
    pub expected: Expected,
    /// The arguments that its package or its test group gives the output validator. They take the
    /// place of the problem's own comparison.
    pub validator_args: Option<ValidatorArgs>,
    /// Something that its package asks for on this case, and that we cannot do.
    pub unsupported: Option<Unsupported>,
}

/// What a program must do with a case's input.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    /// Print this answer, or one that the checker finds as good.
    Answer(CaseFile),
    /// Print whatever the checker accepts. There is no answer, so the checker is given an empty one.
    CheckerOnly,
    /// Refuse it with exit code 2. Such cases stand under `invalid/`.
    InvalidInput,
    /// Keep the limits and not crash; the output is not checked. Such cases stand under `limits/`.
    NoAnswerNeeded,
    /// There should be an answer, and there is none. Only an interactor can rule without one.
    MissingAnswer,
    /// The file was meant to be part of a case, and is not usable. No program passes it.
    Malformed(CaseDefect),
}

/// Why a file that was meant for a case makes none.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseDefect {
    /// The file at fault, by its path below the fixture folder.
    pub file: String,
    pub kind: DefectKind,
}

/// The ways in which a case's file can be unusable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DefectKind {
    /// It is an answer or a snapshot, and no input goes with it.
    NoInput,
    /// It is called `NAME.in.txt`, as happens when an editor adds its own extension.
    AddedTxtExtension,
    /// It and another file look like an input and its answer, under names that no judge uses.
    UnusualNames,
    /// It is an archive, which may hold cases.
    Packed,
    /// It is a pipe, a socket or a device.
    NotAFile,
    /// It is a symbolic link to nothing.
    BrokenLink,
    /// Its name is not valid Unicode.
    NameNotUnicode,
    /// It was split into numbered pieces, and one of them is not there.
    MissingPiece,
}

/// An input or an answer, as it is stored.
///
/// Google's archive splits a large file into `1.in.part00`, `1.in.part01` and so on. Then `path`
/// does not exist, so read a case's file through [`CaseFile::copy_to`] or
/// [`prepare`](crate::prepare).
#[derive(Clone, Debug, PartialEq)]
pub struct CaseFile {
    /// The path of the whole file, for messages and for telling cases apart.
    pub path: Utf8PathBuf,
    /// The files that hold its bytes, in order. Unless it was split, that is `path` alone.
    pub pieces: Vec<Utf8PathBuf>,
}

impl Case {
    /// A case that is in no fixture folder, such as one that was typed or generated.
    pub fn unnamed(input: impl Into<Utf8PathBuf>, expected: Expected) -> Self {
        let input = CaseFile::new(input);
        Self {
            name: String::new(),
            whole_name: None,
            input,
            expected,
            validator_args: None,
            unsupported: None,
        }
    }

    /// Its name within its package, which is the same whether that was imported or not.
    pub fn name_in_package(&self) -> &str {
        let name = self.whole_name.as_ref().unwrap_or(&self.name);
        name.strip_prefix("data/").unwrap_or(name)
    }

    /// The file with its answer, if it has one.
    pub fn answer(&self) -> Option<&CaseFile> {
        match &self.expected {
            Expected::Answer(answer) => Some(answer),
            _ => None,
        }
    }
}

impl CaseFile {
    /// A file that is stored in one piece.
    pub fn new(path: impl Into<Utf8PathBuf>) -> Self {
        let path = path.into();
        Self { pieces: vec![path.clone()], path }
    }

    /// Whether it is stored in pieces, so that `path` does not exist.
    pub fn is_split(&self) -> bool {
        self.pieces != std::slice::from_ref(&self.path)
    }

    /// Its size in bytes.
    pub fn size(&self) -> io::Result<u64> {
        let mut size = 0;
        for piece in &self.pieces {
            size += fs_err::metadata(piece)?.len();
        }
        Ok(size)
    }

    /// Writes all its bytes to `copy`. Unlike `fs::copy`, this leaves a read-only file's
    /// permissions behind.
    pub fn copy_to(&self, copy: &mut File) -> io::Result<()> {
        for piece in &self.pieces {
            let mut source = File::open(piece)?;
            // Given std's own files, `io::copy` lets the kernel do the work.
            if let Err(error) = io::copy(source.file_mut(), copy.file_mut()) {
                let message = format!("cannot copy {piece} to {}: {error}", copy.path().display());
                return Err(io::Error::new(error.kind(), message));
            }
        }
        Ok(())
    }
}
