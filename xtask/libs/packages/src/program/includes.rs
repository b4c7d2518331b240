//! Finds the names of the files that a source may bring in, by looking at one line at a time.
//!
//! It must not try to parse the language. A name too many is harmless, since the caller drops the
//! names at which no file stands.

use super::language::Language;
use camino::{Utf8Path, Utf8PathBuf};

/// The relative paths that `text`, the contents of `file`, may include or import.
pub(super) fn names_in_source(file: &Utf8Path, text: &str) -> Vec<Utf8PathBuf> {
    let language = Language::of(file);
    let mut names = Vec::new();
    for line in text.lines() {
        match language {
            Some(Language::Python) => names.extend(python_imports(line)),
            Some(Language::Rust) => names.extend(rust_module_files(line, file)),
            // A header may have any extension, so every other file is read as C.
            Some(Language::C | Language::Cpp) | None => names.extend(c_include(line)),
        }
    }
    names
}

/// `a/b.h`, for the line `#include "a/b.h"` or `#include <a/b.h>`.
fn c_include(line: &str) -> Option<Utf8PathBuf> {
    let directive = line.trim_start().strip_prefix('#')?;
    let operand = directive.trim_start().strip_prefix("include")?;
    let name = operand.split(['"', '<', '>']).nth(1)?;
    Some(name.into())
}

/// `a/b.py`, `a/b/__init__.py` and `a/__init__.py`, for the line `import a.b` or `from a import b`.
fn python_imports(line: &str) -> Vec<Utf8PathBuf> {
    let words = words_of(line);
    let mut modules = Vec::new();
    match words.as_slice() {
        ["import", names @ ..] => modules.extend(names.iter().map(|name| name.to_string())),
        ["from", package, "import", names @ ..] => {
            modules.push(package.to_string());
            modules.extend(names.iter().map(|name| format!("{package}.{name}")));
        }
        _ => {}
    }

    let mut names = Vec::new();
    for module in modules {
        let path = Utf8PathBuf::from(module.trim_start_matches('.').replace('.', "/"));
        names.push(format!("{path}.py").into());
        names.extend(path.ancestors().map(|package| package.join("__init__.py")));
    }
    names
}

/// The places at which rustc may look for the module in a line such as `pub mod name;`.
fn rust_module_files(line: &str, file: &Utf8Path) -> Vec<Utf8PathBuf> {
    let words = words_of(line);
    let [.., "mod", module] = words.as_slice() else { return Vec::new() };
    let parent_module = file.file_stem().unwrap_or_default();
    vec![
        format!("{module}.rs").into(),
        format!("{module}/mod.rs").into(),
        format!("{parent_module}/{module}.rs").into(),
    ]
}

fn words_of(line: &str) -> Vec<&str> {
    let is_separator = |character: char| character.is_whitespace() || ",;()".contains(character);
    line.split(is_separator).filter(|word| !word.is_empty()).collect()
}
