//! A solver and the workspace libraries that it uses, as one file.
//!
//! syn finds the places and the text is edited there, so code keeps its author's form.

mod check;
mod crates;
mod flatten;
mod prune;
mod relocate;
mod rustc;
mod source;

pub use check::{Refusal, bundle};
pub use flatten::flatten;

use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use std::fmt::Write;

/// Parts the solver from its libraries, and marks a file as safe to overwrite.
pub const MARKER: &str = "// Bundled by `cargo xtask bundle`.";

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

fn assemble(workspace: &Workspace, problem: &Problem, keep: Keep) -> Result<String> {
    let libraries = crates::libraries(workspace, workspace.problem_package(&problem.name)?)?;
    let names: Vec<&str> = libraries
        .iter()
        .flat_map(|library| library.aliases.iter().chain([&library.name]))
        .map(String::as_str)
        .collect();
    let solver = flatten(&problem.solver.source)?;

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
