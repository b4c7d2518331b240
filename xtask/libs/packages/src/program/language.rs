//! The languages of the programs that cargo does not build.

use camino::Utf8Path;

/// A language in which a referee, a generator or a brute force may be written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Cpp,
    C,
    Python,
    Rust,
}

impl Language {
    /// The language of a source file, going by its extension. A header has none.
    pub fn of(file: &Utf8Path) -> Option<Self> {
        match file.extension()? {
            "cc" | "cpp" | "cxx" | "c++" | "C" => Some(Self::Cpp),
            "c" => Some(Self::C),
            "py" | "py2" | "py3" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}
