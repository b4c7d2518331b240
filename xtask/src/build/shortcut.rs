//! Compiles a solver again without cargo, against the libraries that cargo built for it last time.
//!
//! Cargo reads every manifest before it compiles anything. With 300 problems that takes as long as a
//! quick build itself, and watch's first verdict would wait for it after each save.
//!
//! This only imitates cargo, so its program must never decide a verdict. Nor may its failure be
//! reported: it has no renamed dependencies and no `CARGO_` variables, so cargo gets the last word.

use super::lock;
use super::messages::CompilerWarning;
use super::product::Product;
use super::programs::{Build, ProgramKey};
use crate::context::Context;
use crate::workspace::{self, Program, Workspace};
use anyhow::Result;
use camino::Utf8PathBuf;
use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::Diagnostic;
use files::Reading;
use sandbox::{Environment, Executable};
use std::env::consts::EXE_SUFFIX;

/// The way to compile one solver again. It holds until a manifest changes.
#[derive(Clone)]
pub struct Shortcut {
    /// The compiler, with all its arguments but the output file.
    rustc: Executable,
    /// The libraries' sources, as they were compiled.
    library_sources: Reading,
}

impl Build {
    /// Returns `None` if cargo did not build the solver, or a build script has a say in it.
    pub fn shortcut_to(&self, solver: &Program, workspace: &Workspace) -> Option<Shortcut> {
        let program = solver.as_cargo()?;
        let batch = self.batch_of(program);
        let messages = &batch.call.messages;
        let own = messages.artifact(program)?;
        if program.package.targets.iter().any(|target| target.is_custom_build()) {
            return None;
        }

        // From the root, the compiler spells the solver's path in a panic just as it does under cargo.
        let source = solver.source().strip_prefix(&workspace.root).ok()?;
        let mut arguments = vec![
            source.to_string(),
            format!("--crate-name={}", program.target.name.replace('-', "_")),
            format!("--edition={}", program.target.edition),
            format!("-Copt-level={}", own.profile.opt_level),
            format!("-Coverflow-checks={}", own.profile.overflow_checks),
            format!("-Cdebug-assertions={}", own.profile.debug_assertions),
            "-Cdebuginfo=line-tables-only".to_owned(),
            format!("-Cincremental={}", own_folder(workspace).join("incremental")),
            "--error-format=json".to_owned(),
        ];
        arguments.extend(batch.flags.list());
        arguments.extend(messages.named_platform().map(|name| format!("--target={name}")));
        arguments.extend(own.features.iter().map(|feature| format!("--cfg=feature={feature:?}")));
        for artifact in &messages.artifacts {
            if artifact.executable.is_none() && !artifact.target.is_custom_build() {
                arguments.extend(flags_to_link(artifact)?);
            }
        }

        // A crate's own library may share the solver's folder, and then only `main.rs` is free to change.
        let has_library = program.package.targets.iter().any(|target| target.is_lib());
        let own_sources = if has_library { solver.source() } else { solver.source().parent()? };
        Some(Shortcut {
            rustc: Executable::new(workspace::rustc()).args(arguments),
            library_sources: batch.call.sources.without(own_sources),
        })
    }
}

impl Shortcut {
    /// Builds the solver and its referees. Returns `None` if cargo has to build the solver after all.
    pub fn build(
        &self,
        workspace: &Workspace,
        solver: &Program,
        referees: Vec<&Program>,
        context: &Context,
    ) -> Result<Option<Build>> {
        if !self.library_sources.has_same_text() {
            return Ok(None);
        }
        let mut build = super::programs::build(workspace, referees, context)?;
        // The compiler reuses its earlier work only if the output goes to the same place each time.
        let folder = own_folder(workspace);
        fs_err::create_dir_all(&folder)?;
        let _lock = lock::acquire(&folder.with_extension("lock"), context)?;
        let executable = folder.join(format!("{}{EXE_SUFFIX}", solver.name()));
        // An earlier build may have pinned that very file.
        files::remove_if_present(&executable)?;

        let sandbox = &mut build.sandbox;
        let mut job = sandbox.compiler_job("rustc", self.rustc.args(["-o", executable.as_str()]));
        job.folder = workspace.root.clone();
        // The `CARGO_` variables that we have are those of xtask's own package.
        job.environment = Environment::Compiler { also_hidden: Vec::new() };
        if !sandbox.run(&job)?.termination.is_success() {
            return Ok(None);
        }

        let mut warnings = Vec::new();
        for line in fs_err::read_to_string(&job.output_files.stderr)?.lines() {
            if let Ok(diagnostic) = serde_json::from_str::<Diagnostic>(line) {
                warnings.extend(CompilerWarning::of(&diagnostic));
            }
        }
        let key = ProgramKey::of(solver);
        build.warnings.insert(key.clone(), warnings);
        build.products.insert(key, Product::Executable(build.pin(&executable)?));
        Ok(Some(build))
    }
}

fn own_folder(workspace: &Workspace) -> Utf8PathBuf {
    workspace.state_folder().join("shortcuts")
}

/// The flags by which rustc finds a library, whether the solver names it or only another library does.
fn flags_to_link(library: &Artifact) -> Option<Vec<String>> {
    let name = library.target.name.replace('-', "_");
    let (code, other_files) = library.filenames.split_first()?;
    let mut flags =
        vec![format!("-Ldependency={}", code.parent()?), format!("--extern={name}={code}")];
    // Cargo may have left the metadata out of the file with the code.
    for file in other_files {
        if file.extension() == Some("rmeta") {
            flags.push(format!("--extern={name}={file}"));
        }
    }
    Some(flags)
}
