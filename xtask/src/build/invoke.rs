//! Runs cargo. It runs in a sandbox, so that a build can be cancelled with all its compilers.

use super::lock;
use super::messages::Messages;
use super::rustflags::{ENCODED_VARIABLE, RustFlags};
use crate::context::Context;
use crate::workspace::{CargoProfile, CargoProgram, Workspace};
use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::PackageId;
use sandbox::platform::MAX_PROGRAMS_PER_COMMAND;
use sandbox::{Executable, Limits, Sandbox, Streams, Termination};
use std::env;

/// Cargo, for one profile of one workspace, and one list of flags.
pub struct Cargo<'a> {
    pub sandbox: &'a mut Sandbox,
    pub workspace: &'a Workspace,
    pub context: &'a Context<'a>,
    pub profile: CargoProfile,
    pub flags: &'a RustFlags,
}

/// A call of cargo that has ended.
struct Finished {
    termination: Termination,
    stdout: Utf8PathBuf,
    /// What cargo itself said. This is `None` if it went straight to the terminal.
    stderr: Option<String>,
}

impl Cargo<'_> {
    /// Builds as many of `programs` as compile.
    pub fn build(&mut self, programs: &[&CargoProgram]) -> Result<Messages> {
        let mut arguments = vec!["build", "--keep-going", "--message-format=json"];
        for program in programs {
            let kind = if program.target.is_example() { "--example" } else { "--bin" };
            arguments.extend(["-p", &program.package.name, kind, &program.target.name]);
        }
        if !self.context.inherit_stderr {
            arguments.push("--quiet");
        }
        let finished = self.run(&arguments)?;
        let messages = Messages::read(&finished.stdout, finished.explanation())?;

        // Cargo refuses to start on a program whose required features are off. Such a program has a
        // batch to itself, so that is its own failure.
        let requires_features = !programs[0].target.required_features.is_empty();
        ensure!(
            messages.reached_the_end || requires_features,
            "cargo {} before it built anything{}{}",
            finished.termination,
            mention_of_judge(programs[0]),
            finished.explanation()
        );
        Ok(messages)
    }

    /// Removes all that a build has made of `packages`.
    pub fn clean(&mut self, packages: &[&PackageId], build: &Messages) -> Result<()> {
        for chunk in packages.chunks(MAX_PROGRAMS_PER_COMMAND) {
            let mut arguments = vec!["clean", "--quiet"];
            // Unlike `cargo build`, this does not heed a `build.target` in the user's configuration.
            if let Some(platform) = self.platform_named_in(build) {
                arguments.extend(["--target", platform]);
            }
            for package in chunk {
                arguments.extend(["-p", &package.repr]);
            }
            let finished = self.run(&arguments)?;
            ensure!(
                finished.termination.is_success(),
                "cargo clean {}{}",
                finished.termination,
                finished.explanation()
            );
        }
        Ok(())
    }

    /// If a build was for a named platform, its files are in `target/PLATFORM/PROFILE/`.
    fn platform_named_in<'m>(&self, build: &'m Messages) -> Option<&'m str> {
        let mut files = build.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        files.find_map(|file| {
            let mut folders = file.strip_prefix(&self.workspace.target).ok()?.iter();
            let platform = folders.next().filter(|folder| *folder != self.profile.name)?;
            (folders.next()? == self.profile.name).then_some(platform)
        })
    }

    fn run(&mut self, arguments: &[&str]) -> Result<Finished> {
        self.wait_for_other_cargos()?;
        let cargo = Executable::new(env::var("CARGO").unwrap_or("cargo".into()));
        let CargoProfile { name, settings } = self.profile;
        let mut cargo = cargo.args(arguments.iter().copied()).args(["--profile", name]);
        for setting in settings {
            cargo = cargo.arg(format!("--config=profile.{name}.{setting}"));
        }

        let mut job = self.sandbox.job("cargo", cargo, Limits::NONE);
        job.folder = self.workspace.root.clone();
        job.variables = self.variables();
        if self.context.inherit_stderr {
            job.streams = Streams::InheritStderr;
        }
        let termination = self.sandbox.run(&job)?.termination;

        let mut stderr = None;
        if !self.context.inherit_stderr {
            let bytes = fs_err::read(&job.output_files.stderr)?;
            stderr = Some(String::from_utf8_lossy(&bytes).trim_end().to_owned());
        }
        Ok(Finished { termination, stdout: job.output_files.stdout, stderr })
    }

    /// Cargo would wait for its lock by itself, but off the terminal nobody would hear it say so.
    fn wait_for_other_cargos(&self) -> Result<()> {
        let cargos_lock = self.workspace.target.join(self.profile.name).join(".cargo-lock");
        if cargos_lock.exists() {
            drop(lock::acquire(&cargos_lock, self.context)?);
        }
        Ok(())
    }

    fn variables(&self) -> Vec<(String, String)> {
        let mut variables = vec![
            // A linker that is killed leaves its temporary files behind.
            ("TMPDIR".to_owned(), self.sandbox.folder().to_string()),
            // The paths in dep-info files start here, whatever the user's configuration says.
            ("CARGO_BUILD_DEP_INFO_BASEDIR".to_owned(), self.workspace.root.to_string()),
        ];
        if let Some(flags) = self.flags.encoded() {
            variables.push((ENCODED_VARIABLE.to_owned(), flags));
        }
        variables
    }
}

impl Finished {
    /// What cargo said, as the end of a sentence about its failure.
    fn explanation(&self) -> String {
        match &self.stderr {
            Some(stderr) => format!(":\n{stderr}"),
            None => "; its message is above".into(),
        }
    }
}

/// Cargo stops at once on a flag that rustc does not know, and cannot say where the flag came from.
fn mention_of_judge(program: &CargoProgram) -> String {
    match &program.judge {
        Some(judge) => format!(" with the flags that judges.toml gives {}", judge.name),
        None => String::new(),
    }
}
