//! Asks the compiler which lines of the joined libraries a solver needs code for.
//!
//! Compiling the whole unpruned bundle after each save would take as long as the libraries are
//! large. So the libraries' text is compiled once, as a crate of its own, and only the solver is
//! compiled against that:
//!
//! ```text
//! libraries.rs                        solver.rs
//!
//! pub mod bundled {                   fn main() { algo::solve() }
//! pub mod algo { ... }                use crate::bundled::*;
//! }                                   use ::bundled_libraries::*;      brings `bundled` back
//! ```
//!
//! A bundle has one edition, though its crates may have had several. So this is also where a
//! library of an older edition gets the fixes that rustc is sure of.
//!
//! The result only feeds the pruner's guess. If anything here fails, it guesses without it.

use crate::crates::Library;
use crate::edition_fixes::compile_with_fixes;
use crate::libraries::Libraries;
use crate::prune::LiveLines;
use crate::relocate::LIBRARIES_MODULE;
use crate::rustc::{Compilation, CompiledLibrary, CompilerFailure, Product, Rustc, Unit, read_ir};
use anyhow::Result;
use cargo_metadata::Edition;
use llvm_ir::Program;

const LIBRARIES_CRATE: &str = "bundled_libraries";
const LIBRARIES_FILE: &str = "bundled_libraries.rs";
const SOLVER_FILE: &str = "bundled_solver.rs";

/// By default, the code of another crate's macro is credited to the line that calls it.
const TRACE_FLAGS: [&str; 4] = [
    "--cap-lints=allow",
    "-Cdebuginfo=line-tables-only",
    "-Ccollapse-macro-debuginfo=no",
    "-Cstrip=none",
];

/// The joined libraries, compiled as one crate.
pub struct TracedLibraries {
    compiled: CompiledLibrary,
    /// The first edition in which they compiled.
    pub edition: Edition,
}

/// Compiles the libraries in the first of `editions` that accepts them, if any does.
pub fn compile_libraries(
    rustc: &Rustc,
    libraries: &Libraries,
    editions: &[Edition],
) -> Result<Option<TracedLibraries>> {
    for &edition in editions {
        let compiled = unless_compiler_fails(compile_libraries_in(rustc, libraries, edition))?;
        if let Some(compiled) = compiled {
            return Ok(Some(TracedLibraries { compiled, edition }));
        }
    }
    Ok(None)
}

fn compile_libraries_in(
    rustc: &Rustc,
    libraries: &Libraries,
    edition: Edition,
) -> Result<Option<CompiledLibrary>> {
    let mut flags = libraries.flags_to_link_all();
    flags.extend(TRACE_FLAGS.map(String::from));
    let unit = Unit {
        name: LIBRARIES_CRATE.to_owned(),
        root: LIBRARIES_FILE.into(),
        edition,
        product: Product::LibraryIr,
        flags,
    };
    let text = &libraries.joined.text;
    let key = rustc.key("traced", &unit).with_text(text).with(libraries.linked_versions()?);
    let failure_key = key.with("failed");

    if let Some(folder) = rustc.cache.find(key) {
        return Ok(Some(CompiledLibrary::at(folder, &unit)?));
    }
    if rustc.cache.find(failure_key).is_some() {
        return Ok(None);
    }
    let mut workbench = rustc.workbench()?;
    workbench.write(&unit.root, format!("{}{text}}}", opening()).as_bytes())?;
    let crates: Vec<_> = libraries.all.iter().filter_map(Library::code).collect();
    if let Compilation::Failed(errors) = compile_with_fixes(rustc, &unit, &crates, &mut workbench)?
    {
        log::debug!("the libraries do not compile in edition {edition}:\n{}", errors.rendered());
        rustc.cache.store(failure_key, &())?;
        return Ok(None);
    }
    let folder = rustc.cache.adopt(key, &workbench.folder)?;
    Ok(Some(CompiledLibrary::at(folder, &unit)?))
}

/// What stands before the libraries' text. It has no line break, so that no line gets a new number.
fn opening() -> String {
    format!("#[allow(warnings)] pub mod {LIBRARIES_MODULE} {{ ")
}

impl TracedLibraries {
    /// The libraries' text, with the fixes that it needed.
    pub fn text(&self) -> Result<String> {
        let file = fs_err::read_to_string(self.compiled.folder.join(LIBRARIES_FILE))?;
        Ok(file[opening().len()..file.len() - "}".len()].to_owned())
    }

    /// The live lines for one solver. `solver_part` is the upper part of its bundle.
    pub fn live_lines(
        &self,
        rustc: &Rustc,
        libraries: &Libraries,
        solver_part: &str,
        edition: Edition,
    ) -> Result<Option<LiveLines>> {
        let mut flags = libraries.flags_to_link_all();
        flags.extend(TRACE_FLAGS.map(String::from));
        flags.push(self.compiled.extern_flag(LIBRARIES_CRATE));
        let unit = Unit {
            name: "solver".to_owned(),
            root: SOLVER_FILE.into(),
            edition,
            product: Product::ProgramIr,
            flags,
        };
        // The module is imported by name too. A macro that is called at the root might define that
        // name, so rustc would not follow a glob to it in order to find that very macro.
        let text = format!("{solver_part}use ::{LIBRARIES_CRATE}::{{*, {LIBRARIES_MODULE}}};\n");
        unless_compiler_fails(self.trace(rustc, &unit, &text))
    }

    fn trace(&self, rustc: &Rustc, solver: &Unit, text: &str) -> Result<Option<LiveLines>> {
        let solver_ir = match rustc.program_ir(solver, text)? {
            Compilation::Succeeded(ir) => ir,
            Compilation::Failed(errors) => {
                log::debug!("the solver cannot be traced:\n{}", errors.rendered());
                return Ok(None);
            }
        };
        let libraries_ir = read_ir(&self.compiled.folder)?;
        let Ok(program) = Program::parse(&[&solver_ir, &libraries_ir]) else { return Ok(None) };
        Ok(Some(LiveLines {
            solver: llvm_ir::live_lines(&program, SOLVER_FILE),
            libraries: llvm_ir::live_lines(&program, LIBRARIES_FILE),
        }))
    }
}

/// A compiler that cannot write IR can still make a bundle, so its failure is no error here.
fn unless_compiler_fails<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<CompilerFailure>() => {
            log::debug!("going without live lines: {error}");
            Ok(None)
        }
        other => other,
    }
}
