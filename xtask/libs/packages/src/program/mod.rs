//! Programs that cargo does not build: their languages, and the files that they are made of.
//!
//! An import copies those files, a build compiles them, and a verdict depends on them. All three
//! ask here, so that they agree. It must not run a compiler to find out, because an import runs
//! nothing. It reads the sources' lines instead, and would rather take a file too many.

mod includes;
mod language;

pub use language::Language;

use crate::disk::{self, MAX_TEXT_BYTES};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use files::normalize;
use std::collections::{BTreeMap, BTreeSet};

/// A program's files, and where each must stand in a copy for them to find each other.
///
/// Say `math/gcd/checker.cpp` includes `../limits.h`, and also `testlib.h` from the library folder
/// `common/`. Then `start` is `gcd/checker.cpp`, and `files` is:
///
/// | Place in a copy | File |
/// |---|---|
/// | `gcd/checker.cpp` | `math/gcd/checker.cpp` |
/// | `gcd/testlib.h` | `common/testlib.h` |
/// | `limits.h` | `math/limits.h` |
#[derive(Debug)]
pub struct ProgramLayout {
    /// The absolute path of each file, by its place in a copy.
    pub files: BTreeMap<Utf8PathBuf, Utf8PathBuf>,
    /// The place of the program's own file or folder.
    pub start: Utf8PathBuf,
    /// The places of the files that another file includes or imports.
    pub included: BTreeSet<Utf8PathBuf>,
}

/// A file, and the absolute path at which the program expects it. The two differ only for a file
/// from a library folder.
struct PlacedFile {
    place: Utf8PathBuf,
    file: Utf8PathBuf,
}

impl ProgramLayout {
    /// Lays out `source`, which is a file or a folder, with all that it includes or imports.
    ///
    /// A file that is found only in one of the `libraries` is placed beside the program, so that a
    /// copy needs no further search path.
    pub fn of(source: &Utf8Path, libraries: &[Utf8PathBuf]) -> Result<Self> {
        let source = normalize(&camino::absolute_utf8(source)?);
        let program_folder =
            if disk::is_folder(&source)? { source.clone() } else { source.with_file_name("") };

        let mut pending = Vec::new();
        for file in files::files_below(&source)? {
            pending.push(PlacedFile { place: file.clone(), file });
        }
        let mut found = BTreeMap::new();
        let mut included_places = Vec::new();
        while let Some(next) = pending.pop() {
            if found.insert(next.place.clone(), next.file.clone()).is_some() {
                continue;
            }
            let bytes = files::read_start(&next.file, MAX_TEXT_BYTES)?;
            for name in includes::names_in_source(&next.file, &String::from_utf8_lossy(&bytes)) {
                if let Some(included) = resolve(&name, &next, &program_folder, libraries)? {
                    if included.place != next.place {
                        included_places.push(included.place.clone());
                    }
                    pending.push(included);
                }
            }
        }

        // A copy starts at the deepest folder that holds every place.
        let holds_all = |folder: &&Utf8Path| found.keys().all(|place| place.starts_with(folder));
        let root = program_folder.ancestors().find(holds_all).unwrap_or(&program_folder);
        let mut files = BTreeMap::new();
        for (place, file) in found {
            files.insert(place.strip_prefix(root)?.to_owned(), file);
        }
        let mut included = BTreeSet::new();
        for place in included_places {
            included.insert(place.strip_prefix(root)?.to_owned());
        }
        Ok(Self { files, start: source.strip_prefix(root)?.to_owned(), included })
    }
}

/// Finds the file that `includer` means by `name`: beside itself, else beside the program, else in
/// a library. Returns `None` if there is none, as for the system's own headers and modules.
fn resolve(
    name: &Utf8Path,
    includer: &PlacedFile,
    program_folder: &Utf8Path,
    libraries: &[Utf8PathBuf],
) -> Result<Option<PlacedFile>> {
    if name.is_absolute() {
        return Ok(None);
    }
    let beside_includer = PlacedFile {
        place: normalize(&includer.place.with_file_name("").join(name)),
        file: normalize(&includer.file.with_file_name("").join(name)),
    };
    let beside_program = normalize(&program_folder.join(name));
    let mut candidates = vec![
        beside_includer,
        PlacedFile { place: beside_program.clone(), file: beside_program.clone() },
    ];
    for library in libraries {
        let file = normalize(&library.join(name));
        candidates.push(PlacedFile { place: beside_program.clone(), file });
    }

    for candidate in candidates {
        if disk::is_file(&candidate.file)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}
