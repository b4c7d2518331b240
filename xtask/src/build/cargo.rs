//! Calls of cargo, and what their messages say.

use crate::model::{End, Executable, Limits, Printed};
use crate::platform;
use crate::sandbox::{Job, Sandbox, Streams};
use crate::workspace::{Profile, Unit, Workspace};
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, PackageId, Target};
use std::collections::BTreeSet;
use std::env;
use std::io::BufReader;

#[derive(Default)]
pub struct Messages {
    pub artifacts: Vec<Artifact>,
    said: Vec<CompilerMessage>,
    /// What cargo itself said.
    stderr: String,
}

pub struct Cargo<'a> {
    pub sandbox: &'a mut Sandbox,
    pub workspace: &'a Workspace,
    pub profile: Profile,
    pub has_terminal: bool,
}

impl Cargo<'_> {
    pub fn clean(&mut self, packages: BTreeSet<&PackageId>) -> Result<()> {
        for some in Vec::from_iter(packages).chunks(platform::LONGEST_BATCH) {
            let names = some.iter().flat_map(|id| ["-p", &id.repr]);
            let (end, printed) =
                self.run(["clean", "--quiet"].into_iter().chain(names).collect())?;
            ensure!(end == End::Exited(0), "cargo clean {end}{}", self.stderr(&printed)?);
        }
        Ok(())
    }

    pub fn build(&mut self, programs: &[&Unit]) -> Result<Messages> {
        let mut arguments = vec!["build", "--keep-going", "--message-format=json"];
        for program in programs {
            let kind = if program.target.is_example() { "--example" } else { "--bin" };
            arguments.extend(["-p", &program.package.name, kind, &program.target.name]);
        }
        arguments.extend((!self.has_terminal).then_some("--quiet"));
        let (end, printed) = self.run(arguments)?;

        let (mut messages, mut finished) =
            (Messages { stderr: self.stderr(&printed)?, ..Messages::default() }, false);
        for message in Message::parse_stream(BufReader::new(fs_err::File::open(printed.stdout)?)) {
            match message? {
                Message::CompilerArtifact(artifact) => messages.artifacts.push(artifact),
                Message::CompilerMessage(said) => messages.said.push(said),
                Message::BuildFinished(_) => finished = true,
                _ => {}
            }
        }
        // Programs that require features have a call to themselves, and this is their fault alone.
        let is_own_fault = !programs[0].target.required_features.is_empty();
        ensure!(
            finished || is_own_fault,
            "cargo {end} before it built anything{}",
            messages.stderr
        );
        Ok(messages)
    }

    /// As the end of a sentence.
    fn stderr(&self, printed: &Printed) -> Result<String> {
        let said = String::from_utf8_lossy(&fs_err::read(&printed.stderr)?).trim_end().to_owned();
        Ok(if self.has_terminal { "; its message is above".into() } else { format!(":\n{said}") })
    }

    fn run(&mut self, arguments: Vec<&str>) -> Result<(End, Printed)> {
        let cargo = Executable(vec![env::var("CARGO").unwrap_or("cargo".into())]);
        let cargo = cargo.with(arguments).with(["--profile", self.profile.name()]);
        let mut variables = with_stack(|name| env::var(name).ok(), platform::STACK_FLAGS);
        // A linker that is stopped leaves its temporary files behind.
        variables.push(("TMPDIR".into(), self.sandbox.scratch.to_string()));
        let job = Job {
            folder: self.workspace.root.clone(),
            variables,
            streams: if self.has_terminal { Streams::Terminal } else { Streams::Files },
            ..self.sandbox.job("cargo", cargo, Limits::NONE)
        };
        Ok((self.sandbox.run(&job)?.end, job.printed))
    }
}

/// Either variable hides the flags of `.cargo/config.toml`, so the stack's are added to it.
fn with_stack(variable: impl Fn(&str) -> Option<String>, stack: &[&str]) -> Vec<(String, String)> {
    let extended = |(name, separator): (&str, &str)| {
        let own = variable(name)?;
        let flags = [&*own].into_iter().filter(|own| !own.is_empty()).chain(stack.iter().copied());
        Some((name.into(), flags.collect::<Vec<_>>().join(separator)))
    };
    [("RUSTFLAGS", " "), ("CARGO_ENCODED_RUSTFLAGS", "\x1F")]
        .into_iter()
        .filter_map(extended)
        .collect()
}

impl Messages {
    /// A broken crate's old binary stays on disk, so only cargo's word is taken.
    pub fn artifact(&self, program: &Unit) -> Option<&Artifact> {
        self.artifacts.iter().find(|made| is(program, &made.package_id, &made.target))
    }

    /// The program's own errors, or else those of the libraries.
    pub fn errors(&self, program: &Unit) -> String {
        let own =
            self.texts(DiagnosticLevel::Error, |said| is(program, &said.package_id, &said.target));
        let is_library =
            |said: &CompilerMessage| !said.target.is_bin() && !said.target.is_example();
        let errors =
            if own.is_empty() { self.texts(DiagnosticLevel::Error, is_library) } else { own };
        let required = program.target.required_features.join(", ");
        match errors.concat().trim_end() {
            "" if !required.is_empty() => format!("its `required-features` are off: {required}"),
            "" => format!("cargo did not build it{}", self.stderr),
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

fn is(program: &Unit, package: &PackageId, target: &Target) -> bool {
    (package, &target.name, &target.kind)
        == (&program.package.id, &program.target.name, &program.target.kind)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stack_is_kept_beside_the_users_flags() {
        let variable = |name: &str| (name == "RUSTFLAGS").then(|| "-Dwarnings".into());
        assert_eq!(
            super::with_stack(variable, &["-Cstack"]),
            [("RUSTFLAGS".into(), "-Dwarnings -Cstack".into())]
        );
        assert_eq!(super::with_stack(|_| Some(String::new()), &["-Cstack"])[1].1, "-Cstack");
    }
}
