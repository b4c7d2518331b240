//! One call of `cargo build`, and what its messages say.

use crate::model::{Executable, Limits};
use crate::sandbox::{Job, Sandbox, Streams};
use crate::workspace::{Program, Workspace};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, PackageId, Target};
use std::env;
use std::io::{self, BufReader, IsTerminal};

#[derive(Default)]
pub struct Messages {
    artifacts: Vec<Artifact>,
    said: Vec<CompilerMessage>,
}

/// The programs must share a profile.
pub fn build(
    sandbox: &mut Sandbox,
    workspace: &Workspace,
    programs: &[&Program],
) -> Result<Messages> {
    let profile = programs[0].profile.name();
    let mut arguments =
        vec!["build", "--profile", profile, "--keep-going", "--message-format=json"];
    for program in programs {
        let kind = if program.target.is_example() { "--example" } else { "--bin" };
        arguments.extend(["-p", &program.package.name, kind, program.name()]);
    }
    // Its progress shows on a terminal only.
    arguments.extend((!io::stderr().is_terminal()).then_some("--quiet"));
    let cargo = Executable(vec![env::var("CARGO").unwrap_or("cargo".into())]);
    let job = sandbox.job("cargo", cargo.with(arguments), Limits::NONE);
    let job = Job { folder: workspace.root.clone(), streams: Streams::Terminal, ..job };
    let end = sandbox.run(&job)?.end;

    let (mut messages, mut finished) = (Messages::default(), false);
    for message in Message::parse_stream(BufReader::new(fs_err::File::open(job.printed.stdout)?)) {
        match message? {
            Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
            Message::CompilerMessage(said) => messages.said.push(said),
            Message::BuildFinished(_) => finished = true,
            _ => {}
        }
    }
    ensure!(finished, "cargo {end} before it built anything; its message is above");
    Ok(messages)
}

impl Messages {
    /// A broken crate's old binary stays on disk, so only cargo's word is taken.
    pub fn artifact(&self, program: &Program) -> Option<&Artifact> {
        self.artifacts.iter().find(|made| is(program, &made.package_id, &made.target))
    }

    /// The program's own errors, or else those of the libraries.
    pub fn errors(&self, program: &Program) -> String {
        let own =
            self.texts(DiagnosticLevel::Error, |said| is(program, &said.package_id, &said.target));
        let is_library =
            |said: &CompilerMessage| !said.target.is_bin() && !said.target.is_example();
        let errors =
            if own.is_empty() { self.texts(DiagnosticLevel::Error, is_library) } else { own };
        match errors.concat().trim_end() {
            "" => "cargo did not build it; its message is above".into(),
            errors => errors.into(),
        }
    }

    pub fn warnings(&self) -> Vec<&str> {
        self.texts(DiagnosticLevel::Warning, |_| true)
    }

    fn texts(
        &self,
        level: DiagnosticLevel,
        wanted: impl Fn(&CompilerMessage) -> bool,
    ) -> Vec<&str> {
        let said = self.said.iter().filter(|said| said.message.level == level && wanted(said));
        said.filter_map(|said| said.message.rendered.as_deref()).collect()
    }
}

fn is(program: &Program, package: &PackageId, target: &Target) -> bool {
    (package, &target.name, &target.kind)
        == (&program.package.id, &program.target.name, &program.target.kind)
}
