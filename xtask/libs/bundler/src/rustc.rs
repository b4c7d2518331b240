//! Runs plain rustc with a judge's flags, each time in a folder of its own.
//!
//! Cargo must play no part here. A text that needs a manifest or a neighbouring file has to fail
//! now, and not on the judge.

use crate::budget::{Budget, OutOfTime};
use crate::compile_errors::CompileErrors;
use crate::crates::search_flags;
use crate::request::BundleRequest;
use anyhow::{Result, bail};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use files::{Cache, Key};
use sandbox::platform::RUSTC_STACK_FLAGS;
use sandbox::{Environment, Executable, KillReason, Limits, Sandbox, Termination};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::fmt;
use std::io::Write;

/// With these, rustc writes out every function that a crate needs, before any optimisation has
/// removed, merged or inlined one. They come after the judge's flags, and so overrule those.
const IR_FLAGS: [&str; 7] = [
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Ccodegen-units=1",
    "-Clto=off",
    "-Csymbol-mangling-version=v0",
    "-Cdebuginfo=0",
    "--emit=llvm-ir=crate.ll",
];

/// The file that the last of those flags names.
const IR_FILE: &str = "crate.ll";

/// With these, clippy looks for one thing, and no `#[allow]` can keep it from that.
const CLIPPY_FLAGS: [&str; 3] =
    ["--emit=metadata", "-Aclippy::all", "--force-warn=clippy::incompatible_msrv"];

/// The compiler, set up for one judge.
pub struct Rustc<'a> {
    pub request: &'a BundleRequest<'a>,
    pub cache: &'a Cache,
    budget: &'a Budget<'a>,
    /// The variables that the code reads with `option_env!`. A judge has none of the user's.
    hidden_variables: Vec<String>,
}

/// One crate to compile.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    /// Its root file, inside the [`Workbench`].
    pub root: Utf8PathBuf,
    pub edition: Edition,
    pub product: Product,
    /// Its cfgs, the crates that it links, and the like.
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    /// An optimised executable, as a judge makes it.
    Executable,
    /// No file. rustc only checks that an executable's source compiles, as `cargo check` does.
    CheckOnly,
    /// The same by clippy, which warns of what is too new for the `msrv` in `clippy.toml`.
    NewerItems,
    /// The IR of an executable.
    ProgramIr,
    /// The IR of a library, and the metadata that its users are compiled against.
    LibraryIr,
    /// A crate of procedural macros, which runs inside the compiler and never on a judge.
    ProceduralMacros,
}

/// What came of running the compiler. An `Err` around this means that it could not be run.
pub enum Compilation<T> {
    Succeeded(T),
    Failed(CompileErrors),
}

impl<T> Compilation<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Compilation<U> {
        match self {
            Self::Succeeded(product) => Compilation::Succeeded(convert(product)),
            Self::Failed(errors) => Compilation::Failed(errors),
        }
    }

    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Result<U>) -> Result<Compilation<U>> {
        match self {
            Self::Succeeded(product) => Ok(Compilation::Succeeded(convert(product)?)),
            Self::Failed(errors) => Ok(Compilation::Failed(errors)),
        }
    }
}

/// The compiler did not do what we had reason to expect: it crashed, wrote no product, or refused
/// a crate that cargo has compiled. That says nothing against a bundle.
///
/// The first line of its message must be able to stand alone.
#[derive(Debug)]
pub struct CompilerFailure(pub String);

/// A folder for one crate's sources and products. It goes away unless it is kept.
pub struct Workbench {
    sandbox: Sandbox,
    pub folder: Utf8PathBuf,
}

impl<'a> Rustc<'a> {
    /// `texts` hold all the code that it is going to compile.
    pub fn new(
        request: &'a BundleRequest<'a>,
        cache: &'a Cache,
        budget: &'a Budget<'a>,
        texts: &[&str],
    ) -> Self {
        let mut hidden_variables = Vec::new();
        for text in texts {
            for after_call in text.split("option_env!").skip(1) {
                hidden_variables.extend(after_call.split('"').nth(1).map(String::from));
            }
        }
        // Every judge has this one, and rustc needs it to find the linker.
        hidden_variables.retain(|name| name != "PATH");
        Self { request, cache, budget, hidden_variables }
    }

    pub fn workbench(&self) -> Result<Workbench> {
        let sandbox =
            Sandbox::start_in(self.request.launcher, self.cache.folder(), self.request.cancel)?;
        Ok(Workbench { folder: sandbox.fresh_folder("crate")?, sandbox })
    }

    /// The key for the products of a unit. The caller must add the unit's sources to it.
    pub fn key(&self, kind: &'static str, unit: &Unit) -> Key {
        self.cache.key(kind).with(self.command(unit))
    }

    /// Compiles a unit, and leaves its products on the workbench.
    pub fn compile(&self, unit: &Unit, workbench: &mut Workbench) -> Result<Compilation<()>> {
        let (ending, diagnostics) = self.diagnose(unit, workbench)?;
        let Err(failure) = ending else { return Ok(Compilation::Succeeded(())) };
        Ok(Compilation::Failed(CompileErrors::among(diagnostics).ok_or(failure)?))
    }

    /// Compiles a unit, and returns how that ended, with all the errors and warnings.
    pub fn diagnose(
        &self,
        unit: &Unit,
        workbench: &mut Workbench,
    ) -> Result<(Result<(), CompilerFailure>, Vec<Diagnostic>)> {
        // These folders differ from solver to solver, and so must stay out of the keys.
        let command = self.command(unit).args(search_flags(self.request));
        let limits = Limits { cpu: self.budget.time_left()?, ..Limits::NONE };
        let mut job = workbench.sandbox.job("rustc", command, limits);
        job.folder = workbench.folder.clone();
        job.environment = Environment::Compiler { also_hidden: self.hidden_variables.clone() };
        job.variables.push(("CLIPPY_CONF_DIR".to_owned(), workbench.folder.to_string()));
        let run = workbench.sandbox.run(&job)?;
        self.budget.spend(run.usage.cpu.unwrap_or(run.usage.wall));

        let stderr = fs_err::read(&job.output_files.stderr).unwrap_or_default();
        let stderr = String::from_utf8_lossy(&stderr);
        let ending = match run.termination {
            Termination::Exited(0) => Ok(()),
            Termination::Killed(KillReason::CpuTime) => bail!(OutOfTime),
            other => Err(CompilerFailure(format!("rustc {other}\n{stderr}"))),
        };
        Ok((ending, stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()))
    }

    /// Compiles a unit that is one text, and returns the workbench with its products.
    fn compile_text(&self, unit: &Unit, text: &str) -> Result<Compilation<Workbench>> {
        let mut workbench = self.workbench()?;
        workbench.write(&unit.root, text.as_bytes())?;
        Ok(match self.compile(unit, &mut workbench)? {
            Compilation::Succeeded(()) => Compilation::Succeeded(workbench),
            Compilation::Failed(errors) => Compilation::Failed(errors),
        })
    }

    /// Compiles one text unless the cache has `key`, and returns the entry with its products.
    pub fn compile_once(
        &self,
        key: Key,
        unit: &Unit,
        text: &str,
    ) -> Result<Compilation<Utf8PathBuf>> {
        if let Some(folder) = self.cache.find(key) {
            return Ok(Compilation::Succeeded(folder));
        }
        self.compile_text(unit, text)?.try_map(|done| Ok(self.cache.adopt(key, &done.folder)?))
    }

    /// Compiles one text to an executable's IR.
    pub fn program_ir(&self, unit: &Unit, text: &str) -> Result<Compilation<String>> {
        self.compile_text(unit, text)?.try_map(|workbench| read_ir(&workbench.folder))
    }

    /// Says whether one text compiles, without making anything of it.
    pub fn check(&self, unit: &Unit, text: &str) -> Result<Compilation<()>> {
        let unit = Unit { product: Product::CheckOnly, ..unit.clone() };
        Ok(self.compile_text(&unit, text)?.map(drop))
    }

    fn command(&self, unit: &Unit) -> Executable {
        let mut program = Utf8PathBuf::from(self.request.rustc);
        if unit.product == Product::NewerItems {
            // Only the clippy of the same toolchain can read the crates that rustc has compiled.
            program.set_file_name(format!("clippy-driver{EXE_SUFFIX}"));
        }
        let rustc = Executable::new(program)
            .args([unit.root.as_str(), "--crate-name", &unit.name])
            .args(["--edition", unit.edition.as_str(), "--error-format=json", "-Awarnings"])
            // Without optimisation, rustc would turn these on, and the judge does not.
            .arg("-Cdebug-assertions=off");
        let judge_flags = &self.request.profile.flags;
        let rustc = match unit.product {
            Product::Executable => {
                rustc.arg("-Copt-level=3").args(RUSTC_STACK_FLAGS.iter().copied()).args(judge_flags)
            }
            Product::CheckOnly => rustc.args(judge_flags).arg("--emit=metadata"),
            Product::NewerItems => rustc.args(judge_flags).args(CLIPPY_FLAGS),
            Product::ProgramIr => rustc.args(judge_flags).args(IR_FLAGS),
            Product::LibraryIr => {
                rustc.args(judge_flags).args(IR_FLAGS).args(["--crate-type=lib", "--emit=metadata"])
            }
            Product::ProceduralMacros => {
                rustc.args(["--crate-type=proc-macro", "--extern=proc_macro", "-Cprefer-dynamic"])
            }
        };
        rustc.args(&unit.flags)
    }
}

impl Workbench {
    pub fn write(&self, path: &Utf8Path, contents: &[u8]) -> Result<()> {
        Ok(files::create_new(&self.folder.join(path))?.write_all(contents)?)
    }
}

/// A library in the cache, compiled to IR or as a crate of procedural macros.
#[derive(Clone)]
pub struct CompiledLibrary {
    pub folder: Utf8PathBuf,
    metadata_file: Utf8PathBuf,
    /// rustc refuses a crate whose dependency has been compiled again, even from the same sources.
    /// So the keys of its users must hold this digest of its metadata.
    pub digest: u64,
}

impl CompiledLibrary {
    /// The library that was compiled from `unit`, and whose workbench has become `folder`.
    pub fn at(folder: Utf8PathBuf, unit: &Unit) -> Result<Self> {
        let metadata_file = folder.join(match unit.product {
            Product::ProceduralMacros => format!("{DLL_PREFIX}{}{DLL_SUFFIX}", unit.name),
            _ => format!("lib{}.rmeta", unit.name),
        });
        Ok(Self { digest: bytewise::digest_file(&metadata_file)?, folder, metadata_file })
    }

    /// The flag by which another crate can use it under `name`.
    pub fn extern_flag(&self, name: &str) -> String {
        format!("--extern={name}={}", self.metadata_file)
    }

    /// The flag by which rustc finds it for a crate that uses it only through another.
    pub fn search_flag(&self) -> String {
        format!("-Ldependency={}", self.folder)
    }
}

/// The IR that was written into a workbench's folder.
pub fn read_ir(folder: &Utf8Path) -> Result<String> {
    match fs_err::read_to_string(folder.join(IR_FILE)) {
        Ok(ir) => Ok(ir),
        Err(error) => bail!(CompilerFailure(format!("rustc left no IR to read: {}", error.kind()))),
    }
}

impl fmt::Display for CompilerFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompilerFailure {}
