//! A solver and the workspace libraries that it uses, as one file.

mod check;
mod crates;
mod prune;
mod relocate;
mod rustc;

pub use check::{Bundle, Refusal, bundle};

use crate::source::{self, flatten};
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, ensure};
use camino::Utf8Path;
use std::fmt::Write;

/// Parts the solver from its libraries, and marks a file as safe to overwrite.
const MARKER: &str = "// Bundled by `cargo xtask bundle`.";

/// The module that holds the libraries.
const HOME: &str = "bundled";

/// How much of the libraries to keep. Pruning goes by names, so each level may fall short.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// As `Reachable`, less trait implementations for types that the solver never names.
    Named,
    Reachable,
    Everything,
}

/// Refuses a file that holds other work.
pub fn ensure_replaceable(path: &Utf8Path) -> Result<()> {
    let is_bundle = |old: String| old.is_empty() || old.lines().any(|line| line == MARKER);
    let is_free =
        !path.exists() || (path.is_file() && fs_err::read_to_string(path).is_ok_and(is_bundle));
    ensure!(is_free, "{path} exists and is no bundle, so it is left alone");
    Ok(())
}

fn assemble(workspace: &Workspace, problem: &Problem, keep: Keep) -> Result<String> {
    let libraries = crates::libraries(workspace, &problem.solver.package)?;
    let names: Vec<&str> = libraries
        .iter()
        .flat_map(|library| library.aliases.iter().chain([&library.name]))
        .map(String::as_str)
        .collect();
    let solver = flatten(&problem.solver.target.src_path)?;

    let mut modules = String::new();
    for library in &libraries {
        let code = relocate::without_docs(&flatten(&library.source)?)?;
        writeln!(modules, "\npub mod {} {{\n{}\n}}", library.name, code.trim())?;
        for alias in &library.aliases {
            writeln!(modules, "pub use self::{} as {alias};", library.name)?;
        }
    }
    if keep != Keep::Everything {
        modules = prune::prune(&modules, &solver, keep)?;
    }
    let modules =
        source::compact(&relocate::import_libraries(&relocate::reroot(&modules)?, &names)?)?;
    let solver = relocate::import_libraries(&solver, &names)?;
    let home =
        format!("#[allow(unused)]\nuse {HOME}::*;\n#[allow(unused)]\nmod {HOME} {{\n{modules}}}\n");
    Ok(format!(
        "{}\n\n{MARKER}\n{}",
        solver.trim_end(),
        if modules.is_empty() { "" } else { &home }
    ))
}
