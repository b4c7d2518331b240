//! The program that a bundle must equal: the solver and its libraries, each compiled as a crate of
//! its own, from its own files, with the edition, the features and the cfgs that cargo gave it.
//!
//! None of the passes that make a bundle has a hand in this, so a fault in any of them shows. We
//! call rustc ourselves, and not through cargo, because that lets us hide places, stop before code
//! is generated, and keep each library's IR under its contents.

use super::copy::CrateCopy;
use super::linked::LinkedCrates;
use super::places::PLACELESS_CRATE;
use crate::compile_errors::CompileErrors;
use crate::crates::{CrateCode, LibraryId};
use crate::edition_fixes::compile_with_fixes;
use crate::libraries::Libraries;
use crate::rustc::{
    Compilation, CompiledLibrary, CompilerFailure, Product, Rustc, Unit, Workbench, read_ir,
};
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use std::collections::BTreeMap;

/// The edition in which the crates are compiled.
#[derive(Clone, Copy)]
pub enum Editions {
    /// Each has its own, as under cargo.
    Own,
    /// All have this one, as in a bundle.
    All(Edition),
}

pub struct Reference<'a> {
    pub rustc: &'a Rustc<'a>,
    pub solver: &'a CrateCode,
    pub libraries: &'a Libraries,
    pub placeless: &'a CompiledLibrary,
    pub editions: Editions,
}

/// The libraries that have been compiled so far.
type Compiled = BTreeMap<LibraryId, CompiledLibrary>;

impl Reference<'_> {
    /// The IR of each crate. It is a [`CompilerFailure`] if one does not compile.
    pub fn compile(&self) -> Result<Vec<String>> {
        let mut compiled = Compiled::new();
        let unit = self.solver_unit(&mut compiled)?;
        let workbench = self.compile_copy(self.solver, &unit)?;

        let mut modules = vec![read_ir(&workbench.folder)?];
        for library in compiled.values() {
            modules.push(read_ir(&library.folder)?);
        }
        Ok(modules)
    }

    /// Compiles the libraries that `compiled` lacks, and says how to compile the solver with them.
    pub fn solver_unit(&self, compiled: &mut Compiled) -> Result<Unit> {
        self.compile_dependencies(self.solver, compiled)?;
        let mut unit = self.unit(self.solver, Product::ProgramIr, compiled);
        unit.flags.extend(self.search_flags(compiled));
        Ok(unit)
    }

    fn compile_dependencies(&self, user: &CrateCode, compiled: &mut Compiled) -> Result<()> {
        for dependency in &user.dependencies {
            let library = &self.libraries.all[dependency.library];
            // Procedural macros are linked as cargo compiled them. Their code is only a stand-in.
            if let Some(code) = library.code()
                && library.macro_crate.is_none()
                && !compiled.contains_key(&dependency.library)
            {
                self.compile_dependencies(code, compiled)?;
                let library = self.compile_library(code, compiled)?;
                compiled.insert(dependency.library, library);
            }
        }
        Ok(())
    }

    fn compile_library(&self, code: &CrateCode, compiled: &Compiled) -> Result<CompiledLibrary> {
        let mut unit = self.unit(code, Product::LibraryIr, compiled);

        let mut key =
            self.rustc.key("library", &unit).with(&code.origin).with(self.placeless.digest);
        for library in &self.libraries.all {
            if library.code().is_none() {
                key = key.with(library.linked_version()?);
            }
        }
        for dependency in &code.dependencies {
            key = match compiled.get(&dependency.library) {
                Some(inlined) => key.with(inlined.digest),
                None => key.with(self.libraries.linked_versions()?),
            };
        }
        if let Some(folder) = self.rustc.cache.find(key) {
            return CompiledLibrary::at(folder, &unit);
        }

        // Two versions of one crate must not have the same symbols.
        unit.flags.push(format!("-Cmetadata={:x}", key.digest()));
        // These depend on the solver's other libraries, and so must stay out of the key.
        unit.flags.extend(self.search_flags(compiled));
        let workbench = self.compile_copy(code, &unit)?;
        CompiledLibrary::at(self.rustc.cache.adopt(key, &workbench.folder)?, &unit)
    }

    fn unit(&self, code: &CrateCode, product: Product, compiled: &Compiled) -> Unit {
        let mut flags =
            vec!["--cap-lints=allow".to_owned(), self.placeless.extern_flag(PLACELESS_CRATE)];
        flags.extend(code.origin.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        flags.extend(LinkedCrates::among(&self.libraries.all).flags);
        for dependency in &code.dependencies {
            match compiled.get(&dependency.library) {
                Some(inlined) => flags.push(inlined.extern_flag(&dependency.name)),
                None => flags
                    .extend(self.libraries.all[dependency.library].flags_to_link(&dependency.name)),
            }
        }
        let edition = match self.editions {
            Editions::Own => code.origin.edition,
            Editions::All(edition) => edition,
        };
        let root = CrateCopy::of(code, &self.libraries.all).root();
        Unit { name: code.origin.crate_name.clone(), root, edition, product, flags }
    }

    /// The flags by which rustc finds the dependencies of a crate's dependencies.
    fn search_flags(&self, compiled: &Compiled) -> Vec<String> {
        let mut flags = vec![self.placeless.search_flag()];
        flags.extend(compiled.values().map(CompiledLibrary::search_flag));
        flags
    }

    fn compile_copy(&self, code: &CrateCode, unit: &Unit) -> Result<Workbench> {
        let mut workbench = self.rustc.workbench()?;
        CrateCopy::of(code, &self.libraries.all).write(&workbench, unit.edition)?;
        let compilation = match self.editions {
            Editions::Own => self.rustc.compile(unit, &mut workbench)?,
            Editions::All(_) => compile_with_fixes(self.rustc, unit, &[code], &mut workbench)?,
        };
        match compilation {
            Compilation::Succeeded(()) => Ok(workbench),
            Compilation::Failed(errors) => bail!(not_compiled(unit, &errors)),
        }
    }
}

fn not_compiled(unit: &Unit, errors: &CompileErrors) -> CompilerFailure {
    let Unit { name, edition, .. } = unit;
    CompilerFailure(format!(
        "plain rustc does not compile {name} in edition {edition}\n{}",
        errors.rendered()
    ))
}
