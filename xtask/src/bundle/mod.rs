//! A solver and the workspace libraries that it uses, as one file.
//!
//! syn finds the places, and the text is edited there, so code keeps the form that its author gave it.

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

/// Parts the solver from its libraries, and tells a bundle from a file that must not be overwritten.
pub const MARKER: &str = "// Bundled by `cargo xtask bundle`.";

/// The module that holds the libraries.
const HOME: &str = "bundled";

/// How much of the libraries to keep. Pruning goes by names, so only the compiler can tell which will do.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// As `Reachable`, but a module that only implements traits needs its types named by the solver.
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
