//! The whole bundle: the solver, and below it each library as a module.

use super::crates::{Crate, Supply};
use super::layout::lay_out;
use super::{HOME, MARKER, macros, relocate};
use crate::{files, source, text};
use anyhow::{Context, Result};
use std::fmt::Write;

pub fn assemble(crates: &[Crate]) -> Result<String> {
    let exports = macros::exports(crates)?;
    let (mut solver, mut shadowed, mut modules) =
        (String::new(), Default::default(), String::new());
    for (index, each) in crates.iter().enumerate() {
        let Supply::Inlined(text) = &each.supply else { continue };
        let place = || format!("cannot bundle {}", each.package.name);
        let moved =
            relocate::relocate(text, crates, index, &exports, &shadowed).with_context(place)?;
        if index == 0 {
            (solver, shadowed) = (moved, macros::defined_in(&source::tokens(text)?));
        } else {
            let code = lay_out(&moved, each.is_old_edition).with_context(place)?;
            writeln!(modules, "pub mod {} {{\n{}\n{code}\n}}", each.name, credit(each))?;
        }
    }
    if !modules.is_empty() {
        modules = format!("#[allow(warnings)]\nmod {HOME} {{\n{modules}}}\n");
    }
    Ok(format!("{}\n\n{MARKER}\n{}{modules}", solver.trim_end(), relocate::solvers_imports(crates)))
}

/// Its name, version and licence, and the copyright lines of its licence files.
fn credit(library: &Crate) -> String {
    let package = &library.package;
    let licence = package.license.as_deref().unwrap_or("no licence stated");
    let mut lines = vec![format!("{} {}, {licence}", package.name, package.version)];
    let folder = package.manifest_path.with_file_name("");
    for name in files::names_in(&folder).unwrap_or_default() {
        if ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.to_uppercase().starts_with(start))
        {
            let licence = files::read_text(&folder.join(name), 1 << 20).unwrap_or_default();
            // A licence's own text speaks of copyright too, but gives no year.
            let is_notice = |line: &&str| {
                line.starts_with("Copyright ") && line.contains(|c: char| c.is_ascii_digit())
            };
            lines.extend(licence.lines().map(str::trim).filter(is_notice).map(String::from));
        }
    }
    lines.dedup();
    lines
        .iter()
        .map(|line| format!("// {}", text::escape_line(line)))
        .collect::<Vec<_>>()
        .join("\n")
}
