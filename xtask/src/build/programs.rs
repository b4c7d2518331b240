//! Turns programs into executables that are what is on disk, and that stay so while they are judged.
//!
//! Two things stand in the way. Cargo may call an old build fresh, which `fingerprints` catches. And
//! the next build replaces cargo's file, even while this one's cases run, so each executable is
//! *pinned*: kept under a name of its own for as long as the [`Build`] lives.
//!
//! A program that does not compile is not an error here. It must not stop the others.

use super::batch;
use super::fingerprints::{self, AuditedCall};
use super::foreign;
use super::invoke::Cargo;
use super::lock;
use super::messages::CompilerWarning;
use super::product::Product;
use super::rustflags::RustFlags;
use crate::context::{Context, Notice};
use crate::workspace::{BuildProfile, CargoProgram, ForeignProgram, Program, Workspace};
use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, BuildScript, PackageId};
use judge::Verdict;
use sandbox::{Executable, Sandbox};
use std::collections::{HashMap, HashSet};
use std::fmt;

/// What came of building some programs.
pub struct Build {
    /// Cargo runs in this sandbox, and its folder holds the pinned executables.
    pub(super) sandbox: Sandbox,
    pub(super) products: HashMap<ProgramKey, Product>,
    /// What the compiler has said about each program's own code.
    pub(super) warnings: HashMap<ProgramKey, Vec<CompilerWarning>>,
    batches: Vec<BuiltBatch>,
}

/// Some programs that one call of cargo has built together.
pub(super) struct BuiltBatch {
    programs: Vec<ProgramKey>,
    pub(super) flags: RustFlags,
    pub(super) call: AuditedCall,
}

/// Tells two programs apart, and the same program built in two ways.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ProgramKey {
    Cargo {
        package: PackageId,
        target: String,
        source: Utf8PathBuf,
        profile: BuildProfile,
        judge_flags: Option<Vec<String>>,
    },
    Foreign(ForeignProgram),
}

/// A program that did not build.
#[derive(Clone, Debug)]
pub struct BuildFailure {
    pub program: String,
    /// This is `CE` for a solution. For a referee or a jury it is `JE`, as the solver is not at fault.
    pub verdict: Verdict,
    /// The compiler's message.
    pub message: String,
}

/// Builds each of `programs` once. The compiler's warnings go to `context` as notices.
pub fn build<'a>(
    workspace: &Workspace,
    programs: impl IntoIterator<Item = &'a Program>,
    context: &Context,
) -> Result<Build> {
    let mut seen = HashSet::new();
    let mut cargo_programs = Vec::new();
    let mut foreign_programs = Vec::new();
    for program in programs {
        if !seen.insert(ProgramKey::of(program)) {
            continue;
        }
        match program {
            Program::Cargo(program) => cargo_programs.push(program.as_ref()),
            Program::Foreign(program) => foreign_programs.push(program),
        }
    }

    // A hard link cannot leave its disk, so executables are pinned in the target folder.
    let state_folder = workspace.create_state_folder()?;
    let sandbox = context.sandbox_in(&state_folder)?;
    let mut build =
        Build { sandbox, products: HashMap::new(), warnings: HashMap::new(), batches: Vec::new() };
    build.add_cargo_programs(workspace, cargo_programs, context)?;
    for program in foreign_programs {
        let product = foreign::build(program, &state_folder.join("programs"), context)?;
        build.products.insert(ProgramKey::Foreign(program.clone()), product);
    }
    Ok(build)
}

impl Build {
    /// The executable of a solution that this build was asked for.
    pub fn executable(&self, program: &Program) -> Result<&Executable, BuildFailure> {
        match &self.products[&ProgramKey::of(program)] {
            Product::Executable(executable) => Ok(executable),
            Product::Failed(message) => Err(BuildFailure {
                program: program.name().to_owned(),
                verdict: Verdict::CompileError,
                message: message.clone(),
            }),
        }
    }

    /// As [`Build::executable`], for a program on the jury's side.
    pub fn jury_executable(&self, program: &Program) -> Result<&Executable, BuildFailure> {
        self.executable(program)
            .map_err(|failure| BuildFailure { verdict: Verdict::JudgeError, ..failure })
    }

    /// What the compiler has said about a program's own code.
    pub fn warnings_about(&self, program: &Program) -> Vec<CompilerWarning> {
        self.warnings.get(&ProgramKey::of(program)).cloned().unwrap_or_default()
    }

    /// All that cargo built along with a program, which includes the libraries that went into it.
    pub fn artifacts(&self, program: &CargoProgram) -> &[Artifact] {
        &self.batch_of(program).call.messages.artifacts
    }

    /// What the build scripts among a program's [`Build::artifacts`] have told cargo.
    pub fn build_scripts(&self, program: &CargoProgram) -> &[BuildScript] {
        &self.batch_of(program).call.messages.build_scripts
    }

    /// Whether a program was built as its judge would build it, so that its verdicts here say what
    /// the same code will do there. The user's `RUSTFLAGS` or an edited profile can spoil that.
    pub fn is_as_on_judge(&self, program: &CargoProgram) -> bool {
        let batch = self.batch_of(program);
        let messages = &batch.call.messages;
        let has_checks = |artifact: &Artifact| {
            artifact.profile.debug_assertions || artifact.profile.overflow_checks
        };
        // Only the program itself is asked. Cargo never optimises what macros and build scripts use,
        // and does not say which libraries those are.
        let is_optimised =
            messages.artifact(program).is_some_and(|artifact| artifact.profile.opt_level != "0");
        batch.flags.are_only_the_judges()
            && is_optimised
            && !messages.artifacts.iter().any(has_checks)
    }

    /// Reads the local sources and manifests of cargo's programs again, and returns whether each
    /// still has the text from which it was built.
    pub fn sources_have_same_text(&self) -> bool {
        self.batches.iter().all(|batch| batch.call.sources.has_same_text())
    }

    pub(super) fn batch_of(&self, program: &CargoProgram) -> &BuiltBatch {
        let key = ProgramKey::of_cargo(program);
        let batch = self.batches.iter().find(|batch| batch.programs.contains(&key));
        batch.expect("a build is asked only about its own programs")
    }

    fn add_cargo_programs(
        &mut self,
        workspace: &Workspace,
        programs: Vec<&CargoProgram>,
        context: &Context,
    ) -> Result<()> {
        let mut shown_warnings = HashSet::new();
        for batch in batch::batches(workspace, programs) {
            let built = self.build_batch(workspace, &batch, context)?;
            // A library that several batches use would warn in each of them.
            for warning in built.call.messages.warnings() {
                if shown_warnings.insert(warning.to_owned()) {
                    context.notify(Notice::CompilerWarning(warning.trim_end().to_owned()));
                }
            }
            self.batches.push(built);
        }
        Ok(())
    }

    /// Builds the programs of one batch, and adds their products.
    fn build_batch(
        &mut self,
        workspace: &Workspace,
        batch: &[&CargoProgram],
        context: &Context,
    ) -> Result<BuiltBatch> {
        let profile = batch[0].cargo_profile();
        let flags = RustFlags::new(batch[0].judge_flags());
        // The lock is held until the batch is pinned, so that no other run replaces a file first.
        // Two profiles share no file, so each has a lock of its own.
        let lock_file = workspace.state_folder().join(format!("{}.lock", profile.name));
        let _lock = lock::acquire(&lock_file, context)?;

        let sandbox = &mut self.sandbox;
        let mut cargo = Cargo { sandbox, workspace, context, profile, flags: &flags };
        let call = fingerprints::build_what_is_on_disk(&mut cargo, batch)?;

        let mut programs = Vec::new();
        for program in batch {
            let product = match call.messages.executable(program) {
                Some(path) => Product::Executable(self.pin(path)?),
                None => Product::Failed(call.messages.errors(program)),
            };
            let key = ProgramKey::of_cargo(program);
            self.products.insert(key.clone(), product);
            self.warnings.insert(key.clone(), call.messages.warnings_about(program));
            programs.push(key);
        }
        Ok(BuiltBatch { programs, flags, call })
    }

    pub(super) fn pin(&self, built: &Utf8Path) -> Result<Executable> {
        // The number keeps two programs of one name apart.
        let name = format!("{}-{}", self.products.len(), built.file_name().unwrap_or_default());
        let pinned = self.sandbox.folder().join(name);
        sandbox::platform::pin_executable(built, &pinned)?;
        Ok(Executable::new(pinned))
    }
}

impl ProgramKey {
    pub(super) fn of(program: &Program) -> Self {
        match program {
            Program::Cargo(program) => Self::of_cargo(program),
            Program::Foreign(program) => Self::Foreign(program.clone()),
        }
    }

    fn of_cargo(program: &CargoProgram) -> Self {
        Self::Cargo {
            package: program.package.id.clone(),
            target: program.target.name.clone(),
            source: program.target.src_path.clone(),
            profile: program.profile,
            judge_flags: program.judge_flags(),
        }
    }
}

/// A failure is an error for a command that cannot go on without the program.
impl std::error::Error for BuildFailure {}

impl fmt::Display for BuildFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} does not compile\n{}", self.program, self.message)
    }
}
