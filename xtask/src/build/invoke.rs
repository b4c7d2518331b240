//! Runs cargo. It runs in a sandbox, so that a build can be cancelled with all its compilers.

use super::lock::QUIET_WAIT;
use super::messages::Messages;
use super::rustflags::{ENCODED_VARIABLE, RustFlags};
use crate::context::{Context, Notice};
use crate::workspace::{CargoProfile, CargoProgram, Workspace};
use anyhow::{Result, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::PackageId;
use sandbox::platform::{MAX_PROGRAMS_PER_COMMAND, TARGET_FOR_STACK_FLAGS};
use sandbox::{Executable, Sandbox, Streams, Termination};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{env, thread};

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
        if let (Some(target), Some(_)) = (TARGET_FOR_STACK_FLAGS, self.flags.encoded()) {
            arguments.extend(["--target", target]);
        }
        let finished = self.run(&arguments, self.context.inherit_stderr)?;
        let messages = Messages::read(&finished.stdout, finished.explanation())?;

        // Cargo refuses to start on a program whose required features are off. Such a program has a
        // batch to itself, so that is its own failure.
        let requires_features = !programs[0].target.required_features.is_empty();
        ensure!(
            messages.reached_the_end || requires_features,
            "cargo stopped before it built anything{}{}",
            finished.explanation(),
            mention_of_judge(programs[0])
        );
        Ok(messages)
    }

    /// Removes all that a build has made of `packages`.
    pub fn clean(&mut self, packages: &[&PackageId], build: &Messages) -> Result<()> {
        // Unlike `cargo build`, this does not heed a `build.target` in the user's configuration.
        let platform = build.named_platform();
        for chunk in packages.chunks(MAX_PROGRAMS_PER_COMMAND) {
            let mut arguments = vec!["clean"];
            if let Some(platform) = platform {
                arguments.extend(["--target", platform]);
            }
            for package in chunk {
                arguments.extend(["-p", &package.repr]);
            }
            let finished = self.run(&arguments, false)?;
            ensure!(
                finished.termination.is_success(),
                "cargo clean {}{}",
                finished.termination,
                finished.explanation()
            );
        }
        Ok(())
    }

    fn run(&mut self, arguments: &[&str], inherits_stderr: bool) -> Result<Finished> {
        let cargo = Executable::new(env::var("CARGO").unwrap_or("cargo".into()));
        let CargoProfile { name, settings } = self.profile;
        let mut cargo = cargo.args(arguments.iter().copied()).args(["--profile", name]);
        for setting in settings {
            cargo = cargo.arg(format!("--config=profile.{name}.{setting}"));
        }
        if !inherits_stderr {
            cargo = cargo.arg("--color=never");
        }

        let mut job = self.sandbox.compiler_job("cargo", cargo);
        job.folder = self.workspace.root.clone();
        // The paths in dep-info files start here, whatever the user's configuration says.
        job.variables.push(("CARGO_BUILD_DEP_INFO_BASEDIR".to_owned(), job.folder.to_string()));
        if let Some(flags) = self.flags.encoded() {
            job.variables.push((ENCODED_VARIABLE.to_owned(), flags));
        }
        if inherits_stderr {
            job.streams = Streams::InheritStderr;
        }

        let stderr_file = &job.output_files.stderr;
        let Self { workspace, context, .. } = *self;
        let run = thread::scope(|scope| {
            let (_is_running, has_ended) = mpsc::channel();
            scope.spawn(move || {
                announce_a_wait(stderr_file, &has_ended, &workspace.target, context)
            });
            self.sandbox.run(&job)
        })?;
        let stderr = if inherits_stderr { None } else { Some(read_errors(stderr_file)?) };
        Ok(Finished { termination: run.termination, stdout: job.output_files.stdout, stderr })
    }
}

/// Cargo says when it waits for another cargo, but off the terminal nobody would hear it. This reads
/// what it says until the sender of `has_ended` is dropped.
fn announce_a_wait(
    stderr: &Utf8Path,
    has_ended: &Receiver<()>,
    target: &Utf8Path,
    context: &Context,
) {
    while has_ended.recv_timeout(QUIET_WAIT) == Err(RecvTimeoutError::Timeout) {
        let said = fs_err::read_to_string(stderr).unwrap_or_default();
        if is_waiting_for_a_build(&said) {
            context.notify(Notice::WaitingForLock(target.to_owned()));
            return;
        }
    }
}

/// Our own builds take turns at the package cache, so only the lock on a folder of builds counts.
fn is_waiting_for_a_build(stderr: &str) -> bool {
    let last_line = stderr.lines().last().unwrap_or_default();
    last_line.contains("waiting for file lock") && last_line.ends_with(" directory")
}

/// What cargo has said from its first error on. The lines before that tell only of its progress.
fn read_errors(stderr: &Utf8Path) -> Result<String> {
    let bytes = fs_err::read(stderr)?;
    let said = String::from_utf8_lossy(&bytes);
    let start = if said.starts_with("error") { 0 } else { said.find("\nerror").unwrap_or(0) };
    Ok(said[start..].trim().to_owned())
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
        Some(judge) => format!("\nIt had the flags that judges.toml gives {}.", judge.name),
        None => String::new(),
    }
}
